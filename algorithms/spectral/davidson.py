"""The lowest eigenpairs of a large symmetric matrix, by preconditioned block Davidson iteration.

There is one starting vector per eigenvalue wanted, so repeated eigenvalues are all found, which
single-vector Lanczos cannot promise. Vectors are rows throughout.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..checks import Floats

RowMap = Callable[[Floats], Floats]

_SPARE_VECTORS = 2
# A residual must also be small beside the eigenvalues, or it says nothing about tiny ones.
_RELATIVE_TOLERANCE = 3e-3
_FINEST_TOLERANCE = 1e-11


@dataclass(frozen=True, eq=False)
class Eigenpairs:
    values: Floats
    vectors: Floats
    converged: bool = True


def davidson(
    multiply: RowMap,
    precondition: RowMap,
    null: Floats,
    start: Floats,
    tolerance: float,
    steps: int,
) -> Eigenpairs:
    """The lowest eigenpairs orthogonal to ``null``, one per row of ``start``, for a matrix of norm near 1."""
    count = len(start)
    kept = count + _SPARE_VECTORS
    capacity = max(3 * count + _SPARE_VECTORS, 12)
    known = np.empty((len(null) + capacity, start.shape[1]))
    known[: len(null)] = null
    basis, images = known[len(null) :], np.empty((capacity, start.shape[1]))
    projected = np.zeros((capacity, capacity))
    size, directions, previous = 0, start, np.empty((0, 0))

    for _ in range(steps):
        directions = _orthonormal(directions, known[: len(null) + size])
        new = slice(size, size + len(directions))
        size = new.stop
        basis[new], images[new] = directions, multiply(directions)
        projected[new, :size] = images[new] @ basis[:size].T
        values, rotation = np.linalg.eigh(projected[:size, :size])
        lowest = rotation[:, :count].T
        residuals = lowest @ images[:size]
        residuals -= (values[:count, None] * lowest) @ basis[:size]
        target = min(tolerance, max(_RELATIVE_TOLERANCE * values[count - 1], _FINEST_TOLERANCE))
        unsettled = _lengths(residuals) > target
        if not unsettled.any():
            break
        if size + unsettled.sum() > capacity:
            # Keeping the last step's vectors too preserves the direction of travel, as in LOBPCG.
            earlier = np.pad(previous, [(0, 0), (0, size - previous.shape[1])])
            restart = np.linalg.qr(np.c_[rotation[:, :kept], earlier.T])[0].T
            for rows in (basis, images):
                rows[: len(restart)] = restart @ rows[:size]
            size, lowest, turned = len(restart), lowest @ restart.T, restart @ rotation
            projected[:size, :size] = (turned * values) @ turned.T
        previous = lowest[unsettled]
        directions = precondition(residuals[unsettled])
    return Eigenpairs(values[:count], lowest @ basis[:size], not unsettled.any())


def _lengths(rows: Floats) -> Floats:
    return np.sqrt(np.einsum("ij,ij->i", rows, rows))


def _orthonormal(rows: Floats, against: Floats) -> Floats:
    """An orthonormal basis for what ``rows`` add to the orthonormal rows ``against``."""
    for _ in range(3):
        scales = 1 / np.maximum(_lengths(rows), 1e-150)
        rows = rows - (rows @ against.T) @ against
        energies, rotation = np.linalg.eigh(rows @ rows.T * scales * scales[:, None])
        independent = energies > max(1e-14 * energies.max(initial=0), 1e-28)
        rows = (rotation[:, independent] / np.sqrt(energies[independent])).T * scales @ rows
        # Rounding matters only where most of a row has cancelled.
        if energies.min(initial=1) > 1e-2:
            break
    return rows
