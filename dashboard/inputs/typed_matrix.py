"""Typed matrix entries to exact numbers. The text is matched against a pattern and never evaluated."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction

from algorithms.limits import enforce_limit
from algorithms.linear.rationals import Exact, exact_complex

from .problems import FileError

_LONGEST_ENTRY = 60
_LARGEST_PART = 10**100

# Unicode normalisation would do more than this, and wrongly: it turns 2² into 22.
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_TO_ASCII = _FULL_WIDTH | {ord(dash): ord("-") for dash in "−–—"} | {ord("。"): ord(".")}

_DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]{1,3})?"
_TERM = re.compile(
    rf"""\s* (?P<sign>[+-]?) \s* (?P<top>{_DECIMAL})? \s* (?P<early_i>[ij])?
         \s* (?: / \s* (?P<bottom>{_DECIMAL}) )? \s* (?P<late_i>[ij])? \s*""",
    re.VERBOSE,
)


def parse_matrix(cells: Sequence[Sequence[str]]) -> list[list[Exact]]:
    """Rows of entries such as ``3``, ``-0.5``, ``1e-7``, ``1/3`` or ``1+2i``. An empty cell is 0."""
    enforce_limit("typed_size", max([len(cells), *map(len, cells)]))
    return [
        [_parse_cell(text, row, column) for column, text in enumerate(texts, start=1)]
        for row, texts in enumerate(cells, start=1)
    ]


def _parse_cell(text: str, row: int, column: int) -> Exact:
    if len(text) > _LONGEST_ENTRY:
        raise FileError("entry_too_long", row=row, column=column, longest=_LONGEST_ENTRY)
    try:
        number = _parse_number(text.translate(_TO_ASCII).lower().strip())
    except ZeroDivisionError:
        raise FileError("entry_divides_by_zero", row=row, column=column, text=text) from None
    except ValueError:
        raise FileError("entry_not_a_number", row=row, column=column, text=text) from None
    if any(
        part and not Fraction(1, _LARGEST_PART) <= abs(part) <= _LARGEST_PART
        for part in (number.real, number.imag)
    ):
        raise FileError("entry_out_of_range", row=row, column=column, text=text)
    return number


def _parse_number(text: str) -> Exact:
    """At most one real and one imaginary term, in either order."""
    parts: dict[str, Fraction] = {}
    while text:
        term = _TERM.match(text)
        if term is None or not (term["top"] or term["early_i"]) or (term["early_i"] and term["late_i"]):
            raise ValueError(text)
        kind = "imag" if term["early_i"] or term["late_i"] else "real"
        if kind in parts or (parts and not term["sign"]):
            raise ValueError(text)
        parts[kind] = Fraction(term["sign"] + (term["top"] or "1")) / Fraction(term["bottom"] or "1")
        text = text[term.end() :]
    return exact_complex(parts.get("real", 0), parts.get("imag", 0))
