"""Rank, eigenvalues and Rayleigh quotients."""

from functools import partial

from dashboard.data.picker import choose_source_id, open_dataset
from dashboard.i18n import t, t_plain
from dashboard.ui import controls
from dashboard.ui.frame import Page, run_page
from dashboard.ui.grid import grid
from dashboard.ui.state import visit
from dashboard.views.matrices import eigenvalues, lesson, ranks, take
from dashboard.views.matrices.analysis import TYPED, Analysis, choose_example
from dashboard.views.matrices.quotient import choose_denominator, rayleigh


def draw(page: Page) -> None:
    with page.data:
        source_id = choose_source_id(TYPED, {TYPED: t_plain("matrices.typed")})
    if source_id == TYPED:
        with page.data:
            example = choose_example()
        with page.controls.container():
            analysis = Analysis.of_cells(grid("matrix", t("matrices.matrix_a"), example))
    else:
        if controls.on_show("matrix"):
            with page.controls:
                controls.button(t("matrices.type_one"), key="typed", icon=":material/edit:", data=TYPED)
        analysis = Analysis.of_table(open_dataset(page, source_id))

    page.finding(analysis.finding, analysis.summary)
    page.notices(analysis.notices)
    quotient, views = None, {}
    if analysis.is_square:
        with page.notes if visit().settings.get("tab") == "rayleigh" else page.more:
            quotient = choose_denominator(analysis)
        views = {
            "picture": partial(eigenvalues.picture, analysis),
            "eigen": partial(eigenvalues.diagonalisation, analysis),
            "rayleigh": partial(rayleigh, quotient),
        }
    views |= {
        "rank": partial(ranks.rank_and_gram, analysis),
        "real": partial(ranks.how_sure, analysis),
        "lesson": partial(lesson.show_lesson, analysis, quotient),
        "take": partial(take.offer, analysis, quotient),
    }
    page.tabs(views)


run_page("matrices", draw)
