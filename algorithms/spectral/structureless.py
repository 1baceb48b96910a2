"""Points and graphs that resemble the given ones in everything but having clusters."""

from __future__ import annotations

import numpy as np
import scipy

from ..checks import Floats, Integers
from .graph import Graph, matrix_graph

Edges = tuple[Integers, Integers, Floats]

_SWAP_ROUNDS = 12
_MODEL_VERTICES = 600
_MODEL_DEGREE = 40


def even_cloud(spreads: Floats, size: int, rng: np.random.Generator) -> Floats:
    """Points spread evenly over a box whose sides are in these proportions.

    Of all clouds with a single peak, a flat one is the easiest to cut, so it is the hardest to beat.
    """
    return rng.random((size, len(spreads))) * spreads


def rewired(edges: Edges, size: int, rng: np.random.Generator) -> Graph:
    """The graph with its edges' ends swapped at random and its weights shuffled. Edge counts stay."""
    ends = np.column_stack(edges[:2]).astype(np.int64)
    half = len(ends) // 2
    for _ in range(_SWAP_ROUNDS):
        ends = rng.permuted(ends[rng.permutation(len(ends))], axis=1)
        swapped = ends[: 2 * half].copy()
        swapped[:, 1] = np.roll(swapped[:, 1], half)
        # A swap is refused if either new edge is a loop, or joins a pair that another edge does.
        pairs = np.sort(np.r_[swapped, ends], axis=1) @ [size, 1]
        _, pair, uses = np.unique(pairs, return_inverse=True, return_counts=True)
        is_new = (uses[pair[: 2 * half]] == 1) & (swapped[:, 0] != swapped[:, 1])
        accepted = np.flatnonzero(is_new & np.roll(is_new, half))
        ends[accepted] = swapped[accepted]
    return graph_of_edges((ends[:, 0], ends[:, 1], rng.permutation(edges[2])), size)


def scale_model(edges: Edges, size: int, rng: np.random.Generator) -> Graph:
    """A small random graph with edge counts and weights drawn from those of a large one.

    Fewer vertices and fewer edges make chance clusters look better, so the comparison errs on the safe side.
    """
    counts = rng.choice(np.bincount(np.r_[edges[0], edges[1]], minlength=size), min(size, _MODEL_VERTICES))
    counts = np.ceil(counts * _MODEL_DEGREE / max(counts.mean(), _MODEL_DEGREE)).astype(int)
    ends = rng.permutation(np.repeat(np.arange(len(counts)), counts))
    half = len(ends) // 2
    return graph_of_edges((ends[:half], ends[half : 2 * half], rng.choice(edges[2], half)), len(counts))


def graph_of_edges(edges: Edges, size: int) -> Graph:
    first, second, weights = edges
    upper = scipy.sparse.csr_array((weights, (first, second)), shape=(size, size))
    return matrix_graph(upper + upper.T)
