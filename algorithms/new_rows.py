"""Checking that rows given to a fitted model have the columns that it was fitted to."""

from __future__ import annotations

from typing import Any

from .checks import Floats, Name, as_matrix, column_names
from .notices import InputError


def as_new_rows(X: Any, fitted: tuple[Name, ...]) -> Floats:
    """``X`` as a matrix. Where both tables name their columns, the names must agree."""
    rows = as_matrix(X, keep_float32=True)
    if rows.shape[1] != len(fitted):
        raise InputError("new_rows_wrong_width", columns=rows.shape[1], expected=len(fitted))
    names = column_names(X, len(fitted))
    if isinstance(names[0], str) and isinstance(fitted[0], str) and names != fitted:
        raise InputError("new_rows_wrong_columns", columns=names, expected=fitted)
    return rows
