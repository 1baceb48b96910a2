"""Any input gives a valid result or an InputError."""

from contextlib import suppress

import numpy as np
import pytest
import scipy
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from algorithms import InputError, spectral

pytestmark = pytest.mark.filterwarnings("error")

magnitudes = st.sampled_from([0, 1, 2, 3, 0.1, 1e-320, 1e-200, 1e-140, 1e-12, 1e9, 1e149]) | st.floats(0, 10)
numbers = magnitudes | magnitudes.map(lambda value: -value)
tables = arrays(float, array_shapes(min_dims=2, max_dims=2, max_side=9), elements=numbers, fill=st.nothing())
matrices = st.integers(1, 8).flatmap(lambda size: arrays(float, (size, size), elements=magnitudes))
widths = st.none() | magnitudes | st.floats()
builders = st.one_of(
    st.tuples(
        st.just(spectral.knn_graph),
        st.fixed_dictionaries(
            {
                "n_neighbors": st.integers(1, 10),
                "mutual": st.booleans(),
                "weights": st.sampled_from(["gaussian", "binary", "local"]),
                "sigma": widths,
            }
        ),
    ),
    st.tuples(
        st.just(spectral.epsilon_graph), st.fixed_dictionaries({"epsilon": widths, "squared": st.booleans()})
    ),
    st.tuples(
        st.just(spectral.kernel_graph),
        st.fixed_dictionaries(
            {
                "kernel": st.sampled_from(["gaussian", "polynomial", "sigmoid"]),
                "sigma": widths,
                "gamma": widths,
                "coef0": numbers,
            }
        ),
    ),
)
choices = st.fixed_dictionaries(
    {
        "n_clusters": st.integers(1, 4),
        "n_vectors": st.none() | st.integers(1, 4),
        "cut": st.sampled_from(["ncut", "ratiocut"]),
        "embedding": st.sampled_from(["unit_rows", "symmetric", "random_walk"]),
    }
)


def check_everything(graph, settings):
    W = scipy.sparse.csr_array(graph.weights).toarray()
    assert np.allclose(W, W.T, rtol=1e-12, atol=0)
    assert W.min() >= 0 == W.diagonal().max()
    assert np.isfinite(spectral.laplacian(graph, normalized=True).sum())
    assert set(spectral.sign_split(graph, cut=settings["cut"])) == {0, 1}
    assert np.isfinite(spectral.exact_cuts(graph).ncut.ncut)
    result = spectral.spectral_clustering(graph, **settings)
    assert set(result.labels) == set(range(result.n_clusters))
    assert np.isfinite([result.embedding.sum(), result.eigenvalues.sum(), result.cut_values.ncut]).all()
    assert all(notice.message for notice in result.notices)
    assert all(remedy.value for remedy in spectral.graph_remedies(result))
    assert np.isfinite(spectral.sweep_graph(graph, result.n_clusters, result.labels, steps=2).eigengaps).all()


@given(tables, builders, choices)
def test_any_table(X, builder, settings):
    build, arguments = builder
    with suppress(InputError):
        check_everything(build(X, **arguments), settings)


@given(matrices, st.sampled_from([np.array, scipy.sparse.coo_array]), choices)
def test_any_matrix(W, container, settings):
    with suppress(InputError):
        check_everything(spectral.matrix_graph(container(W)), settings)


@given(tables, st.integers(0, 5))
def test_any_table_for_k_means_and_scales(X, k):
    with suppress(InputError):
        scales = spectral.graph_scales(X)
        for low, high in (scales.sigma_range, scales.gamma_range, scales.epsilon_range()):
            assert 0 < low < high < np.inf
        assert spectral.kmeans_labels(X, k).max() < k


@pytest.mark.parametrize("junk", [None, "text", 3, [], [[]], [[1, "a"]], {}, [[np.nan, 1], [1, 0]], object()])
def test_junk_is_refused(junk):
    for call in (
        spectral.matrix_graph,
        spectral.epsilon_graph,
        spectral.graph_remedies,
        lambda value: spectral.cluster_spectrum(value, 2),
        lambda value: spectral.sweep_graph(value, 2),
        lambda value: spectral.adjusted_rand_index(value, [0, 1]),
    ):
        with pytest.raises(InputError):
            call(junk)
