"""Controls that several pages have in common."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from algorithms.checks import Floats

from ..i18n import t
from ..ui import controls


def choose_ddof(label: str) -> int:
    return int(controls.choice("ddof", label, {"1": "m − 1", "0": "m"}, buttons=True))


def numbered(names: Sequence[str]) -> dict[str, str]:
    """Options whose ids are their positions, counted from 1."""
    return {str(number): name for number, name in enumerate(names, start=1)}


def choose_axes(names: Sequence[str], defaults: Sequence[int]) -> tuple[int, ...]:
    """Which of ``names`` lies along x, y and, given a third default, z; counted from 0."""
    return tuple(
        int(controls.choice(axis, t(f"common.axis.{axis}"), numbered(names), str(default + 1))) - 1
        for axis, default in zip("xyz", defaults, strict=False)
    )


def choose_two_columns(names: Sequence[str], weights: Floats) -> tuple[str, str]:
    """At first, the two whose weights are largest in size."""
    leaders = [names[j] for j in sorted(np.abs(weights).argsort()[-2:])]
    first = controls.column("first", t("common.axis.x"), names, leaders[0])
    others = [name for name in names if name != first]
    return first, controls.column("second", t("common.axis.y"), others, leaders[1])
