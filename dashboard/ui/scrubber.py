"""A slider that redraws its chart in the browser, by mouse, finger or keyboard."""

from __future__ import annotations

import json
from collections.abc import Callable

import streamlit as st

from ..charts.style import text_size
from ..charts.sweep import Sweep
from ..i18n import language, t
from ..store import Key
from . import show
from .assets import browser_component
from .cache import remember
from .state import change, read, record


def scrubber(name: str, label: str, key: Key, build: Callable[[], Sweep]) -> None:
    """Draw a sweep, built once per ``key``. Its position reaches the link when the hand moves elsewhere."""
    key = key.then(name, language.get(), text_size.get())
    sweep = remember(key, build)
    # Encoded once: as lists, Streamlit would encode them twice on every run.
    steps = remember(
        key.then("json"), lambda: json.dumps(list(map(vars, sweep.steps)), separators=(",", ":"))
    )
    values = [step.value for step in sweep.steps]
    position = read(name, values.index, sweep.start)
    record(name, values[position])
    widget = f"scrub-{name}"

    def save() -> None:
        change(**{name: str(st.session_state[widget]["value"])})

    data = {
        "label": label,
        "bestLabel": t("common.dial_best"),
        "position": position,
        "best": sweep.best,
        "moving": list(sweep.moving),
        "steps": steps,
    }
    with st.container(key=f"sweep-{name}", gap=None):
        browser_component("scrubber")(key=widget, data=data, on_value_change=save)
        show.chart(sweep.figure, name, label)
