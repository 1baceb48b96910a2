"""Exact distance searches in many dimensions, where a k-d tree ends up visiting every point.

One single-precision matrix product gives a lower bound on every squared distance in a block of
queries. Only the few pairs that this cannot rule out are then measured exactly.
"""

from __future__ import annotations

import numpy as np
import scipy

from ..checks import Floats, Integers
from ..kernels.threads import map_on_threads

_QUERIES_PER_BLOCK = 40
_MOST_BLOCK_CELLS = 2**23
_GROUP = 32
_UNDERFLOW = 1e-30
# Beyond any real squared distance once the coordinates are scaled into [−1, 1].
_FAR = 1e30


def suits_block_search(points: Floats) -> bool:
    """A tree only prunes well with many more points than the 2ᵈ corners of its space."""
    size, dimensions = points.shape
    return dimensions >= 6 and 200 < size < 300 * 2**dimensions


class BlockSearch:
    def __init__(self, points: Floats, queries: Floats) -> None:
        self.points, self.queries = points, queries
        centre = np.median(points[:: len(points) // 100 + 1], axis=0)
        p, q = points - centre, queries - centre
        self.scale = max(np.abs(p).max(), np.abs(q).max())
        p /= self.scale
        q /= self.scale
        self.rounding = (points.shape[1] + 8) * float(np.finfo(np.float32).eps)
        self.query_norms = np.einsum("ij,ij->i", q, q)
        # ‖q−p‖² = [−2q, ‖q‖², 1] · [p, 1, ‖p‖²]. Shrinking the norms absorbs all rounding.
        shrink = 1 - self.rounding
        self.left = np.column_stack([-2 * q, shrink * self.query_norms, np.ones(len(q))]).astype(np.float32)
        self.right = np.zeros((p.shape[1] + 2, len(p) + -len(p) % _GROUP), dtype=np.float32)
        self.right[:-2, : len(p)], self.right[-2], self.right[-1] = p.T, 1, _FAR
        self.right[-1, : len(p)] = shrink * np.einsum("ij,ij->i", p, p)

    def nearest(self, count: int) -> tuple[Floats, Integers]:
        """Distances to, and positions of, the ``count`` points nearest to each query."""
        shape = len(self.queries), count
        distances, found = np.empty(shape), np.empty(shape, dtype=np.int32)

        def search(rows: slice) -> None:
            distances[rows], found[rows] = self._nearest(rows, count)

        map_on_threads(search, self._blocks())
        return distances, found

    def pairs_within(self, radius: float) -> Integers:
        """Each pair within the radius once, as a row, when the queries are the points themselves."""
        return np.concatenate(map_on_threads(lambda rows: self._within(rows, radius), self._blocks()))

    def _blocks(self) -> list[slice]:
        # Longer rows need more queries at a time to repay reading the points.
        queries = max(_QUERIES_PER_BLOCK, self.points.shape[1])
        step = min(queries, _MOST_BLOCK_CELLS // len(self.points) + 1)
        return [slice(start, start + step) for start in range(0, len(self.queries), step)]

    def _nearest(self, rows: slice, count: int) -> tuple[Floats, Integers]:
        bounds = self.left[rows] @ self.right
        group = _GROUP if len(self.points) > 4 * _GROUP * count else 1
        bounds = bounds.reshape(len(bounds), group, -1)
        # The k-th smallest of the groups' minima is at least the k-th smallest of all, and far cheaper.
        minima = bounds.min(axis=1)
        kth = np.partition(minima, count - 1, axis=1)[:, count - 1]
        reach = (kth + 6 * self.rounding * self.query_norms[rows]) / (1 - 4 * self.rounding) + _UNDERFLOW
        reach = reach.astype(np.float32)
        query, column = np.divmod(np.flatnonzero(minima <= reach[:, None]), minima.shape[1])
        members = bounds[query, :, column]
        hit, member = np.divmod(np.flatnonzero(members <= reach[query, None]), group)
        query, point = query[hit], member * minima.shape[1] + column[hit]

        starts = np.searchsorted(query, np.arange(len(bounds)))
        places = np.arange(len(query)) - starts[query]
        table = np.full((len(bounds), places.max() + 1), np.inf)
        table[query, places] = self._squared_distances(rows, query, point)
        best = np.argsort(table, axis=1, kind="stable")[:, :count]
        return np.sqrt(np.take_along_axis(table, best, axis=1)), point[starts[:, None] + best]

    def _within(self, rows: slice, radius: float) -> Integers:
        bounds = self.left[rows] @ self.right[:, rows.start : len(self.points)]
        reach = min(radius, self.scale * 1e6) / self.scale
        query, offset = np.divmod(
            np.flatnonzero(bounds <= np.float32(reach**2 + _UNDERFLOW)), bounds.shape[1]
        )
        point = offset + rows.start
        keep = (offset > query) & (self._squared_distances(rows, query, point) <= radius * radius)
        return np.column_stack([query[keep] + rows.start, point[keep]])

    def _squared_distances(self, rows: slice, query: Integers, point: Integers) -> Floats:
        queries = self.queries[rows]
        if len(query) * self.points.shape[1] > _MOST_BLOCK_CELLS:
            return scipy.spatial.distance.cdist(queries, self.points, "sqeuclidean")[query, point]
        offsets = self.points.take(point, axis=0)
        offsets -= queries.take(query, axis=0)
        return np.einsum("ij,ij->i", offsets, offsets)
