"""All pairs of points within a radius."""

from __future__ import annotations

import numpy as np
import scipy

from ..checks import Floats, Integers
from ..limits import LIMITS, enforce_limit
from .widths import evenly_spaced

# 0.3 − 0.2 is within 0.1, whatever rounding says.
_ROUNDING = 1 + 1e-12


def pairs_within(points: Floats, radius: float) -> tuple[Integers, Integers]:
    """Each pair once. Too many pairs are refused, on an estimate, before any is listed."""
    size, radius = len(points), radius * _ROUNDING
    tree = scipy.spatial.cKDTree(points, balanced_tree=False, compact_nodes=False)
    if size * (size - 1) / 2 > LIMITS.edges:
        reached = tree.query_ball_point(points[evenly_spaced(size, 200)], radius, return_length=True)
        enforce_limit("edges", (reached.mean() - 1) * size / 2)
    pairs = tree.query_pairs(radius, output_type="ndarray").astype(np.int32)
    return pairs[:, 0], pairs[:, 1]
