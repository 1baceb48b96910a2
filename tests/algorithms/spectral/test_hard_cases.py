"""Small inputs that commonly go wrong, under both cuts and every kind of graph."""

import tracemalloc

import numpy as np
import pytest
from sklearn.datasets import make_moons

from algorithms import InputError
from algorithms.spectral import (
    adjusted_rand_index,
    cut_values,
    epsilon_graph,
    kernel_graph,
    knn_graph,
    laplacian_spectrum,
    matrix_graph,
    spectral_clustering,
)

BUILDERS = {
    "neighbours": lambda X, k=10: knn_graph(X, k),
    "mutual": lambda X, k=10: knn_graph(X, k, mutual=True),
    "binary": lambda X, k=10: knn_graph(X, k, weights="binary"),
    "local": lambda X, k=10: knn_graph(X, k, weights="local"),
    "epsilon": lambda X, k=10: epsilon_graph(X),
    "gaussian": lambda X, k=10: kernel_graph(X),
}
INNER_PRODUCTS = {name: lambda X, name=name: kernel_graph(X, name) for name in ("polynomial", "sigmoid")}
every_local_graph = pytest.mark.parametrize("build", BUILDERS.values(), ids=list(BUILDERS))
every_graph = pytest.mark.parametrize(
    "build", (BUILDERS | INNER_PRODUCTS).values(), ids=[*BUILDERS, *INNER_PRODUCTS]
)
pytestmark = [pytest.mark.parametrize("cut", ["ncut", "ratiocut"]), pytest.mark.filterwarnings("error")]


def notices(result):
    return {notice.code: notice.values for notice in result.notices}


@every_local_graph
def test_surplus_components_merge_with_their_nearest(build, cut):
    X = np.concatenate([start + 0.1 * np.arange(12) for start in (0, 5, 100, 105)])[:, None]
    for seed in range(3):
        result = spectral_clustering(build(X, 5), 2, cut=cut, seed=seed)
        assert result.labels.tolist() == [0] * 24 + [1] * 24
        assert notices(result)["components_merged"]["components"] == 4


@every_local_graph
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (0.1, 0), (5, 0), (1000, 0), (1, 1e8), (1e-60, 0)])
def test_rings_are_found_in_any_units(build, cut, scale, shift):
    angles = np.linspace(0, 2 * np.pi, 80, endpoint=False)
    ring = np.c_[np.cos(angles), np.sin(angles)]
    result = spectral_clustering(build(np.r_[ring, 2 * ring] * scale + shift), 2, cut=cut)
    assert result.labels.tolist() == [1] * 80 + [0] * 80


@pytest.mark.parametrize("name", [name for name in BUILDERS if name != "binary"])
def test_rings_with_uneven_gaps_are_found(name, cut):
    """Some of the ten neighbours lie on the other ring, so this takes weights that fade with distance."""
    build = BUILDERS[name]
    angles, radii = np.random.default_rng(0).uniform(0, 2 * np.pi, 160), np.repeat([1, 2], 80)
    X = np.c_[np.cos(angles), np.sin(angles)] * radii[:, None]
    assert adjusted_rand_index(spectral_clustering(build(X), 2, cut=cut).labels, radii) == 1


@pytest.mark.parametrize("kernel", INNER_PRODUCTS)
def test_negative_weights_are_clipped_and_counted(kernel, cut):
    graph = kernel_graph([[-3, 1], [-4, 1], [-3, 2], [9, 1], [8, 2]], kernel)
    result = spectral_clustering(graph, 2, cut=cut)
    assert graph.weights.min() == 0
    assert notices(result)["weights_clipped"] == {"count": 6, "pairs": 10}
    assert result.labels.tolist() == [0, 0, 0, 1, 1]
    assert np.isfinite(result.embedding).all()


@pytest.mark.parametrize("embedding", ["unit_rows", "symmetric", "random_walk"])
def test_an_isolated_vertex_is_named_and_alone(cut, embedding):
    W = np.zeros((7, 7))
    W[:3, :3] = W[3:6, 3:6] = 1 - np.eye(3)
    W[2, 3] = W[3, 2] = 0.1
    result = spectral_clustering(matrix_graph(W, list("abcdefg")), 3, cut=cut, embedding=embedding)
    assert result.labels.tolist() == [0, 0, 0, 1, 1, 1, 2]
    assert notices(result)["isolated_vertices"]["names"] == ["g"]


@every_graph
def test_ties_give_the_same_labels_in_any_row_order(build, cut):
    rng = np.random.default_rng(0)
    X, order = rng.integers(1, 6, (300, 2)), rng.permutation(300)
    labels = spectral_clustering(build(X), 3, cut=cut).labels
    assert np.array_equal(spectral_clustering(build(X[order]), 3, cut=cut).labels, labels[order])
    assert len(np.unique(np.c_[X, labels], axis=0)) == 25


@every_local_graph
def test_ties_give_the_same_labels_in_any_units(build, cut):
    X = np.random.default_rng(0).integers(1, 6, (300, 2))
    labels = spectral_clustering(build(X), 3, cut=cut).labels
    for moved in (X * 0.1, X * 1000.0, X * 0.3 + 1e8):
        assert np.array_equal(spectral_clustering(build(moved), 3, cut=cut).labels, labels)


@every_graph
def test_many_equal_rows_take_linear_memory(build, cut):
    X = np.random.default_rng(0).integers(1, 6, (100_000, 2))
    tracemalloc.start()
    graph = build(X)
    result = spectral_clustering(graph, 3, cut=cut)
    objective = getattr(cut_values(graph, result.labels), "ncut" if cut == "ncut" else "ratio_cut")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 300 * len(X)
    assert result.n_clusters == 3
    assert result.lower_bound <= objective


@pytest.mark.parametrize("size", [20, 150])
@pytest.mark.parametrize(
    "build", [BUILDERS["neighbours"], lambda X: kernel_graph(X, sigma=1)], ids=["sparse", "full"]
)
def test_six_barely_joined_blobs_give_six_tiny_eigenvalues(build, size, cut):
    blob = np.repeat(np.arange(6), size)
    W = build(np.random.default_rng(0).normal(size=(6 * size, 2)) + 100 * blob[:, None]).weights
    W = W if isinstance(W, np.ndarray) else W.tolil()
    for first in range(0, 5 * size, size):
        W[first, first + size] = W[first + size, first] = 1e-12
    values = laplacian_spectrum(W, 7, cut=cut).eigenvalues
    assert values[5] < 1e-10 < 1e-3 < values[6]
    assert np.array_equal(spectral_clustering(W, 6, cut=cut).labels, blob)


@pytest.mark.parametrize(("factor", "code"), [(1e-3, "width_too_small"), (1e3, "width_too_large")])
@pytest.mark.parametrize(
    "build",
    [
        kernel_graph,
        lambda X, **width: knn_graph(X, 10, **width),
        lambda X, **width: knn_graph(X, 10, mutual=True, **width),
    ],
    ids=["full", "neighbours", "mutual"],
)
def test_an_absurd_width_is_named(build, factor, code, cut):
    X = make_moons(600, noise=0.05, random_state=0)[0]
    sigma = build(X).settings["sigma"]
    result = spectral_clustering(build(X, sigma=sigma * factor), 2, cut=cut)
    assert notices(result)[code] == {"sigma": sigma * factor, "suggested": sigma}


@every_graph
def test_fewer_distinct_points_than_clusters_is_refused(build, cut):
    with pytest.raises(InputError) as refusal:
        spectral_clustering(build([[0, 1], [1, 1]] * 5), 3, cut=cut)
    assert refusal.value.code == "too_few_distinct_points"


def test_more_neighbours_than_points_is_clamped(cut):
    result = spectral_clustering(knn_graph([[0], [1], [9], [10]], 50), 2, cut=cut)
    assert notices(result)["neighbours_clamped"] == {"asked": 50, "used": 3}
    assert adjusted_rand_index(result.labels, [0, 0, 1, 1]) == 1
