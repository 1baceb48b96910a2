"""Choosing how to find the lowest eigenpairs of M^(−1/2) L M^(−1/2)."""

from __future__ import annotations

import numpy as np
import scipy

from ..checks import Floats
from .davidson import Eigenpairs, davidson
from .matrices import Weights, is_dense, scale_both_sides


def lowest_eigenpairs(W: Weights, outward: Floats, masses: Floats, null: Floats, count: int) -> Eigenpairs:
    diagonal = outward / masses
    scale = diagonal.max()
    A = scale_both_sides(W, 1 / np.sqrt(masses) / np.sqrt(scale))
    if is_dense(A) or len(masses) < 300 + 10 * count:
        A = np.diag(diagonal / scale) - (A if is_dense(A) else A.toarray()) + 3 * null.T @ null
        values, vectors = scipy.linalg.eigh(A, subset_by_index=(0, count - 1))
        return Eigenpairs(values * scale, vectors.T)
    A = scipy.sparse.diags_array(diagonal / scale) - A
    shifted = (A + 1e-11 * scipy.sparse.eye_array(len(masses))).tocsc()
    lu = scipy.sparse.linalg.splu(
        shifted, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True}
    )
    start = np.random.default_rng(0).standard_normal((count, len(masses)))
    found = davidson(lambda V: (A @ V.T).T, lambda R: lu.solve(R.T).T, null, start, count, 1e-8, 200)
    return Eigenpairs(found.values * scale, found.vectors, found.converged)
