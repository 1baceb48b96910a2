"""What the correlations give to take away."""

from __future__ import annotations

import pandas as pd

from ...charts import correlation as charts
from ...exports.script import Script
from ...exports.spreadsheet import csv_bytes
from ...exports.takeaway import Figures, Takeaway
from ...i18n import t
from ...ui.cache import recall
from ...ui.take_away import take_away
from . import correlation_tabs as tabs
from .correlation_analysis import ALPHA, CorrelationAnalysis


def offer(analysis: CorrelationAnalysis) -> None:
    dataset, result = analysis.dataset, analysis.result
    findings = [analysis.finding, analysis.evidence]
    figures: Figures = {
        t("statistics.tab.scatter"): lambda: tabs.scatter_figure(analysis),
        t("statistics.matrix.pearson"): lambda: charts.matrix(result.r, result.names, is_correlation=True),
        t("statistics.tab.pairs"): lambda: charts.pair_intervals(result, ALPHA),
    }
    if analysis.cloud.groups:
        figures[t("statistics.tab.groups")] = lambda: charts.group_intervals(analysis.cloud)
    if shuffled := recall(tabs.shuffles_key(analysis)):
        findings.append(tabs.shuffles_verdict(shuffled))
        figures[t("common.tab.real")] = lambda: tabs.shuffles_figure(shuffled)
    method = t(
        "statistics.correlation_method",
        rows=result.n_rows,
        columns=len(result.names),
        count=len(result.pairs),
        divisor=result.n_rows - analysis.ddof,
    )
    pairs_file = "eigenlens_pairs.csv", lambda: csv_bytes(tabs.pair_table(result))
    take_away(
        Takeaway(
            findings=findings,
            method=method,
            data=dataset.summary,
            figures=figures,
            tables=lambda: _tables(analysis),
            script=_script(analysis, shuffled is not None),
            rows=lambda: _rows(analysis),
            source=dataset.source,
            notices=(*analysis.notices, *analysis.group_notices),
            files={t("statistics.pairs_file"): pairs_file},
        )
    )


def _tables(analysis: CorrelationAnalysis) -> dict[str, pd.DataFrame]:
    result, names = analysis.result, analysis.result.names
    tables: dict[str, pd.DataFrame] = {
        t("statistics.matrix.pearson"): pd.DataFrame(result.r, names, names),
        t("statistics.matrix.covariance"): pd.DataFrame(tabs.covariances(analysis), names, names),
        t("statistics.tab.pairs"): tabs.pair_table(result),
    }
    if analysis.cloud.groups:
        tables[t("statistics.tab.groups")] = tabs.group_table(analysis)
    return tables


def _rows(analysis: CorrelationAnalysis) -> pd.DataFrame:
    """With the pair's standard scores, whose products add up to (m − 1) r."""
    fit = analysis.cloud.overall
    scores = (analysis.cloud.xy - fit.means) / fit.deviations
    return analysis.dataset.with_results(pd.DataFrame(scores, columns=[f"z_{name}" for name in fit.names]))


def _script(analysis: CorrelationAnalysis, shuffled: bool) -> Script:
    dataset = analysis.dataset
    inputs = {"X": dataset.X}
    lines = [
        f"covariance = algorithms.covariance(X, ddof={analysis.ddof})",
        "result = algorithms.pearson(X)",
        'print("covariance", covariance)',
        'print("r", result.r)',
        'print("interval", *result.interval())',
        'print("pvalue", result.pvalue)',
        'print("adjusted_pvalue", result.adjusted_pvalue)',
    ]
    if dataset.labels is not None and analysis.cloud.groups:
        inputs["groups"] = dataset.labels.codes
        lines += [
            f"names = {list(dataset.labels.categories)!r}",
            f"pair = X[:, {list(analysis.pair)}]",
            "by_group = algorithms.pearson_by_group(pair[groups >= 0], groups[groups >= 0])",
            "for code, group in by_group.groups.items():",
            '    print(names[code], "r", group.r[0, 1], "pvalue", group.pvalue[0, 1])',
        ]
    if shuffled:
        lines.append('print("shuffled pvalue", algorithms.shuffle_correlations(X).pvalue)')
    return Script("\n".join(lines), inputs)
