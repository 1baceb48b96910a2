"""The eigenpairs of ZᵀZ, by the fastest route that is accurate for the table at hand."""

from __future__ import annotations

import numpy as np

from ..checks import Floats
from .moments import mean_and_scatter
from .standardised import EPSILON, Standardised
from .threads import map_on_threads

# Forming ZᵀZ blurs every eigenvalue by about 1e-15 of the largest, so smaller ones than this share need the SVD.
_SMALLEST_TRUSTED_SHARE = 1e-7
_QR_BLOCK_CELLS = 200_000


def top_eigenpairs(Z: Standardised, count: int) -> tuple[Floats, Floats]:
    """At least ``count`` of the largest eigenvalues of ZᵀZ, descending, with their eigenvectors as rows."""
    m, n = Z.X.shape
    if m > n:
        scatter = mean_and_scatter(Z.X)[1] * np.outer(Z.weights, Z.weights)
        values, vectors = np.linalg.eigh(scatter[np.ix_(Z.varying, Z.varying)])
        if values[-count] > _SMALLEST_TRUSTED_SHARE * values[-1]:
            axes = np.zeros((count, n))
            axes[:, Z.varying] = vectors.T[::-1][:count]
            return values[::-1][:count], axes
    singular_values, axes = singular_pairs(Z)
    return singular_values**2, axes


def singular_pairs(Z: Standardised) -> tuple[Floats, Floats]:
    """Z's singular values, exactly 0 beyond its numerical rank, and its right singular vectors as rows."""
    m, n = Z.X.shape
    columns = Z.varying[np.argsort(-Z.squares[Z.varying], kind="stable")]
    step = max(_QR_BLOCK_CELLS // n, 8 * n)

    def triangle(start: int) -> Floats:
        block = Z.block(slice(start, start + step), columns)
        return np.linalg.qr(np.c_[np.ones(len(block)), block], mode="r")

    R = np.linalg.qr(np.vstack(map_on_threads(triangle, range(0, m, step))), mode="r")[:, 1:]
    R[0] = 0
    _, values, vectors = np.linalg.svd(R, full_matrices=False)
    rounding = max(m, n) * np.sqrt(Z.squares) + 2 * np.abs(Z.mean) / Z.scale * (np.sqrt(m) + np.sqrt(n))
    values[np.linalg.matrix_rank(R / rounding[columns], tol=EPSILON) :] = 0
    axes = np.zeros((len(values), n))
    axes[:, columns] = vectors
    return values, axes
