"""SVD compression, of a picture or of a table."""

from collections.abc import Callable
from functools import partial
from typing import Any

from dashboard.ui.frame import Page, run_page
from dashboard.views.svd import picture_tabs, rivals, shared, table_tabs, take
from dashboard.views.svd.analysis import Analysis, analyse_picture, analyse_table
from dashboard.views.svd.rank import choose_rank, choose_rule
from dashboard.views.svd.sources import PictureSource, choose_source

View = Callable[[Any], str | None]

PICTURE_VIEWS: dict[str, View] = {
    "compare": picture_tabs.compare,
    "sweep": picture_tabs.sweep,
    "spectrum": shared.spectrum,
    "layers": picture_tabs.layers,
    "denoise": rivals.denoise,
    "jpeg": rivals.against_jpeg,
    "real": shared.against_noise,
    "lesson": shared.lesson,
    "take": take.offer_picture,
}
TABLE_VIEWS: dict[str, View] = {
    "compare": table_tabs.compare,
    "sweep": table_tabs.sweep,
    "spectrum": shared.spectrum,
    "factors": table_tabs.factors,
    "products": table_tabs.products,
    "compress": table_tabs.compress,
    "layers": table_tabs.layers,
    "denoise": table_tabs.denoise,
    "real": shared.against_noise,
    "lesson": shared.lesson,
    "take": take.offer_table,
}


def draw(page: Page) -> None:
    source = choose_source(page)
    analysis: Analysis
    if isinstance(source, PictureSource):
        analysis, views = analyse_picture(source), PICTURE_VIEWS
    else:
        analysis, views = analyse_table(source), TABLE_VIEWS
    with page.more:
        rule = choose_rule(analysis)
    with page.controls:
        analysis = analysis.at_rank(choose_rank(analysis, rule))

    page.finding(analysis.finding, analysis.summary)
    page.notices(analysis.notices)
    page.tabs({tab: partial(view, analysis) for tab, view in views.items()})


run_page("svd", draw)
