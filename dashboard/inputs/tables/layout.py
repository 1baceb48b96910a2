"""Telling the table from the titles, notes and empty space around it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from algorithms.checks import Integers

from ..problems import FileError, FileNotice
from .cells import EMPTY, NUMBER, WORD, Cells, tidy
from .grid import HEAD_ROWS, Grid, Mask
from .header import Head, Header, distinct_names, find_header, header_text
from .vocabulary import FOOTNOTE

# With more overlong rows than this, the separator is wrong, and leaving them out would not help.
_MOST_OVERLONG_SHARE = 0.1
_MOST_COMMENTS = 2000


@dataclass(frozen=True, eq=False)
class Layout:
    names: list[str]
    places: Integers
    """The data's cells, without the row names."""
    row_numbers: Integers
    row_names: list[str] | None
    header_row: int
    notices: list[FileNotice]


class Sheet:
    """A grid from which rows are set aside one kind at a time, each with a notice."""

    def __init__(self, grid: Grid, cells: Cells) -> None:
        self.grid, self.cells = grid, cells
        self.kind = cells.kind[grid.places]
        self.filled = self.kind != EMPTY
        self.rows = np.flatnonzero(self.filled.any(axis=1))
        self.notices: list[FileNotice] = []
        if not self.rows.size:
            raise FileError("table_empty")
        self._set_aside_comments()

    def numbers(self, rows: Integers) -> list[int]:
        return self.grid.row_numbers[rows].tolist()

    def first_text(self, row: int) -> str:
        return self.cells.text[self.grid.places[row, self.filled[row].argmax()]].as_py()

    def _starts_with(self, pattern: str) -> Mask:
        first = self.cells.text.take(self.grid.places[self.rows, self.filled[self.rows].argmax(axis=1)])
        return pc.match_substring_regex(first, pattern).to_numpy(zero_copy_only=False)

    def _set_aside_comments(self) -> None:
        """Lines that start with # and are not shaped like data, and rules drawn with dashes."""
        marked = self._starts_with(r"^(#|//|[-=:+]+$)")
        if marked.all() or not marked.any():
            return
        width = np.median(self.grid.fields[self.rows[~marked]])
        comments = np.zeros_like(marked)
        for position in np.flatnonzero(marked)[:_MOST_COMMENTS]:
            comments[position] = self._is_comment(self.rows[position], width)
        if comments.any():
            self.notices.append(FileNotice.of("table_comments", rows=self.numbers(self.rows[comments])))
            self.rows = self.rows[~comments]

    def _is_comment(self, row: int, width: float) -> bool:
        text = "".join(self.cells.strings(self.grid.places[row]))
        if not text.startswith(("#", "//")):
            return width > 1 and not text.strip("-=:+")
        is_alone = width > 1 and self.filled[row].sum() == 1 and self.kind[row].max() == WORD
        return bool(is_alone or self.grid.fields[row] != width or (width == 1 and text.startswith("# ")))

    def set_aside_titles(self, count: int) -> None:
        if count:
            titles = self.rows[:count]
            text = self.first_text(titles[0])[:80]
            self.notices.append(FileNotice.of("table_titles", rows=self.numbers(titles), text=text))
            self.rows = self.rows[count:]

    def set_aside_footnotes(self, head: Head) -> None:
        """Rows at the end that have a little text and do not look like a record with gaps."""
        if head.width == 1:
            return
        start = len(self.rows)
        for position in range(len(self.rows) - 1, max(len(self.rows) - HEAD_ROWS, 0), -1):
            row = self.rows[position]
            is_note = FOOTNOTE.match(self.first_text(row)) is not None
            is_short = self.grid.fields[row] != np.median(head.fields[head.wide])
            has_data = (self.kind[row, head.numeric] == NUMBER).any()
            is_sparse = self.filled[row].sum() <= max(head.width // 2, 1)
            is_prose = is_note and is_short and (self.kind[row] == NUMBER).sum() <= 1
            if not (is_prose or (is_sparse and not has_data)):
                break
            misplaced = (self.kind[row, head.numeric] == WORD).any()
            if is_note or is_short or misplaced or row - self.rows[position - 1] > 1:
                start = position
        if start < len(self.rows):
            notes = self.rows[start:]
            text = self.first_text(notes[0])[:80]
            self.notices.append(FileNotice.of("table_footnotes", rows=self.numbers(notes), text=text))
            self.rows = self.rows[:start]

    def set_aside_repeats_of(self, header: int) -> None:
        """Files that were joined end to end carry their header more than once."""
        repeats = self.rows[(self.kind[self.rows] == self.kind[header]).all(axis=1)]
        for column in np.flatnonzero(self.filled[header])[:HEAD_ROWS]:
            text = self.cells.text.take(self.grid.places[repeats, column])
            same = pc.equal(text, self.cells.text[self.grid.places[header, column]])
            repeats = repeats[same.to_numpy(zero_copy_only=False)]
        if repeats.size and self.filled[header].sum() > 1 and (self.kind[header] == WORD).any():
            self.notices.append(FileNotice.of("table_repeated_header", rows=self.numbers(repeats)))
            self.rows = np.setdiff1d(self.rows, repeats)

    def set_aside_overlong(self, width: int) -> None:
        """A separator inside a cell moves every later value into the wrong column."""
        overlong = self.filled[self.rows, width:].any(axis=1)
        rows = self.numbers(self.rows[overlong])
        if len(rows) > max(_MOST_OVERLONG_SHARE * len(self.rows), 1):
            raise FileError("table_ragged", rows=rows, expected=width)
        if rows:
            self.notices.append(FileNotice.of("table_long_rows", rows=rows, expected=width))
            self.rows = self.rows[~overlong]

    def note_short_rows(self, width: int) -> None:
        if rows := self.numbers(self.rows[self.grid.fields[self.rows] < width]):
            self.notices.append(FileNotice.of("table_short_rows", rows=rows, expected=width))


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
