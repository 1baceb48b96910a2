"""Giving each column a type, and its cells their values."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from algorithms.checks import Floats, Integers

from ..problems import FileError, FileNotice
from .cells import COMMA, EMPTY, ERROR, GAP, NO_MARK, NUMBER, POINT, WORD, Cells, tidy
from .grid import Grid, Mask
from .layout import Layout
from .options import Overrides
from .remedies import KeepAsText

_MARKS = {".": POINT, ",": COMMA}
# A column is numeric when at least this share of what it holds is numbers.
_LEAST_NUMERIC_SHARE = 2 / 3
# Text is remarked on when this share is numbers, with fractions or more values than a few codes.
_LEAST_NOTED_SHARE, _LEAST_NOTED_VALUES = 0.2, 5
_LARGEST_EXACT_INTEGER = 2**53


@dataclass(frozen=True, eq=False)
class Columns:
    frame: pd.DataFrame
    decimal: str
    notices: list[FileNotice]
    strays: list[KeepAsText]
    """The words in numeric columns, which were read as missing."""
    gap_words: set[str]
    """How the numeric columns spell a missing value."""


def read_columns(
    grid: Grid, cells: Cells, layout: Layout, separator: str | None, given: Overrides
) -> Columns:
    if unknown := [name for name in given.column_types if name not in layout.names]:
        raise FileError("table_no_such_column", columns=unknown)
    reader = _ColumnReader(grid, cells, layout, separator, given.decimal)
    plain = reader.plain_columns()
    columns = {
        name: _narrowed(cells.value[places])
        if is_plain and name not in given.column_types
        else reader.read(name, places, given.column_types.get(name))
        for name, places, is_plain in zip(layout.names, layout.places.T, plain, strict=True)
    }
    frame = pd.DataFrame(columns, index=layout.row_names)
    gaps = np.concatenate([np.empty(0, int), *reader.gaps])
    gap_words = set(cells.text.take(gaps).unique().to_pylist())
    return Columns(frame, reader.decimal, reader.notices(), reader.strays, gap_words)


def _narrowed(values: Floats) -> Floats | Integers:
    whole = (values == np.rint(values)).all() and np.abs(values).max() < _LARGEST_EXACT_INTEGER
    return values.astype(np.int64) if whole else values


class _ColumnReader:
    """Reads one column after another, and remembers what the receipt should say about them."""

    def __init__(
        self, grid: Grid, cells: Cells, layout: Layout, separator: str | None, decimal: str | None
    ) -> None:
        self.grid, self.cells, self.layout, self.separator = grid, cells, layout, separator
        self.is_given = decimal is not None
        telling = (cells.kind == NUMBER) & ~cells.either_mark
        marks = np.where(telling, cells.mark, np.int8(NO_MARK))[layout.places]
        points, commas = np.count_nonzero(marks == POINT), np.count_nonzero(marks == COMMA)
        self.is_guess = not self.is_given and points == commas
        self.decimal = decimal or (self._usual_decimal() if self.is_guess else ".,"[int(commas > points)])
        self.strays: list[KeepAsText] = []
        self.gaps: list[Integers] = []
        self.remarks: dict[str, tuple[FileNotice, list[str]]] = {}

    def _usual_decimal(self) -> str:
        """Semicolons are what spreadsheets save where the comma is the decimal mark."""
        return "," if self.separator == ";" and (self.cells.mark[self.layout.places] == COMMA).any() else "."

    def plain_columns(self) -> Mask:
        """The columns that hold nothing but ordinary numbers, which need no closer look."""
        cells = self.cells
        bare = (cells.kind == NUMBER) & ~cells.code & (cells.unit == 0) & (cells.currency == 0)
        usual = (cells.mark == NO_MARK) | (cells.mark == _MARKS[self.decimal])
        certain = ~cells.either_mark if self.is_guess else True
        return np.asarray(((bare & usual & certain) | (cells.kind == EMPTY))[self.layout.places].all(axis=0))

    def _remark(self, name: str, notice: FileNotice) -> None:
        """One notice of each kind lists every column concerned, with an example from the first."""
        self.remarks.setdefault(notice.code, (notice, []))[1].append(name)

    def _cell(self, place: int) -> str:
        return self.cells.text[place].as_py()

    def read(self, name: str, places: Integers, column_type: str | None) -> Any:
        kind = self.cells.kind[places]
        if (errors := places[kind == ERROR]).size:
            self._remark(name, FileNotice.of("table_error_cells", example=self._cell(errors[0])))
        numbers = None if column_type == "text" else self._numbers(name, places, column_type == "number")
        if numbers is None and column_type is None:
            self._note_numbers_among_text(name, places)
        return self._text(name, places) if numbers is None else numbers

    def _note_numbers_among_text(self, name: str, places: Integers) -> None:
        """Measurements with many values such as <0.01 would otherwise drop out of the analysis unseen."""
        kind = self.cells.kind[places]
        numbers, words = places[(kind == NUMBER) & ~self.cells.code[places]], places[kind == WORD]
        if not words.size or numbers.size < _LEAST_NOTED_SHARE * (numbers.size + words.size):
            return
        if self.cells.mark[numbers].any() or np.unique(self.cells.value[numbers]).size >= _LEAST_NOTED_VALUES:
            self._remark(name, FileNotice.of("table_partly_numeric", example=self._cell(words[0])[:40]))

    def _text(self, name: str, places: Integers) -> Any:
        missing = self.cells.kind[places] <= ERROR
        typed = self.grid.text.take(pa.array(places, mask=missing))
        text = tidy(typed)
        if pc.count_distinct(text) != pc.count_distinct(typed):
            self._remark(name, FileNotice.of("table_spaces_trimmed"))
        return pd.array(text, dtype="str")

    def _numbers(self, name: str, places: Integers, forced: bool) -> Floats | Integers | None:
        cells, kind = self.cells, self.cells.kind[places]
        content, candidates = kind >= NUMBER, ~np.isnan(cells.value[places])
        needed = 0 if forced else _LEAST_NUMERIC_SHARE * content.sum()
        if candidates.sum() < needed or not (forced or content.any() or (kind != GAP).all()):
            return None
        if not forced and (codes := places[cells.code[places]]).size and not cells.mark[places].any():
            self._remark(name, FileNotice.of("table_codes", example=self._cell(codes[0])))
            return None
        mark = self._decimal_mark(places[candidates])
        readable = candidates & self._in_usual_unit(name, places, candidates, forced)
        readable &= (cells.mark[places] == NO_MARK) | (cells.mark[places] == mark) | cells.either_mark[places]
        if readable.sum() < needed:
            if (kind == NUMBER).sum() >= needed:
                odd = self._cell(places[content & ~readable][0])
                self._remark(name, FileNotice.of("table_mixed_numbers", example=odd))
            return None
        values = np.where(readable, cells.value[places], np.nan)
        self._settle_thousands(name, places, values, mark)
        self._remember(name, places, readable)
        return _narrowed(values)

    def _decimal_mark(self, places: Integers) -> int:
        """The column's own numbers decide where they can, and otherwise the rest of the file."""
        marks = self.cells.mark[places][~self.cells.either_mark[places]]
        points, commas = np.count_nonzero(marks == POINT), np.count_nonzero(marks == COMMA)
        if self.is_given or points == commas:
            return _MARKS[self.decimal]
        return POINT if points > commas else COMMA

    def _in_usual_unit(self, name: str, places: Integers, candidates: Mask, forced: bool) -> Mask:
        """300 g among kilograms is no number of that column. A currency sign may be left off."""
        unit, currency = self.cells.unit[places], self.cells.currency[places]
        if not (unit[candidates].any() or currency[candidates].any()):
            return candidates
        usual = np.bincount(unit[candidates]).argmax()
        is_known = (self.cells.kind[places][unit == usual] == NUMBER).any()
        if not (is_known or forced or f"({self.cells.signs[usual]})" in name):
            return np.zeros_like(candidates)
        money = np.bincount(currency[candidates & (currency > 0)], minlength=1).argmax()
        return ((unit == usual) | (self.cells.value[places] == 0)) & ((currency == 0) | (currency == money))

    def _settle_thousands(self, name: str, places: Integers, values: Floats, mark: int) -> None:
        """Read 1,234 as a thousand and more where the comma is not the decimal mark, and likewise 1.234."""
        doubtful = self.cells.either_mark[places] & ~np.isnan(values)
        if not doubtful.any():
            return
        marks = self.cells.mark[places]
        grouped = doubtful & (marks != mark)
        values[grouped] = np.rint(values[grouped] * 1000)
        first = int((grouped if grouped.any() else doubtful).argmax())
        shown = {"example": self._cell(places[first]), "value": float(values[first])}
        if self.is_guess and (grouped.any() or self.separator != ","):
            self._remark(name, FileNotice.of("table_ambiguous_numbers", **shown))
        elif grouped.any():
            self._remark(name, FileNotice.of("table_thousands", **shown))

    def _remember(self, name: str, places: Integers, readable: Mask) -> None:
        cells, kind = self.cells, self.cells.kind[places]
        dressed = places[readable & ((cells.unit[places] > 0) | (cells.currency[places] > 0))]
        if dressed.size:
            self._remark(name, FileNotice.of("table_units_removed", example=self._cell(dressed[0])))
        self.gaps.append(places[kind == GAP])
        if (strays := np.flatnonzero((kind >= NUMBER) & ~readable)).size:
            words = tuple(cells.strings(places[strays]))
            self.strays.append(KeepAsText(name, tuple(strays.tolist()), words))

    def notices(self) -> list[FileNotice]:
        return [
            FileNotice(code, {**first.values, "columns": names})
            for code, (first, names) in self.remarks.items()
        ]
