"""The diagnosis in words, with a button for each remedy that can be computed."""

from __future__ import annotations

import streamlit as st

from algorithms.spectral import Remedy, graph_remedies

from ... import link
from ...i18n import t, t_notice
from ...ui import controls, show
from ...ui.cache import remember
from .analysis import Analysis

# These describe the graph; they do not put the result in doubt.
_DESCRIPTIVE = (
    "components_are_clusters",
    "components_split",
    "auto_",
    "graph_read_",
    "graph_header",
    "equal_rows",
)
_LINK_NAMES = {"n_neighbors": "neighbors"}


def explain(analysis: Analysis) -> None:
    descriptions = [notice for notice in analysis.notices if notice.code.startswith(_DESCRIPTIVE)]
    doubts = [notice for notice in analysis.notices if notice not in descriptions]
    if descriptions:
        st.caption("\n\n".join(map(t_notice, descriptions)))
    if doubts:
        show.notices(doubts)
        with show.details("remedies"):
            for remedy in remember(analysis.key.then("remedies"), lambda: graph_remedies(analysis.result)):
                _offer(remedy)


def _offer(remedy: Remedy) -> None:
    name = _LINK_NAMES.get(remedy.setting, remedy.setting)
    settings = {name: remedy.value if isinstance(remedy.value, str) else link.write_number(remedy.value)}
    if name == "sigma":
        settings["own_sigma"] = "1"
    label = t(f"spectral.remedy.{name}", value=remedy.value)
    controls.button(label, key=f"remedy-{name}", icon=":material/healing:", **settings)
