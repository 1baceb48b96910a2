"""An observed value set against the values that chance gives."""

from __future__ import annotations

from typing import Any

import numpy as np
import plotly.graph_objects as go

from algorithms.checks import Floats

from ..i18n import t_chart
from .style import MUTED, PRIMARY, figure

_BINS = 40


def marker_line(
    x: float, label: str, color: str, span: tuple[float, float], height: float = 0.88, dash: str = "solid"
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The shape and annotation of an upright line. Beyond ``span`` only its label shows, with an arrow."""
    start, end = span
    shape = {
        "type": "line",
        "x0": x,
        "x1": x,
        "y0": 0,
        "y1": height,
        "yref": "paper",
        "line": {"color": color, "width": 2.5, "dash": dash},
        "visible": x <= end,
    }
    annotation = {
        "text": label if x <= end else f"{label} →",
        "x": min(x, end),
        "y": height,
        "yref": "paper",
        "yanchor": "bottom",
        "xanchor": "right" if x > (start + end) / 2 else "left",
        "showarrow": False,
        "font": {"color": color},
    }
    return shape, annotation


def against_chance(null: Floats, observed: float, label: str, axis_title: str) -> go.Figure:
    """A histogram of non-negative values from shuffled data, with the observed one marked."""
    largest = float(null.max()) or 1.0
    end = 1.05 * float(np.clip(observed, largest, 3 * largest))
    counts, edges = np.histogram(null, _BINS, (0, largest))
    bars = {
        "type": "bar",
        "x": (edges[:-1] + edges[1:]) / 2,
        "y": counts,
        "marker": {"color": MUTED},
        "hovertemplate": "%{x:.3g}: %{y}<extra></extra>",
    }
    shape, annotation = marker_line(observed, f"<b>{label}</b>", PRIMARY, (0, end))
    return figure(
        [bars],
        axis_title,
        t_chart("common.shuffles"),
        xaxis={"range": [0, end]},
        yaxis={"range": [0, 1.2 * counts.max()]},
        shapes=[shape],
        annotations=[annotation],
        bargap=0.05,
        height=320,
    )
