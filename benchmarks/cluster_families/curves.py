"""Development families of long or thin clusters."""

import numpy as np
from numpy.random import Generator
from scipy.spatial import KDTree

from .geometry import Parts, along, circle, cluster_sizes, polar, rotation


def rings(rng: Generator, n: int) -> Parts:
    k, sd, start = rng.integers(2, 5), rng.uniform(0.02, 0.17), rng.choice([0, 1])
    return [circle(rng, m, start + i, sd) for i, m in enumerate(np.sort(cluster_sizes(rng, n + 200, k, 3)))]


def moons(rng: Generator, n: int) -> Parts:
    sd, lift = rng.uniform(0.04, 0.14), rng.uniform(0.2, 0.5)
    upper, lower = (rng.normal(polar(1, np.pi * along(rng, m)), sd) for m in cluster_sizes(rng, n, 2, 5))
    return [upper, [1, lift] - lower]


def spirals(rng: Generator, n: int) -> Parts:
    k, turns, sd = rng.integers(2, 5), rng.uniform(0.8, 2), rng.uniform(0.01, 0.13)
    t = 0.3 + turns * np.linspace(0, 1, n // k + 60) ** rng.uniform(0.6, 1)
    return [rng.normal(polar(k * t, 2 * np.pi * (t + i / k)), sd) for i in range(k)]


def stripes(rng: Generator, n: int) -> Parts:
    k, length, sd, wave = (
        rng.integers(2, 6),
        rng.uniform(4, 20),
        rng.uniform(0.04, 0.18),
        rng.choice([0, 0.7]),
    )
    places = [length * along(rng, m) for m in cluster_sizes(rng, n, k)]
    return [np.c_[x, rng.normal(i + wave * np.sin(x), sd)] for i, x in enumerate(places)]


def cigars(rng: Generator, n: int) -> Parts:
    k, spread, turn = rng.integers(2, 5), [rng.uniform(0.7, 4), rng.uniform(0.08, 0.22)], rotation(rng)
    return [rng.normal([0, i], spread, (m, 2)) @ turn for i, m in enumerate(cluster_sizes(rng, n, k))]


def crossing_lines(rng: Generator, n: int) -> Parts:
    k, sd, bend = rng.integers(2, 5), rng.uniform(0.004, 0.04), rng.choice([0, 0, 0.3])
    parts = []
    for i, m in enumerate(cluster_sizes(rng, n, k)):
        t, angle = 2 * along(rng, m) - 1, np.pi * (i + rng.uniform(0, 0.3)) / k
        line = polar(t, np.full(m, angle)) + polar(bend * t**2, np.full(m, angle + np.pi / 2))
        parts.append(rng.normal(line + rng.normal(0, 0.15, 2), sd))
    return parts


def ringed_blobs(rng: Generator, n: int) -> Parts:
    k, sd = rng.integers(2, 4), rng.uniform(0.06, 0.13)
    inner = polar(0.45, 2 * np.pi * np.arange(k) / k)
    return [
        circle(rng, n // 2, 1.1, rng.uniform(0.02, 0.08)),
        *(rng.normal(c, sd, (n // 4, 2)) for c in inner),
    ]


def worms(rng: Generator, n: int) -> Parts:
    """Thick winding shapes of equal density that keep clear of each other."""
    k, gap = rng.integers(3, 10), rng.uniform(0.025, 0.06)
    spines: Parts = []
    widths: list[float] = []
    for _ in range(300):
        steps, width = rng.integers(3, 90), rng.uniform(0.015, 0.06)
        headings = rng.uniform(0, 7) + np.cumsum(rng.normal(rng.normal(0, 0.04), 0.08, steps))
        spine = rng.random(2) + np.cumsum(polar(0.012, headings), axis=0)
        room = [KDTree(s).query(spine)[0].min() - w for s, w in zip(spines, widths, strict=True)]
        if len(spines) < k and np.abs(spine - 0.5).max() < 0.55 and min(room, default=1) > width + gap:
            spines.append(spine)
            widths.append(width)
    points = rng.uniform(-0.15, 1.15, (8 * n + 5000, 2))
    return [points[KDTree(s).query(points)[0] < w] for s, w in zip(spines, widths, strict=True)]


def linked_rings(rng: Generator, n: int) -> Parts:
    k, sd = rng.integers(2, 5), rng.uniform(0.03, 0.12)
    flat = [np.c_[circle(rng, m, 1, 0), np.zeros(m)] for m in cluster_sizes(rng, n, k)]
    return [
        rng.normal(ring[:, [0, 1 + i % 2, 2 - i % 2]] + [1.3 * i, 0, 0], sd) for i, ring in enumerate(flat)
    ]


def zigzags(rng: Generator, n: int) -> Parts:
    k, teeth, sd = rng.integers(2, 5), rng.integers(2, 7), rng.uniform(0.01, 0.07)
    places = [teeth * along(rng, m) for m in cluster_sizes(rng, n, k)]
    return [rng.normal(np.c_[x, np.abs(x % 2 - 1) + 0.9 * i], sd, (len(x), 2)) for i, x in enumerate(places)]
