"""A script that turns one sheet of the workbook on standard input into JSON on standard output.

The workbook library lays a sheet out in full before anyone can ask its size, and ends the process
when memory runs out. A file of a few kilobytes can claim billions of cells, so the library runs
here, in a process of its own with a cap on memory, and never in the server.
"""

from __future__ import annotations

import csv
import datetime
import io
import json
import sys
from contextlib import suppress
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

_ROWS_INSPECTED = 200
_LEAST_NUMBERS = 4


def cap_memory(size: int) -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows and macOS have no such cap.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A crash must not put the upload on disk.
        resource.setrlimit(resource.RLIMIT_AS, (size, size))


def sheet_names(workbook: CalamineWorkbook) -> list[str]:
    """Visible sheets first."""
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    return [sheet.name for sheet in sorted(sheets, key=lambda s: s.visible != SheetVisibleEnum.Visible)]


def first_with_data(workbook: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    """The first sheet with a table of numbers, which passes over a cover of notes; else the largest."""
    sizes = {}
    for name in names:
        sheet = workbook.get_sheet_by_name(name)
        rows = sheet.to_python(nrows=_ROWS_INSPECTED)
        numbers = sum(is_number(value) for row in rows for value in row)
        if numbers >= max(_LEAST_NUMBERS, len(rows) / 2):
            return sheet
        sizes[name] = sheet.height * sheet.width
    return workbook.get_sheet_by_name(max(sizes, key=sizes.__getitem__))


def is_number(value: Any) -> bool:
    return type(value) in (int, float)


def as_text(value: Any) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value)


def fill_merged_cells(sheet: CalamineSheet, rows: list[list[Any]]) -> int:
    """A label merged down several rows belongs to each of them. Returns how many cells were filled."""
    filled = 0
    first_row, first_column = sheet.start or (0, 0)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        top, bottom, column = top - first_row, bottom - first_row, left - first_column
        if left == right and 0 <= top < len(rows) and 0 <= column < sheet.width and rows[top][column] != "":
            for row in rows[top + 1 : bottom + 1]:
                row[column] = rows[top][column]
                filled += 1
    return filled


def describe(data: bytes, wanted: str | None, most_cells: int) -> dict[str, Any]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = sheet_names(workbook)
    if wanted is not None and wanted not in names:
        return {"sheets": names}
    sheet = first_with_data(workbook, names) if wanted is None else workbook.get_sheet_by_name(wanted)
    found = {"sheets": names, "sheet": sheet.name, "height": sheet.height, "width": sheet.width}
    if sheet.height * sheet.width > most_cells:
        return found
    rows = sheet.to_python()
    merged = fill_merged_cells(sheet, rows)
    rows = [row if row.count("") < len(row) else [] for row in rows]
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(as_text, row) for row in rows)
    numbers = "".join("01"[is_number(value)] for row in rows for value in row)
    first_row = (sheet.start or (0, 0))[0]
    return found | {"csv": text.getvalue(), "numbers": numbers, "merged": merged, "first_row": first_row}


def main() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    cap_memory(request["memory"])
    try:
        answer = describe(sys.stdin.buffer.read(), request["sheet"], request["cells"])
    except PasswordError:
        answer = {"locked": True}
    sys.stdout.write(json.dumps(answer))


if __name__ == "__main__":
    main()
