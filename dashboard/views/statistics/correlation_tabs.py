"""Tabs that show one pair of columns, all the pairs, and whether any is more than chance."""

from __future__ import annotations

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from algorithms.checks import Floats, Integers
from algorithms.correlation import Correlation, covariance
from algorithms.correlation_shuffles import ShuffledCorrelations, shuffle_correlations

from ...charts import correlation as charts
from ...charts.marks import MOST_POINTS_DRAWN
from ...charts.null_distribution import against_chance
from ...i18n import Words, t, t_chart, t_plain
from ...store import Key
from ...ui import controls, show
from ...ui.cache import remember
from ..wording import effect, p_equals
from .correlation_analysis import ALPHA, BY_GROUP, PANELS, TOGETHER, CorrelationAnalysis

# Between this level and the usual one, the verdict is "borderline": noise gets there 4 times in 100.
_CONVINCING = 0.01


def scatter_figure(analysis: CorrelationAnalysis) -> go.Figure:
    if analysis.only_group is not None:
        return charts.one_group(analysis.cloud, analysis.only_group)
    if analysis.grouping == PANELS:
        return charts.panels(analysis.cloud)
    return charts.scatter(analysis.cloud, analysis.grouping == BY_GROUP)


def scatter(analysis: CorrelationAnalysis) -> None:
    show.chart(scatter_figure(analysis), "scatter", t("statistics.tab.scatter"))
    with show.details("evidence"):
        st.caption(analysis.evidence)
    if analysis.grouping == PANELS and len(analysis.cloud.groups) > charts.MOST_PANELS:
        st.caption(t("statistics.first_groups", count=charts.MOST_PANELS))
    if analysis.result.n_rows > MOST_POINTS_DRAWN:
        st.caption(t("statistics.sample_drawn", most=MOST_POINTS_DRAWN))


def covariances(analysis: CorrelationAnalysis) -> Floats:
    X, ddof = analysis.dataset.X, analysis.ddof
    return remember(analysis.dataset.key.then("covariance", ddof), lambda: covariance(X, ddof=ddof))


def matrix(analysis: CorrelationAnalysis) -> None:
    kinds = {kind: t(f"statistics.matrix.{kind}") for kind in ("pearson", "covariance")}
    kind = controls.choice("matrix", t("common.show"), kinds, buttons=True)
    names = analysis.result.names
    values = analysis.result.r if kind == "pearson" else covariances(analysis)
    show.chart(charts.matrix(values, names, is_correlation=kind == "pearson"), "matrix", kinds[kind])
    if len(names) > charts.MOST_MATRIX_COLUMNS:
        st.caption(t("statistics.first_columns", count=charts.MOST_MATRIX_COLUMNS))
    with show.details("matrix"):
        st.caption(t(f"statistics.matrix_note.{kind}", divisor=analysis.result.n_rows - analysis.ddof))
        show.table(pd.DataFrame(values, names, names), digits=6)


def _estimates(result: Correlation, pairs: Integers) -> pd.DataFrame:
    low, high = result.interval()
    columns = {"r": result.r, "low": low, "high": high, "p": result.pvalue}
    return pd.DataFrame(
        {t_plain(f"statistics.head.{id_}"): cells[tuple(pairs.T)] for id_, cells in columns.items()}
    )


def pair_table(result: Correlation) -> pd.DataFrame:
    """Every pair, strongest first."""
    names = pd.DataFrame(np.array(result.names, dtype=object)[result.pairs], columns=["x", "y"])
    adjusted = {t_plain("statistics.head.adjusted"): result.adjusted_pvalue[tuple(result.pairs.T)]}
    return names.join(_estimates(result, result.pairs)).assign(**adjusted)


def all_pairs(analysis: CorrelationAnalysis) -> None:
    result = analysis.result
    surviving = int((result.adjusted_pvalue[tuple(result.pairs.T)] <= ALPHA).sum())
    st.markdown(t("statistics.surviving", surviving=surviving, count=len(result.pairs)))
    show.chart(charts.pair_intervals(result, ALPHA), "pairs", t("statistics.tab.pairs"))
    with show.details("pairs"):
        show.table(pair_table(result), index=False, digits=3)


def group_table(analysis: CorrelationAnalysis) -> pd.DataFrame:
    cloud = analysis.cloud
    fits = [cloud.overall, *cloud.groups.values()]
    table = pd.concat(_estimates(fit, fit.pairs) for fit in fits)
    table.insert(0, t_plain("common.rows"), [fit.n_rows for fit in fits])
    return table.set_axis([t_plain("statistics.all_rows"), *map(cloud.group_name, cloud.groups)])


def by_group(analysis: CorrelationAnalysis) -> None:
    show.notices(analysis.group_notices if analysis.grouping == TOGETHER else ())
    if not analysis.cloud.groups:
        st.info(t("statistics.needs_groups"))
        return
    show.chart(charts.group_intervals(analysis.cloud), "groups", t("statistics.tab.groups"))
    with show.details("groups"):
        show.table(group_table(analysis), digits=3)


def shuffles_key(analysis: CorrelationAnalysis) -> Key:
    return analysis.dataset.key.then("shuffled correlations")


def _strongest_r(shuffled: ShuffledCorrelations) -> float:
    return float(shuffled.correlation.r[tuple(shuffled.correlation.pairs[0])])


def shuffles_figure(shuffled: ShuffledCorrelations) -> go.Figure:
    size = abs(_strongest_r(shuffled))
    return against_chance(shuffled.null_largest, size, f"|r| = {size:.3f}", t_chart("statistics.shuffled_r"))


def shuffles_verdict(shuffled: ShuffledCorrelations) -> Words:
    result, r = shuffled.correlation, _strongest_r(shuffled)
    x, y = (result.names[j] for j in result.pairs[0])
    real = shuffled.n_pairs(_CONVINCING)
    verdict = "real" if real else "borderline" if shuffled.n_pairs(ALPHA) else "no_real"
    return t(
        f"statistics.{verdict}_pairs",
        real=real,
        count=len(result.pairs),
        x=x,
        y=y,
        r=r,
        effect=effect(r),
        p=p_equals(shuffled.pvalue),
    )


def against_shuffles(analysis: CorrelationAnalysis) -> None:
    X = analysis.dataset.X
    st.markdown(t("statistics.shuffle_method"))
    shuffled = show.on_request(
        "shuffle",
        t("statistics.shuffle"),
        shuffles_key(analysis),
        lambda progress: shuffle_correlations(X, progress=progress),
    )
    if shuffled:
        show.chart(shuffles_figure(shuffled), "shuffles", t("common.tab.real"))
        show.notices(notice for notice in shuffled.notices if notice not in analysis.notices)
        show.verdict(shuffles_verdict(shuffled), shuffled.n_pairs(_CONVINCING) > 0)
