"""What the data says about graph settings: sensible ranges, and the least that connects it."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import scipy

from ..checks import Floats
from .kernel_graphs import default_gamma
from .neighbours import neighbour_distances
from .spanning import connecting_radius
from .sparse_graphs import epsilon_for
from .vertices import SMALLEST_DISTANCE, distinct_points
from .widths import (
    COMFORTABLE_EDGES,
    default_radius,
    full_graph_width,
    neighbourhood_radius,
    sampled_distances,
    widest_comfortable_radius,
)

_MOST_NEIGHBOURS = 200
_GAMMA_SPAN = 100


@dataclass(frozen=True, eq=False)
class GraphScales:
    """Each range is a (low, high) pair, best crossed on a log scale, from a shattered to a blurred graph."""

    points: Floats
    """The distinct rows."""

    @property
    def sigma(self) -> float:
        """The default width of a full Gaussian graph."""
        return full_graph_width(self._near)

    @property
    def gamma(self) -> float:
        """The default γ of the polynomial and sigmoid kernels."""
        return default_gamma(self.points)

    def epsilon(self, *, squared: bool = True) -> float:
        """The default ε."""
        return epsilon_for(self._radius, squared)

    @property
    def sigma_range(self) -> tuple[float, float]:
        extent = float(np.linalg.norm(np.ptp(self.points, axis=0)))
        return self._spacing / 5, 2 * extent

    @property
    def gamma_range(self) -> tuple[float, float]:
        return self.gamma / _GAMMA_SPAN, self.gamma * _GAMMA_SPAN

    @property
    def neighbors_range(self) -> tuple[int, int]:
        return 1, min(self._most_neighbours, _MOST_NEIGHBOURS)

    def epsilon_range(self, *, squared: bool = True) -> tuple[float, float]:
        return epsilon_for(self._spacing / 2, squared), epsilon_for(self._widest_radius, squared)

    def connecting_epsilon(self, *, squared: bool = True) -> float:
        """The smallest ε whose graph is connected, raised in the sixth digit so that it survives rounding."""
        return epsilon_for(self.connecting_radius, squared)

    @cached_property
    def connecting_radius(self) -> float:
        return max(connecting_radius(self.points), SMALLEST_DISTANCE)

    def connecting_neighbors(self, *, mutual: bool = False) -> int | None:
        """The fewest neighbours that connect the graph, or None if that would take millions of edges."""

        def connects(count: int) -> bool:
            directed = neighbour_distances(self.points, count)[0]
            directed.data[:] = 1
            links = directed.minimum(directed.T) if mutual else directed
            return scipy.sparse.csgraph.connected_components(links, directed=False)[0] == 1

        low, high = 1, min(4, self._most_neighbours)
        while not connects(high):
            if high == self._most_neighbours:
                return None
            low, high = high + 1, min(3 * high, self._most_neighbours)
        return low + bisect_left(range(low, high), True, key=connects)

    @property
    def _most_neighbours(self) -> int:
        return min(len(self.points) - 1, max(COMFORTABLE_EDGES // len(self.points), 10))

    @cached_property
    def _near(self) -> Floats:
        return sampled_distances(self.points)

    @cached_property
    def _radius(self) -> float:
        return default_radius(self.points)

    @cached_property
    def _widest_radius(self) -> float:
        return max(widest_comfortable_radius(self.points), neighbourhood_radius(self._near))

    @property
    def _spacing(self) -> float:
        return max(float(np.median(self._near[:, 0])), SMALLEST_DISTANCE)


def graph_scales(X: Any) -> GraphScales:
    """Defaults, ranges and connecting values for graphs on the rows of ``X``, each computed on first use.

    >>> scales = graph_scales([[0], [1], [4], [6]])
    >>> round(scales.connecting_epsilon(), 2), scales.connecting_neighbors()
    (9.0, 2)
    """
    return GraphScales(distinct_points(X)[0])
