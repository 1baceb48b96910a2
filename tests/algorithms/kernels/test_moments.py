import numpy as np
import pandas as pd
import pytest

from algorithms.kernels.moments import class_moments, mean_and_scatter, mean_and_squares
from algorithms.notices import InputError


def two_pass_scatter(X):
    centred = X - X.mean(axis=0)
    return centred.T @ centred


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("shape", [(1, 3), (7, 1), (5, 40), (30_001, 20), (1_300, 600)])
def test_blocks_and_threads_give_the_two_pass_answer(shape, order):
    X = np.asarray(np.random.default_rng(0).normal(3, 2, shape), order=order)
    mean, scatter = mean_and_scatter(X)
    np.testing.assert_allclose(mean, X.mean(axis=0))
    np.testing.assert_allclose(scatter, two_pass_scatter(X), atol=1e-8)
    np.testing.assert_allclose(mean_and_squares(X), [mean, scatter.diagonal()])


@pytest.mark.parametrize(("offset", "dtype"), [(1.7e9, np.float64), (1e4, np.float32)])
def test_an_offset_costs_no_precision(offset, dtype):
    X = (np.random.default_rng(0).normal(size=(5_000, 3)) + offset).astype(dtype)
    exact = two_pass_scatter(X.astype(float) - offset)
    np.testing.assert_allclose(mean_and_scatter(X)[1], exact, rtol=1e-11)


def test_a_constant_column_has_exactly_no_scatter():
    X = np.c_[np.full(999, 0.1), np.arange(999.0)]
    mean, scatter = mean_and_scatter(X)
    assert mean[0] == 0.1
    assert not scatter[0].any()
    assert mean_and_squares(X)[1][0] == 0


def test_class_moments_match_each_class_taken_alone():
    rng = np.random.default_rng(0)
    codes = np.r_[rng.integers(0, 3, 60_000), 3]
    X = np.c_[0.1 * codes, rng.normal(size=(len(codes), 9)) + 1e7 * codes[:, None]]
    found = class_moments(X, codes)
    classes = [X[codes == code] for code in range(4)]
    assert found.counts.tolist() == [len(rows) for rows in classes]
    np.testing.assert_allclose(found.means, [rows.mean(axis=0) for rows in classes])
    np.testing.assert_allclose(found.within, sum(map(two_pass_scatter, classes)), atol=1e-6)
    assert not found.within[0].any()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rows", [5, 300_000])
@pytest.mark.parametrize(
    ("value", "code"),
    [(np.nan, "missing_values"), (-np.inf, "values_too_large"), (1e152, "values_too_large")],
)
def test_a_bad_value_is_refused_by_column_name(rows, value, code):
    frame = pd.DataFrame(np.ones((rows, 2)), columns=["a", "b"])
    frame.iloc[-2, 1] = value
    X, codes = frame.to_numpy(), np.arange(rows) % 2
    for kernel in (mean_and_scatter, mean_and_squares, lambda X, source: class_moments(X, codes, source)):
        with pytest.raises(InputError) as caught:
            kernel(X, frame)
        assert (caught.value.code, caught.value.values["columns"]) == (code, ["b"])
