"""The largest eigenpairs of a large positive semi-definite matrix, by a restarted block Krylov method.

The block holds more vectors than are wanted, so repeated eigenvalues are all found. Products are taken in
float32 until the residuals look small, and then those of the best vectors are redone in float64. What is
added after that is a small correction, whose float32 error is negligible.
"""

from __future__ import annotations

import numpy as np

from ..checks import Floats
from .products import ImplicitProduct

SPARE_VECTORS = 6

_TOLERANCE = 5e-7
_SMALL_CORRECTION = 1e-4
_MOST_STEPS = 300
_BLOCKS_AT_MOST, _BLOCKS_AFTER_RESTART = 7, 3
# The first steps say little about the rate of convergence.
_STEPS_BEFORE_FORECAST = 3


def leading_eigenpairs(A: ImplicitProduct, count: int, floor: float) -> tuple[Floats, Floats] | None:
    """Eigenvalues, descending, and eigenvectors as rows with ‖Av − λv‖ ≤ 5e-7 λ; None if they don't converge.

    Eigenvalues below ``floor`` times the largest are only shown to be that small.
    """
    rng = np.random.default_rng(0)
    space = _SearchSpace(A.order, count + SPARE_VECTORS)
    space.extend(rng.standard_normal((space.block, A.order)), A)
    errors = [np.inf]
    checked = just_checked = False
    for _ in range(_MOST_STEPS):
        values, residuals = space.best_pairs()
        error = _relative_error(values[:count], residuals[:count], floor)
        checked |= just_checked and error < _SMALL_CORRECTION
        if error <= _TOLERANCE and checked:
            return values[:count] * A.unit, space.best_vectors(count)
        just_checked = error <= _TOLERANCE
        if just_checked:
            space.redo_exactly(count, A)
            continue
        errors.append(error)
        if len(errors) > _STEPS_BEFORE_FORECAST + 1 and error > _SMALL_CORRECTION:
            A.expect(space.block * _steps_left(errors))
        # A trace of noise keeps the block independent where a residual vanishes.
        space.extend(residuals + 1e-17 * values[0] * space.noise, A)
    return None


def _relative_error(values: Floats, residuals: Floats, floor: float) -> float:
    smallest = floor * values[0]
    return float(
        (np.linalg.norm(residuals, axis=1) / np.where(values > smallest, values, smallest / _TOLERANCE)).max()
    )


def _steps_left(errors: list[float]) -> float:
    """A forecast from the last step's gain."""
    gain = np.log(errors[-2] / errors[-1])
    return float(np.log(errors[-1] / _TOLERANCE) / gain) if gain > 0 else np.inf


class _SearchSpace:
    """An orthonormal basis Q with its images AQ, as rows, and the Rayleigh–Ritz step on them."""

    def __init__(self, order: int, block: int) -> None:
        capacity = block * _BLOCKS_AT_MOST
        self.block = block
        self.noise = np.random.default_rng(1).standard_normal((block, order))
        self._size = 0
        self._basis = np.empty((capacity, order))
        self._images = np.empty((capacity, order))
        # QᵀAQ. Only the lower triangle is read, which rests on the earlier, more exact images.
        self._projected = np.zeros((capacity, capacity))
        self._coefficients = np.empty((0, 0))

    def best_pairs(self) -> tuple[Floats, Floats]:
        """The best block of Ritz values, and the parts of their residuals that lie outside the space."""
        basis, images = self._basis[: self._size], self._images[: self._size]
        values, vectors = np.linalg.eigh(self._projected[: self._size, : self._size])
        self._coefficients = vectors.T[::-1].copy()
        best_images = self._coefficients[: self.block] @ images
        return values[::-1][: self.block], best_images - (best_images @ basis.T) @ basis

    def best_vectors(self, count: int) -> Floats:
        return self._coefficients[:count] @ self._basis[: self._size]

    def extend(self, directions: Floats, A: ImplicitProduct) -> None:
        if self._size == len(self._basis):
            self._restart()
        basis = self._basis[: self._size]
        directions = np.linalg.qr(directions.T).Q.T
        for _ in range(2):
            directions = directions - (directions @ basis.T) @ basis
            overlaps = directions @ directions.T
            directions = np.linalg.inv(np.linalg.cholesky(overlaps)) @ directions
            if np.linalg.eigvalsh(overlaps)[0] > 0.5:
                break
        new = slice(self._size, self._size + self.block)
        self._basis[new], self._images[new] = directions, A.roughly(directions)
        self._size = new.stop
        self._projected[new, : new.stop] = directions @ self._images[: new.stop].T

    def redo_exactly(self, count: int, A: ImplicitProduct) -> None:
        self._restart()
        self._images[:count] = A.exactly(self._basis[:count])
        self._projected[: self._size, :count] = self._basis[: self._size] @ self._images[:count].T

    def _restart(self) -> None:
        """Keep only the best Ritz vectors."""
        kept = self._coefficients[: self.block * _BLOCKS_AFTER_RESTART]
        size = len(kept)
        self._basis[:size] = kept @ self._basis[: self._size]
        self._images[:size] = kept @ self._images[: self._size]
        self._projected[:size, :size] = self._basis[:size] @ self._images[:size].T
        self._size = size
