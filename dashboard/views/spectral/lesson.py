"""The spectral clustering lesson, with the current graph's numbers in its formulas."""

from __future__ import annotations

from ...i18n import Words
from ...lessons import latex_number
from ...ui import show
from .analysis import Analysis


def show_lesson(analysis: Analysis) -> None:
    graph = analysis.graph
    ratio, normalised = (analysis.under(cut).result for cut in ("ratiocut", "ncut"))
    show.lesson(
        vertices=graph.n_vertices,
        edges=graph.n_edges,
        components=ratio.spectrum.n_pieces,
        k=analysis.method.clusters,
        degree=latex_number(graph.degrees.mean()),
        eigenvalues=Words(r",\ ".join(map(latex_number, ratio.eigenvalues[:5]))),
        ratio_bound=latex_number(ratio.lower_bound),
        ratio_cut=latex_number(ratio.cut_values.ratio_cut),
        ncut_bound=latex_number(normalised.lower_bound),
        ncut=latex_number(normalised.cut_values.ncut),
    )
