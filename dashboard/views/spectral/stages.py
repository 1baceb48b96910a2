"""The result, and each stage on the way to it."""

from __future__ import annotations

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from algorithms.checks import Integers
from algorithms.limits import LIMITS
from algorithms.spectral import Spectrum
from algorithms.spectral.suggest import suggest_clusters

from ...charts import spectral as charts
from ...charts.spectral_matrices import MATRICES, MOST_MATRIX_ROWS, matrix
from ...i18n import sentences, t, t_chart, t_notice, t_plain
from ...ui import controls, show
from ...ui.cache import remember
from ...ui.state import offer_facts
from .analysis import Analysis

_EXTRA_EIGENVALUES = 6
_VECTORS_AT_ONCE = 4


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


def clusters(analysis: Analysis) -> None:
    if (plain := analysis.kmeans) is None:
        show.chart(partition(analysis, analysis.result.labels), "clusters", t("spectral.tab.clusters"))
    else:
        left, right = st.columns(2)
        with left:
            title = t_chart("common.title.spectral")
            show.chart(partition(analysis, analysis.result.labels, title), "clusters", title)
        with right:
            title = t_chart("spectral.kmeans")
            show.chart(charts.partition(analysis.subject.canvas, plain, None, title), "kmeans", title)
    drawing_notes(analysis, edges=True)


def _reach(analysis: Analysis) -> tuple[float, str] | None:
    """The radius of ε, or the kernel width, with its legend."""
    settings = analysis.graph.settings
    if "epsilon" in settings:
        if settings["squared"]:
            return settings["epsilon"] ** 0.5, t_chart(
                "spectral.radius_squared", value=settings["epsilon"] ** 0.5
            )
        return settings["epsilon"], t_chart("spectral.radius_plain", value=settings["epsilon"])
    return (sigma, t_chart("spectral.width", value=sigma)) if (sigma := settings.get("sigma")) else None


def graph_figure(analysis: Analysis) -> go.Figure:
    return charts.network(
        analysis.subject.canvas, edges_of(analysis), analysis.subject.labels, _reach(analysis)
    )


def graph(analysis: Analysis) -> None:
    built = analysis.graph
    st.markdown(
        t(
            "spectral.graph_facts",
            vertices=built.n_vertices,
            edges=built.n_edges,
            components=built.n_components,
        )
    )
    show.chart(graph_figure(analysis), "graph", t("spectral.tab.graph"))
    drawing_notes(analysis, edges=True)
    if trials := getattr(built, "trials", ()):
        with st.expander(t("spectral.trials")):
            rows = [
                (t_notice(trial.description), trial.eigengap, trial.balance, trial.score) for trial in trials
            ]
            columns = [
                t_plain(f"spectral.trial.{name}") for name in ("graph", "eigengap", "balance", "score")
            ]
            show.table(pd.DataFrame(rows, columns=columns), index=False, digits=3)


def matrices(analysis: Analysis) -> None:
    options = {id_: t(f"spectral.matrix.{id_}") for id_ in MATRICES}
    which = controls.choice("matrix", t("spectral.matrix_shown"), options, buttons=True)
    names, labels = analysis.subject.names, analysis.result.labels
    show.chart(matrix(analysis.graph, which, labels, names), "matrix", options[which])
    order = t("spectral.matrix_sampled", drawn=MOST_MATRIX_ROWS) if len(names) > MOST_MATRIX_ROWS else ""
    st.caption(sentences(t(f"spectral.matrix_note.{which}"), t("spectral.matrix_order"), order))


def longer_spectrum(analysis: Analysis) -> Spectrum:
    return analysis.spectrum(
        min(max(analysis.method.clusters, analysis.method.vectors) + _EXTRA_EIGENVALUES, LIMITS.clusters)
    )


def eigenvalues(analysis: Analysis) -> None:
    spectrum, k = longer_spectrum(analysis), analysis.method.clusters
    values = spectrum.eigenvalues
    offer_facts(lambda: {"last": values[k - 1], "next": values[min(k, len(values) - 1)]})
    left, right = st.columns(2)
    with left:
        show.chart(charts.spectrum(values, analysis.method.vectors), "spectrum", t("spectral.tab.spectrum"))
    with right:
        show.chart(partition(analysis, analysis.result.labels), "clusters", t("spectral.tab.clusters"))
    with show.details("spectrum"):
        points = analysis.subject.points
        hint = remember(
            analysis.subject.key.then("hint"),
            lambda: suggest_clusters(points.values if points else analysis.graph),
        )
        st.markdown(t("spectral.zeros", components=spectrum.n_pieces, hint=hint.n_clusters))
        if hint.n_clusters != k:
            controls.button(t("spectral.use_hint", count=hint.n_clusters), key="hint", k=str(hint.n_clusters))
        drawing_notes(analysis, edges=True)


def eigenvectors(analysis: Analysis) -> None:
    spectrum = longer_spectrum(analysis)
    count = len(spectrum.eigenvalues)
    pages = {
        str(first + 1): f"{first + 1}–{min(first + _VECTORS_AT_ONCE, count)}"
        for first in range(0, count, _VECTORS_AT_ONCE)
    }
    plots = st.container()
    with controls.row():
        first = int(controls.choice("first", t("spectral.vectors_shown"), pages, buttons=len(pages) <= 4)) - 1
    with plots:
        columns = [*st.columns(2), *st.columns(2)]
        for column, index in zip(columns, range(first, count), strict=False):
            title = t_chart("spectral.vector_title", number=index + 1, value=spectrum.eigenvalues[index])
            with column:
                show.chart(
                    charts.painted(analysis.subject.canvas, spectrum.eigenvectors[:, index], title),
                    f"vector-{index + 1}",
                    title,
                )
        st.caption(t("spectral.vectors_note"))
        drawing_notes(analysis)


def embedding_figure(analysis: Analysis, axes: tuple[int, int] | None = None) -> go.Figure:
    result = analysis.result
    return charts.embedding(
        result.embedding, axes or _last_axes(result.embedding.shape[1]), result.labels, analysis.subject.names
    )


def _last_axes(count: int) -> tuple[int, int]:
    """The first eigenvector tells points apart least, so it is left out where there are others."""
    return (1, 2) if count > 2 else (0, count - 1)


def embedding(analysis: Analysis) -> None:
    left, right = st.columns(2)
    st.caption(t("spectral.embedding_note"))
    count = analysis.result.embedding.shape[1]
    axes = _last_axes(count)
    if count > 2:
        options = {str(number): str(number) for number in range(1, count + 1)}
        with controls.row():
            x, y = (
                int(controls.choice(name, t("pca.axis", name=t(f"pca.axes.{name}")), options, str(axis + 1)))
                - 1
                for name, axis in zip("xy", axes, strict=True)
            )
        axes = (x, y)
    with left:
        show.chart(embedding_figure(analysis, axes), "embedding", t("spectral.tab.embedding"))
    with right:
        show.chart(partition(analysis, analysis.result.labels), "clusters", t("spectral.tab.clusters"))
    drawing_notes(analysis, edges=True)
