"""Shortest connections: a spanning tree of the points, and merging components along it."""

from __future__ import annotations

from itertools import product

import numpy as np
import scipy
from numpy.typing import NDArray

from ..checks import Floats, Integers
from .neighbours import closest_approaches, nearest_neighbours
from .vertices import Vertices, number_by_first_member

Edges = tuple[Integers, Integers, Floats]
"""The two ends and the length of each edge."""

_CANDIDATES = 10
# A group with less than this share of an average cluster's rows is a stray, not a cluster.
STRAY_SHARE = 0.1


def merge_components(vertices: Vertices, components: Integers, count: int) -> Integers:
    """Join components into ``count`` groups. Every way of doing so cuts nothing, so distance decides.

    The nearest join first, and strays never stay apart at the cost of joining two large groups.
    Without points, the largest components stay apart and the rest form the last group.
    """
    sizes = np.bincount(components, vertices.counts)
    if len(sizes) <= count:
        return components
    if vertices.points is None:
        ranks = np.argsort(np.argsort(-sizes, kind="stable"))
        return number_by_first_member(np.minimum(ranks, count - 1)[components])
    first, second, _ = spanning_tree(vertices.points, components)
    first, second = components[first], components[second]
    substance = np.minimum(_smaller_sides(first, second, sizes), STRAY_SHARE * sizes.sum() / count)
    joined = np.argsort(substance, kind="stable")[: len(sizes) - count]
    return number_by_first_member(_groups(first[joined], second[joined], len(sizes))[components])


def _smaller_sides(first: Integers, second: Integers, sizes: Floats | Integers) -> Floats:
    """As the edges join groups one after another, the size of the smaller group at each."""
    groups, totals, smaller = scipy.cluster.hierarchy.DisjointSet(range(len(sizes))), sizes.tolist(), []
    for a, b in zip(first.tolist(), second.tolist(), strict=True):
        sides = totals[groups[a]], totals[groups[b]]
        groups.merge(a, b)
        totals[groups[a]] = sum(sides)
        smaller.append(min(sides))
    return np.array(smaller)


def radius_without_strays(points: Floats, share: float, at_most: float) -> float:
    """The radius that attaches every group holding under this share of the points, within ``at_most``."""
    first, second, lengths = spanning_tree(points, np.arange(len(points)))
    attaches_stray = _smaller_sides(first, second, np.ones(len(points))) < max(share * len(points), 2)
    return float(lengths[attaches_stray & (lengths <= at_most)].max(initial=0))


def connecting_radius(points: Floats) -> float:
    """The smallest radius that connects all the points: the longest edge of a minimum spanning tree.

    >>> connecting_radius(np.array([[0.0], [1.0], [4.0], [6.0]]))
    3.0
    """
    first, second, lengths = spanning_tree(points, np.arange(len(points)))
    while True:
        # The longest edge is the answer once nothing shorter crosses the gap that it spans.
        longest = np.argmax(lengths)
        sides = _groups(np.delete(first, longest), np.delete(second, longest), len(points))
        near, far, gaps = _bridges(points, sides)
        best = np.argmin(gaps)
        if gaps[best] >= lengths[longest] * (1 - 1e-12):
            return float(lengths[longest])
        first[longest], second[longest], lengths[longest] = near[best], far[best], gaps[best]


def spanning_tree(points: Floats, groups: Integers) -> Edges:
    """Short edges between points, in ascending length, that just connect the groups."""
    rows = np.flatnonzero(_outside_largest(groups))
    distances, found = nearest_neighbours(points, min(_CANDIDATES, len(points) - 1), rows)
    edges: Edges = np.repeat(rows, found.shape[1]), found.ravel(), distances.ravel()
    while True:
        edges = _minimum_forest(edges, groups)
        islands = _groups(groups[edges[0]], groups[edges[1]], groups.max() + 1)[groups]
        if islands.max() == 0:
            return edges
        edges = _concatenate([edges, _bridges(points, islands)])


def _outside_largest(groups: Integers) -> NDArray[np.bool_]:
    """Every edge between two groups has an end among these points, so only they need to be searched from."""
    return groups != np.bincount(groups).argmax()


def _bridges(points: Floats, islands: Integers) -> Edges:
    """Edges that include the shortest one out of each island but the largest."""
    bridges: list[Edges] = []
    searching = _outside_largest(islands)
    # Any two islands differ in some bit of their numbers, so each meets every other in some search.
    for bit, value in product(range(int(islands.max()).bit_length()), (0, 1)):
        side = (islands >> bit) & 1 == value
        inside, outside = np.flatnonzero(side & searching), np.flatnonzero(~side)
        if len(inside):
            near, far, lengths = closest_approaches(points[outside], points[inside], islands[inside])
            bridges.append((inside[near], outside[far], lengths))
    return _concatenate(bridges)


def _concatenate(parts: list[Edges]) -> Edges:
    first, second, lengths = zip(*parts, strict=True)
    return np.concatenate(first), np.concatenate(second), np.concatenate(lengths)


def _minimum_forest(edges: Edges, groups: Integers) -> Edges:
    first, second, lengths = edges
    size = int(groups.max()) + 1
    order = np.flatnonzero(groups[first] != groups[second])
    order = order[np.argsort(lengths[order], kind="stable")]
    pairs, shortest = np.unique(
        groups[first[order]].astype(np.int64) * size + groups[second[order]], return_index=True
    )
    # Ranks stand in for lengths: they are never 0, and they say which edges were chosen.
    ranks = scipy.sparse.csr_array((shortest + 1.0, np.divmod(pairs, size)), shape=(size, size))
    chosen = order[np.sort(scipy.sparse.csgraph.minimum_spanning_tree(ranks).data).astype(np.intp) - 1]
    return first[chosen], second[chosen], lengths[chosen]


def _groups(first: Integers, second: Integers, size: int) -> Integers:
    joins = scipy.sparse.csr_array((np.ones(len(first)), (first, second)), shape=(size, size))
    return scipy.sparse.csgraph.connected_components(joins, directed=False)[1]
