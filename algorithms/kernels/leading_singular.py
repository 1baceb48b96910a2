"""The leading singular triplets of a large matrix, by block Lanczos on AAᵀ.

An orthonormal basis Q grows by one block of rows per step, and B = QA is kept beside it. The SVD of
the small matrix B then gives the best approximation to A within the basis. Growing the basis needs
about half as many products with A as iterating on a fixed one does.
"""

from __future__ import annotations

import numpy as np

from ..checks import Floats

Triplets = tuple[Floats, Floats, Floats]

# Narrow blocks converge in fewer columns; below this range, the products are limited by memory.
_NARROWEST_BLOCK, _WIDEST_BLOCK = 16, 64
_SMALLEST_SIDE = 400
# float32 stops when the squared error can still fall by about this share: 0.04 % of the error itself.
_ENERGY_TOLERANCE = 8e-4
# float64 stops when every ‖Av − σu‖ is below this share of σ₁.
_RESIDUAL_TOLERANCE = 1e-12
# Gram matrices square the condition number, so they serve only down to this share of σ₁.
_GRAM_RANGE = 1e-4


def leading_triplets(A: Floats, rank: int, energy: float) -> Triplets | None:
    """U, s and Vt for a matrix whose squares sum to ``energy``; None where LAPACK is quicker or safer."""
    if A.shape[0] > A.shape[1]:
        flipped = leading_triplets(A.T, rank, energy)
        return flipped and (flipped[2].T, flipped[1], flipped[0].T)
    if len(A) < max(_SMALLEST_SIDE, 5 * rank):
        return None
    space = _KrylovSpace(A, block=int(np.clip(rank // 4, _NARROWEST_BLOCK, _WIDEST_BLOCK)))
    single = A.dtype == np.float32
    converged = _minimise_error(space, rank, energy) if single else _minimise_residuals(space, rank)
    return _triplets(space, rank) if converged else None


class _KrylovSpace:
    """The basis ``Q``, the projection ``B`` = QA, and the lower triangle of BBᵀ in double precision."""

    def __init__(self, A: Floats, block: int) -> None:
        self.A, self.block, self.size = A, block, 0
        # Memory is committed only as rows are written. Past this size, LAPACK is quicker.
        self.capacity = len(A) * 2 // 3
        self._Q = np.empty((self.capacity, A.shape[0]), A.dtype)
        self._B = np.empty((self.capacity, A.shape[1]))
        self._gram = np.zeros((self.capacity, self.capacity))
        self._generator = np.random.default_rng(0)
        self._latest = self._random((block, A.shape[1]))
        self._following: Floats | None = None

    @property
    def Q(self) -> Floats:
        return self._Q[: self.size]

    @property
    def B(self) -> Floats:
        return self._B[: self.size]

    @property
    def gram(self) -> Floats:
        return self._gram[: self.size, : self.size]

    def following(self) -> Floats:
        """The part of AAᵀ times the latest block that lies outside the basis."""
        if self._following is None:
            self._following = self._outside(self._latest @ self.A.T)
        return self._following

    def grow(self) -> bool:
        """Add a block, unless the space is full."""
        new = slice(self.size, self.size + self.block)
        if new.stop > self.capacity:
            return False
        self._Q[new] = self._normalised(self._outside(self._normalised(self.following())))
        self._B[new] = self._latest = self._Q[new] @ self.A
        self.size, self._following = new.stop, None
        self._gram[new, : self.size] = self._B[new] @ self.B.T
        return True

    def _outside(self, rows: Floats) -> Floats:
        return rows - (rows @ self.Q.T) @ self.Q

    def _normalised(self, rows: Floats) -> Floats:
        """Orthonormal rows with the same span. Random ones replace any that A's low rank has emptied."""
        wide = rows.astype(np.float64)
        squares, axes = np.linalg.eigh(wide @ wide.T)
        empty = squares <= 1e-13 * squares[-1]
        unit = ((axes / np.sqrt(np.where(empty, 1, squares))).T @ wide).astype(rows.dtype)
        if not empty.any():
            return unit
        unit[empty] = self._random(unit[empty].shape) / np.sqrt(rows.shape[1])
        return self._normalised(self._outside(unit))

    def _random(self, shape: tuple[int, ...]) -> Floats:
        return self._generator.standard_normal(shape).astype(self.A.dtype)


def _minimise_error(space: _KrylovSpace, rank: int, energy: float) -> bool:
    """Grow until the energy still to be gained is a negligible share of the squared error."""
    rounding = float(np.finfo(np.float32).eps)
    kept, gain = 0.0, np.inf
    while space.grow():
        if space.size <= rank:
            continue
        squares = np.linalg.eigvalsh(space.gram)[::-1]
        earlier_gain, gain = (gain, squares[:rank].sum() - kept) if kept else (np.inf, np.inf)
        kept = squares[:rank].sum()
        # The subtraction is lost in rounding when the error is tiny; the spare values then bound it below.
        squared_error = max(energy * (1 - 4 * rounding) - kept, squares[rank:].sum())
        if _gain_to_come(earlier_gain, gain) <= _ENERGY_TOLERANCE * squared_error + rounding**2 * energy:
            return not _may_hide_repeats(squares[:rank], space.block)
    return False


def _gain_to_come(earlier_gain: float, gain: float) -> float:
    """The sum of later gains, if they keep shrinking as the last two did."""
    if gain <= 0:
        return 0.0
    if not gain < earlier_gain < np.inf:
        return np.inf
    ratio = max(gain / earlier_gain, 0.2)
    return gain * ratio / (1 - ratio)


def _minimise_residuals(space: _KrylovSpace, rank: int) -> bool:
    """Grow until every wanted triplet is accurate to rounding."""
    next_check = 2 * rank
    while space.grow():
        if space.size < next_check:
            continue
        next_check = space.size * 9 // 8
        squares, axes = _leading_eigenpairs(space.gram, rank)
        if squares[-1] < _GRAM_RANGE**2 * squares[0]:
            return False
        residuals = np.linalg.norm(axes[-space.block :].T @ space.following(), axis=1) / np.sqrt(squares)
        if residuals.max() <= _RESIDUAL_TOLERANCE * np.sqrt(squares[0]):
            return not _may_hide_repeats(squares, space.block)
    return False


def _may_hide_repeats(squares: Floats, block: int) -> bool:
    """A block finds at most as many copies of a repeated value as it has rows."""
    firsts, lasts = squares[: 1 - block], squares[block - 1 :]
    matters = lasts > 1.01 * squares[-1] + 1e-12 * squares[0]
    return bool(np.any(matters & (lasts > 0.998 * firsts)))


def _leading_eigenpairs(gram: Floats, rank: int) -> tuple[Floats, Floats]:
    squares, axes = np.linalg.eigh(gram)
    return squares[::-1][:rank], np.ascontiguousarray(axes[:, ::-1][:, :rank])


def _triplets(space: _KrylovSpace, rank: int) -> Triplets:
    dtype = space.A.dtype
    squares, axes = _leading_eigenpairs(space.gram, rank)
    scaled = axes.T @ space.B
    if dtype == np.float32 and squares[-1] > _GRAM_RANGE**2 * squares[0]:
        s = np.sqrt(squares)
        Vt = np.divide(scaled, s[:, None], out=scaled)
    else:
        turn, s, Vt = np.linalg.svd(scaled, full_matrices=False)
        axes = axes @ turn
    return space.Q.T @ axes.astype(dtype), s.astype(dtype), Vt.astype(dtype, copy=False)
