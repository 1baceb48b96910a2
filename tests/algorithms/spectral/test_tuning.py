import numpy as np
import pytest
import scipy
from sklearn.datasets import make_blobs, make_moons

from algorithms import InputError
from algorithms.spectral import (
    epsilon_graph,
    graph_remedies,
    graph_scales,
    kernel_graph,
    knn_graph,
    matrix_graph,
    spectral_clustering,
    sweep_graph,
)

pytestmark = pytest.mark.filterwarnings("error")
MOONS, MOON = make_moons(200, noise=0.05, random_state=0)


@pytest.mark.parametrize(("dimensions", "centres"), [(1, 3), (2, 1), (2, 12), (9, 7)])
def test_connecting_values_are_the_least_that_connect(dimensions, centres):
    X = make_blobs(300, dimensions, centers=centres, cluster_std=0.3, random_state=2)[0]
    scales = graph_scales(X)
    tree = scipy.sparse.csgraph.minimum_spanning_tree(scipy.spatial.distance.cdist(X, X))
    assert scales.connecting_epsilon() == pytest.approx(tree.max() ** 2, rel=1e-4)
    assert epsilon_graph(X, scales.connecting_epsilon()).n_components == 1
    for mutual in (False, True):
        count = scales.connecting_neighbors(mutual=mutual)
        assert knn_graph(X, count, mutual=mutual).n_components == 1
        assert knn_graph(X, count - 1, mutual=mutual).n_components > 1


def test_scales_report_the_builders_defaults():
    scales = graph_scales(MOONS)
    assert scales.sigma == kernel_graph(MOONS).settings["sigma"]
    assert scales.epsilon() == epsilon_graph(MOONS).settings["epsilon"]
    assert scales.gamma == kernel_graph(MOONS, "sigmoid").settings["gamma"]


@pytest.mark.parametrize(
    ("build", "settings"),
    [
        (epsilon_graph, {"epsilon": 1e-3}),
        (epsilon_graph, {"epsilon": 0.05, "squared": False}),
        (knn_graph, {"n_neighbors": 2, "mutual": True}),
        (knn_graph, {"n_neighbors": 10, "sigma": 1e-4}),
        (kernel_graph, {"sigma": 1e-4}),
        (kernel_graph, {"sigma": 100}),
        (kernel_graph, {"kernel": "sigmoid"}),
    ],
)
def test_a_remedy_cures_its_notice(build, settings):
    (remedy,) = graph_remedies(spectral_clustering(build(MOONS, **settings), 2))
    cured = spectral_clustering(build(MOONS, **settings | {remedy.setting: remedy.value}), 2)
    assert {notice.code for notice in cured.notices} <= {"components_are_clusters"}


def test_no_remedy_leads_past_the_limit_on_edges():
    X = np.r_[np.random.default_rng(0).random((12_000, 1)), [[50]]]
    assert graph_remedies(spectral_clustering(epsilon_graph(X, 2e-6), 2)) == ()


def test_good_results_and_bare_matrices_have_no_remedy():
    assert graph_remedies(spectral_clustering(knn_graph(MOONS, 8), 2)) == ()
    assert graph_remedies(spectral_clustering(np.zeros((4, 4)), 2)) == ()


@pytest.mark.parametrize("build", [lambda X: knn_graph(X, 5, mutual=True), epsilon_graph, kernel_graph])
def test_a_sweep_runs_from_shattered_through_right_to_blurred(build):
    done = []
    sweep = sweep_graph(build(MOONS), 2, MOON, steps=10, progress=done.append)
    assert sweep.n_components[0] > 10
    assert sweep.n_components[-1] == 1
    assert sweep.eigengaps[0] == 0 < sweep.eigengaps.max()
    assert sweep.ari[-1] < 0.6 < sweep.ari.max() == 1
    assert done[-1] == 1


def test_a_matrix_has_nothing_to_sweep():
    with pytest.raises(InputError, match="setting to sweep"):
        sweep_graph(matrix_graph(np.ones((3, 3))), 2)
