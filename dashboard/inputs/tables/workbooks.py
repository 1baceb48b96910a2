"""One sheet of an xlsx, xls or ods workbook, to a grid."""

from __future__ import annotations

import io
import json
import re
import subprocess
import sys
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from algorithms.limits import LIMITS

from ..problems import FileError, FileNotice
from .delimited import records
from .grid import Grid, enforce_size, enforce_unpacked_size, grid_from_records, most_unpacked_bytes

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TOO_LARGE = re.compile(rb"memory|cell limit|exceed", re.IGNORECASE)
_SCRIPT = Path(__file__).with_name("workbook_process.py")
# Real workbooks need memory and time in proportion to their size; one that needs far more is refused.
_BASE_MEMORY, _MEMORY_PER_BYTE = 400 * 10**6, 150
_BASE_SECONDS, _SECONDS_PER_MEGABYTE = 20, 5


@dataclass(frozen=True, eq=False)
class Worksheet:
    grid: Grid
    name: str
    sheets: tuple[str, ...]
    notices: list[FileNotice]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def sheet_names(data: bytes) -> tuple[str, ...]:
    """The sheets to choose from; none if the file is not a readable workbook."""
    try:
        # No sheet has an empty name, so this reads none of them.
        return tuple(_ask(data, sheet="")["sheets"]) if is_workbook(data) else ()
    except FileError:
        return ()


def read_worksheet(data: bytes, sheet: str | None) -> Worksheet:
    answer = _ask(data, sheet)
    sheets = tuple(answer["sheets"])
    if "sheet" not in answer:
        raise FileError("table_no_such_sheet", sheet=sheet, sheets=sheets)
    enforce_size(answer["height"], answer["width"])
    if "csv" not in answer:
        raise FileError("table_workbook_too_large")
    grid = grid_from_records(records(answer["csv"], ","))
    typed_numbers = np.frombuffer(f"{answer['numbers']}0".encode(), "S1") == b"1"
    grid = replace(grid, typed_numbers=typed_numbers, row_numbers=grid.row_numbers + answer["first_row"])
    notices = [FileNotice.of("table_merged_cells", count=answer["merged"])] if answer["merged"] else []
    if sheet is None and len(sheets) > 1:
        others = [name for name in sheets if name != answer["sheet"]]
        notices.append(FileNotice.of("table_other_sheets", sheet=answer["sheet"], others=others))
    return Worksheet(grid, answer["sheet"], sheets, notices)


def _ask(data: bytes, sheet: str | None) -> dict[str, Any]:
    if data.startswith(_ZIP):
        enforce_unpacked_size(_unpacked_size(data))
    memory = _BASE_MEMORY + min(_MEMORY_PER_BYTE * len(data), 4 * most_unpacked_bytes())
    request = json.dumps({"sheet": sheet, "memory": memory, "cells": 2 * LIMITS.cells})
    try:
        process = subprocess.run(
            [sys.executable, "-P", str(_SCRIPT)],
            input=request.encode() + b"\n" + data,
            capture_output=True,
            timeout=_BASE_SECONDS + _SECONDS_PER_MEGABYTE * len(data) / 1e6,
        )
    except subprocess.TimeoutExpired as error:
        raise FileError("table_workbook_too_large") from error
    if process.returncode < 0 or _TOO_LARGE.search(process.stderr):
        raise FileError("table_workbook_too_large")
    if process.returncode:
        raise FileError("table_damaged_workbook")
    answer: dict[str, Any] = json.loads(process.stdout)
    if "locked" in answer:
        raise FileError("table_locked_workbook")
    return answer


def _unpacked_size(data: bytes) -> int:
    try:
        return sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OverflowError) as error:
        raise FileError("table_damaged_workbook") from error
