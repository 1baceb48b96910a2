import numpy as np
import pandas as pd
import pytest

from algorithms import InputError
from algorithms.labels import encode_labels


@pytest.mark.parametrize(
    "labels",
    [
        [2, 0, 2, 3],
        [10**12, -5, 10**12, 7],
        [2.5, 0.0, 2.5, 1.0],
        [True, False, True, True],
        ["乙", "甲", "乙", "b"],
        np.array(["b", "a", "b", "c"]),
        pd.Series(["b", "a", "b", "c"]),
        pd.Series(["b", "a", "b", "c"], dtype="category"),
        pd.DataFrame({"label": [2, 1, 2, 1]}),
    ],
)
def test_codes_agree_with_sorting(labels):
    expected_classes, expected_codes = np.unique(np.ravel(np.asarray(labels)), return_inverse=True)
    classes, codes = encode_labels(labels, 4)
    assert classes.tolist() == expected_classes.tolist()
    assert codes.tolist() == expected_codes.tolist()


def test_a_rare_label_outside_the_sample_is_found():
    labels = np.array(["b"] * 10_000)
    labels[[1, 7_777]] = "a", "z"
    classes, codes = encode_labels(labels, len(labels))
    assert classes.tolist() == ["a", "b", "z"]
    assert (classes[codes] == labels).all()


def test_mixed_types_stay_apart():
    classes, codes = encode_labels([1, "1", 1], 3)
    assert classes[codes].tolist() == [1, "1", 1]


@pytest.mark.parametrize(
    ("labels", "code"),
    [
        ([1.0, np.nan, 2.0], "labels_missing"),
        (["a", np.nan, "b"], "labels_missing"),
        (["a", None, "b"], "labels_missing"),
        (pd.Series(["a", pd.NA, "b"], dtype="string"), "labels_missing"),
        (np.ma.masked_equal([1, 2, 3], 2), "labels_missing"),
        ([1, 2], "labels_not_one_per_row"),
        ([[1], [2, 3], [4]], "labels_not_one_per_row"),
        ([{}, {}, {}], "labels_not_one_per_row"),
        (None, "labels_not_one_per_row"),
    ],
)
def test_unusable_labels_are_refused(labels, code):
    with pytest.raises(InputError) as refusal:
        encode_labels(labels, 3)
    assert refusal.value.code == code


def test_too_many_classes_are_refused():
    with pytest.raises(InputError, match="over the limit"):
        encode_labels(np.arange(1_000), 1_000)
