"""The function that builds each kind of graph from points, and takes its ``settings`` as arguments."""

from __future__ import annotations

from collections.abc import Callable

from .automatic import auto_graph
from .graph import Graph
from .kernel_graphs import kernel_graph
from .sparse_graphs import epsilon_graph, knn_graph

BUILDERS: dict[str, Callable[..., Graph]] = {
    "knn": knn_graph,
    "epsilon": epsilon_graph,
    "kernel": kernel_graph,
    "auto": auto_graph,
}
