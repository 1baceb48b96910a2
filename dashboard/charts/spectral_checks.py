"""Figures that put a clustering to the test."""

from __future__ import annotations

from typing import Any

import numpy as np
import plotly.graph_objects as go

from algorithms.spectral import GraphSweep
from algorithms.spectral.stability import ClusterAssessment

from ..i18n import t_chart
from . import marks
from .style import ACCENT, MUTED, axis, colour, figure


def sweep(found: GraphSweep, current: float) -> go.Figure:
    """A panel for each measure, over one shared axis, with the present setting marked."""
    measures = {"components": found.n_components, "eigengap": found.eigengaps, "ari": found.ari}
    panels = {name: values for name, values in measures.items() if values is not None}
    traces = []
    axes: dict[str, Any] = {}
    for index, (name, values) in enumerate(reversed(panels.items())):
        suffix = str(index + 1) if index else ""
        traces.append(
            marks.line(found.values, values, mode="lines+markers", yaxis=f"y{suffix}", hoverinfo="x+y")
        )
        domain = [index / len(panels), (index + 0.86) / len(panels)]
        scale = {"type": "log", "dtick": 1} if name == "components" else {"rangemode": "tozero"}
        axes[f"yaxis{suffix}"] = axis(t_chart(f"spectral.swept.{name}"), domain=domain, **scale)
    marker = {
        "type": "line",
        "x0": current,
        "x1": current,
        "y0": 0,
        "y1": 1,
        "yref": "paper",
        "line": {"color": ACCENT, "dash": "dash"},
    }
    ticks = np.unique([float(f"{value:.2g}") for value in found.values[::3]])
    x = {"type": "log", "tickvals": ticks, "tickformat": "~g"}
    return figure(
        traces, t_chart(f"spectral.swept.{found.setting}"), xaxis=x, shapes=[marker], height=460, **axes
    )


def separation(assessment: ClusterAssessment) -> go.Figure:
    references = np.sort(assessment.reference_separations)
    ranks = np.arange(1, len(references) + 1)
    traces = [
        marks.line(ranks, references, t_chart("spectral.references"), MUTED, mode="markers"),
        marks.line(ranks[[0, -1]], [assessment.separation] * 2, t_chart("pca.observed"), ACCENT),
    ]
    return figure(traces, t_chart("spectral.reference_rank"), t_chart("spectral.separation"), height=320)


def stability(assessment: ClusterAssessment) -> go.Figure:
    overlaps = assessment.cluster_stability
    bars = {
        "type": "bar",
        "x": np.arange(1, len(overlaps) + 1),
        "y": overlaps,
        "marker": {"color": [colour(index) for index in range(len(overlaps))]},
        "hovertemplate": "%{y:.0%}<extra></extra>",
    }
    y = {"range": [0, 1.02], "tickformat": ".0%"}
    return figure(
        [bars],
        t_chart("spectral.cluster_column"),
        t_chart("spectral.overlap"),
        xaxis={"dtick": 1},
        yaxis=y,
        height=320,
    )
