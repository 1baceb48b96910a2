"""Figures of covariance and correlation."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from numpy.typing import NDArray

from algorithms.checks import Floats, Name
from algorithms.correlation import Correlation

from ..i18n import t_chart
from . import marks
from .style import MUTED, PRIMARY, Trace, axis, colour, figure

MOST_PANELS = 8
MOST_INTERVALS = 12
MOST_MATRIX_COLUMNS = 100
_MOST_LINES = 12


@dataclass(frozen=True, eq=False)
class Cloud:
    """Two columns, with the correlation of all their rows and of each group's, by its code."""

    xy: Floats
    row_names: pd.Index
    labels: pd.Categorical | None
    overall: Correlation
    groups: Mapping[int, Correlation]

    def group_name(self, code: int) -> str:
        assert self.labels is not None
        return str(self.labels.categories[code])

    def members(self, code: int) -> NDArray[np.bool_]:
        assert self.labels is not None
        return self.labels.codes == code


def scatter(cloud: Cloud, by_group: bool) -> go.Figure:
    """All the rows, with the least-squares line of all of them and, if asked, of each group."""
    traces = marks.points(cloud.xy, cloud.labels if by_group else None, cloud.row_names)
    overall = t_chart("statistics.all_rows") if by_group else ""
    traces.append(_fitted_line(cloud.overall, cloud.xy, MUTED, name=overall, dash="dash"))
    if by_group and len(cloud.groups) <= _MOST_LINES:
        for code, group in cloud.groups.items():
            traces.append(_fitted_line(group, cloud.xy[cloud.members(code)], colour(code)))
    return figure(traces, *_titles(cloud), height=400)


def one_group(cloud: Cloud, code: int) -> go.Figure:
    """On the axes of the whole cloud, so that groups can be compared in turn."""
    x, y = _ranges(cloud)
    return figure(_group_traces(cloud, code), *_titles(cloud), xaxis=x, yaxis=y, height=400)


def panels(cloud: Cloud) -> go.Figure:
    """The groups side by side, two to a row, on common axes."""
    codes = list(cloud.groups)[:MOST_PANELS]
    rows = -(-len(codes) // 2)
    (x_title, y_title), (x_range, y_range) = _titles(cloud), _ranges(cloud)
    traces, headings, axes = [], [], {}
    for place, code in enumerate(codes):
        n = str(place + 1) if place else ""
        on_axes = {"xaxis": f"x{n}", "yaxis": f"y{n}", "showlegend": False}
        traces += [trace | on_axes for trace in _group_traces(cloud, code)]
        axes[f"xaxis{n}"] = axis(x_title if place >= len(codes) - 2 else "", **x_range)
        axes[f"yaxis{n}"] = axis("" if place % 2 else y_title, showticklabels=place % 2 == 0, **y_range)
        name, r = marks.shortened(cloud.group_name(code)), cloud.groups[code].r[0, 1]
        where = {"xref": f"x{n} domain", "yref": f"y{n} domain", "x": 0, "y": 1, "yanchor": "bottom"}
        headings.append({"text": f"<b>{name}</b> r = {r:.3f}", "showarrow": False, **where})
    grid = {"rows": rows, "columns": 2, "pattern": "independent", "xgap": 0.08, "ygap": 0.3}
    return figure(traces, grid=grid, annotations=headings, height=70 + 190 * rows).update_layout(axes)


def _group_traces(cloud: Cloud, code: int) -> list[Trace]:
    assert cloud.labels is not None
    members = cloud.members(code)
    xy = cloud.xy[members]
    points = marks.points(xy, cloud.labels[members], cloud.row_names[members])
    return [*points, _fitted_line(cloud.groups[code], xy, colour(code))]


def _fitted_line(fit: Correlation, xy: Floats, color: str, **options: Any) -> Trace:
    slope, intercept = fit.line(0, 1)
    ends = [float(xy[:, 0].min()), float(xy[:, 0].max())]
    return marks.line(ends, [intercept + slope * x for x in ends], color=color, width=2.5, **options)


def _titles(cloud: Cloud) -> list[str]:
    return [marks.text_of(name) for name in cloud.overall.names]


def _ranges(cloud: Cloud) -> list[dict[str, Any]]:
    margins = 0.08 * np.ptp(cloud.xy, axis=0)
    ends = zip(cloud.xy.min(axis=0) - margins, cloud.xy.max(axis=0) + margins, strict=True)
    return [{"range": [low, high]} for low, high in ends]


def matrix(values: Floats, names: Sequence[Name], *, is_correlation: bool) -> go.Figure:
    shown = names[:MOST_MATRIX_COLUMNS]
    return marks.heatmap(
        values[: len(shown), : len(shown)],
        shown,
        shown,
        limit=1 if is_correlation else None,
        number_format=".2f" if is_correlation else ".3~g",
        height=min(560, 200 + 50 * len(shown)),
    )


def pair_intervals(result: Correlation, alpha: float) -> go.Figure:
    """The strongest pairs, in colour where they survive the correction for many pairs."""
    pairs = result.pairs[:MOST_INTERVALS]
    at = tuple(pairs.T)
    names = ["<br>".join(marks.shortened(result.names[j]) for j in pair) for pair in pairs]
    colours = [PRIMARY if p <= alpha else MUTED for p in result.adjusted_pvalue[at]]
    low, high = result.interval()
    return _intervals(names, np.c_[low[at], result.r[at], high[at]], colours)


def group_intervals(cloud: Cloud) -> go.Figure:
    codes = list(cloud.groups)[:MOST_INTERVALS]
    fits = [cloud.overall, *(cloud.groups[code] for code in codes)]
    names = [t_chart("statistics.all_rows"), *(marks.shortened(cloud.group_name(code)) for code in codes)]
    ends = np.array([np.insert(np.array(fit.interval())[:, 0, 1], 1, fit.r[0, 1]) for fit in fits])
    return _intervals(names, ends, [MUTED, *map(colour, codes)])


def _intervals(names: Sequence[str], ends: Floats, colours: Sequence[str]) -> go.Figure:
    """Each row of ``ends`` holds the lower end, r and the upper end."""
    low, r, high = ends.T.copy()
    positions = np.arange(len(names))
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": r,
        "y": positions,
        "marker": {"color": list(colours), "size": 12},
        "error_x": {"array": high - r, "arrayminus": r - low, "color": MUTED, "width": 5},
        "hovertemplate": "r = %{x:.3f}<extra></extra>",
    }
    return figure(
        [dots],
        t_chart("statistics.interval_axis"),
        xaxis={"range": [-1.05, 1.05], "zeroline": True, "zerolinecolor": MUTED},
        yaxis={"tickvals": positions, "ticktext": list(names), "range": [len(names) - 0.5, -0.5]},
        height=100 + 44 * len(names),
    )
