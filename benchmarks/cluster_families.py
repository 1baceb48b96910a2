"""Families of labelled point sets. Each draws its size, proportions and difficulty from a generator.

A family returns one array of points per cluster. ``draw`` stacks them and may add background noise.
"""

from collections.abc import Callable
from typing import Any
from zlib import crc32

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.spatial import KDTree

from algorithms.checks import Floats, Integers

Parts = list[NDArray[Any]]
Count = int | np.integer[Any]
Family = Callable[[Generator, int], Parts]
NOISE = -1


def _sizes(rng: Generator, n: int, k: Count, ratio: float = 2) -> Integers:
    shares = ratio ** rng.random(k)
    return np.maximum(15, n * shares / shares.sum()).astype(int)


def _centres(rng: Generator, k: Count, dimensions: int = 2) -> Floats:
    """Random places at least one unit apart, packed about as tightly as chance allows."""
    centres, side = [np.zeros(dimensions)], 0.3
    while len(centres) < k:
        place, side = rng.uniform(-side, side, dimensions), side * 1.01
        if np.linalg.norm(centres - place, axis=1).min() >= 1:
            centres.append(place)
    return np.array(centres)


def _turn(rng: Generator, dimensions: int = 2) -> Floats:
    return np.linalg.qr(rng.normal(size=(dimensions, dimensions)))[0]


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.c_[radius * np.cos(angle), radius * np.sin(angle)]


def _along(rng: Generator, m: int) -> Floats:
    return rng.random(m) if m % 3 else np.linspace(0, 1, m)


def _disc(rng: Generator, m: int) -> Floats:
    return _polar(np.sqrt(rng.random(m)), rng.uniform(0, 2 * np.pi, m))


def _ring(rng: Generator, m: int, radius: float, sd: float) -> Floats:
    return _polar(rng.normal(radius, sd, m), 2 * np.pi * _along(rng, m))


def blobs(rng: Generator, n: int) -> Parts:
    k, sd = rng.integers(2, 8), rng.uniform(0.12, 0.33)
    return [rng.normal(c, sd, (m, 2)) for c, m in zip(_centres(rng, k), _sizes(rng, n, k), strict=True)]


def many_blobs(rng: Generator, n: int) -> Parts:
    k, sd = rng.integers(9, 36), rng.uniform(0.12, 0.28)
    return [rng.normal(c, sd, (max(25, n // k), 2)) for c in _centres(rng, k)]


def unbalanced(rng: Generator, n: int) -> Parts:
    k, sd, growth = rng.integers(3, 9), rng.uniform(0.1, 0.22), rng.uniform(-0.15, 0.3)
    sizes = _sizes(rng, n, k, 40)
    spreads = sd * (sizes / sizes.max()) ** growth
    return [rng.normal(c, s, (m, 2)) for c, s, m in zip(_centres(rng, k), spreads, sizes, strict=True)]


def ellipses(rng: Generator, n: int) -> Parts:
    k, d = rng.integers(2, 8), rng.choice([2, 2, 2, 3, 5])
    return [
        c + rng.normal(size=(m, d)) * 0.04 * 10 ** rng.random(d) @ _turn(rng, d)
        for c, m in zip(_centres(rng, k, d), _sizes(rng, n, k, 4), strict=True)
    ]


def heavy_tails(rng: Generator, n: int) -> Parts:
    k, d, sd = rng.integers(2, 12), rng.choice([2, 2, 4]), rng.uniform(0.07, 0.18)
    return [
        c + sd * rng.normal(size=(m, d)) / np.sqrt(rng.chisquare(3, (m, 1)) / 3)
        for c, m in zip(_centres(rng, k, d), _sizes(rng, n, k), strict=True)
    ]


def rings(rng: Generator, n: int) -> Parts:
    k, sd, start = rng.integers(2, 5), rng.uniform(0.02, 0.17), rng.choice([0, 1])
    return [_ring(rng, m, start + i, sd) for i, m in enumerate(np.sort(_sizes(rng, n + 200, k, 3)))]


def moons(rng: Generator, n: int) -> Parts:
    sd, lift = rng.uniform(0.04, 0.14), rng.uniform(0.2, 0.5)
    upper, lower = (rng.normal(_polar(1, np.pi * _along(rng, m)), sd) for m in _sizes(rng, n, 2, 5))
    return [upper, [1, lift] - lower]


def spirals(rng: Generator, n: int) -> Parts:
    k, turns, sd = rng.integers(2, 5), rng.uniform(0.8, 2), rng.uniform(0.01, 0.13)
    t = 0.3 + turns * np.linspace(0, 1, n // k + 60) ** rng.uniform(0.6, 1)
    return [rng.normal(_polar(k * t, 2 * np.pi * (t + i / k)), sd) for i in range(k)]


def stripes(rng: Generator, n: int) -> Parts:
    k, length, sd, wave = (
        rng.integers(2, 6),
        rng.uniform(4, 20),
        rng.uniform(0.04, 0.18),
        rng.choice([0, 0.7]),
    )
    places = [length * _along(rng, m) for m in _sizes(rng, n, k)]
    return [np.c_[x, rng.normal(i + wave * np.sin(x), sd)] for i, x in enumerate(places)]


def cigars(rng: Generator, n: int) -> Parts:
    k, spread, turn = rng.integers(2, 5), [rng.uniform(0.7, 4), rng.uniform(0.08, 0.22)], _turn(rng)
    return [rng.normal([0, i], spread, (m, 2)) @ turn for i, m in enumerate(_sizes(rng, n, k))]


def crossing_lines(rng: Generator, n: int) -> Parts:
    k, sd, bend = rng.integers(2, 5), rng.uniform(0.004, 0.04), rng.choice([0, 0, 0.3])
    parts = []
    for i, m in enumerate(_sizes(rng, n, k)):
        t, angle = 2 * _along(rng, m) - 1, np.pi * (i + rng.uniform(0, 0.3)) / k
        line = _polar(t, np.full(m, angle)) + _polar(bend * t**2, np.full(m, angle + np.pi / 2))
        parts.append(rng.normal(line + rng.normal(0, 0.15, 2), sd))
    return parts


def uneven_densities(rng: Generator, n: int) -> Parts:
    k = rng.integers(2, 5)
    spreads = 8 ** rng.random(k)
    places = np.cumsum(spreads + np.roll(spreads, 1)) * rng.uniform(1.2, 2.5)
    return [rng.normal([x, 0], s, (m, 2)) for x, s, m in zip(places, spreads, _sizes(rng, n, k), strict=True)]


def core_and_halo(rng: Generator, n: int) -> Parts:
    d, sizes = rng.choice([2, 3]), _sizes(rng, n, 2, 3)
    halo = rng.normal(size=(sizes[0], d))
    halo *= rng.uniform(rng.uniform(0.4, 0.9), 1, (len(halo), 1)) / np.linalg.norm(halo, axis=1)[:, None]
    return [halo, rng.normal(0, rng.uniform(0.04, 0.13), (sizes[1], d))]


def ringed_blobs(rng: Generator, n: int) -> Parts:
    k, sd = rng.integers(2, 4), rng.uniform(0.06, 0.13)
    inner = _polar(0.45, 2 * np.pi * np.arange(k) / k)
    return [
        _ring(rng, n // 2, 1.1, rng.uniform(0.02, 0.08)),
        *(rng.normal(c, sd, (n // 4, 2)) for c in inner),
    ]


def tiles(rng: Generator, n: int) -> Parts:
    """Evenly filled regions with narrow gaps between them."""
    k, points = rng.integers(2, 8), rng.random((n + 200, 2))
    distances, nearest = KDTree(rng.permutation(_centres(rng, k)) / (1.5 * np.sqrt(k)) + 0.5).query(points, 2)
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
        parts.append(np.r_[radius * _disc(rng, int(n * radius**2 / (radii**2).sum()) + 10), bridge] + [x, 0])
    return parts


def worms(rng: Generator, n: int) -> Parts:
    """Thick winding shapes of equal density that keep clear of each other."""
    k, gap = rng.integers(3, 10), rng.uniform(0.025, 0.06)
    spines: Parts = []
    widths: list[float] = []
    for _ in range(300):
        steps, width = rng.integers(3, 90), rng.uniform(0.015, 0.06)
        headings = rng.uniform(0, 7) + np.cumsum(rng.normal(rng.normal(0, 0.04), 0.08, steps))
        spine = rng.random(2) + np.cumsum(_polar(0.012, headings), axis=0)
        room = [KDTree(s).query(spine)[0].min() - w for s, w in zip(spines, widths, strict=True)]
        if len(spines) < k and np.abs(spine - 0.5).max() < 0.55 and min(room, default=1) > width + gap:
            spines.append(spine)
            widths.append(width)
    points = rng.uniform(-0.15, 1.15, (8 * n + 5000, 2))
    return [points[KDTree(s).query(points)[0] < w] for s, w in zip(spines, widths, strict=True)]


def linked_rings(rng: Generator, n: int) -> Parts:
    k, sd = rng.integers(2, 5), rng.uniform(0.03, 0.12)
    flat = [np.c_[_ring(rng, m, 1, 0), np.zeros(m)] for m in _sizes(rng, n, k)]
    return [
        rng.normal(ring[:, [0, 1 + i % 2, 2 - i % 2]] + [1.3 * i, 0, 0], sd) for i, ring in enumerate(flat)
    ]


def wide_blobs(rng: Generator, n: int) -> Parts:
    k, d, apart = rng.integers(2, 10), rng.choice([5, 10, 30, 64]), rng.uniform(2.5, 5)
    return [
        rng.normal(rng.normal(0, apart / np.sqrt(d), d), rng.uniform(0.7, 1.3), (m, d))
        for m in _sizes(rng, n, k, 3)
    ]


def measurements(rng: Generator, n: int) -> Parts:
    """Like a real table: correlated, skewed columns, each in a unit of its own."""
    k, d = rng.integers(2, 7), rng.integers(4, 25)
    mixing, skew = rng.normal(size=(4, d)) / 2, rng.uniform(0.01, 0.4, d)
    units = 10 ** rng.normal(0, rng.choice([0.1, 0.5, 1]), d)
    parts = []
    for m in _sizes(rng, n // 2, k, 5):
        factors = rng.normal(rng.normal(0, 1.5, 4), rng.uniform(0.6, 1.3, 4), (m, 4))
        values = rng.normal(factors @ mixing + rng.normal(0, 0.4, d), 0.6)
        parts.append(np.expm1(skew * values) / skew * units)
    return parts


def overlapping(rng: Generator, n: int) -> Parts:
    k, sd = rng.choice([2, 2, 3, 4, 15]), rng.uniform(0.22, 0.36)
    return [
        c + rng.normal(0, sd * rng.uniform(0.5, 1.3, 2), (m, 2)) @ _turn(rng)
        for c, m in zip(_centres(rng, k), _sizes(rng, n + 300, k), strict=True)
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
    places = cloud.mean(axis=0) + _polar(np.ptp(cloud) * rng.uniform(0.9, 1.3), 1.5 * np.arange(count))
    return large + [rng.normal(c, 0.015 * np.ptp(cloud), (rng.integers(3, 25), 2)) for c in places]


def big_and_small(rng: Generator, n: int) -> Parts:
    """One large disc with much smaller ones close beside it."""
    radii = rng.uniform(0.12, 0.4, rng.integers(1, 5))
    places = _polar(1 + radii + rng.uniform(2, 6) / np.sqrt(n), 0.9 * np.arange(len(radii)))
    small = [
        c + r * _disc(rng, int(n * r**2 * rng.uniform(1, 3)) + 10) for c, r in zip(places, radii, strict=True)
    ]
    return [_disc(rng, n), *small]


def islands(rng: Generator, n: int) -> Parts:
    """Dense patches in a thin sea, which is a cluster of its own, with blobs beside it."""
    radius, sea = rng.uniform(0.3, 0.55), _disc(rng, n // 4)
    beside = [rng.normal([2.3, 1.2 * i], rng.uniform(0.15, 0.3), (n // 5, 2)) for i in range(rng.integers(3))]
    return [sea[np.linalg.norm(sea, axis=1) > radius * 1.1], radius * _disc(rng, n // 2), *beside]


def zigzags(rng: Generator, n: int) -> Parts:
    k, teeth, sd = rng.integers(2, 5), rng.integers(2, 7), rng.uniform(0.01, 0.07)
    places = [teeth * _along(rng, m) for m in _sizes(rng, n, k)]
    return [rng.normal(np.c_[x, np.abs(x % 2 - 1) + 0.9 * i], sd) for i, x in enumerate(places)]


def ratings(rng: Generator, n: int) -> Parts:
    """Like a real table of scores: one scale, few decimals, rare classes, and some rare yes-or-no columns."""
    k, d, flags = rng.integers(3, 9), rng.integers(4, 10), rng.integers(3)
    spreads, apart = rng.uniform(0.05, 0.13, d), rng.uniform(0.03, 0.2, d)
    return [
        np.c_[
            rng.normal(rng.normal(0.5, apart), spreads, (m, d)).round(2), (rng.random((m, flags)) < 0.03) / 2
        ]
        for m in _sizes(rng, n // 2 + 100, k, 15)
    ]


def faces(rng: Generator, n: int) -> Parts:
    sd = rng.uniform(0.01, 0.06)
    eyes = [rng.normal([x, 0.35], rng.uniform(0.03, 0.1), (n // 8, 2)) for x in (-0.35, 0.35)]
    mouth = rng.normal(_polar(0.6, rng.uniform(3.7, 5.7, n // 4)), sd)
    return [_ring(rng, n // 2, 1, sd), mouth, *eyes]


def frames(rng: Generator, n: int) -> Parts:
    """Square outlines, one inside another."""
    k, sd = rng.integers(2, 5), rng.uniform(0.02, 0.15)
    circles = [_ring(rng, m, 1, 0) for m in np.sort(_sizes(rng, n + 200, k, 3))]
    return [rng.normal((i + 1) * c / np.abs(c).max(axis=1)[:, None], sd) for i, c in enumerate(circles)]


def crossing_ellipses(rng: Generator, n: int) -> Parts:
    k, width = rng.integers(2, 4), rng.uniform(0.03, 0.15)
    axes = [_polar(1, np.pi * (i / k + np.array([0, 0.5]))) for i in range(k)]
    return [rng.normal(rng.normal(0, 0.4, 2), [1, width], (n // k, 2)) @ turn for turn in axes]


def fans(rng: Generator, n: int) -> Parts:
    """Curves that start close together and spread apart."""
    k, sd = rng.integers(2, 6), rng.uniform(0.01, 0.05)
    places = [_along(rng, m) for m in _sizes(rng, n, k)]
    return [np.c_[3 * t, rng.normal(i * (0.15 + t**2 / 2), sd)] for i, t in enumerate(places)]


def skewed_blobs(rng: Generator, n: int) -> Parts:
    k, d, size = rng.integers(2, 10), rng.choice([2, 3, 6]), rng.uniform(0.07, 0.16)
    return [
        c + size * (rng.gamma(2, size=(m, d)) - 2) @ _turn(rng, d)
        for c, m in zip(_centres(rng, k, d), _sizes(rng, n, k, 6), strict=True)
    ]


def bent_sheets(rng: Generator, n: int) -> Parts:
    """Curved surfaces in many dimensions, as pictures of a turning object make."""
    k, d, sd = rng.integers(2, 8), rng.choice([6, 16, 40]), rng.uniform(0.1, 0.45)
    return [
        rng.normal(np.sin(rng.normal(size=(m, 2)) @ rng.normal(0, 0.7, (2, d)) + rng.normal(0, 0.8, d)), sd)
        for m in _sizes(rng, n, k)
    ]


def mixed_shapes(rng: Generator, n: int) -> Parts:
    """Two unrelated scenes side by side, at different scales."""
    left, right = ([blobs, moons, rings, worms, cigars][i](rng, n // 2 + 50) for i in rng.permutation(5)[:2])
    step = np.vstack(left)[:, 0].max() - np.vstack(right)[:, 0].min() + 0.5
    return left + [part + np.array([step, 0]) for part in right]


DEVELOPMENT: list[Family] = [
    *(blobs, many_blobs, unbalanced, ellipses, heavy_tails, rings, moons, spirals, stripes, cigars),
    *(crossing_lines, uneven_densities, core_and_halo, ringed_blobs, tiles, bridges, worms, linked_rings),
    *(wide_blobs, measurements, overlapping, diamonds, wedges, satellites, big_and_small, islands),
    *(zigzags, ratings),
]
# No setting of the automatic graph was chosen with these. Keep it so, or their score means nothing.
HELD_OUT: list[Family] = [faces, frames, crossing_ellipses, fans, skewed_blobs, bent_sheets, mixed_shapes]


def draw(family: Family, seed: int) -> tuple[Floats, Integers]:
    """Points and labels. A third of the flat sets get noise or far outliers, labelled ``NOISE``."""
    rng = np.random.default_rng([seed, crc32(family.__name__.encode())])
    parts = [part for part in family(rng, int(200 * 40 ** rng.random() ** 1.5)) if len(part)]
    X, labels = np.vstack(parts), np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    if X.shape[1] > 3 or rng.random() > 1 / 3:
        return X, labels
    share, margin = (rng.uniform(0.04, 0.3), 0.05) if rng.random() < 0.75 else (0.015, 0.6)
    noise = X.min(axis=0) + np.ptp(X, axis=0) * rng.uniform(
        -margin, 1 + margin, (int(share * len(X)), X.shape[1])
    )
    return np.r_[X, noise], np.r_[labels, np.full(len(noise), NOISE)]
