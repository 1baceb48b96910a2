"""The eigenpairs of ZᵀZ, by the fastest route that is accurate for the table at hand."""

from __future__ import annotations

import numpy as np

from ..checks import Floats, Integers
from .block_krylov import SPARE_VECTORS, leading_eigenpairs
from .blocks import blocks_of, map_over_blocks
from .products import ImplicitProduct, combine_rows, form_product
from .standardised import EPSILON, Standardised
from .threads import single_threaded_blas

# Squaring Z blurs every eigenvalue by about 1e-15 of the largest. Below this share, that would show.
_TRUSTED_SHARE = 1e-7
# Iterating pays only while its block of vectors is this many times smaller than the matrix.
_ORDER_PER_VECTOR = 25


def top_eigenpairs(Z: Standardised, count: int) -> tuple[Floats, Floats]:
    """At least ``count`` of the largest eigenvalues of ZᵀZ, descending, with their eigenvectors as rows."""
    # Centring makes the m-th eigenvalue 0, and only the SVD finds a direction for it.
    if count < len(Z.X):
        values, vectors = _eigenpairs_of_smaller_product(Z, count)
        if values[-1] > _TRUSTED_SHARE * values[0] and not _blurred_by_the_mean(Z, values[-1]):
            return values, _axes_of_wide_table(Z, values, vectors) if Z.is_wide else vectors * (Z.weights > 0)
    singular_values, axes = singular_pairs(Z)
    return singular_values**2, axes


def _eigenpairs_of_smaller_product(Z: Standardised, count: int) -> tuple[Floats, Floats]:
    if Z.product is not None:
        # Waking BLAS's threads gains nothing here, and they would spin on through the next threaded pass.
        with single_threaded_blas():
            return _dense_eigenpairs(Z.product, count)
    if (count + SPARE_VECTORS) * _ORDER_PER_VECTOR <= min(Z.X.shape):
        with single_threaded_blas():
            found = leading_eigenpairs(ImplicitProduct(Z), count, _TRUSTED_SHARE)
        if found is not None:
            return found
    return _dense_eigenpairs(form_product(Z), count)


def _dense_eigenpairs(product: Floats, count: int) -> tuple[Floats, Floats]:
    values, vectors = np.linalg.eigh(product)
    return values[::-1][:count], vectors.T[::-1][:count]


def _axes_of_wide_table(Z: Standardised, values: Floats, vectors: Floats) -> Floats:
    """If ZZᵀu = λu, then Zᵀu / √λ is a unit eigenvector of ZᵀZ."""
    axes = combine_rows(Z, vectors / np.sqrt(values)[:, None])
    # Zᵀ magnifies errors along the earlier axes. Gram–Schmidt, done by Cholesky, takes them out.
    return np.linalg.inv(np.linalg.cholesky(axes @ axes.T)) @ axes


def _blurred_by_the_mean(Z: Standardised, eigenvalue: float) -> bool:
    """Whether the table is so far from the origin that the rounding of its mean would show."""
    return bool(len(Z.X) * np.sum((EPSILON * Z.mean * Z.weights) ** 2) > _TRUSTED_SHARE * eigenvalue)


def singular_pairs(Z: Standardised) -> tuple[Floats, Floats]:
    """Z's singular values, exactly 0 beyond its numerical rank, and its right singular vectors as rows."""
    # With the largest columns first, small singular values keep their digits beside very large ones.
    columns = Z.varying[np.argsort(-Z.squares[Z.varying], kind="stable")]
    R = _compressed(Z, columns)
    _, values, vectors = np.linalg.svd(R, full_matrices=False)
    rank = np.linalg.matrix_rank(R / _rounding(Z, columns), tol=1)
    values[max(rank, 1) :] = 0
    axes = np.zeros((len(values), Z.X.shape[1]))
    axes[:, columns] = vectors
    return values, axes


def _compressed(Z: Standardised, columns: Integers) -> Floats:
    """R with RᵀR = ZᵀZ and few rows, by QR of each block and then of the stacked triangles."""

    def triangle(rows: slice) -> Floats:
        block = Z.block(rows, columns)
        return _triangle(np.column_stack([np.ones(len(block)), block]))

    triangles = map_over_blocks(triangle, blocks_of(len(Z.X), len(columns), fewest=8 * len(columns)))
    R = (_triangle(np.vstack(triangles)) if len(triangles) > 1 else triangles[0])[:, 1:]
    # The column of ones has drawn whatever was left of the mean into the first row.
    return np.vstack([R[1:], np.zeros(len(columns))])


def _triangle(A: Floats) -> Floats:
    return np.asarray(np.linalg.qr(A, mode="r"))


def _rounding(Z: Standardised, columns: Integers) -> Floats:
    """The length that rounding can give each column: in the factorisation, and in storing X itself.

    Measuring every column against its own makes the rank independent of units and offsets.
    """
    m, n = len(Z.X), len(columns)
    in_factorising = max(m, n, 10) * np.sqrt(Z.squares[columns])
    in_storing = np.abs(Z.mean * Z.weights)[columns] * (np.sqrt(m) + np.sqrt(n))
    return EPSILON * (in_factorising + in_storing)
