"""Saying in words whether a clustering can be trusted, and if not, why."""

from __future__ import annotations

import numpy as np

from ..checks import Integers
from ..notices import Notice
from .graph import Graph
from .spanning import STRAY_SHARE
from .spectrum import Spectrum


def diagnose(spectrum: Spectrum, labels: Integers, n_clusters: int) -> list[Notice]:
    """Notices on the clusters ``labels`` of the graph's distinct points."""
    graph = spectrum.graph
    sizes = np.bincount(labels, graph.vertices.counts).astype(int)
    is_tiny = (sizes < STRAY_SHARE * graph.n_vertices / n_clusters) | (sizes == 1)
    notices = _on_components(spectrum, n_clusters, is_tiny.any()) + _on_isolated_vertices(graph)
    if is_tiny.any() or spectrum.n_pieces > n_clusters:
        notices = _on_narrow_width(graph) + notices
    if len(sizes) < n_clusters:
        notices.append(Notice.of("fewer_clusters_found", found=len(sizes), asked=n_clusters))
    if is_tiny.any():
        rows = np.flatnonzero(labels[graph.vertices.of_row] == sizes.argmin())
        notices.append(
            Notice.of("tiny_cluster", size=len(rows), total=graph.n_vertices, names=graph.name_rows(rows))
        )
    return notices


def _on_narrow_width(graph: Graph) -> list[Notice]:
    """Blame a broken result on a width well under the suggested one, unless the graph already does."""
    sigma, suggested = graph.settings.get("sigma"), graph.suggested_sigma
    is_named = any(notice.code == "width_too_small" for notice in graph.notices)
    if sigma is None or suggested is None or sigma > suggested / 2 or is_named:
        return []
    return [Notice.of("width_too_small", sigma=sigma, suggested=suggested)]


def _on_components(spectrum: Spectrum, n_clusters: int, has_tiny_cluster: bool) -> list[Notice]:
    count = spectrum.n_pieces
    if count == 1:
        return []
    if count > n_clusters and spectrum.graph.vertices.points is None:
        return [Notice.of("components_pooled", components=count, clusters=n_clusters)]
    if count > n_clusters and _is_shattered(spectrum, n_clusters):
        return [Notice.of("graph_shattered", components=count)]
    if count > n_clusters:
        return [Notice.of("components_merged", components=count, clusters=n_clusters)]
    if count < n_clusters:
        return [Notice.of("components_split", components=count, clusters=n_clusters)]
    if has_tiny_cluster:
        return [Notice.of("components_are_strays", components=count)]
    return [Notice.of("components_are_clusters", components=count)]


def _is_shattered(spectrum: Spectrum, n_clusters: int) -> bool:
    """Whether most rows lie in components too small to be clusters."""
    shares = np.bincount(spectrum.pieces, spectrum.graph.vertices.counts) / spectrum.graph.n_vertices
    return shares[shares < STRAY_SHARE / n_clusters].sum() > 0.5


def _on_isolated_vertices(graph: Graph) -> list[Notice]:
    rows = np.flatnonzero(graph.degrees == 0)
    return [Notice.of("isolated_vertices", count=len(rows), names=graph.name_rows(rows))] if len(rows) else []
