"""The LDA lesson, with the current data's numbers in its formulas."""

from __future__ import annotations

from ...i18n import Words, t
from ...lessons import latex_matrix, latex_number
from ...ui import show
from .analysis import Analysis

_SHOWN = 2


def show_lesson(analysis: Analysis) -> None:
    model, checked = analysis.model, analysis.validation
    within, between = model.scatter.corners(_SHOWN + 1)
    show.lesson(
        m=len(analysis.dataset.X),
        n=len(model.names),
        C=len(model.classes),
        within=latex_matrix(within, _SHOWN, digits=4),
        between=latex_matrix(between, _SHOWN, digits=4),
        shrunk=t("lda.lesson_shrunk", shrinkage=model.shrinkage) if model.shrinkage else Words(""),
        largest=latex_number(model.eigenvalues[0], 4),
        w=latex_matrix(model.directions[0]),
        k=model.n_components,
        dof=model.scatter.dof,
        correlation=latex_number(model.canonical_correlations[0]),
        wilks=latex_number(model.wilks_lambda),
        training=checked.training_accuracy,
        held_out=checked.accuracy,
    )
