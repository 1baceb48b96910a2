"""A figure with prepared steps, which the browser scrubs through without the server."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import plotly.graph_objects as go


@dataclass(frozen=True)
class Step:
    value: str
    """How the link spells this position."""
    readout: str
    """Plain text shown beside the slider."""
    changes: Mapping[str, Sequence[Any]]
    """For ``Plotly.restyle``: each attribute's new values, one per moving trace, as plain JSON."""


@dataclass(frozen=True)
class Sweep:
    figure: go.Figure
    moving: Sequence[int]
    """The positions of the traces that the steps change."""
    steps: Sequence[Step]
    start: int = 0
    best: int | None = None
    """The step that a button turns to, if one wins."""
