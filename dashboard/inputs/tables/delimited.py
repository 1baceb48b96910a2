"""CSV, TSV, whitespace-separated and pasted text, to a grid."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import pyarrow as pa
import pyarrow.compute as pc

from algorithms.limits import LIMITS, enforce_limit

from ..problems import FileError
from .grid import HEAD_ROWS, Grid, enforce_size, grid_from_records, grid_from_rows
from .options import DETECTED_ENCODINGS, SEPARATORS

_SAMPLE_CHARACTERS = 200_000
_EXCEL_SEPARATOR_LINE = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_MARKUP = re.compile(r'\s*(<(!doctype|\?xml|html|table|meta|head)\b|(\[\s*)?\{\s*"|\[\s*\[|%PDF)', re.I)
_COMMENTED_HEADER = re.compile(r"(?:#.*\n)*# (.*)\n([^#\n].*)")
_WIDE_GAP = re.compile(r"(?<=\S)(?: *\t[ \t]*| {2,})(?=\S)")
_ADJACENT_NUMBERS = re.compile(r"(?<!\S)-?[\d.]+ -?[\d.]+(?!\S)")
_QUOTED = re.compile('"[^"]*"')
_NUMBER = re.compile(r"\s*[-+]?[.,]?\d[\d.,]*(e[-+]?\d+)?\s*", re.IGNORECASE)
_NUMBER_WITH_COMMAS = re.compile(r"[-+]?(\d[\d.]*(,\d+)?|\d{1,3}(,\d{3})+(\.\d+)?)|NA")


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that was used."""
    import chardet  # Slow to load, and only an upload needs it.

    encoding = (
        encoding
        or chardet.detect(
            data, max_bytes=len(data), include_encodings=DETECTED_ENCODINGS, compat_names=False
        )["encoding"]
    )
    if encoding is None:
        raise FileError("table_unknown_format")
    try:
        return data.decode(encoding).lstrip("\ufeff"), encoding
    except (ValueError, LookupError) as error:
        raise FileError("table_wrong_encoding", encoding=encoding) from error


def split_text(text: str, separator: str | None) -> tuple[Grid, str]:
    """The grid, and the separator that was used. A space stands for any run of spaces and tabs."""
    if _MARKUP.match(text):
        raise FileError("table_is_markup")
    if declared := _EXCEL_SEPARATOR_LINE.match(text):
        text, separator = text[declared.end() :], separator or declared[1]
    separator = separator or _likeliest_separator(text[:_SAMPLE_CHARACTERS])
    text = _with_header_uncommented(text, separator)
    if '"' in text:
        if separator != " " and text.count(separator) > LIMITS.cells:
            enforce_limit("cells", _QUOTED.sub("", text).count(separator))
        return grid_from_records(records(text, separator)), separator
    if separator == " " and _is_aligned(text[:_SAMPLE_CHARACTERS]):
        return grid_from_rows(_unquoted_rows(_WIDE_GAP.sub("\t", text), "\t")), separator
    return grid_from_rows(_unquoted_rows(text, separator)), separator


def _with_header_uncommented(text: str, separator: str) -> str:
    """NumPy and gnuplot write the names as the last comment above the numbers."""
    if found := _COMMENTED_HEADER.match(text[:_SAMPLE_CHARACTERS]):
        names, first_row = (line.split(separator.strip(" ") or None) for line in found.groups())
        if len(names) == len(first_row) > 1 and all(map(_NUMBER.fullmatch, first_row)):
            return text[: found.start(1) - len("# ")] + text[found.start(1) :]
    return text


def _is_aligned(sample: str) -> bool:
    """Whether single spaces lie within cells, as in "New York", and only wider gaps between them."""
    lines = [line.strip() for line in sample.splitlines()[:HEAD_ROWS] if line.strip()]
    by_gaps = {len(_WIDE_GAP.split(line)) for line in lines}
    if len(by_gaps) != 1 or by_gaps == {1} or any(map(_ADJACENT_NUMBERS.search, lines)):
        return False
    return by_gaps != {len(line.split()) for line in lines}


def _unquoted_rows(text: str, separator: str) -> pa.ListArray:
    """With no quotation marks every separator separates, and Arrow splits several times faster."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    enforce_size(text.count("\n"), 1)
    lines = pc.split_pattern(pa.array([text], pa.large_string()), "\n").values
    if separator == " ":
        lines = pc.utf8_trim_whitespace(lines)
        longest = lines[int(pc.binary_length(lines).to_numpy().argmax())].as_py()
        enforce_size(len(lines), len(longest.split(maxsplit=LIMITS.columns + 1)))
        return pc.utf8_split_whitespace(lines)
    enforce_size(len(lines), pc.max(pc.count_substring(lines, separator)).as_py() + 1)
    return pc.split_pattern(lines, separator)


def records(text: str, separator: str) -> Iterator[list[str]]:
    """Rows of cells. A quotation mark that is never closed is refused, as it would swallow rows."""
    ended: list[bool] = []
    reader = csv.reader(_lines(text, separator, ended), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for record in reader:
            if ended or (reader.line_num > line and _has_swallowed_rows(record, separator)):
                raise FileError("table_open_quote", line=line)
            yield record
            line = reader.line_num + 1
    except csv.Error as error:
        raise FileError("table_open_quote", line=line) from error


def _has_swallowed_rows(record: list[str], separator: str) -> bool:
    """An open quotation mark may be closed by accident, by one that opens a cell further down."""
    return any(
        cell.count('"') % 2 and cell.count(separator) >= cell.count("\n") * (len(record) - 1) > 0
        for cell in record
    )


def _lines(text: str, separator: str, ended: list[bool]) -> Iterator[str]:
    # StringIO would hold four bytes for each character.
    for line in io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), encoding="utf-8"):
        if separator == " ":
            line = " ".join(line.split()) + "\n"
        if len(line) > LIMITS.columns:
            enforce_size(1, line.count(separator) + 1)
        yield line
    ended.append(True)


def _likeliest_separator(sample: str) -> str:
    lines = [line for line in sample.splitlines()[:HEAD_ROWS] if line.strip()]
    lines = [line for line in lines if not line.startswith("#")] or lines
    if _is_one_column_of_numbers(lines):
        return ";"
    scores = {separator: _score(lines, separator) for separator in SEPARATORS}
    # When nothing splits the lines, a tab leaves each of them whole.
    return max(scores, key=scores.__getitem__)


def _is_one_column_of_numbers(lines: list[str]) -> bool:
    """One name over 1,5 and 2,25: these commas do not separate."""
    return (
        len(lines) > 1
        and not any(separator in lines[0] for separator in ",\t")
        and all(_NUMBER_WITH_COMMAS.fullmatch(line.strip()) for line in lines[1:])
    )


def _score(lines: list[str], separator: str) -> float:
    """The share of rows that are equally long, plus the share of the text that comes out as numbers."""
    rows: list[list[str]] = []
    with suppress(FileError):  # The sample may end inside a quoted cell.
        rows.extend(records("\n".join(lines), separator))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0
    width, count = widths.most_common(1)[0]
    cells = [cell for row in rows for cell in islice(row, HEAD_ROWS)]
    numeric = sum(len(cell) for cell in cells if _NUMBER.fullmatch(cell)) / max(sum(map(len, cells)), 1)
    regular = count / len(rows)
    if separator == " ":  # Spaces also lie between words, so they need better evidence.
        plausible = regular == 1 or (numeric > 0 and regular >= 0.5) or lines[-1].count('" "') > 0
        return (regular + numeric) * 0.85 * plausible
    plausible = widths.total() >= len(rows) / 2 or (count > 1 and (width > 2 or numeric > 0))
    return (regular + numeric) * plausible
