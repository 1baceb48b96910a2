"""Telling the table from the titles, notes and empty space around it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from algorithms.checks import Integers

from ..problems import FileError, FileNotice
from .cells import Cells, tidy
from .grid import Grid
from .header import Head, Header, find_header, header_text
from .names import distinct_names
from .sheet import Sheet


@dataclass(frozen=True, eq=False)
class Layout:
    names: list[str]
    places: Integers
    """The data's cells, without the row names."""
    row_numbers: Integers
    row_names: list[str] | None
    header_row: int
    notices: list[FileNotice]


def transpose(grid: Grid, cells: Cells, header_row: int | None) -> tuple[Grid, list[FileNotice]]:
    """Turn the table over, without its titles and footnotes."""
    sheet = Sheet(grid, cells)
    head = Head(grid, cells, sheet.rows)
    sheet.set_aside_titles(_position_of(sheet, header_row) if header_row else int(head.wide.argmax()))
    sheet.set_aside_footnotes(head)
    return grid.transposed(sheet.rows), sheet.notices


def find_layout(grid: Grid, cells: Cells, header_row: int | None) -> Layout:
    sheet = Sheet(grid, cells)
    if header_row:
        sheet.set_aside_titles(_position_of(sheet, header_row))
    head = Head(grid, cells, sheet.rows)
    if header_row is None:
        header = find_header(head)
    else:
        header = Header(0, (0,)) if header_row else Header(int(head.wide.argmax()))
    sheet.set_aside_titles(header.first)
    sheet.set_aside_footnotes(head)
    sheet.rows = sheet.rows[header.end - header.first :]
    sheet.notices += _header_notices(sheet, head, header)
    names = _fit_rows_to_names(sheet, head, header)

    columns = np.flatnonzero(sheet.filled[sheet.rows].any(axis=0) | np.array([bool(name) for name in names]))
    sheet.note_short_rows(int(columns[-1]) + 1)
    row_names = None
    if header.names and len(columns) > 1 and not names[columns[0]]:
        row_names = _row_names(sheet, int(columns[0]))
    if row_names is not None:
        columns = columns[1:]
        sheet.notices.append(FileNotice.of("table_row_names", names=row_names[:3]))
    if len(columns) == 1:
        sheet.note_unsplit_rows(names[columns[0]])
    distinct, renamed = distinct_names([names[column] for column in columns])
    return Layout(
        names=distinct,
        places=np.asfortranarray(grid.places[sheet.rows][:, columns]),
        row_numbers=grid.row_numbers[sheet.rows],
        row_names=row_names,
        header_row=sheet.numbers(head.rows)[header.names[-1]] if header.names else 0,
        notices=sheet.notices + renamed,
    )


def _position_of(sheet: Sheet, row_number: int) -> int:
    found = np.flatnonzero(sheet.grid.row_numbers[sheet.rows] == row_number)
    if not found.size:
        raise FileError("table_no_such_header", row=row_number)
    return int(found[0])


def _header_notices(sheet: Sheet, head: Head, header: Header) -> list[FileNotice]:
    if not header.names:
        return [FileNotice.of("table_no_header")]
    numbers, last, notices = sheet.numbers(head.rows), header.names[-1], []
    if len(header.names) > 1:
        notices.append(FileNotice.of("table_two_row_header", rows=[numbers[row] for row in header.names]))
    if head.number[last].any() and not head.words(last):
        notices.append(FileNotice.of("table_numbers_as_names", row=numbers[last]))
    if header.has_units:
        units = [unit for unit in dict.fromkeys(head.text(last + 1)) if unit]
        notices.append(FileNotice.of("table_units_row", row=numbers[last + 1], units=units))
    if header.descriptions:
        start = header.end - header.descriptions
        text = sheet.first_text(head.rows[start])[:80]
        notices.append(FileNotice.of("table_descriptions", rows=numbers[start : header.end], text=text))
    return notices


def _fit_rows_to_names(sheet: Sheet, head: Head, header: Header) -> list[str]:
    names = header_text(head, header)
    if not header.names:
        sheet.set_aside_overlong(int(np.percentile(sheet.grid.fields[sheet.rows], 75, method="higher")))
    else:
        row = head.rows[header.names[-1]]
        sheet.set_aside_repeats_of(row)
        width = max(int(head.fields[position]) for position in header.names)
        if _lacks_corner(sheet, width):
            names, width = ["", *names[:-1]], width + 1
        sheet.set_aside_overlong(width)
    if not sheet.rows.size:
        raise FileError("table_no_rows")
    return names


def _lacks_corner(sheet: Sheet, width: int) -> bool:
    """R's write.table gives every row a name, and the header no field for it."""
    return (
        bool((sheet.grid.fields[sheet.rows] == width + 1).all())
        and bool(sheet.filled[sheet.rows, width:].any())
        and _row_names(sheet, 0) is not None
    )


def _row_names(sheet: Sheet, column: int) -> list[str] | None:
    places = sheet.grid.places[sheet.rows, column]
    names = tidy(sheet.cells.text.take(places)).to_pylist()
    are_measurements = (sheet.cells.value[places] % 1 > 0).any()
    return names if len(set(names)) == len(names) and not are_measurements else None
