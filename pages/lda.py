"""Linear discriminant analysis."""

from functools import partial

from dashboard.data.picker import choose_table
from dashboard.ui import controls
from dashboard.ui.frame import Page, run_page
from dashboard.views.lda import checks, classify, lesson, numbers, pair, projections, take
from dashboard.views.lda.analysis import (
    analyse,
    choose_folds,
    choose_shrinkage,
    choose_two_classes,
    fit,
    wants_training_rows,
    wants_two_classes,
)


def draw(page: Page) -> None:
    table = choose_table(page, default="penguins", label_required=True, resets=("a", "b", "x", "y"))
    with page.controls:
        with controls.row():
            two_classes = wants_two_classes(table)
            on_training_rows = wants_training_rows()
        dataset = choose_two_classes(table) if two_classes else table
    with page.more:
        shrinkage = choose_shrinkage()

    model = fit(dataset, shrinkage)
    with page.more:
        folds = choose_folds(model, shrinkage)
    with page.lead:
        analysis = analyse(dataset, shrinkage, folds, on_training_rows)

    page.finding(analysis.finding, analysis.summary)
    page.notices(analysis.notices)
    views = {
        "projection": projections.projection,
        "accuracy": projections.accuracy,
        "coefficients": numbers.coefficients,
        "scatter": numbers.scatter,
        "pca": projections.beside_pca,
        "dial": pair.dial,
        "classify": classify.new_rows,
        "real": checks.against_shuffles,
        "differ": checks.other_tools,
        "lesson": lesson.show_lesson,
        "take": take.offer,
    }
    page.tabs({tab: partial(view, analysis) for tab, view in views.items()})


run_page("lda", draw)
