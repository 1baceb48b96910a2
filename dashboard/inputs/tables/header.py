"""Finding the names of the columns among the first rows of a sheet."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
import pandas as pd

from algorithms.checks import Floats, Integers

from .cells import EMPTY, NUMBER, WORD, Cells, tidy
from .grid import HEAD_ROWS, Grid, Mask
from .vocabulary import BRACKETED, COMMENT, DATA_MARKER, UNIT

_YEARS = (1800, 2100)
_MOST_VOTES = 5


@dataclass(frozen=True)
class Header:
    """Positions among the sheet's rows that are not empty."""

    first: int
    """Rows before this one are titles."""
    names: tuple[int, ...] = ()
    """No row, one, or groups above names."""
    has_units: bool = False
    descriptions: int = 0
    """How many more rows of text come before the data."""

    @property
    def end(self) -> int:
        return self.first + len(self.names) + self.has_units + self.descriptions


class Head:
    """The first rows that are not empty, and what the rows further down lead one to expect of them."""

    def __init__(self, grid: Grid, cells: Cells, rows: Integers) -> None:
        self.cells, self.rows = cells, rows[:HEAD_ROWS]
        self.places, self.fields = grid.places[self.rows], grid.fields[self.rows]
        kind = cells.kind[self.places]
        self.filled = kind != EMPTY
        counts = self.filled.sum(axis=1)
        # Fuller rows get more votes, so that many titles cannot outvote a small table.
        votes = np.sort(np.repeat(counts, np.minimum(counts, _MOST_VOTES)))
        self.width = int(votes[len(votes) // 2])
        self.wide = counts > self.width / 2
        # The upper third may still be preamble; the rest shows which columns are used, and for what.
        lower = np.flatnonzero(self.wide)[self.wide.sum() // 3 :]
        self.used = self.filled[lower].any(axis=0)
        # Above plain numbers, "400 nm" is a name.
        has_unit = cells.unit[self.places] > 0
        self.number = (kind == NUMBER) & (~has_unit | (has_unit[lower].mean(axis=0) > 0.5))
        self.word = (kind >= NUMBER) & ~self.number
        self.numeric = self.number[lower].sum(axis=0) >= np.maximum((kind[lower] == WORD).sum(axis=0), 1)
        # The corner above row names is often blank, and counts as filled.
        corner = int(self.used.argmax())
        self.counts = self.filled[:, self.used].sum(axis=1)
        self.breadth = self.counts + ~self.filled[:, corner]
        self.wide |= self.breadth == self.used.sum()

    def text(self, row: int) -> list[str]:
        return tidy(self.cells.text.take(self.places[row])).to_pylist()

    def words(self, row: int) -> int:
        """How many words the row has where numbers are expected."""
        return int(self.word[row, self.numeric].sum())

    def is_wordy(self, row: int) -> bool:
        return self.words(row) > 0 and not self.number[row, self.numeric].any()

    def has_distinct_names(self, row: int) -> bool:
        names = [name for name, used in zip(self.text(row), self.used, strict=True) if used]
        return len(set(names)) == len(names) and all(names[1:])

    def has_bounds(self, row: int) -> bool:
        """As in <0.01, which is data."""
        return any(text.startswith(("<", ">", "≤", "≥")) for text in self.text(row))

    def follows_blank(self, row: int) -> bool:
        return bool(self.rows[row] - self.rows[row - 1] > 1)


def find_header(head: Head) -> Header:
    first = _first_table_row(head)
    if not _could_be_names(head, first):
        above = first - 1  # Names that leave many columns blank, or R's one name over two columns.
        sparse_names = above >= 0 and not head.follows_blank(first) and _is_sparse_header(head, above)
        return Header(above, (above,)) if sparse_names else Header(first)
    below = first + 1
    if below < len(head.rows) - 1 and not _is_units(head, below) and _continues_header(head, first):
        first = below
    has_units = first + 2 < len(head.rows) and _is_units(head, first + 1)
    grouped = first > 0 and _needs_groups(head, first) and _holds_groups(head, first - 1)
    names = (first - 1, first) if grouped else (first,)
    header = Header(names[0], names, has_units)
    return replace(header, descriptions=_count_descriptions(head, header))


def _count_descriptions(head: Head, header: Header) -> int:
    """Survey tools and data loggers put questions, codes or units between the names and the numbers."""
    numbered = np.flatnonzero(head.number[header.end :, head.numeric].any(axis=1))
    numberless = header.end + np.arange(numbered[0] if numbered.size else 0)
    if len(header.names) > 1 and (head.counts[numberless] == 1).all():
        return min(len(numberless), 1)  # Beneath groups, pandas gives the row names' title a row.
    names = head.text(header.names[-1])
    return (
        len(numberless) if any(_describes(head, row) and head.text(row) != names for row in numberless) else 0
    )


def _describes(head: Head, row: int) -> bool:
    """One word in every column, such as "absent", is a record without measurements instead."""
    words = set(compress(head.text(row), head.numeric & head.word[row]))
    return len(words) > max(head.numeric.sum() / 2, 1) and not head.has_bounds(row)


def _first_table_row(head: Head) -> int:
    """The first wide row, unless it only begins a preamble such as "Exported on, 1 May"."""
    first = int(head.wide.argmax())
    for row in range(first + 1, len(head.rows) - 1):
        if head.wide[row] and (
            _follows_marker(head, row)
            or _outgrows_pairs(head, first, row)
            or _starts_afresh(head, first, row)
        ):
            first = row
    return first


def _follows_marker(head: Head, row: int) -> bool:
    """Instruments end their settings with a line such as [Data]."""
    return head.fields[row - 1] == 1 < head.fields[row] and bool(DATA_MARKER.fullmatch(head.text(row - 1)[0]))


def _outgrows_pairs(head: Head, first: int, row: int) -> bool:
    """Whether the row is the first with more than a key and a value, and could name the columns."""
    are_pairs = head.counts[first:row].max() <= 2
    return are_pairs and head.breadth[row] > head.breadth[first:row].max() and _could_be_names(head, row)


def _starts_afresh(head: Head, first: int, row: int) -> bool:
    """Whether new names follow a blank row, and begin the larger part of the sheet."""
    if not head.follows_blank(row) or row - first > len(head.rows) - row:
        return False
    if head.breadth[row] < head.counts[first:row].max() or head.text(row) == head.text(first):
        return False
    if not (head.has_distinct_names(row) and (head.is_wordy(row) or _is_numbered_header(head, row))):
        return False
    # A single word after a table of numbers may just be a stray one.
    has_keys = head.text(first)[int(head.filled[first].argmax())].endswith((":", "："))
    return head.words(row) > 1 or has_keys or not head.number[first + 1 : row].any()


def _could_be_names(head: Head, row: int) -> bool:
    if head.words(row) or _is_numbered_header(head, row):
        return True
    # Without numbers to go by, the first row is taken as names.
    return not head.number[row, head.numeric].any() and not (head.numeric & head.filled[row]).any()


def _is_numbered_header(head: Head, row: int) -> bool:
    """Years, wavelengths or positions as names: an orderly run, unlike the rows beneath it."""
    columns = head.numeric & head.number[row]
    values = head.cells.value[head.places[row : row + 6][:, columns]]
    names, below = values[0], values[1:]
    if not (names.size and below.size):
        return False
    corner = int(head.used.argmax())
    if not head.filled[row, corner] and head.word[row + 1 :, corner].all():
        return True
    with np.errstate(over="ignore", invalid="ignore"):
        return _is_orderly(names, below) or (head.word[row, corner] and _are_codes_over_counts(names, below))


def _are_codes_over_counts(names: Floats, below: Floats) -> bool:
    """Categories 0, 1 or 1, 2, 3… over larger numbers that do not themselves count up."""
    counts_up = names.size > 1 and names[0] in (0, 1) and (np.diff(names) == 1).all()
    return bool(counts_up and (below > 2 * names[-1]).mean() > 0.5 and (np.diff(below) != 1).any())


def _is_orderly(names: Floats, below: Floats) -> bool:
    steps, steps_below = np.diff(names), np.diff(below)
    if not ((steps > 0).all() or (steps < 0).all()):
        return False
    are_years, fractions = _are_years(names).all(), (below % 1 > 0).mean()
    if names.size == 1:
        return bool(are_years and ((below < names / 4) | (below > names * 4)).all())
    if are_years and _are_years(below).mean() < 0.5:
        return True
    if (names == np.arange(names.size)).all() and fractions > 0:
        return True
    if names.size > 2 and (names % 1 == 0).all() and fractions > 0.9:
        return True
    only_even_row = np.allclose(steps, steps[0]) and not np.allclose(steps_below, steps_below[:, :1])
    return only_even_row and names.size >= (3 if are_years else 6)


def _are_years(values: Floats) -> Mask:
    return (values >= _YEARS[0]) & (values <= _YEARS[1]) & (values % 1 == 0)


def _is_sparse_header(head: Head, row: int) -> bool:
    return head.is_wordy(row) and head.filled[row].sum() > 1


def _is_units(head: Head, row: int) -> bool:
    if not head.is_wordy(row):
        return False
    words = [word for word, is_word in zip(head.text(row), head.word[row], strict=True) if is_word]
    units = sum(bool(UNIT.fullmatch(word) or BRACKETED.fullmatch(word)) for word in words)
    if not head.has_distinct_names(row - 1):  # Beneath groups, "min" is more likely a name.
        return units == len(words)
    nothing_else = not head.word[row, ~head.numeric].any()
    return units >= len(words) / 2 or (nothing_else and len(words) > 1 and not head.has_distinct_names(row))


def _continues_header(head: Head, row: int) -> bool:
    """Whether the next row holds the names, and this one only groups or a wide title."""
    below = row + 1
    if not (head.is_wordy(below) or _is_numbered_header(head, below)) or head.text(row) == head.text(below):
        return False
    if COMMENT.match(head.text(row)[0]) and head.is_wordy(below):
        return True
    if not head.has_distinct_names(row) or head.fields[row] > head.fields[below]:
        return head.words(below) != 1 or head.breadth[below] > head.breadth[row] or not head.wide[row]
    return head.words(below) > 1 and head.has_distinct_names(below) and not head.has_bounds(below)


def _needs_groups(head: Head, row: int) -> bool:
    """Whether names repeat or are blank, unless the only blank is the corner above row names."""
    corner = int(head.used.argmax())
    named_above = head.filled[row - 1, corner] and not head.filled[row, corner] and head.counts[row - 1] > 2
    return named_above or not head.has_distinct_names(row)


def _holds_groups(head: Head, row: int) -> bool:
    beyond_first = head.filled[row, int(head.used.argmax()) + 1 :].any()
    return bool(beyond_first) and not head.follows_blank(row + 1) and not COMMENT.match(head.text(row)[0])


def header_text(head: Head, header: Header) -> list[str]:
    """One name for each column of the sheet, blank where it has none. A group spans up to the next."""
    if not header.names:
        return [""] * head.places.shape[1]
    *groups, names = (head.text(row) for row in header.names)
    if groups:
        spans = pd.Series(groups[0]).replace("", None).ffill().fillna("")
        names = [
            f"{span} {name}" if name and name != span else group
            for span, group, name in zip(spans, groups[0], names, strict=True)
        ]
    return [" ".join(name.splitlines()).strip() for name in names]
