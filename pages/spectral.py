"""Spectral clustering."""

from functools import partial

from dashboard.ui.frame import Page, run_page
from dashboard.views.spectral import checks, cuts, diagnosis, eigen_stages, lesson, stages, take
from dashboard.views.spectral.analysis import analyse, choose_cluster_count, choose_method
from dashboard.views.spectral.graph_settings import choose_graph
from dashboard.views.spectral.subject import choose_subject


def draw(page: Page) -> None:
    subject = choose_subject(page)
    with page.controls:
        clusters = choose_cluster_count(subject)
    method = choose_method(page, subject, clusters)
    recipe = choose_graph(page, subject, method)

    analysis = analyse(subject, recipe, method)

    page.finding(analysis.finding, subject.summary)
    with page.notes:
        diagnosis.explain(analysis)
    views = {
        "clusters": stages.clusters,
        "graph": stages.graph,
        "matrices": stages.matrices,
        "spectrum": eigen_stages.eigenvalues,
        "vectors": eigen_stages.eigenvectors,
        "embedding": eigen_stages.embedding,
        "cuts": cuts.side_by_side,
        "split": cuts.two_way,
        "sweep": checks.sweep,
        "real": checks.against_noise,
        "lesson": lesson.show_lesson,
        "take": take.offer,
    }
    page.tabs({tab: partial(view, analysis) for tab, view in views.items()})


run_page("spectral", draw)
