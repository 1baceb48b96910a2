"""Families with which no setting of the automatic graph was chosen. Keep it so, or they prove nothing."""

import numpy as np
from numpy.random import Generator

from .clouds import blobs
from .curves import cigars, moons, rings, worms
from .geometry import Parts, along, centres_apart, circle, cluster_sizes, polar, rotation


def faces(rng: Generator, n: int) -> Parts:
    sd = rng.uniform(0.01, 0.06)
    eyes = [rng.normal([x, 0.35], rng.uniform(0.03, 0.1), (n // 8, 2)) for x in (-0.35, 0.35)]
    mouth = rng.normal(polar(0.6, rng.uniform(3.7, 5.7, n // 4)), sd)
    return [circle(rng, n // 2, 1, sd), mouth, *eyes]


def frames(rng: Generator, n: int) -> Parts:
    """Square outlines, one inside another."""
    k, sd = rng.integers(2, 5), rng.uniform(0.02, 0.15)
    circles = [circle(rng, m, 1, 0) for m in np.sort(cluster_sizes(rng, n + 200, k, 3))]
    return [rng.normal((i + 1) * c / np.abs(c).max(axis=1)[:, None], sd) for i, c in enumerate(circles)]


def crossing_ellipses(rng: Generator, n: int) -> Parts:
    k, width = rng.integers(2, 4), rng.uniform(0.03, 0.15)
    axes = [polar(1, np.pi * (i / k + np.array([0, 0.5]))) for i in range(k)]
    return [rng.normal(rng.normal(0, 0.4, 2), [1, width], (n // k, 2)) @ turn for turn in axes]


def fans(rng: Generator, n: int) -> Parts:
    """Curves that start close together and spread apart."""
    k, sd = rng.integers(2, 6), rng.uniform(0.01, 0.05)
    places = [along(rng, m) for m in cluster_sizes(rng, n, k)]
    return [np.c_[3 * t, rng.normal(i * (0.15 + t**2 / 2), sd)] for i, t in enumerate(places)]


def skewed_blobs(rng: Generator, n: int) -> Parts:
    k, d, size = rng.integers(2, 10), rng.choice([2, 3, 6]), rng.uniform(0.07, 0.16)
    return [
        c + size * (rng.gamma(2, size=(m, d)) - 2) @ rotation(rng, d)
        for c, m in zip(centres_apart(rng, k, d), cluster_sizes(rng, n, k, 6), strict=True)
    ]


def bent_sheets(rng: Generator, n: int) -> Parts:
    """Curved surfaces in many dimensions, as pictures of a turning object make."""
    k, d, sd = rng.integers(2, 8), rng.choice([6, 16, 40]), rng.uniform(0.1, 0.45)
    return [
        rng.normal(np.sin(rng.normal(size=(m, 2)) @ rng.normal(0, 0.7, (2, d)) + rng.normal(0, 0.8, d)), sd)
        for m in cluster_sizes(rng, n, k)
    ]


def mixed_shapes(rng: Generator, n: int) -> Parts:
    """Two unrelated scenes side by side, at different scales."""
    left, right = ([blobs, moons, rings, worms, cigars][i](rng, n // 2 + 50) for i in rng.permutation(5)[:2])
    step = np.vstack(left)[:, 0].max() - np.vstack(right)[:, 0].min() + 0.5
    return left + [part + np.array([step, 0]) for part in right]
