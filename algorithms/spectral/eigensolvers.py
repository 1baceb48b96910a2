"""Choosing how to find the lowest eigenpairs of M^(−1/2) L M^(−1/2), for a diagonal M."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import scipy

from ..checks import Floats
from ..kernels.threads import single_threaded_blas
from .davidson import Eigenpairs, davidson
from .matrices import Weights, is_dense, multiply_rows, scale_both_sides
from .preconditioners import (
    Solve,
    dense_factorisation,
    front_width,
    multilevel,
    sparse_factorisation,
    two_level,
)

# Below this many vertices, and as many more for each eigenvector, dense LAPACK is quickest.
_LAPACK_SIZE = 200
_LAPACK_SIZE_PER_VECTOR = 20
_RESIDUAL = 5e-7
_FINEST_RESIDUAL = 1e-13
# Makes L positive definite, so that it can be factorised.
_SHIFT = 1e-11
_QUICK_STEPS = 100
_PATIENT_STEPS = 500
_WIDEST_FRONT = 2_500


def lowest_eigenpairs(W: Weights, outward: Floats, masses: Floats, null: Floats, count: int) -> Eigenpairs:
    """The ``count`` lowest for L = diag(outward) − W, apart from the known null vectors ``null``."""
    # Scaling the masses puts every eigenvalue into [0, 2].
    scale = float((outward / masses).max())
    roots = np.sqrt(masses) * np.sqrt(scale)
    if len(masses) < _LAPACK_SIZE + _LAPACK_SIZE_PER_VECTOR * count:
        found = _by_lapack(W, outward, roots, null, count)
    else:
        tolerance = max(_RESIDUAL / max(scale, 1), _FINEST_RESIDUAL)
        found = _by_iteration(W, outward, roots, null, count, tolerance)
    return Eigenpairs(found.values * scale, found.vectors, found.converged)


def _by_lapack(W: Weights, outward: Floats, roots: Floats, null: Floats, count: int) -> Eigenpairs:
    L = np.diag(outward) - (W if is_dense(W) else W.toarray())
    # The added term lifts the null vectors above the whole spectrum.
    with single_threaded_blas():
        values, vectors = np.linalg.eigh(scale_both_sides(L, 1 / roots) + 3 * null.T @ null)
    return Eigenpairs(values[:count], vectors[:, :count].T)


def _by_iteration(
    W: Weights, outward: Floats, roots: Floats, null: Floats, count: int, tolerance: float
) -> Eigenpairs:
    def multiply(rows: Floats) -> Floats:
        h = rows / roots
        return (outward * h - multiply_rows(h, W)) / roots

    start = np.random.default_rng(0).standard_normal((count, len(roots)))
    for solve, steps in _attempts(W, outward, _SHIFT * roots**2):

        def precondition(rows: Floats, solve: Solve = solve) -> Floats:
            return np.array([solve(row * roots) * roots for row in rows])

        found = davidson(multiply, precondition, null, start, count, tolerance, steps)
        if found.converged:
            break
    return found


def _attempts(W: Weights, outward: Floats, shift: Floats) -> Iterator[tuple[Solve, int]]:
    """Preconditioners and the steps that each may take: a cheap one, then an exact one if affordable."""
    if is_dense(W):
        yield two_level(W, outward, shift), _QUICK_STEPS
        yield dense_factorisation(W, outward + shift), _PATIENT_STEPS
        return
    L = scipy.sparse.diags_array(outward + shift, format="csr") - W
    cycle = multilevel(L)
    yield cycle, _QUICK_STEPS
    yield sparse_factorisation(L) if front_width(L) < _WIDEST_FRONT else cycle, _PATIENT_STEPS
