"""A CSV file that Excel opens with Chinese intact, and in which no text runs as a formula."""

from __future__ import annotations

import pandas as pd

from ..escaping import for_spreadsheet


def _inert(cell: object) -> object:
    return for_spreadsheet(cell) if isinstance(cell, str) else cell


def csv_bytes(frame: pd.DataFrame) -> bytes:
    has_row_names = not isinstance(frame.index, pd.RangeIndex)
    safe = frame.rename(columns=_inert).rename_axis(index=_inert(frame.index.name))
    if has_row_names:
        safe = safe.rename(index=_inert)
    for position, dtype in enumerate(frame.dtypes):
        if not pd.api.types.is_numeric_dtype(dtype):
            safe.isetitem(position, safe.iloc[:, position].astype(object).map(_inert))
    # Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    return safe.to_csv(index=has_row_names, lineterminator="\r\n").encode("utf-8-sig")
