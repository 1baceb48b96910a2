"""Rows and columns that are made from others: totals, and copies in another unit.

People round what they save, so each relation has to hold only to within that rounding.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd

from algorithms.checks import Floats

from .remedies import KeepAsText
from .vocabulary import SUMMARY, TOTAL

# Candidates are found on a sample of the rows and the first columns, then checked on every row.
_SAMPLE_ROWS = 1000
_MOST_COLUMNS_COMPARED = 1000
_MOST_COLUMNS_SUMMED = 200
# With fewer rows than this, relations between columns arise by chance.
_LEAST_ROWS = 5
_END_ROWS = 8
_LABEL_COLUMNS = 3
_MOST_DECIMALS = 9


def total_rows(X: Floats, text: pd.DataFrame, strays: Sequence[KeepAsText]) -> list[int]:
    """Positions of rows that sum or summarise others, by their label or by their numbers."""
    count = len(X)
    if count < 3 or X.shape[1] == 0:
        return []
    found = {row for row in (0, count - 1) if _sums_the_rest(X, row)}
    labels = [pd.Series(text[name].array) for name in text.columns[:_LABEL_COLUMNS]]
    labels += [pd.Series(stray.words, stray.positions) for stray in strays[:_LABEL_COLUMNS]]
    if not isinstance(text.index, pd.RangeIndex):
        labels.append(pd.Series(text.index))
    for column in labels:
        found.update(_labelled_summaries(X, column), _subtotals(X, column))
    return sorted(found) if len(found) < count - 1 else []


def _sums_the_rest(X: Floats, row: int) -> bool:
    rest = np.nansum(X, axis=0) - np.nan_to_num(X[row])
    stated = ~np.isnan(X[row]) & (X[row] != 0) & ((np.nan_to_num(X) != 0).sum(axis=0) > 2)
    agree = int(np.isclose(X[row], rest, rtol=1e-3, atol=0)[stated].sum())
    # Among few rows of small numbers, one column can add up by chance.
    return agree > stated.sum() / 2 and agree * (len(X) - 1) >= 6


def _labelled_summaries(X: Floats, labels: pd.Series) -> list[int]:
    ends = labels[(labels.index == 0) | (labels.index >= len(X) - _END_ROWS)].dropna()
    rows = [row for row, label in ends.items() if _names_a_summary(label) and (labels == label).sum() == 1]
    # Summaries come in blocks, each of the rows above the block.
    data = {row: X[:row] if row else X[1:] for row in rows}
    return [
        row
        for row in rows
        if TOTAL.fullmatch(ends[row]) or any(_is_summary(X[row], data[top]) for top in rows if top <= row)
    ]


def _names_a_summary(label: str) -> bool:
    return bool(TOTAL.fullmatch(label) or SUMMARY.fullmatch(label))


def _is_summary(row: Floats, others: Floats) -> bool:
    """Words such as "average" are also categories, so a row's numbers have to bear its label out."""
    rest, stated = pd.DataFrame(others), ~np.isnan(row)
    agreements = [
        np.isclose(row, value, rtol=0.02) for value in (rest.sum(), rest.mean(), rest.median(), rest.std())
    ]
    agreements += [row == value.to_numpy() for value in (rest.min(), rest.max(), rest.count())]
    return any(agrees[stated].sum() > stated.sum() / 2 for agrees in agreements)


def _subtotals(X: Floats, labels: pd.Series) -> list[int]:
    """Rows labelled as totals, anywhere in the table, that add up the rows since the previous one."""
    hinted = labels[labels.str.contains("total|sum|计|計|汇总", case=False, na=False)][:_SAMPLE_ROWS]
    found: list[int] = []
    start = 0
    for row, label in hinted.items():
        if TOTAL.fullmatch(label):
            sums = (np.nansum(X[start:row], axis=0), np.nansum(X[found], axis=0))
            if any((np.isclose(X[row], total, rtol=1e-3) & (total != 0)).any() for total in sums):
                found.append(row)
            start = row + 1
    return found


def repeated_columns(X: Floats) -> dict[int, int]:
    """Each column that is an earlier one again, perhaps in another unit, with that earlier one."""
    if len(X) < _LEAST_ROWS or X.shape[1] < 2:
        return {}
    sample = np.ma.masked_invalid(_sample(X)[:, :_MOST_COLUMNS_COMPARED])
    centred = (sample - sample.mean(axis=0)).filled(0)
    unit = centred / np.maximum(np.linalg.norm(centred, axis=0), np.finfo(float).tiny)
    likeness = np.tril(np.abs(unit.T @ unit), -1)
    partners = likeness.round(9).argmax(axis=1)
    return {
        int(column): int(partners[column])
        for column in np.flatnonzero(likeness.max(axis=1) > 0.9)
        if _is_conversion(X[:, partners[column]], X[:, column])
    }


def _is_conversion(x: Floats, y: Floats) -> bool:
    """Whether y = a + bx, with no more error than rounding both columns would cause."""
    both = ~np.isnan(x + y)
    x, y = x[both], y[both]
    if len(x) < _LEAST_ROWS or x.var() == 0 or y.var() == 0:
        return False
    distinct = np.unique(x).size
    if distinct < _LEAST_ROWS and len(x) < 4 * _LEAST_ROWS:
        return bool((x == y).all())
    dx, dy = x - x.mean(), y - y.mean()
    slope = (dx @ dy) / (dx @ dx)
    error = np.abs(dy - slope * dx).max()
    rounding = 0.75 * (_resolution(y) + abs(slope) * _resolution(x))
    # Coarse columns that merely rise together also agree to within their rounding.
    return bool(error <= 1e-6 * y.std() or (error <= min(rounding, 0.1 * y.std()) and distinct >= 8))


def total_columns(X: Floats, names: list[str]) -> list[int]:
    """Positions of columns that are the sum of two or more others."""
    if len(X) < 2 or X.shape[1] < 3:
        return []
    named = {column for column, name in enumerate(names) if TOTAL.fullmatch(name) or name.lower() == "all"}
    candidates = _sums_by_elimination(_sample(X)[:, :_MOST_COLUMNS_SUMMED])
    # Elimination needs more rows than columns. A wide table's total follows the columns that it adds.
    candidates += [
        (total, list(range(first, total))) for total in {*named, len(names) - 1} for first in (0, 1)
    ]
    found = {
        total
        for total, parts in candidates
        if len(parts) > 1 and _adds_up(X[:, total], X[:, parts], 2 if total in named else _LEAST_ROWS)
    }
    return sorted(found)


def _sums_by_elimination(X: Floats) -> list[tuple[int, list[int]]]:
    """Regress each column on the independent ones before it. A sum shows as coefficients of ±1."""
    usable = np.flatnonzero(np.isnan(X).mean(axis=0) < 0.5)
    X = X[~np.isnan(X[:, usable]).any(axis=1)]
    gram = X.T @ X
    basis: list[int] = []
    sums = []
    for column in usable.tolist():
        fitted = np.linalg.lstsq(gram[np.ix_(basis, basis)], gram[basis, column])[0]
        weights = np.rint(fitted)
        added, taken = ([basis[i] for i in np.flatnonzero(weights == sign)] for sign in (1, -1))
        error = X[:, column] - X[:, added].sum(axis=1) + X[:, taken].sum(axis=1)
        if error @ error > 1e-4 * gram[column, column]:
            basis.append(column)
        elif not taken:
            sums.append((column, added))
        elif len(added) == 1:  # The total came first, and this is the last of its parts.
            sums.append((added[0], [*taken, column]))
    return sums


def _adds_up(total: Floats, parts: Floats, least_rows: int) -> bool:
    error = np.abs(total - np.nansum(parts, axis=1))
    # A pivot table leaves its zeros blank. Elsewhere, a row with a gap says nothing either way.
    known = ~np.isnan(total + parts.sum(axis=1)) | (error == 0)
    total, error = total[known], error[known]
    if np.count_nonzero(total) < least_rows:
        return False
    rounding = _resolution(total) * (parts.shape[1] + 1) / 2
    return bool(error.max() <= max(min(rounding, 0.02 * total.std()), 1e-12 * np.abs(total).max()))


def _sample(X: Floats) -> Floats:
    return X[:: max(len(X) // _SAMPLE_ROWS, 1)]


def _resolution(values: Floats) -> float:
    """The last decimal place that the values use."""
    sample = _sample(values)
    exact = (places for places in range(_MOST_DECIMALS) if (sample.round(places) == sample).all())
    return 10.0 ** -next(exact, _MOST_DECIMALS)
