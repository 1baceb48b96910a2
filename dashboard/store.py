"""A bounded store of results, safe to share between threads."""

from __future__ import annotations

import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import numpy as np
import pandas as pd

from algorithms.limits import LIMITS

Result = TypeVar("Result")

_MOST_ENTRIES = 2500
# An oversized result still has to survive from one stage of a page to the next.
_FEWEST_ENTRIES = 6
_ITEMS_SAMPLED = 50


@dataclass(frozen=True)
class Key:
    """Everything that a result depends on, starting from the identity of its data."""

    parts: tuple[Hashable, ...]
    private: bool = False
    """Whether it derives from an upload, and so has to stay within its session."""

    def then(self, *parts: Hashable) -> Key:
        """The key of a later stage."""
        return Key((*self.parts, *parts), self.private)


def estimate_bytes(value: Any, depth: int = 6) -> int:
    if isinstance(value, np.ndarray):
        return value.nbytes
    if isinstance(value, pd.DataFrame | pd.Series):
        return 8 * value.size
    if isinstance(value, dict):
        value = list(value.values())
    if depth and isinstance(value, list | tuple) and value:
        sample = value[:_ITEMS_SAMPLED]
        return sum(estimate_bytes(item, depth - 1) for item in sample) * len(value) // len(sample)
    if depth and hasattr(value, "__dict__"):
        return estimate_bytes(vars(value), depth - 1)
    return sys.getsizeof(value)


class Store:
    """Keeps the most recently used results within a budget of bytes."""

    def __init__(self, budget: int = LIMITS.cache_megabytes * 2**20) -> None:
        self._budget = budget
        self._used = 0
        self._entries: OrderedDict[Key, tuple[Any, int]] = OrderedDict()
        self._lock = threading.Lock()
        self._turns: WeakValueDictionary[Key, Any] = WeakValueDictionary()

    def peek(self, key: Key) -> Any:
        """The stored result, or ``None``."""
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def get(self, key: Key, compute: Callable[[], Result]) -> Result:
        """Visitors who ask for the same result at once wait for one computation of it."""
        with self._lock:
            turn = self._turns.setdefault(key, threading.RLock())
        with turn:
            result: Result = self.peek(key)
            if result is None and (result := compute()) is not None:
                self._add(key, result)
            return result

    def _add(self, key: Key, result: Any) -> None:
        size = estimate_bytes(result)
        with self._lock:
            self._entries[key] = (result, size)
            self._used += size
            while len(self._entries) > (_FEWEST_ENTRIES if self._used > self._budget else _MOST_ENTRIES):
                self._used -= self._entries.popitem(last=False)[1][1]
