from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn import datasets

import algorithms
from algorithms import (
    InputError,
    assess_clusters,
    auto_graph,
    epsilon_graph,
    kernel_graph,
    knn_graph,
    matrix_graph,
    spectral_clustering,
)
from algorithms.spectral.structureless import rewired

neighbours = partial(knn_graph, n_neighbors=10)
MOONS = datasets.make_moons(150, noise=0.05, random_state=0)[0]
BLOBS = datasets.make_blobs(120, centers=[[0, 0], [7, 0], [3, 6]], random_state=0)[0]


def assess(graph, k, **options):
    return assess_clusters(spectral_clustering(graph, k), **options)


def planted(size, inside, between, rng):
    side = np.arange(size) % 2
    upper = np.triu(rng.random((size, size)) < np.where(side[:, None] == side, inside, between), 1)
    return upper + upper.T


@pytest.mark.parametrize(
    ("X", "k", "build"),
    [
        (MOONS, 2, neighbours),
        (datasets.make_circles(160, factor=0.4, noise=0.04, random_state=0)[0], 2, neighbours),
        (BLOBS, 3, kernel_graph),
        (BLOBS, 3, partial(epsilon_graph, epsilon=9)),
        (datasets.load_wine().data, 3, partial(auto_graph, n_clusters=3)),
    ],
)
def test_real_clusters_are_found_with_any_graph(X, k, build):
    assessment = assess(build(X), k)
    assert assessment.verdict.code == "clusters_real" and assessment.pvalue == 1 / 50
    assert assessment.cluster_stability.shape == (k,)


def test_noise_rarely_raises_an_alarm():
    rng = np.random.default_rng(0)
    mixing = [[3, 1, 0], [0, 1, 1], [0, 0, 0.2]]
    clouds = [rng.normal(size=(80, 2)), rng.random((80, 2)), rng.normal(size=(80, 3)) @ mixing]
    clouds += [rng.random((80, 2)) * [10, 1], rng.normal(size=(80, 10))]
    graphs = [neighbours(X) for X in clouds] + [auto_graph(clouds[0], 2)]
    graphs += [planted(50, p, p, rng) for p in (0.06, 0.3)]
    verdicts = [assess(graph, 2).verdict.code for graph in graphs]
    assert verdicts.count("clusters_no_structure") >= len(graphs) - 1 and "clusters_real" not in verdicts


def test_too_many_clusters_are_not_called_real():
    assert not assess(neighbours(BLOBS), 7).is_real


def test_the_karate_club_is_real():
    ties = pd.read_csv(Path(algorithms.__file__).parents[1] / "dashboard/inputs/samples/karate.csv")
    ends = pd.factorize(ties.iloc[:, :2].to_numpy().ravel())[0].reshape(-1, 2)
    W = np.zeros((34, 34))
    W[ends[:, 0], ends[:, 1]] = 1
    assessment = assess(W + W.T, 2)
    # Published modularities of two-way splits of the club lie between 0.358 and 0.372.
    assert assessment.is_real and 0.35 < assessment.separation < 0.373


@pytest.mark.parametrize(("size", "codes"), [(60, []), (360, ["assessed_against_model"])])
def test_a_planted_partition_is_real(size, codes):
    assessment = assess(planted(size, 0.3, 0.04, np.random.default_rng(0)), 2)
    assert assessment.is_real and [notice.code for notice in assessment.notices] == codes


def test_large_data_is_sampled_with_a_radius_to_suit_the_sample():
    X = datasets.make_moons(6000, noise=0.03, random_state=0)[0]
    assessment = assess(epsilon_graph(X, 0.01), 2)
    assert assessment.is_real and assessment.notices[0].code == "assessed_on_sample"


def test_rewiring_moves_edges_and_keeps_degrees():
    rng = np.random.default_rng(0)
    graph = matrix_graph(planted(60, 0.3, 0, rng))
    copy = rewired(graph.edges(), 60, rng)
    first, second, weights = copy.edges()
    assert np.array_equal(copy.degrees, graph.degrees) and set(weights) == {1}
    assert 0.4 < np.mean(first % 2 != second % 2) < 0.6


def test_row_order_changes_nothing_and_progress_runs_to_the_end():
    shares = []
    one, other = (
        assess(neighbours(MOONS[:50]), 3, progress=shares.append),
        assess(neighbours(MOONS[49::-1]), 3),
    )
    assert np.array_equal(one.overlaps, other.overlaps) and one.pvalue == other.pvalue
    assert shares == sorted(shares) and shares[-1] == 1


@pytest.mark.filterwarnings("error")
@settings(max_examples=8)
@given(
    st.integers(2, 7).flatmap(lambda size: arrays(float, (size, size), elements=st.floats(0, 1e150))),
    st.sampled_from([matrix_graph, neighbours, kernel_graph, partial(auto_graph, n_clusters=2)]),
    st.integers(1, 3),
)
def test_any_clustering_gives_a_verdict_or_a_refusal(table, build, k):
    try:
        assessment = assess(build(table), k)
    except InputError as refusal:
        assert refusal.message
    else:
        assert 0 < assessment.pvalue <= 1 and 0 <= assessment.stability <= 1 and assessment.verdict.message
