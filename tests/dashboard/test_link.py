import contextlib
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard import link

AWKWARD = st.text("ab ,:;%&=#2C列", min_size=1, max_size=5)


@given(st.lists(st.tuples(AWKWARD, st.booleans()), unique_by=lambda pair: pair[0]))
def test_names_survive_a_link(columns):
    options, chosen = [name for name, _ in columns], [name for name, used in columns if used]
    address = link.address("http://host/", "pca", {"cols": link.write_names(chosen, options)})
    assert link.read_names(dict(parse_qsl(urlsplit(address).query, True))["cols"], options) == chosen


def test_a_wide_choice_stays_short():
    options = [f"gene{i}" for i in range(20_000)]
    assert link.write_names(options[:500] + options[501:], options) == "gene0:gene499,gene501:gene19999"


@given(st.lists(st.lists(AWKWARD | st.just(""), min_size=3, max_size=3), min_size=1))
def test_cells_survive_a_link(cells):
    assert link.read_cells(link.write_cells(cells)) == cells


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_numbers_survive_exactly(number):
    assert link.read_number(link.write_number(number)) == number


@given(st.text() | AWKWARD)
def test_any_text_is_read_or_refused(text):
    readers = {
        link.read_number: float,
        link.read_switch: bool,
        link.read_cells: list,
        lambda text: link.read_names(text, ["a", "b"]): list,
    }
    for read, kind in readers.items():
        with contextlib.suppress(ValueError):
            assert isinstance(read(text), kind)


@pytest.mark.parametrize("text", ["nan", "inf", "1e999", "", "1+1"])
def test_only_finite_numbers_are_read(text):
    with pytest.raises(ValueError):
        link.read_number(text)
