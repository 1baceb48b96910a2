"""The drawing of the graph and its clusters, which most tabs show, and its captions."""

from __future__ import annotations

import plotly.graph_objects as go
import streamlit as st

from algorithms.checks import Integers

from ...charts import spectral as charts
from ...i18n import sentences, t
from ...ui import show
from ...ui.cache import remember
from .analysis import Analysis


def edges_of(analysis: Analysis) -> charts.Edges:
    return remember(analysis.graph_key.then("edges"), lambda: charts.drawn_edges(analysis.graph))


def drawing_notes(analysis: Analysis, *, edges: bool = False) -> None:
    notes = [analysis.subject.drawing_note]
    if edges and not edges_of(analysis).complete:
        notes.append(
            t("spectral.edges_drawn", drawn=len(edges_of(analysis).weights), edges=analysis.graph.n_edges)
        )
    if any(notes):
        st.caption(sentences(*notes))
    show.sample_note(len(analysis.subject.names))


def partition(analysis: Analysis, labels: Integers, title: str = "") -> go.Figure:
    return charts.partition(analysis.subject.canvas, labels, edges_of(analysis), title)


def show_clusters(analysis: Analysis) -> None:
    show.chart(partition(analysis, analysis.result.labels), "clusters", t("spectral.tab.clusters"))
