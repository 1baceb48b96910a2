"""How well two partitions agree."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..checks import Integers
from ..notices import InputError


def label_codes(labels: Any, count: int | None = None) -> Integers:
    """Labels of any one type as 0, 1, 2, …, in their sorted order."""
    try:
        values = np.asarray(labels)
        distinct, codes = np.unique(values, return_inverse=True)
        is_missing = bool((distinct != distinct).any())
    except (TypeError, ValueError) as error:
        raise InputError("partition_unreadable") from error
    if values.ndim != 1 or len(values) == 0 or is_missing:
        raise InputError("partition_unreadable")
    if count is not None and len(values) != count:
        raise InputError("partition_length", labels=len(values), needed=count)
    return codes


def adjusted_rand_index(labels: Any, other: Any) -> float:
    """The share of pairs on which two partitions agree, rescaled so that chance is 0 and identity is 1.

    >>> adjusted_rand_index([0, 0, 1, 1], ["b", "b", "a", "a"])
    1.0
    """
    first = label_codes(labels)
    second = label_codes(other, len(first))
    in_first, in_second = _pairs_together(first), _pairs_together(second)
    in_both = _pairs_together(first * (second.max() + 1) + second)
    if in_first == in_second == in_both:
        return 1.0
    by_chance = in_first * in_second / math.comb(len(first), 2)
    return (in_both - by_chance) / ((in_first + in_second) / 2 - by_chance)


def _pairs_together(codes: Integers) -> int:
    sizes = np.unique(codes, return_counts=True)[1]
    return int(sizes @ (sizes - 1)) // 2
