import numpy as np
import pytest
import scipy
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn import datasets

from algorithms import InputError, matrix_graph, suggest_clusters


def cliques(count, between):
    return np.kron(np.eye(count), np.ones((6, 6))) + between


@pytest.mark.parametrize("k", [2, 3, 5, 12])
def test_blobs_are_counted(k):
    centres = [[7 * (i % 4), 7 * (i // 4)] for i in range(k)]
    assert suggest_clusters(datasets.make_blobs(50 * k, centers=centres, random_state=0)[0]).n_clusters == k


def test_moons_are_two_and_wines_are_three():
    assert suggest_clusters(datasets.make_moons(300, noise=0.05, random_state=0)[0]).n_clusters == 2
    assert suggest_clusters(datasets.load_wine().data).n_clusters == 3


@pytest.mark.parametrize("as_input", [matrix_graph, scipy.sparse.csr_array])
def test_a_graph_is_scored_by_its_relative_eigengaps(as_input):
    W = cliques(4, 0.02)
    values = np.linalg.eigvalsh(scipy.sparse.csgraph.laplacian(W, normed=True))
    hint = suggest_clusters(as_input(W), max_clusters=6)
    assert (hint.n_clusters, hint.counts.tolist()) == (4, [2, 3, 4, 5, 6])
    assert hint.scores == pytest.approx(1 - values[1:6] / values[2:7], abs=1e-3)


def test_more_components_than_allowed_is_reported():
    hint = suggest_clusters(matrix_graph(cliques(8, 0)), max_clusters=5)
    assert (hint.n_clusters, hint.notices[0].code) == (5, "too_many_components_to_suggest")


@pytest.mark.filterwarnings("error")
@settings(max_examples=30)
@given(arrays(float, st.tuples(st.integers(1, 25), st.integers(1, 4)), elements=st.floats(-1e150, 1e150)))
def test_any_table_gives_a_hint_or_a_refusal(X):
    try:
        hint = suggest_clusters(X)
    except InputError as refusal:
        assert refusal.code in ("graph_of_one_point", "too_few_rows")
    else:
        assert 2 <= hint.n_clusters <= len(X) and np.isfinite(hint.scores).all()
