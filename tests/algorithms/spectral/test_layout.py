import numpy as np
from scipy.spatial.distance import pdist

from algorithms.spectral.graph import as_graph
from algorithms.spectral.layout import graph_layout


def test_a_path_is_laid_out_in_order():
    places = graph_layout(as_graph(np.eye(8, k=1) + np.eye(8, k=-1)))
    from_the_end = np.linalg.norm(places - places[0], axis=1)
    np.testing.assert_allclose(from_the_end, np.arange(8), atol=0.1)


def test_hubs_with_the_same_neighbours_do_not_hide_each_other():
    W = np.zeros((24, 24))
    W[:2, 2:] = W[0, 1] = 1
    places = graph_layout(as_graph(W + W.T))
    assert pdist(places).min() > 0.07 * np.ptp(places, axis=0).max()
