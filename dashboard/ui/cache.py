"""Where results are kept: shared for bundled data, within the session for uploads."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from ..store import Key, Store
from .state import memory, visit

Result = TypeVar("Result")

_shared = Store()


def _store_for(key: Key) -> Store:
    # Reached through the visit, since a download is prepared on a thread that has no session state.
    return visit().private_results if key.private else _shared


def remember(key: Key, compute: Callable[[], Result]) -> Result:
    """The result for this key, computed at most once. It may be shared, so never modify it."""
    return _store_for(key).get(key, compute)


def recall(key: Key) -> Any:
    """The result for this key if it has been computed, else ``None``."""
    return _store_for(key).peek(key)


def forget_private_results() -> None:
    memory().private_results = Store()
