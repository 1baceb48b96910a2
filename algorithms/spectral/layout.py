"""Places in the plane for the vertices of a graph that has no coordinates of its own."""

from __future__ import annotations

import numpy as np
import scipy

from ..checks import Floats
from ..signs import orienting_signs
from .graph import Graph
from .spectrum import laplacian_spectrum

MOST_VERTICES_LAID_OUT = 400
_STEPS = 150
_SPREADING_STEPS = 20


def graph_layout(graph: Graph) -> Floats:
    """Distances that imitate the number of edges between vertices; for a large graph, two eigenvectors."""
    if graph.n_vertices > MOST_VERTICES_LAID_OUT:
        return laplacian_spectrum(graph, 3).eigenvectors[:, 1:3]
    hops = scipy.sparse.csgraph.shortest_path(scipy.sparse.csr_array(graph.weights), unweighted=True)
    hops[np.isinf(hops)] = hops[np.isfinite(hops)].max() + 1
    places = _spread(_reduce_stress(hops, _classical_scaling(hops)))
    return places * orienting_signs(places.T)


def _classical_scaling(distances: Floats) -> Floats:
    squares = distances**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    values, vectors = np.linalg.eigh(-centred / 2)
    # Vertices with the same neighbours would otherwise start, and stay, on the same spot.
    nudges = 0.05 * np.random.default_rng(0).standard_normal((len(distances), 2))
    return vectors[:, :-3:-1] * np.sqrt(values[:-3:-1].clip(0)) + nudges


def _reduce_stress(distances: Floats, places: Floats) -> Floats:
    """Majorisation of Σ (‖xᵢ−xⱼ‖ − dᵢⱼ)² / dᵢⱼ²."""
    inverse = np.divide(1, distances, out=np.zeros_like(distances), where=distances > 0)
    solve = np.linalg.pinv(np.diag((inverse**2).sum(axis=1)) - inverse**2, hermitian=True)
    for _ in range(_STEPS):
        pulls = inverse / scipy.spatial.distance.cdist(places, places).clip(1e-9)
        places = solve @ (pulls.sum(axis=1)[:, None] * places - pulls @ places)
    return places


def _spread(places: Floats) -> Floats:
    """Push apart vertices that would hide each other, as two hubs with the same neighbours do."""
    least = min(0.5, 0.45 * np.ptp(places, axis=0).max() / np.sqrt(len(places)))  # An edge is 1 long.
    for _ in range(_SPREADING_STEPS):
        gaps = scipy.spatial.distance.cdist(places, places).clip(1e-9)
        pushes = (least - gaps).clip(0) / gaps
        np.fill_diagonal(pushes, 0)
        places = places + 0.4 * (pushes.sum(axis=1)[:, None] * places - pushes @ places)
    return places
