"""The ``eigenlens`` command. It imports no sibling, because they expect Streamlit's search path."""

import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    """Run the packaged app, passing any flags on to ``streamlit run``."""
    script = Path(__file__).resolve().parent.parent / "streamlit_app.py"
    cli.main(["run", str(script), *sys.argv[1:]], prog_name="eigenlens")
