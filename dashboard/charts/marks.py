"""Traces and small figures that several pages draw."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from algorithms.checks import Floats, Integers

from ..escaping import for_plotly
from ..i18n import Words, t_chart
from .style import DIVERGING, MUTED, PRIMARY, SEQUENTIAL, Trace, colour, figure, symbol, text_size

MOST_POINTS_DRAWN = 2000
_MOST_LEGEND_ENTRIES = 12
_MOST_CELLS_LABELLED = 10
_LONGEST_TICK = 18


@lru_cache(maxsize=16)
def drawn_rows(count: int, most: int = MOST_POINTS_DRAWN) -> Integers:
    """The rows to draw: all of them, or the same random sample every time."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False))


def text_of(name: object) -> str:
    """A name as chart text."""
    return name if isinstance(name, Words) else for_plotly(name)


def shortened(name: object) -> str:
    """A name as a tick or an arrow's label, where a long one would squeeze the chart."""
    if isinstance(name, Words) or len(text := str(name)) <= _LONGEST_TICK:
        return text_of(name)
    return for_plotly(f"{text[: _LONGEST_TICK - 7]}…{text[-6:]}")


def points(
    coordinates: Floats,
    labels: pd.Categorical | None = None,
    names: pd.Index | None = None,
    *,
    most: int = MOST_POINTS_DRAWN,
    **options: Any,
) -> list[Trace]:
    """A trace per class, in two or three dimensions, with row ``names`` on hover.

    Colour and shape follow a label's place among its categories, so a class keeps them everywhere.
    Beyond ``most`` rows a sample is drawn: say so with ``show.sample_note``.
    """
    rows = drawn_rows(len(coordinates), most)
    codes = np.zeros(len(rows), int) if labels is None else labels.codes[rows]
    present = np.unique(codes)
    flat = coordinates.shape[1] == 2
    size = (8 if len(rows) < 120 else 6 if len(rows) < 800 else 4) if flat else 3
    traces = []
    for code in map(int, present):
        members = rows[codes == code]
        name = (
            ""
            if labels is None
            else text_of(labels.categories[code])
            if code >= 0
            else t_chart("common.no_label")
        )
        trace = {
            "type": "scatter" if flat else "scatter3d",
            "mode": "markers",
            **dict(zip("xyz", np.ascontiguousarray(coordinates[members].T), strict=False)),
            "name": name,
            "legendgroup": name,
            "showlegend": labels is not None and len(present) <= _MOST_LEGEND_ENTRIES,
            "marker": {
                "color": colour(code) if code >= 0 else MUTED,
                "symbol": symbol(code if flat else code % 3),
                "size": size,
                "opacity": 0.8,
            },
            "hovertemplate": "%{x:.4g}, %{y:.4g}",
        }
        if names is not None:
            trace["text"] = [for_plotly(row) for row in names[members].tolist()]
            trace["hovertemplate"] = t_chart("common.row", name=Words("%{text}")) + "<br>%{x:.4g}, %{y:.4g}"
        traces.append(trace | options)
    return traces


def line(
    x: ArrayLike,
    y: ArrayLike,
    name: str = "",
    color: str = PRIMARY,
    *,
    width: float = 2,
    dash: str = "solid",
    **options: Any,
) -> Trace:
    """A line, listed in the legend if it has a name."""
    return {
        "type": "scatter",
        "mode": "lines",
        "x": np.asarray(x),
        "y": np.asarray(y),
        "name": name,
        "showlegend": bool(name),
        "line": {"color": color, "width": width, "dash": dash},
        **({} if name else {"hoverinfo": "skip"}),
        **options,
    }


def joined(starts: Floats, ends: Floats) -> Floats:
    """The coordinates, one row per axis, of many separate segments drawn as a single line."""
    return (
        np.stack([starts, ends, np.full(starts.shape, np.nan)], axis=1).reshape(-1, starts.shape[1]).T.copy()
    )


def arrows(tips: Floats, names: Sequence[str], color: str) -> list[Trace]:
    """Labelled arrows from the origin. ``names`` are already chart text."""
    x, y = joined(np.zeros(tips.shape), tips)
    marker = {
        "symbol": "arrow",
        "angleref": "previous",
        "size": [0, 11, 0] * len(tips),
        "color": color,
        "opacity": 1,
        "line": {"width": 0},
    }
    reach = float(np.linalg.norm(tips, axis=1).max()) or 1.0
    half_widths = 0.022 * reach * np.array([len(name) for name in names])
    places = _label_places(tips, half_widths, line_height=0.11 * reach)
    labels = {
        "type": "scatter",
        "mode": "text",
        "x": places[:, 0].copy(),
        "y": places[:, 1].copy(),
        "text": list(names),
        "textfont": {"color": color, "weight": 600, "size": text_size.get() - 1},
        "cliponaxis": False,
        "showlegend": False,
        "hoverinfo": "text",
    }
    # Plotly leaves text out when it fits the axes, so an unseen line makes room for it.
    room = line(places[:, 0] + 1.4 * np.copysign(half_widths, places[:, 0]), 1.15 * places[:, 1], width=0)
    return [line(x, y, color=color, width=1.6, mode="lines+markers", marker=marker), labels, room]


def _label_places(tips: Floats, half_widths: Floats, line_height: float) -> Floats:
    """Beside each tip and away from close arrows, then moved up or down until clear of earlier labels."""
    rises = tips[:, 1, None] - tips[:, 1]
    close = (np.abs(rises) < line_height) & (np.abs(tips[:, 0, None] - tips[:, 0]) < half_widths)
    push = (np.sign(rises) * close).sum(axis=1)
    places = 1.04 * tips + np.outer(np.copysign(0.6, np.where(push, push, tips[:, 1])), [0, line_height])
    for i in range(1, len(places)):
        beside = places[:i][np.abs(places[:i, 0] - places[i, 0]) < half_widths[:i] + half_widths[i], 1]
        heights = places[i, 1] + line_height * np.linspace(-4, 4, 33)
        free = heights[(np.abs(heights[:, None] - beside) >= 0.99 * line_height).all(axis=1)]
        if len(free):
            places[i, 1] = free[np.abs(free - places[i, 1]).argmin()]
    return places


def heatmap(
    matrix: ArrayLike,
    rows: Sequence[object],
    columns: Sequence[object],
    *,
    signed: bool = True,
    limit: float | None = None,
    number_format: str = ".2f",
    labelled: bool = False,
    x: str = "",
    y: str = "",
    **layout: Any,
) -> go.Figure:
    """A matrix with named rows and columns, its numbers written in when they fit or if ``labelled``."""
    values = np.asarray(matrix, float)
    limit = limit or float(np.abs(values[np.isfinite(values)]).max(initial=0)) or 1.0
    labelled |= values.shape[1] <= _MOST_CELLS_LABELLED and len(values) <= 2 * _MOST_CELLS_LABELLED
    trace = {
        "type": "heatmap",
        "z": values,
        "zmin": -limit if signed else 0,
        "zmax": limit,
        "colorscale": DIVERGING if signed else SEQUENTIAL,
        "showscale": not labelled,
        "colorbar": {"thickness": 10},
        "xgap": 2 * labelled,
        "ygap": 2 * labelled,
        "texttemplate": f"%{{z:{number_format}}}" if labelled else "",
        "hovertemplate": "%{y} × %{x}<br>%{z:.4g}<extra></extra>",
    }
    layout.setdefault("height", min(520, 130 + 38 * len(values)))
    return figure(
        [trace],
        x,
        y,
        xaxis=named_ticks(columns),
        yaxis=named_ticks(rows) | {"autorange": "reversed"},
        **layout,
    )


def named_ticks(names: Sequence[object], most: int = 30) -> dict[str, Any]:
    """Names at positions 0, 1, …, which stay apart even where they look like numbers or like each other."""
    positions = list(range(0, len(names), -(-len(names) // most) or 1))
    return {"tickvals": positions, "ticktext": [shortened(names[i]) for i in positions], "showgrid": False}
