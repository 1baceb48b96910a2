import numpy as np
import pytest
import scipy
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs, make_moons

from algorithms import InputError
from algorithms.spectral import (
    adjusted_rand_index,
    cluster_spectrum,
    epsilon_graph,
    kernel_graph,
    kmeans_labels,
    knn_graph,
    laplacian_spectrum,
    spectral_clustering,
)

pytestmark = pytest.mark.filterwarnings("error")
MOONS, MOON = make_moons(300, noise=0.05, random_state=0)


def codes(result):
    return [notice.code for notice in result.notices]


def blobs_and_outlier(height):
    X, y = make_blobs([100, 100], centers=[[-1.5, 0], [1.5, 0]], cluster_std=0.6, random_state=0)
    return np.r_[X, [[0, height]]], y


def test_moons_defeat_k_means_but_not_spectral_clustering():
    result = spectral_clustering(knn_graph(MOONS, 8), 2)
    assert adjusted_rand_index(result.labels, MOON) == 1
    assert codes(result) == ["components_are_clusters"]
    assert adjusted_rand_index(kmeans_labels(MOONS, 2), MOON) < 0.3


def test_ratiocut_cuts_off_an_outlier_and_ncut_splits_the_blobs():
    X, y = blobs_and_outlier(3.5)
    graph = kernel_graph(X, sigma=0.7)
    ratio, ncut = spectral_clustering(graph, 2, cut="ratiocut"), spectral_clustering(graph, 2)
    assert ratio.notices[0].values == {"size": 1, "total": 201, "names": [201]}
    assert adjusted_rand_index(ncut.labels[:-1], y) > 0.9
    assert ratio.lower_bound <= ratio.cut_values.ratio_cut < ncut.cut_values.ratio_cut
    assert ncut.lower_bound <= ncut.cut_values.ncut < ratio.cut_values.ncut


def test_a_remote_outlier_joins_its_nearer_cluster():
    X, _ = blobs_and_outlier(0)
    for side in (-1, 1):
        X[-1] = 15 * side, 0
        labels = spectral_clustering(kernel_graph(X, sigma=0.7), 2).labels
        assert labels[-1] == labels[np.argmax(side * X[:-1, 0])]


def test_the_three_ncut_embeddings():
    graph = kernel_graph(np.r_[MOONS, MOONS[:30]], sigma=0.3)
    spectrum = laplacian_spectrum(graph, 5)
    F = spectrum.eigenvectors[:, :3]
    expected = {
        "symmetric": F,
        "unit_rows": F / np.linalg.norm(F, axis=1, keepdims=True),
        "random_walk": F / np.sqrt(graph.degrees)[:, None],
    }
    for name, rows in expected.items():
        result = cluster_spectrum(spectrum, 2, n_vectors=3, embedding=name)
        assert np.allclose(result.embedding, rows)
        assert result.n_clusters == 2


def test_stages_give_the_same_labels_as_one_call():
    graph = knn_graph(MOONS, 25)
    staged = cluster_spectrum(laplacian_spectrum(graph, 10), 4)
    assert np.array_equal(staged.labels, spectral_clustering(graph, 4).labels)
    with pytest.raises(InputError, match="longer spectrum"):
        cluster_spectrum(staged.spectrum, 11)


@pytest.mark.parametrize("cut", ["ncut", "ratiocut"])
def test_one_constant_eigenvector_cannot_make_two_clusters(cut):
    assert codes(spectral_clustering(knn_graph(MOONS, 40), 2, cut=cut, n_vectors=1)) == [
        "fewer_clusters_found"
    ]


def test_a_stray_does_not_force_two_real_clusters_together():
    result = spectral_clustering(epsilon_graph(np.r_[MOONS, [[9, 9]]], 0.04), 2)
    assert adjusted_rand_index(result.labels[:-1], MOON) == 1
    assert codes(result) == ["components_merged", "isolated_vertices"]


def test_each_kind_of_disconnection_has_its_own_diagnosis():
    assert codes(spectral_clustering(knn_graph(MOONS, 8), 3)) == ["components_split"]
    assert codes(spectral_clustering(knn_graph(MOONS, 1), 2))[0] == "graph_shattered"
    assert (
        codes(spectral_clustering(epsilon_graph(np.r_[MOONS, [[9, 9]]], 1), 2))[0] == "components_are_strays"
    )


def test_a_width_that_only_strands_an_outlier_is_blamed():
    graph = knn_graph(np.r_[MOONS, [[0, 3]]], 25, sigma=0.1)
    assert graph.notices == ()
    assert codes(spectral_clustering(graph, 2, cut="ratiocut"))[0] == "width_too_small"


def test_without_points_the_largest_components_stay_apart():
    W = scipy.linalg.block_diag(*[1 - np.eye(size) for size in (2, 4, 3)])
    result = spectral_clustering(W, 2)
    assert result.labels.tolist() == [0, 0, 1, 1, 1, 1, 0, 0, 0]
    assert codes(result) == ["components_pooled"]


@pytest.mark.parametrize(("size", "k"), [(300, 3), (600, 15), (6_000, 8)])
def test_k_means_is_as_tight_as_scikit_learns(size, k):
    X = make_blobs(size, centers=k, random_state=1)[0]
    labels = kmeans_labels(X + 1e8, k)
    inertia = sum(X[labels == j].var(axis=0).sum() * (labels == j).sum() for j in range(k))
    assert inertia < 1.02 * KMeans(k, n_init=10, random_state=0).fit(X).inertia_
