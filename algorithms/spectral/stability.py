"""Is it real? Clusters should beat those found in structureless data, and survive resampling."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..checks import Floats, Integers, Progress, as_choice, as_progress, seeded_generator
from ..notices import InputError, Notice
from .builders import BUILDERS
from .clustering import EMBEDDINGS, SpectralClustering, spectral_clustering
from .cuts import CutValues, cut_values
from .graph import Graph
from .recipes import RECIPES, coordinates
from .sparse_graphs import knn_graph
from .structureless import even_cloud, graph_of_edges, rewired, scale_model

_REFERENCES = 49
_RESAMPLES = 20
_KEPT_SHARE = 0.8
# Hennig (2007) calls a cluster stable from this mean overlap upwards.
_STABLE = 0.75
# Thin curves need many points to stay in one piece. In many dimensions there are none, and solving is slower.
_MOST_SPATIAL_POINTS = 1_000
_MOST_POINTS = 400
_MOST_EDGES = 10_000
_FEWEST_RESAMPLES = 3
_NEIGHBOURS = 10


@dataclass(frozen=True)
class _Experiment:
    """What to measure on one kind of input. Each call of ``reference`` or ``resample`` draws afresh."""

    separation: float
    reference: Callable[[], float]
    resample: Callable[[], Floats]
    resamples: int
    notices: tuple[Notice, ...]


@dataclass(frozen=True, eq=False)
class ClusterAssessment:
    separation: float
    """0 for clusters drawn by lot, and at most 1. For points it is 1 − Ncut / (k − 1) on a plain graph of
    ten neighbours, whichever graph found the clusters. For a graph given directly it is the modularity."""
    reference_separations: Floats
    """The same for the clusters found in each structureless reference."""
    overlaps: Floats
    """Resamples × clusters: each cluster's Jaccard overlap with its best match in the resample."""
    notices: tuple[Notice, ...] = ()

    @property
    def pvalue(self) -> float:
        as_good = np.count_nonzero(self.reference_separations >= self.separation - 1e-9)
        return (1 + int(as_good)) / (1 + len(self.reference_separations))

    @property
    def cluster_stability(self) -> Floats:
        return self.overlaps.mean(axis=0)

    @property
    def stability(self) -> float:
        return float(self.overlaps.mean())

    @property
    def is_separated(self) -> bool:
        """Whether the clusters beat every reference."""
        return self.pvalue <= 1 / (1 + len(self.reference_separations))

    @property
    def is_real(self) -> bool:
        return self.is_separated and self.stability >= _STABLE

    @property
    def verdict(self) -> Notice:
        """The conclusion in one sentence."""
        values = {
            "references": len(self.reference_separations),
            "p": self.pvalue,
            "stability": self.stability,
        }
        if self.is_real:
            return Notice.of("clusters_real", **values)
        if self.is_separated:
            return Notice.of("clusters_unstable", **values)
        return Notice.of("clusters_no_structure", **values)


def assess_clusters(
    clustering: SpectralClustering,
    *,
    embedding: str = "unit_rows",
    seed: int = 0,
    progress: Progress | None = None,
) -> ClusterAssessment:
    """Test a result of :func:`spectral_clustering` against structureless data and against resampling.

    Points are compared with even clouds of the same size and shape, and a graph given directly with
    rewired copies of itself. ``embedding`` is the one that gave the result; ``progress`` gets the share done.

    >>> runs = [[start + step / 10] for start in (0, 50) for step in range(30)]
    >>> assess_clusters(spectral_clustering(knn_graph(runs, 10), 2)).verdict.code
    'clusters_real'
    """
    if not isinstance(clustering, SpectralClustering) or clustering.n_clusters < 2:
        raise InputError("nothing_to_assess")
    embedding, rng = as_choice(embedding, "embedding", EMBEDDINGS), seeded_generator(seed)
    report = as_progress(progress)

    def cluster(graph: Graph) -> Integers:
        k, vectors = np.minimum([clustering.n_clusters, clustering.embedding.shape[1]], len(graph.vertices))
        cut = clustering.spectrum.cut
        return spectral_clustering(graph, k, cut=cut, n_vectors=vectors, embedding=embedding).labels

    design = _on_graph if clustering.graph.vertices.points is None else _on_points
    experiment = design(clustering, cluster, rng)
    draws: list[Callable[[], Any]] = [experiment.reference] * _REFERENCES
    draws += [experiment.resample] * experiment.resamples
    results = []
    for draw in draws:
        results.append(draw())
        report(len(results) / len(draws))
    references, overlaps = np.array(results[:_REFERENCES]), np.array(results[_REFERENCES:])
    return ClusterAssessment(experiment.separation, references, overlaps, experiment.notices)


def _on_points(
    clustering: SpectralClustering, cluster: Callable[[Graph], Integers], rng: np.random.Generator
) -> _Experiment:
    graph, k = clustering.graph, clustering.n_clusters
    points, counts = graph.vertices.points, graph.vertices.counts
    assert points is not None
    labels = clustering.labels[np.unique(graph.vertices.of_row, return_index=True)[1]]
    sample = rng.permutation(len(points))[: _MOST_SPATIAL_POINTS if points.shape[1] <= 3 else _MOST_POINTS]
    settings, notices = dict(graph.settings), []
    if len(sample) < len(points):
        # A sample is sparser, so it needs lengths of its own.
        settings |= dict.fromkeys(settings.keys() & {"epsilon", "sigma"})
        notices.append(Notice.of("assessed_on_sample", sample=len(sample), total=len(points)))
    if settings.get("recipe") in ("curves", "lines"):
        notices.append(Notice.of("assessed_by_gaps_only"))
    view = RECIPES[settings["recipe"]].view if graph.kind == "auto" else "plain"
    seen = coordinates(points, view, k)[sample]
    spreads = np.linalg.svd(seen - seen.mean(axis=0), compute_uv=False)

    def plain_graph(X: Floats) -> Graph:
        return knn_graph(X, int(np.clip(len(X) // (2 * k), 2, _NEIGHBOURS)), weights="binary")

    def reference() -> float:
        cloud = plain_graph(even_cloud(spreads, len(sample), rng))
        return _kept_inside(spectral_clustering(cloud, k).cut_values)

    def resample() -> Floats:
        size = max(k, min(len(sample), round(_KEPT_SHARE * len(points))))
        kept = rng.choice(len(points), size, replace=False)
        kept = np.repeat(kept, counts[kept])
        return _best_overlaps(labels[kept], cluster(BUILDERS[graph.kind](points[kept], **settings)), k)

    separation = _kept_inside(cut_values(plain_graph(seen), labels[sample]))
    return _Experiment(separation, reference, resample, _RESAMPLES, tuple(notices))


def _on_graph(
    clustering: SpectralClustering, cluster: Callable[[Graph], Integers], rng: np.random.Generator
) -> _Experiment:
    size = clustering.graph.n_vertices
    first, second, weights = clustering.graph.edges()
    if len(weights) == 0:
        raise InputError("nothing_to_assess")
    weights = weights / weights.max()
    is_large = len(weights) > _MOST_EDGES

    def reference() -> float:
        graph = (scale_model if is_large else rewired)((first, second, weights), size, rng)
        return _modularity(cut_values(graph, cluster(graph)))

    def resample() -> Floats:
        # The Bayesian bootstrap: like drawing edges with replacement, but no vertex is ever cut loose.
        graph = graph_of_edges((first, second, weights * rng.exponential(size=len(weights))), size)
        return _best_overlaps(clustering.labels, cluster(graph), clustering.n_clusters)

    resamples = int(np.clip(5 * _RESAMPLES * _MOST_EDGES / len(weights), _FEWEST_RESAMPLES, _RESAMPLES))
    notices = (Notice.of("assessed_against_model", edges=len(weights)),) if is_large else ()
    return _Experiment(_modularity(clustering.cut_values), reference, resample, resamples, notices)


def _kept_inside(values: CutValues) -> float:
    return 1 - values.ncut / (len(values.sizes) - 1) if len(values.sizes) > 1 else 0.0


def _modularity(values: CutValues) -> float:
    """The share of the edge weight that lies inside clusters, less the share that chance would put there."""
    total = values.volumes.sum()
    return (
        float(1 - values.boundaries.sum() / total - np.square(values.volumes / total).sum()) if total else 0.0
    )


def _best_overlaps(labels: Integers, found: Integers, k: int) -> Floats:
    """|A ∩ B| / |A ∪ B| for each original cluster A and the new cluster B that matches it best."""
    both = np.bincount(labels * k + found, minlength=k * k).reshape(k, k)
    either = both.sum(axis=0) + both.sum(axis=1, keepdims=True) - both
    return (both / np.maximum(either, 1)).max(axis=1)
