import numpy as np
import pytest
import scipy.linalg

from algorithms.kernels.leading_singular import leading_triplets
from algorithms.svd import truncated_svd

pytestmark = pytest.mark.filterwarnings("error")

M, N = 420, 500
PLACES = np.arange(1.0, M + 1)
NOISE = np.random.default_rng(0).normal(size=(M, N))
LEFT, _, RIGHT = np.linalg.svd(np.random.default_rng(1).normal(size=(M, N)), full_matrices=False)
Y, X = np.mgrid[:M, :N] / N


def with_values(values):
    return (LEFT * values) @ RIGHT


MATRICES = {
    "photograph-like": 0.5 + with_values(30 / PLACES),
    "noisy": 0.5 + with_values(30 / PLACES) + 0.1 * NOISE,
    "pure noise": NOISE,
    "signal, then noise": with_values(200 * (PLACES <= 30) / PLACES**0.2) + NOISE,
    "banded gradient": np.round(127 * (X + Y)) / 255,
    "smooth": np.exp(-20 * (X - Y) ** 2),
    "a value repeated past the block": with_values(np.where(PLACES <= 35, 2, PLACES**-0.1)),
    "identity": np.eye(M, N),
    "flat": np.ones((M, N)),
    "rank five": with_values(PLACES <= 5),
    "tall": with_values(1 / PLACES).T,
}


@pytest.mark.parametrize("name", MATRICES)
@pytest.mark.parametrize("rank", [3, 40])
def test_single_precision_is_within_a_thousandth_of_the_optimum(name, rank):
    A = MATRICES[name].astype(np.float32)
    values = scipy.linalg.svdvals(A.astype(float))
    svd = truncated_svd(A, rank)
    error, rounding = np.linalg.norm(A - svd.reconstruct().astype(float)), 1e-5 * values[0]
    assert error <= 1.001 * np.linalg.norm(values[rank:]) + rounding
    assert svd.error == pytest.approx(error, rel=2e-3, abs=rounding)
    for vectors in (svd.U.T, svd.Vt):
        np.testing.assert_allclose(vectors @ vectors.T, np.eye(rank), atol=1e-4)


@pytest.mark.parametrize("name", MATRICES)
def test_double_precision_matches_lapack(name):
    A = MATRICES[name]
    svd = truncated_svd(A, 40)
    tolerance = 1e-11 * svd.s[0]
    np.testing.assert_allclose(svd.s, scipy.linalg.svdvals(A)[:40], rtol=0, atol=tolerance)
    np.testing.assert_allclose(A @ svd.Vt.T, svd.U * svd.s, rtol=0, atol=tolerance)
    np.testing.assert_allclose(svd.U.T @ A, svd.s[:, None] * svd.Vt, rtol=0, atol=tolerance)


@pytest.mark.parametrize(
    ("name", "dtype"), [("photograph-like", "f"), ("photograph-like", "d"), ("noisy", "f"), ("flat", "f")]
)
def test_ordinary_pictures_do_not_fall_back_on_lapack(name, dtype):
    A = MATRICES[name]
    assert leading_triplets(A.astype(dtype), 20, np.sum(A**2)) is not None
