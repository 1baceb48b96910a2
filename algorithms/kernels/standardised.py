"""The standardised table Z of PCA, made a block at a time so that it is never stored whole."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..checks import Floats, Integers, column_names
from ..notices import InputError
from .moments import mean_and_scatter, mean_and_squares

EPSILON = float(np.finfo(np.float64).eps)

# Up to this width the whole scatter matrix costs little more than its diagonal.
_NARROW = 512
# Below this, a sum of squares has lost digits to underflow.
_SMALLEST_SQUARES = 1e-280


@dataclass(frozen=True, eq=False)
class Standardised:
    """Z = (X − mean) / scale."""

    X: Floats
    mean: Floats
    scale: Floats
    squares: Floats
    """Each column's Σz², which is 0 for a constant column."""
    scatter: Floats | None = None
    """ZᵀZ, if the pass that found the means found it too."""

    @property
    def varying(self) -> Integers:
        return np.flatnonzero(self.squares)

    @property
    def weights(self) -> Floats:
        """1 / scale, or 0 for a constant column."""
        return (self.squares > 0) / self.scale

    def block(self, rows: slice = slice(None), columns: slice | Integers = slice(None)) -> Floats:
        block = self.X[rows, columns] - self.mean[columns]
        block /= self.scale[columns]
        return block


def standardise(X: Floats, source: Any, *, divisor: int, unit_variance: bool) -> Standardised:
    """Centre the columns and, if asked, give each variance 1. A constant column keeps scale 1."""
    m, n = X.shape
    scatter = None
    if n <= min(m, _NARROW):
        mean, scatter = mean_and_scatter(X, source)
        squares = scatter.diagonal()
    else:
        mean, squares = mean_and_squares(X, source)
    _refuse_tiny_values(X, source, mean, squares)

    # Values that differ only in their last bit, as 0.1 + 0.2 and 0.3 do, count as constant.
    varying = np.sqrt(squares.clip(0) / m) > 2 * EPSILON * np.abs(mean)
    if not varying.any():
        raise InputError("pca_all_constant")
    scale = np.sqrt(np.where(varying & unit_variance, squares / divisor, 1.0))
    weights = varying / scale
    if scatter is not None:
        scatter = scatter * np.outer(weights, weights)
    return Standardised(X, mean, scale, squares * weights**2, scatter)


def _refuse_tiny_values(X: Floats, source: Any, mean: Floats, squares: Floats) -> None:
    suspects = np.flatnonzero((squares < _SMALLEST_SQUARES) & ((EPSILON * mean) ** 2 < _SMALLEST_SQUARES))
    tiny = suspects[np.ptp(X[:, suspects], axis=0) > 0]
    if tiny.size:
        names = column_names(source, X.shape[1])
        raise InputError("pca_values_too_small", columns=[names[j] for j in tiny])
