"""Imports run one way: pages → dashboard → algorithms."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
ORACLES = {"sklearn", "pyamg", "benchmarks", "tests"}
FORBIDDEN = {
    "algorithms": {"algorithms", "dashboard", "pages", "streamlit", "plotly", "pandas"},
    "dashboard": {"pages"},
    "dashboard/inputs": {"streamlit", "plotly", "ui", "views"},
    "dashboard/charts": {"streamlit", "ui", "views"},
    "dashboard/exports": {"streamlit", "ui", "views"},
    "pages": {"numpy", "scipy"},
}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.split(".")[0]


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_imports_run_one_way(folder):
    forbidden = FORBIDDEN[folder] | ORACLES
    files = list((ROOT / folder).rglob("*.py"))
    assert files
    assert [(path.name, name) for path in files for name in imported_by(path) if name in forbidden] == []


def test_nothing_is_evaluated_as_code():
    files = [
        path for folder in ("algorithms", "dashboard", "pages") for path in (ROOT / folder).rglob("*.py")
    ]
    calls = {
        getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        for path in files
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
    }
    assert not calls & {"eval", "exec", "sympify", "parse_expr", "read_pickle"}
