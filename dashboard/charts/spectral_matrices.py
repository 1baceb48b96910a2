"""A graph's matrices as numbers or, for a large graph, as a heatmap."""

from __future__ import annotations

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import scipy

from algorithms.checks import Floats, Integers
from algorithms.spectral import Graph

from . import marks
from .spectral import clusters_of

MATRICES = ("w", "d", "l", "normalized")
MOST_MATRIX_ROWS = 300
_MOST_ROWS_AS_NUMBERS = 20


def matrix(graph: Graph, which: str, labels: Integers, names: pd.Index) -> go.Figure:
    """W, D or a Laplacian, with its rows in the order of their clusters."""
    rows = marks.drawn_rows(len(labels), MOST_MATRIX_ROWS)
    rows = rows[np.argsort(labels[rows], kind="stable")]
    W, degrees = _weights_among(graph, rows), graph.degrees[rows]
    values = {"w": W, "d": np.diag(degrees)}.get(which, np.diag(degrees) - W)
    if which == "normalized":
        roots = np.sqrt(np.where(degrees > 0, degrees, 1))
        values = values / roots / roots[:, None]
    few = len(rows) <= _MOST_ROWS_AS_NUMBERS
    # The diagonal would take the whole colour scale and leave the edges unseen.
    limit = None if few or which == "d" else float(np.abs(values - np.diag(np.diag(values))).max())
    shown = names[rows].tolist()
    chart = marks.heatmap(
        values,
        shown,
        shown,
        signed=which not in ("w", "d"),
        limit=limit,
        number_format=".2~g",
        labelled=few,
        height=460,
    )
    if not few:
        codes, starts, sizes = np.unique(labels[rows], return_index=True, return_counts=True)
        blocks = {
            "tickvals": starts + (sizes - 1) / 2,
            "ticktext": list(clusters_of(labels).categories[codes]),
            "constrain": "domain",
        }
        chart.update_layout(xaxis=blocks, yaxis=blocks | {"scaleanchor": "x"})
    return chart


def _weights_among(graph: Graph, rows: Integers) -> Floats:
    """A corner of W, without building all of it: equal rows would make that quadratic."""
    vertices = graph.vertices.of_row[rows]
    block = graph.links[np.ix_(vertices, vertices)]
    repeats = np.broadcast_to(graph.repeat_weight, len(graph.vertices))[vertices]
    W = np.where(
        vertices[:, None] == vertices, repeats, block.toarray() if scipy.sparse.issparse(block) else block
    )
    np.fill_diagonal(W, 0)
    return W
