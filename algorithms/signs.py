"""The sign convention shared by every eigenvector and singular vector."""

from __future__ import annotations

import numpy as np

from .checks import Floats

# Entries this close to the largest count as tied, so that rounding cannot decide a sign.
_TIE = 1e-6


def orienting_signs(vectors: Floats) -> Floats:
    """For each row, the sign that makes its largest entry positive; ties go to the first.

    >>> orienting_signs(np.array([[0.6, -0.8], [0.5, -0.5]])).tolist()
    [-1.0, 1.0]
    """
    sizes = np.abs(vectors)
    leaders = np.argmax(sizes >= sizes.max(axis=1, keepdims=True) * (1 - _TIE), axis=1)
    return np.where(vectors[np.arange(len(vectors)), leaders] < 0, -1, 1).astype(vectors.dtype)
