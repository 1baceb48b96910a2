"""Random sizes, places and shapes from which the families are put together."""

from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from algorithms.checks import Floats, Integers

Parts = list[NDArray[Any]]
Count = int | np.integer[Any]


def cluster_sizes(rng: Generator, n: int, k: Count, ratio: float = 2) -> Integers:
    shares = ratio ** rng.random(k)
    return np.maximum(15, n * shares / shares.sum()).astype(int)


def centres_apart(rng: Generator, k: Count, dimensions: int = 2) -> Floats:
    """Random places at least one unit apart, packed about as tightly as chance allows."""
    centres, side = [np.zeros(dimensions)], 0.3
    while len(centres) < k:
        place, side = rng.uniform(-side, side, dimensions), side * 1.01
        if np.linalg.norm(centres - place, axis=1).min() >= 1:
            centres.append(place)
    return np.array(centres)


def rotation(rng: Generator, dimensions: int = 2) -> Floats:
    return np.linalg.qr(rng.normal(size=(dimensions, dimensions)))[0]


def polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.c_[radius * np.cos(angle), radius * np.sin(angle)]


def along(rng: Generator, m: int) -> Floats:
    return rng.random(m) if m % 3 else np.linspace(0, 1, m)


def disc(rng: Generator, m: int) -> Floats:
    return polar(np.sqrt(rng.random(m)), rng.uniform(0, 2 * np.pi, m))


def circle(rng: Generator, m: int, radius: float, sd: float) -> Floats:
    return polar(rng.normal(radius, sd, m), 2 * np.pi * along(rng, m))
