"""What one row of the speed comparison consists of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

Runner = Callable[[Any], Any]


@dataclass(frozen=True)
class Job:
    id: str
    title: str
    make_input: Callable[[], Any]
    ours: Runner
    peers: Mapping[str, Runner]
    """The settings that may be fastest while still right, by name; the fastest one is compared."""
    accuracy: Callable[[Any, Any], Mapping[str, float]]
    """Named figures for an input and the output of any runner."""
    must: float
    aim: float
    references: Mapping[str, Runner] = field(default_factory=dict)
    """Timed for context only, such as the peer's default setting."""
