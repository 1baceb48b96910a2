"""Lessons: ``LANGUAGE/PAGE.md``, where ``<<name>>`` or ``<<name:.2f>>`` stands for a live value.

Braces belong to the formulas, which is why lessons do not use the locales' ``{name}``.
"""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..i18n import Words, language, render

PLACEHOLDER = re.compile(r"<<(\w+(?::[^>]*)?)>>")


@cache
def read_lesson(lang: str, page: str) -> str:
    return (Path(__file__).parent / lang / f"{page}.md").read_text(encoding="utf-8")


def lesson(page: str, /, **values: Any) -> str:
    return PLACEHOLDER.sub(lambda match: render(f"{{{match[1]}}}", values), read_lesson(language.get(), page))


def as_latex(text: str) -> Words:
    """A number's text, with any exponent written as a power of ten."""
    return Words(re.sub(r"e\+?(-?)0*(\d+)", r"\\times 10^{\1\2}", text.replace("−", "-")))


def latex_number(value: complex, digits: int = 3) -> Words:
    real, imaginary = f"{value.real + 0.0:.{digits}g}", f"{value.imag:+.{digits}g}i"
    if imaginary in ("+1i", "-1i"):
        imaginary = imaginary.replace("1", "")
    text = real if value.imag == 0 else real + imaginary if value.real else imaginary.removeprefix("+")
    return as_latex(text)


def latex_matrix(matrix: ArrayLike, most: int = 4, digits: int = 3) -> Words:
    """The top left corner of a matrix, with dots for the rest. A vector stands upright."""
    array = np.asarray(matrix)
    array = array.reshape(len(array), -1)
    wide, tall = array.shape[1] > most, len(array) > most
    rows = [
        [str(latex_number(value, digits)) for value in row] + [r"\cdots"] * wide
        for row in array[:most, :most]
    ]
    rows += [[r"\vdots"] * min(most, array.shape[1]) + [r"\ddots"] * wide] * tall
    return Words(r"\begin{pmatrix}" + r" \\ ".join(" & ".join(row) for row in rows) + r"\end{pmatrix}")
