"""What is being clustered: the rows of a table, or a graph given directly."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
import streamlit as st

from algorithms.checks import Floats
from algorithms.limits import LIMITS
from algorithms.notices import InputError
from algorithms.pca import fit_pca
from algorithms.spectral import Graph, GraphScales, graph_scales
from algorithms.spectral.layout import MOST_VERTICES_LAID_OUT, graph_layout

from ...charts.marks import text_of
from ...charts.spectral import Canvas
from ...data.dataset import Dataset
from ...data.picker import choose_source_id, open_dataset
from ...i18n import Words, t, t_chart, t_notice, t_plain
from ...inputs.graphs import graph_from_edges, read_graph
from ...inputs.problems import FileNotice
from ...inputs.sample_graphs import SAMPLE_GRAPHS, TRIANGLES, karate_clubs
from ...inputs.shapes import SHAPES
from ...link import Cells
from ...store import Key
from ...ui import controls
from ...ui.cache import forget_private_results, remember
from ...ui.frame import Page
from ...ui.grid import grid
from ...ui.state import visit

_TYPED, _UPLOADED = "typed_graph", "graph_file"
_WIDTHS = ("epsilon", "sigma", "own_sigma", "gamma")
_MOST_TYPED_EDGES = 80


@dataclass(frozen=True, eq=False)
class Points:
    standardized: bool
    values: Floats
    plane: Floats
    """The values themselves or, with more than two columns, their first two principal components."""

    @cached_property
    def scales(self) -> GraphScales:
        return graph_scales(self.values)


@dataclass(frozen=True, eq=False)
class Subject:
    key: Key
    summary: Words
    names: pd.Index
    labels: pd.Categorical | None
    given: Points | Graph
    dataset: Dataset | None = None

    @property
    def points(self) -> Points | None:
        return self.given if isinstance(self.given, Points) else None

    @property
    def canvas(self) -> Canvas:
        if isinstance(given := self.given, Graph):
            return Canvas(remember(self.key.then("layout"), lambda: graph_layout(given)), self.names, None)
        columns = [text_of(name) for name in (self.dataset.X if self.dataset else ())]
        axes = (
            [*columns, ""][:2]
            if len(columns) <= 2
            else [t_chart("spectral.principal_axis", number=n) for n in (1, 2)]
        )
        return Canvas(given.plane, self.names, (axes[0], axes[1]))

    @property
    def drawing_note(self) -> str:
        """What the positions mean, where they are not simply the data."""
        if self.points is None:
            return (
                t("spectral.laid_out")
                if len(self.names) <= MOST_VERTICES_LAID_OUT
                else t("spectral.on_eigenvectors")
            )
        columns = self.points.values.shape[1]
        return t("spectral.on_principal_axes", columns=columns) if columns > 2 else ""


def choose_subject(page: Page) -> Subject:
    """The whole data panel."""
    graphs = {id_: t_plain(f"spectral.source.{id_}") for id_ in (*SAMPLE_GRAPHS, _TYPED, _UPLOADED)}
    with page.data:
        source_id = choose_source_id("moons", graphs, ("k", "vectors", "standardize", *_WIDTHS))
    if source_id == _UPLOADED:
        return _uploaded(page)
    if source_id == _TYPED:
        with page.data:
            cells = grid(
                "edges",
                t("spectral.typed_edges"),
                TRIANGLES,
                smallest=(1, 3),
                largest=(_MOST_TYPED_EDGES, 3),
                blank="",
            )
        return _of_graph(Key(("edges", *map(tuple, cells))), t("spectral.source.typed_graph"), cells)
    if source_id in SAMPLE_GRAPHS:
        return _sample(source_id)
    dataset = open_dataset(page, source_id, "moons")
    same_units = dataset.source.id in SHAPES or dataset.source.picture_shape is not None
    with page.more:
        standardize = controls.toggle("standardize", t("common.standardize"), not same_units, resets=_WIDTHS)
    key = dataset.key.then("points", standardize)
    points = remember(key, lambda: _points(dataset.X, standardize))
    summary = Words(" · ".join([dataset.summary, *[t("spectral.standardized")] * standardize]))
    return Subject(key, summary, dataset.X.index, dataset.labels, points, dataset)


def _points(X: pd.DataFrame, standardize: bool) -> Points:
    fit = fit_pca(X, min(2, *X.shape), standardize=standardize)
    values = fit.standardize(X) if standardize else X.to_numpy()
    plane = fit.transform(X) if X.shape[1] > 2 else values
    return Points(standardize, values, np.pad(plane, [(0, 0), (0, 2 - plane.shape[1])]))


def _sample(source_id: str) -> Subject:
    key = Key(("graph", source_id))
    subject = _of_graph(
        key, t(f"spectral.source.{source_id}"), remember(key.then("rows"), SAMPLE_GRAPHS[source_id])
    )
    if source_id != "karate":
        return subject
    clubs = remember(key.then("clubs"), lambda: pd.Categorical(karate_clubs()[subject.names]))
    return replace(subject, labels=clubs)


def _of_graph(key: Key, title: str, edges: Cells) -> Subject:
    def build() -> Graph:
        rows = pd.DataFrame(edges)
        return graph_from_edges(rows[0], rows[1], rows[2].replace("", "1"))

    return _named(key, title, remember(key, build))


def _named(key: Key, title: str, graph: Graph) -> Subject:
    summary = t("spectral.graph_summary", name=title, vertices=graph.n_vertices, edges=graph.n_edges)
    return Subject(key, summary, remember(key.then("names"), lambda: pd.Index(graph.names)), None, graph)


def _uploaded(page: Page) -> Subject:
    visit().uses_upload = True
    with page.data:
        st.file_uploader(
            t("spectral.upload"), key="graph_file", on_change=_receive, max_upload_size=LIMITS.file_megabytes
        )
        if failure := st.session_state.get("graph_failure"):
            st.error(t_notice(failure))
        st.caption(t("tables.private"))
    if uploaded := st.session_state.get("uploaded_graph"):
        return _named(*uploaded)
    page.lead.info(t("spectral.nothing_uploaded"))
    return _sample("karate")


def _receive() -> None:
    """A failed upload leaves the previous graph in place."""
    st.session_state.graph_failure = None
    if (file := st.session_state.graph_file) is None:
        return
    data = file.getvalue()
    try:
        graph = read_graph(data, file.name)
    except InputError as error:
        st.session_state.graph_failure = error.notice
    except MemoryError:
        st.session_state.graph_failure = FileNotice.of("table_out_of_memory")
    else:
        forget_private_results()
        key = Key(("graph", hashlib.sha256(data).hexdigest()), private=True)
        st.session_state.uploaded_graph = (key, file.name, graph)
