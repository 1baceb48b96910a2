import numpy as np
import pandas as pd
import pytest

from algorithms import InputError
from dashboard.data.dataset import Source, select
from dashboard.inputs.sample_tables import SAMPLE_TABLES
from dashboard.inputs.shapes import SHAPES
from dashboard.store import Key

NAN = np.nan


def source(**columns):
    return Source("upload", pd.DataFrame(columns), Key(()))


def test_only_the_columns_in_use_decide_which_rows_are_complete():
    raw = Source("penguins_raw", SAMPLE_TABLES["penguins_raw"].read(), Key(()))
    assert len(select(raw, ["Culmen Length (mm)", "Body Mass (g)"], "Sex", "drop", False).X) == 342
    assert len(select(raw, ["Culmen Length (mm)", "Body Mass (g)"], "Sex", "drop", True).X) == 333


@pytest.mark.parametrize(("policy", "filled"), [("mean", 4), ("median", 2)])
def test_filling_says_so_and_leaves_the_original(policy, filled):
    table = source(x=[1, 2, 9, NAN], y=[1.0, 1, 1, 1])
    dataset = select(table, ["x", "y"], "", policy, False)
    assert dataset.X["x"].tolist() == [1, 2, 9, filled]
    assert [notice.code for notice in dataset.notices] == [f"filled_with_{policy}"]
    assert np.isnan(table.frame["x"][3])


def test_columns_observed_only_in_pairs_are_refused():
    with pytest.raises(InputError, match="no complete rows"):
        select(source(a=[1, 2, NAN], b=[1, NAN, 3], c=[NAN, 2, 3]), ["a", "b", "c"], "", "drop", False)


def test_integer_codes_serve_as_classes_in_numeric_order():
    table = source(size=[0.5, 1.5, 2.5, 3.5, 4.5], grade=[10, 2, 10, 2, NAN])
    assert (table.first_label(required=True), table.first_label(required=False)) == ("grade", "")
    assert list(table.categories("grade").categories) == ["2", "10"]


def test_codes_named_like_a_label_are_the_label_for_any_method():
    assert source(size=[0.5, 1.5, 2.5, 3.5], Target=[0, 1, 0, 1]).first_label(required=False) == "Target"


def test_a_column_of_names_names_the_rows():
    table = source(coast=["yes", "yes", "no"], city=["Oslo", "Lima", "Bern"], x=[1, NAN, 3])
    assert list(select(table, ["x"], "", "drop", False).X.index) == ["Oslo", "Bern"]


def test_generated_points_never_change():
    """Links depend on it. The first normal deviates of RandomState(0) are 1.764052 and 0.400157."""
    first = SHAPES["moons"].table(300, 0.05, 0).iloc[0]
    assert (first.x, first.y) == pytest.approx((1 + 0.05 * 1.764052, 0.05 * 0.400157), abs=1e-7)
