"""Looking through a table for what would spoil a result. Nothing is changed here."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

import numpy as np
import pandas as pd

from algorithms.checks import LARGEST_VALUE, Floats, Integers

from ..problems import FileNotice
from .relations import repeated_columns, total_columns, total_rows
from .remedies import (
    DropColumns,
    DropRows,
    Finding,
    KeepAsText,
    MarkMissing,
    MergeCategories,
    UseAsRowNames,
)
from .vocabulary import IDENTIFIER, NUMBERED_THING

_NINES = (99, 999, 9999, 99999, 999999, 9999999, 99.9, 99.99, 999.9, 999.99, 9999.9, 9999.99)
_PLACEHOLDERS = (*_NINES, *(-value for value in _NINES), -9, -1, -888, -998, -32768)
# Surveys use these beside the nines, for "refused" and "don't know".
_COMPANIONS = (97, 98, -97, -98, 777, 888, 997, 998, 8888, 9997, 9998, -7, -8)
_MOST_CATEGORIES = 5000
_LEAST_COUNTER_ROWS = 6
_LEAST_SPARSE_ROWS = 10


def audit(
    frame: pd.DataFrame,
    row_numbers: Integers | None = None,
    strays: Sequence[KeepAsText] = (),
    gap_words: Collection[str] = (),
) -> tuple[Finding, ...]:
    """``row_numbers`` are the rows' places in the file; the rest is what reading the columns turned up."""
    numbers = np.arange(1, len(frame) + 1) if row_numbers is None else row_numbers
    numeric, text = frame.select_dtypes("number"), frame.select_dtypes(exclude="number")
    names, X = list(numeric.columns), np.array(numeric, dtype=np.float64, order="F")
    X[np.abs(X) > LARGEST_VALUE**0.5] = np.nan  # Products of sums of squares must stay finite.

    findings: list[Finding] = []
    if totals := total_rows(X, text, strays):
        rows = numbers[totals].tolist()
        findings.append(Finding(FileNotice.of("table_total_rows", rows=rows), DropRows(tuple(totals))))
        # Left in, a total would hide an ID, a constant or a placeholder.
        X, text = np.asfortranarray(np.delete(X, totals, axis=0)), DropRows(tuple(totals)).apply(text)
    findings += [
        _stray_finding(stray, numbers) for stray in strays if not set(stray.positions) <= set(totals)
    ]
    findings += _placeholders(X, names)
    findings += _gap_words(text, gap_words)
    findings += _spelling_variants(text)
    findings += _identifiers(X, names, text, has_row_names=not isinstance(frame.index, pd.RangeIndex))
    varies = np.fmax.reduce(X, initial=-np.inf) > np.fmin.reduce(X, initial=np.inf)
    findings += _unvarying(numeric.loc[:, ~varies], text, totals)
    findings += _sparse_columns(X[:, varies], list(numeric.columns[varies]))
    compared = varies | (len(X) <= 2)  # Two groups of equal size have a constant total.
    findings += _redundant(X[:, compared], list(numeric.columns[compared]))
    return tuple(findings)


def _stray_finding(stray: KeepAsText, row_numbers: Integers) -> Finding:
    rows = row_numbers[list(stray.positions)].tolist()
    words = [word[:40] for word in dict.fromkeys(stray.words)]
    return Finding(FileNotice.of("table_stray_words", column=stray.column, rows=rows, words=words), stray)


def _placeholders(X: Floats, names: list[str]) -> Iterator[Finding]:
    """Codes for "not measured", which lie far outside the rest of their column.

    They are blanked in ``X``, so that they do not hide what else is wrong with the column.
    """
    found, counts = defaultdict(list), defaultdict[float, int](int)
    extremes = [np.fmin.reduce(X, initial=np.inf), np.fmax.reduce(X, initial=-np.inf)]
    for column in np.flatnonzero(np.isin(extremes, _PLACEHOLDERS).any(axis=0)):
        values = X[:, column]
        # One code would hide another, so each is compared with the values that are no code at all.
        is_code = np.isin(values, _PLACEHOLDERS + _COMPANIONS)
        others = values[~is_code & ~np.isnan(values)]
        for value in np.unique(values[is_code]).tolist():
            if _stands_apart(value, others):
                found[value].append(names[column])
                counts[value] += int((values == value).sum())
                values[values == value] = np.nan
    for value, columns in found.items():
        notice = FileNotice.of("table_placeholder", value=value, count=counts[value], columns=columns)
        yield Finding(notice, MarkMissing(tuple(columns), value))


def _stands_apart(value: float, others: Floats) -> bool:
    if others.size < 2:
        return False
    low, high = others.min(), others.max()
    if value == -1:  # Also a common class label, and an ordinary small number.
        return bool(low > 1 and np.unique(others).size > 5)
    if value <= -99 and low >= 0:
        return True
    gap = max(low - value, value - high)
    if abs(value) >= 999:
        return bool(gap > (high - low) / 2)
    return bool(others.size >= 8 and gap > high - low and (value < 0 or gap > value / 4))


def _gap_words(text: pd.DataFrame, gap_words: Collection[str]) -> Iterator[Finding]:
    """NA among categories is kept, but is suspect when the file's numbers use it for a gap."""
    for word in sorted(gap_words):
        if columns := [name for name in text if (text[name] == word).any()]:
            notice = FileNotice.of("table_gap_word", word=word, columns=columns)
            yield Finding(notice, MarkMissing(tuple(columns), word))


def _spelling_variants(text: pd.DataFrame) -> Iterator[Finding]:
    for name in text.columns:
        counts = text[name].value_counts()
        if len(counts) > _MOST_CATEGORIES:
            continue
        groups = defaultdict(list)
        for word in counts.index:  # The commonest spelling comes first.
            groups["".join(unicodedata.normalize("NFKC", word).casefold().split()).rstrip(".。")].append(word)
        if alike := [group for group in groups.values() if len(group) > 1]:
            spellings = tuple((odd, usual) for usual, *others in alike for odd in others)
            words = [word for group in alike for word in group]
            notice = FileNotice.of("table_spelling_variants", column=name, words=words)
            yield Finding(notice, MergeCategories(name, spellings))


def _identifiers(X: Floats, names: list[str], text: pd.DataFrame, has_row_names: bool) -> Iterator[Finding]:
    found = {
        name: np.unique(values[~np.isnan(values)]).size == len(values)
        for name, values in zip(names, X.T, strict=True)
        if _is_numeric_identifier(name, values)
    }
    for name in text.columns:
        if IDENTIFIER.fullmatch(name) and (distinct := text[name].nunique()) > max(len(text) / 2, 2):
            found[name] = distinct == len(text)
    for name, is_unique in found.items():
        as_names = is_unique and not has_row_names
        has_row_names |= as_names
        remedy = UseAsRowNames(name) if as_names else DropColumns((name,))
        yield Finding(FileNotice.of("table_identifier", column=name), remedy)


def _is_numeric_identifier(name: str, values: Floats) -> bool:
    """Whole numbers that are named like an ID and seldom repeat, or that count the rows."""
    if values.size < 3 or values[0] % 1 > 0:
        return False
    values = values[~np.isnan(values)]
    if values.size < 3 or (values != np.rint(values)).any():
        return False
    if IDENTIFIER.fullmatch(name) or NUMBERED_THING.fullmatch(name):
        return np.unique(values).size > min(values.size / 2, 20)
    if values.size < _LEAST_COUNTER_ROWS or np.ptp(values) != values.size - 1:
        return False
    in_order = (np.diff(values) == 1).all()
    return bool(in_order or (values.size > 20 and np.unique(values).size == values.size))


def _unvarying(numeric: pd.DataFrame, text: pd.DataFrame, totals: list[int]) -> Iterator[Finding]:
    counts = pd.concat([DropRows(tuple(totals)).apply(numeric).nunique(), text.nunique()])
    if empty := tuple(counts.index[counts == 0]):
        yield Finding(FileNotice.of("table_empty_columns", columns=empty), DropColumns(empty))
    if len(text) > 2 and (constant := tuple(counts.index[counts == 1])):
        yield Finding(FileNotice.of("table_constant_columns", columns=constant), DropColumns(constant))


def _sparse_columns(X: Floats, names: list[str]) -> Iterator[Finding]:
    """Where most columns are mostly empty, as in a table of rare counts, no column is to blame."""
    sparse = tuple(names[column] for column in np.flatnonzero(np.isnan(X).sum(axis=0) > len(X) / 2))
    if len(X) >= _LEAST_SPARSE_ROWS and 0 < len(sparse) < len(names) / 2:
        yield Finding(FileNotice.of("table_sparse_columns", columns=sparse), DropColumns(sparse))


def _redundant(X: Floats, names: list[str]) -> Iterator[Finding]:
    repeats = repeated_columns(X)
    for copy, original in repeats.items():
        notice = FileNotice.of("table_repeated_column", column=names[copy], original=names[original])
        yield Finding(notice, DropColumns((names[copy],)))
    kept = [column for column in range(len(names)) if column not in repeats]
    names = [names[column] for column in kept]
    if totals := tuple(names[column] for column in total_columns(X[:, kept] if repeats else X, names)):
        yield Finding(FileNotice.of("table_total_columns", columns=totals), DropColumns(totals))
