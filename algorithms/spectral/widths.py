"""Lengths taken from the data, so that default graphs do not depend on its units."""

from __future__ import annotations

import math

import numpy as np
import scipy

from ..checks import Floats, Integers
from ..notices import Notice
from .neighbours import nearest_neighbours
from .spanning import radius_without_strays
from .vertices import SMALLEST_DISTANCE

# Defaults, ranges and searches stop at graphs of this many edges, which take a second or two.
COMFORTABLE_EDGES = 3_000_000
_STRAY_SHARE = 0.02
_SAMPLE = 1_000
_MOST_NEIGHBOURS = 50
# At four widths a Gaussian weight is 0.0003; within half a width it is above 0.88.
_OUT_OF_REACH = 4.0
_ALL_ALIKE = 0.5


def evenly_spaced(size: int, most: int = _SAMPLE) -> Integers:
    """At most ``most`` positions, spread over ``range(size)``."""
    return np.linspace(0, size - 1, min(size, most)).astype(np.intp)


def sampled_distances(points: Floats) -> Floats:
    """For a sample of the points, the distances to about √m / 2 neighbours."""
    count = min(max(round(math.sqrt(len(points)) / 2), 3), _MOST_NEIGHBOURS, len(points) - 1)
    return nearest_neighbours(points, count, evenly_spaced(len(points)))[0]


def neighbourhood_radius(distances: Floats) -> float:
    """The radius within which three quarters of the points find all these neighbours."""
    return max(float(np.quantile(distances[:, -1], 0.75)), SMALLEST_DISTANCE)


def widest_comfortable_radius(points: Floats, most_share: float = 1.0) -> float:
    """The radius that joins about ``COMFORTABLE_EDGES`` pairs, or at most this share of all pairs."""
    sample = points[np.random.default_rng(0).permutation(len(points))[:_SAMPLE]]
    share = min(most_share, COMFORTABLE_EDGES / math.comb(len(points), 2))
    return float(np.quantile(scipy.spatial.distance.pdist(sample), share))


def default_radius(points: Floats) -> float:
    """A neighbourhood's radius, widened if that keeps outlying points from becoming components."""
    radius = neighbourhood_radius(sampled_distances(points))
    widest = widest_comfortable_radius(points, most_share=0.5)
    return max(radius, radius_without_strays(points, _STRAY_SHARE, widest)) if widest > radius else radius


def full_graph_width(distances: Floats) -> float:
    """A σ at which the weights have faded by the edge of a neighbourhood."""
    return neighbourhood_radius(distances) / 2


def neighbour_graph_width(distances: Floats) -> float:
    """A σ that favours the nearer neighbours, yet leaves even an outlier's edges a weight of 0.002."""
    first, last = distances[:, 0].mean(), distances[:, -1].mean()
    return float(max(np.clip(2 * first, last / 2, last), distances.max() / 3.5, SMALLEST_DISTANCE))


def width_notices(sigma: float, suggested: float, nearest: Floats, longest: float) -> list[Notice]:
    """Warn of a σ that misses many points' nearest neighbour, or that cannot tell near from far."""
    if sigma < suggested and np.quantile(nearest, 0.9) > _OUT_OF_REACH * sigma:
        return [Notice.of("width_too_small", sigma=sigma, suggested=suggested)]
    if sigma > suggested and longest < _ALL_ALIKE * sigma:
        return [Notice.of("width_too_large", sigma=sigma, suggested=suggested)]
    return []
