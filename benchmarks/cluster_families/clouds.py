"""Development families of compact clusters, and of tables."""

import numpy as np
from numpy.random import Generator
from scipy.spatial import KDTree

from .curves import moons, rings
from .geometry import Parts, centres_apart, cluster_sizes, disc, polar, rotation


def blobs(rng: Generator, n: int) -> Parts:
    k, sd = rng.integers(2, 8), rng.uniform(0.12, 0.33)
    return [
        rng.normal(c, sd, (m, 2))
        for c, m in zip(centres_apart(rng, k), cluster_sizes(rng, n, k), strict=True)
    ]


def many_blobs(rng: Generator, n: int) -> Parts:
    k, sd = rng.integers(9, 36), rng.uniform(0.12, 0.28)
    return [rng.normal(c, sd, (max(25, n // int(k)), 2)) for c in centres_apart(rng, k)]


def unbalanced(rng: Generator, n: int) -> Parts:
    k, sd, growth = rng.integers(3, 9), rng.uniform(0.1, 0.22), rng.uniform(-0.15, 0.3)
    sizes = cluster_sizes(rng, n, k, 40)
    spreads = sd * (sizes / sizes.max()) ** growth
    return [rng.normal(c, s, (m, 2)) for c, s, m in zip(centres_apart(rng, k), spreads, sizes, strict=True)]


def ellipses(rng: Generator, n: int) -> Parts:
    k, d = rng.integers(2, 8), rng.choice([2, 2, 2, 3, 5])
    return [
        c + rng.normal(size=(m, d)) * 0.04 * 10 ** rng.random(d) @ rotation(rng, d)
        for c, m in zip(centres_apart(rng, k, d), cluster_sizes(rng, n, k, 4), strict=True)
    ]


def heavy_tails(rng: Generator, n: int) -> Parts:
    k, d, sd = rng.integers(2, 12), rng.choice([2, 2, 4]), rng.uniform(0.07, 0.18)
    return [
        c + sd * rng.normal(size=(m, d)) / np.sqrt(rng.chisquare(3, (m, 1)) / 3)
        for c, m in zip(centres_apart(rng, k, d), cluster_sizes(rng, n, k), strict=True)
    ]


def uneven_densities(rng: Generator, n: int) -> Parts:
    k = rng.integers(2, 5)
    spreads = 8 ** rng.random(k)
    places = np.cumsum(spreads + np.roll(spreads, 1)) * rng.uniform(1.2, 2.5)
    return [
        rng.normal([x, 0], s, (m, 2))
        for x, s, m in zip(places, spreads, cluster_sizes(rng, n, k), strict=True)
    ]


def core_and_halo(rng: Generator, n: int) -> Parts:
    d, sizes = rng.choice([2, 3]), cluster_sizes(rng, n, 2, 3)
    halo = rng.normal(size=(sizes[0], d))
    halo *= rng.uniform(rng.uniform(0.4, 0.9), 1, (len(halo), 1)) / np.linalg.norm(halo, axis=1)[:, None]
    return [halo, rng.normal(0, rng.uniform(0.04, 0.13), (sizes[1], d))]


def tiles(rng: Generator, n: int) -> Parts:
    """Evenly filled regions with narrow gaps between them."""
    k, points = rng.integers(2, 8), rng.random((n + 200, 2))
    distances, nearest = KDTree(rng.permutation(centres_apart(rng, k)) / (1.5 * np.sqrt(k)) + 0.5).query(
        points, 2
    )
    clear = np.diff(distances)[:, 0] > rng.uniform(1.5, 3.5) / np.sqrt(len(points))
    return [points[clear & (nearest[:, 0] == i)] for i in range(k)]


def bridges(rng: Generator, n: int) -> Parts:
    """Discs of different sizes that nearly touch, some joined by a thin line of points."""
    k = rng.integers(2, 7)
    radii, gaps = 3 ** rng.random(k), rng.uniform(0, 1, k)
    places, parts = np.cumsum(radii + np.roll(radii, 1) + gaps), []
    for x, radius, gap in zip(places, radii, gaps, strict=True):
        count = rng.integers(8)
        bridge = np.c_[-radius - gap * rng.random(count), rng.normal(0, 0.05, count)]
        parts.append(np.r_[radius * disc(rng, int(n * radius**2 / (radii**2).sum()) + 10), bridge] + [x, 0])
    return parts


def wide_blobs(rng: Generator, n: int) -> Parts:
    k, d, apart = rng.integers(2, 10), rng.choice([5, 10, 30, 64]), rng.uniform(2.5, 5)
    return [
        rng.normal(rng.normal(0, apart / np.sqrt(d), d), rng.uniform(0.7, 1.3), (m, d))
        for m in cluster_sizes(rng, n, k, 3)
    ]


def measurements(rng: Generator, n: int) -> Parts:
    """Like a real table: correlated, skewed columns, each in a unit of its own."""
    k, d = rng.integers(2, 7), rng.integers(4, 25)
    mixing, skew = rng.normal(size=(4, d)) / 2, rng.uniform(0.01, 0.4, d)
    units = 10 ** rng.normal(0, rng.choice([0.1, 0.5, 1]), d)
    parts = []
    for m in cluster_sizes(rng, n // 2, k, 5):
        factors = rng.normal(rng.normal(0, 1.5, 4), rng.uniform(0.6, 1.3, 4), (m, 4))
        values = rng.normal(factors @ mixing + rng.normal(0, 0.4, d), 0.6)
        parts.append(np.expm1(skew * values) / skew * units)
    return parts


def overlapping(rng: Generator, n: int) -> Parts:
    k, sd = rng.choice([2, 2, 3, 4, 15]), rng.uniform(0.22, 0.36)
    return [
        c + rng.normal(0, sd * rng.uniform(0.5, 1.3, 2), (m, 2)) @ rotation(rng)
        for c, m in zip(centres_apart(rng, k), cluster_sizes(rng, n + 300, k), strict=True)
    ]


def diamonds(rng: Generator, n: int) -> Parts:
    """Squares on a lattice that touch at their corners."""
    across, down, apart = rng.integers(2, 4), rng.integers(1, 4), rng.uniform(1.9, 2.1)
    squares = rng.uniform(-0.5, 0.5, (across, down, n // (across * down) + 20, 2)) @ [[1, 1], [1, -1]]
    return [squares[i, j] + [apart * i, apart * j] for i in range(across) for j in range(down)]


def wedges(rng: Generator, n: int) -> Parts:
    """Two slabs across a narrow gap, each dense at the end where the other is sparse."""
    gap, slope, height = rng.uniform(2, 5) / np.sqrt(n), rng.uniform(1, 2), rng.uniform(1, 2)
    right, left = (rng.random((n // 2, 2)) ** slope * [1, height] for _ in range(2))
    return [right, [-gap, height] - left]


def satellites(rng: Generator, n: int) -> Parts:
    """Large shapes, and a few far-off groups of a handful of points that count as clusters too."""
    large = [rings, moons, blobs][rng.integers(3)](rng, n)
    cloud, count = np.vstack(large), rng.integers(1, 5)
    places = cloud.mean(axis=0) + polar(np.ptp(cloud) * rng.uniform(0.9, 1.3), 1.5 * np.arange(count))
    return large + [rng.normal(c, 0.015 * np.ptp(cloud), (rng.integers(3, 25), 2)) for c in places]


def big_and_small(rng: Generator, n: int) -> Parts:
    """One large disc with much smaller ones close beside it."""
    radii = rng.uniform(0.12, 0.4, rng.integers(1, 5))
    places = polar(1 + radii + rng.uniform(2, 6) / np.sqrt(n), 0.9 * np.arange(len(radii)))
    small = [
        c + r * disc(rng, int(n * r**2 * rng.uniform(1, 3)) + 10) for c, r in zip(places, radii, strict=True)
    ]
    return [disc(rng, n), *small]


def islands(rng: Generator, n: int) -> Parts:
    """Dense patches in a thin sea, which is a cluster of its own, with blobs beside it."""
    radius, sea = rng.uniform(0.3, 0.55), disc(rng, n // 4)
    beside = [rng.normal([2.3, 1.2 * i], rng.uniform(0.15, 0.3), (n // 5, 2)) for i in range(rng.integers(3))]
    return [sea[np.linalg.norm(sea, axis=1) > radius * 1.1], radius * disc(rng, n // 2), *beside]


def ratings(rng: Generator, n: int) -> Parts:
    """Like a real table of scores: one scale, few decimals, rare classes, and some rare yes-or-no columns."""
    k, d, flags = rng.integers(3, 9), rng.integers(4, 10), rng.integers(3)
    spreads, apart = rng.uniform(0.05, 0.13, d), rng.uniform(0.03, 0.2, d)
    return [
        np.c_[
            rng.normal(rng.normal(0.5, apart), spreads, (m, d)).round(2), (rng.random((m, flags)) < 0.03) / 2
        ]
        for m in cluster_sizes(rng, n // 2 + 100, k, 15)
    ]
