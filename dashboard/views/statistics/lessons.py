"""The two lessons, with the current data's numbers in their formulas."""

from __future__ import annotations

import numpy as np

from algorithms.correlation import covariance

from ...lessons import latex_matrix, latex_number
from ...ui import show
from ..wording import p_equals
from .chi_analysis import ChiAnalysis
from .chi_working import worked_formulas
from .correlation_analysis import CorrelationAnalysis

_CORNER = 5


def chi_square(analysis: ChiAnalysis) -> None:
    test = analysis.test
    show.lesson(
        **worked_formulas(test),
        O=latex_matrix(test.observed, digits=7),
        E=latex_matrix(test.expected, digits=4),
        N=latex_number(test.table.total, 12),
        percent=100 * analysis.alpha,
        critical=test.critical_value(analysis.alpha),
        p=p_equals(test.pvalue),
        v=test.cramers_v,
        residual=test.adjusted_residuals[0, 0],
        smallest=test.expected.min(),
    )


def correlation(analysis: CorrelationAnalysis) -> None:
    result, pair = analysis.result, analysis.cloud.overall
    S = covariance(analysis.cloud.xy, ddof=analysis.ddof)
    s_x, s_y = (latex_number(deviation, 4) for deviation in np.sqrt(S.diagonal()))
    low, high = pair.interval()
    show.lesson(
        "statistics_correlation",
        x=pair.names[0],
        y=pair.names[1],
        m=result.n_rows,
        divisor=result.n_rows - analysis.ddof,
        S=latex_matrix(S, digits=4),
        cov=latex_number(S[0, 1], 4),
        s_x=s_x,
        s_y=s_y,
        r=pair.r[0, 1],
        R=latex_matrix(np.nan_to_num(result.r[:_CORNER, :_CORNER]).round(2)),
        dof=result.n_rows - 2,
        p=p_equals(pair.pvalue[0, 1]),
        low=low[0, 1],
        high=high[0, 1],
        count=len(result.pairs),
    )
