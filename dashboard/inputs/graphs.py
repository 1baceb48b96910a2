"""An edge list or an adjacency matrix, in any format that tables come in, to a graph."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import scipy

from algorithms.limits import enforce_limit
from algorithms.notices import Notice
from algorithms.spectral import Graph, matrix_graph

from .problems import FileError, FileNotice
from .tables import Table, read_table

_END_HEADING = re.compile(
    r"(source|target|from|to|src|dst|node|vertex|起点|终点|源|目标|节点|顶点)(节点|[ _]?(\d|a|b|id))?", re.I
)
_WEIGHT_HEADING = re.compile(r"weights?|w|value|strength|count|权重?|权值", re.I)
_WIDEST_PLAIN_EDGE_LIST = 3


def read_graph(data: bytes, filename: str) -> Graph:
    """The graph's first notice says whether the file was taken for a matrix or for a list of edges."""
    table = read_table(data, filename)
    if (matrix := _as_adjacency(table)) is not None:
        graph = matrix_graph(matrix.fillna(0))
        return _noting(
            graph, [FileNotice.of("graph_read_matrix", vertices=graph.n_vertices), *table.adjustments]
        )
    if table.frame.shape[1] < 2:
        raise FileError("graph_unknown_form")
    header_row = table.reading.header_row
    if header_row and _first_row_is_an_edge(table.frame):
        header_row = 0
        table = read_table(data, filename, header_row=0)
    # Vertex names stay as they were typed, even where most of them look like numbers.
    ends = dict.fromkeys(table.frame.columns[:2], "text")
    table = read_table(data, filename, header_row=header_row, column_types=ends)
    weights, weight_notices = _weights_of(table.frame)
    graph = graph_from_edges(table.frame.iloc[:, 0], table.frame.iloc[:, 1], weights)
    reading = [FileNotice.of("graph_read_edges", edges=len(table.frame), vertices=graph.n_vertices)]
    reading += [FileNotice.of("graph_header", names=list(table.frame.columns))] * bool(header_row)
    adjustments = [notice for notice in table.adjustments if notice.code != "table_no_header"]
    return _noting(graph, [*reading, *weight_notices, *adjustments])


def _noting(graph: Graph, notices: Sequence[Notice]) -> Graph:
    return replace(graph, notices=(*notices, *graph.notices))


def _numbers_as_names(numbers: pd.Series) -> list[str]:
    return [f"{name:.15g}" if isinstance(name, float) else str(name) for name in numbers]


def _with_vertex_names(table: Table) -> pd.DataFrame:
    """The table with any names of a matrix moved to its margins; numbered ones look like data at first."""
    frame = table.frame
    if not table.reading.header_row:
        blank_corner = pd.isna(frame.iloc[0, 0]) and frame.iloc[0, 1:].tolist() == frame.iloc[1:, 0].tolist()
        if blank_corner or len(frame) - 1 == frame.shape[1] > _WIDEST_PLAIN_EDGE_LIST:
            frame = frame.iloc[1:].set_axis(_numbers_as_names(frame.iloc[0]), axis=1).reset_index(drop=True)
        else:
            return frame.set_axis([str(number + 1) for number in range(frame.shape[1])], axis=1)
    if frame.shape[1] == len(frame) + 1 and set(names := _numbers_as_names(frame.iloc[:, 0])) == set(
        frame.columns[1:]
    ):
        return frame.iloc[:, 1:].set_axis(names)
    return frame


def _as_adjacency(table: Table) -> pd.DataFrame | None:
    frame = _with_vertex_names(table)
    if frame.select_dtypes("number").shape != (len(frame), len(frame)) or frame.shape[1] != len(frame):
        return None
    if set(frame.index) == set(frame.columns):
        return frame.loc[frame.columns]
    if not isinstance(frame.index, pd.RangeIndex) and not frame.index.str.isdigit().all():
        raise FileError("graph_names_differ", rows=list(frame.index), columns=list(frame.columns))
    # Three rows of three numbers could be either; a matrix has zeros on its diagonal.
    is_matrix = (
        len(frame) > _WIDEST_PLAIN_EDGE_LIST or not np.nan_to_num(np.diag(frame.to_numpy(float))).any()
    )
    return frame if is_matrix and not _END_HEADING.fullmatch(frame.columns[0]) else None


def _first_row_is_an_edge(frame: pd.DataFrame) -> bool:
    """Whether what was taken for a header names a vertex that occurs again, or ends in a weight."""
    names = list(frame.columns)
    if all(map(_END_HEADING.fullmatch, names[:2])) and not frame.iloc[:, :2].isin(names[:2]).to_numpy().any():
        return False
    if len(names) > 2 and pd.api.types.is_numeric_dtype(frame[names[2]]):
        return re.fullmatch(r"[\d.,e+-]+", names[2]) is not None
    return bool(frame.iloc[:, :2].astype(str).isin(names[:2]).to_numpy().any())


def _weights_of(frame: pd.DataFrame) -> tuple[pd.Series | None, list[Notice]]:
    others = list(frame.columns[2:])
    named = [name for name in others if _WEIGHT_HEADING.fullmatch(name)]
    numeric = list(frame[others].select_dtypes("number").columns)
    if not named and len(numeric) > 1:
        raise FileError("graph_unknown_form")
    column = next(iter(named + numeric), None)
    unused = [name for name in others if name != column]
    notices: list[Notice] = [FileNotice.of("graph_unused_columns", columns=unused)] * bool(unused)
    return (None if column is None else frame[column]), notices


def graph_from_edges(sources: pd.Series, targets: pd.Series, weights: pd.Series | None = None) -> Graph:
    """Vertices are numbered as they first appear. A row with one name adds a vertex without an edge."""
    enforce_limit("edges", len(sources))
    ends = np.column_stack([sources, targets]).astype(object)
    ends[ends == ""] = None
    codes, names = pd.factorize(ends.ravel())
    pairs = codes.reshape(-1, 2)
    joined = (pairs >= 0).all(axis=1)
    values = (
        np.ones(len(pairs)) if weights is None else pd.to_numeric(weights, errors="coerce").to_numpy(float)
    )
    if (bad := np.flatnonzero(joined & ~(np.isfinite(values) & (values >= 0)))).size:
        raise FileError("graph_bad_weight", source=str(ends[bad[0], 0]), target=str(ends[bad[0], 1]))
    if len(names) < 2:
        raise FileError("graph_too_small")
    arcs = scipy.sparse.csr_array((values[joined], tuple(pairs[joined].T)), (len(names), len(names)))
    repeats = int(joined.sum()) - arcs.nnz
    arcs.eliminate_zeros()
    # An edge listed once is undirected. Only a list that has some pair both ways round has directions.
    has_directions = scipy.sparse.triu(arcs.multiply(arcs.T), 1).count_nonzero() > 0
    graph = matrix_graph(arcs if has_directions else arcs + arcs.T, [str(name) for name in names])
    return _noting(graph, [FileNotice.of("graph_repeats_added", count=repeats)] * bool(repeats))
