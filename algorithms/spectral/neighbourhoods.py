"""Each point's nearest neighbours, and the ways in which the automatic graph weighs the edges to them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy

from ..checks import Floats, Integers
from .matrices import Weights
from .neighbours import nearest_neighbours

# Distances this close count as equal, so that the rounding of a shift or a scale decides nothing.
_TIE = 1e-5
# No edge is dropped altogether, or an outlier would become a component, and so a cluster.
_FAINT = 1e-4
_FAINTEST = 1e-8


@dataclass(frozen=True, eq=False)
class Neighbourhoods:
    """Row i of each array is about point i. Its columns run from the nearest neighbour outwards."""

    points: Floats
    distances: Floats
    found: Integers

    @classmethod
    def of(cls, points: Floats, count: int) -> Neighbourhoods:
        distances, found = nearest_neighbours(points, min(count, len(points) - 1))
        return cls(points, np.maximum(distances, 1e-12), found)

    def among_nearest(self, count: int) -> Any:
        """Which neighbours are among the nearest ``count``, or tied with the last of them."""
        return self.distances <= self.distances[:, :count][:, -1:] * (1 + _TIE)

    def spacing(self, count: int) -> Floats:
        """Each point's mean distance to its nearest ``count``."""
        return self.distances[:, :count].mean(axis=1)

    def directed(self, weights: Floats) -> Weights:
        rows, columns = np.nonzero(weights)
        entries = weights[rows, columns], (rows.astype(self.found.dtype), self.found[rows, columns])
        return scipy.sparse.csr_array(entries, shape=(len(weights),) * 2)

    def links(self, weights: Floats, count: int) -> Weights:
        """W from the weights to the nearest ``count``. An edge that only one end chose counts half."""
        directed = self.directed(weights * self.among_nearest(count))
        return (directed + directed.T) / 2


def closeness(near: Neighbourhoods, count: int, sharpness: float = 1) -> Floats:
    """exp(−‖xᵢ−xⱼ‖² / σᵢσⱼ), where σ is the local spacing (Zelnik-Manor and Perona 2004)."""
    sigma = near.spacing(count)
    return np.exp(-sharpness * near.distances**2 / (sigma[:, None] * sigma[near.found])) + _FAINT


def shared_neighbours(near: Neighbourhoods, count: int, power: float) -> Floats:
    """The share of their neighbours that the two ends have in common (Jarvis and Patrick 1973)."""
    size, width = near.found.shape
    members = near.directed(near.among_nearest(count) * 1.0) + scipy.sparse.eye_array(size)
    common = members @ members.T
    common.sort_indices()
    shared = common[np.repeat(np.arange(size), width), near.found.ravel()].reshape(size, width)
    sizes = common.diagonal()
    return (shared / np.sqrt(sizes[:, None] * sizes[near.found])) ** power + _FAINT


def crowding(near: Neighbourhoods, power: float) -> Floats:
    """1 between points at least as crowded as the median point, fading as either end gets lonelier."""
    spacing = near.spacing(8)
    sparseness = np.maximum(spacing / np.median(spacing), 1)
    return np.maximum(np.maximum(sparseness[:, None], sparseness[near.found]) ** -power, _FAINTEST)


def equal_density(near: Neighbourhoods, count: int, sharpness: float) -> Floats:
    """1 where the spacing is the same at both ends, fading as it differs."""
    spacing = np.log(near.spacing(count))
    return np.exp(-sharpness * np.square(spacing[:, None] - spacing[near.found])) + _FAINT


def alignment(near: Neighbourhoods, count: int, *, parallel: float, ahead: float, thin: float) -> Floats:
    """How well an edge follows a curve, judged by a small PCA of the ``count`` neighbours of each end.

    The powers say how much it matters that the two first axes are ``parallel``, that each end lies
    ``ahead`` of the other along its axis, and that the neighbourhoods are ``thin``.
    """
    members = near.among_nearest(count)[:, : 2 * count, None]
    patches = near.points[near.found[:, : 2 * count]]
    centres = (near.points + (patches * members).sum(axis=1)) / (1 + members.sum(axis=1))
    offsets = np.concatenate(
        [(near.points - centres)[:, None], (patches - centres[:, None]) * members], axis=1
    )
    variances, axes = np.linalg.eigh(offsets.transpose(0, 2, 1) @ offsets)
    own, other = axes[:, None, :, -1], axes[near.found, :, -1]
    steps = centres[near.found] - centres[:, None]
    lengths = np.maximum(np.linalg.norm(steps, axis=2), _TIE * near.distances)
    along = (steps * own).sum(axis=2) * (steps * other).sum(axis=2) / lengths**2
    thinness = 1 - variances[:, -2] / np.maximum(variances[:, -1], 1e-300)
    return (
        np.abs((own * other).sum(axis=2)) ** parallel
        * np.abs(along) ** ahead
        * (thinness[:, None] * thinness[near.found]) ** thin
    )
