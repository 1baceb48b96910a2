from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms import InputError
from algorithms.linear.rationals import exact_complex
from dashboard.inputs.typed_matrix import parse_matrix


@pytest.mark.parametrize(
    ("text", "real", "imag"),
    [
        ("3", 3, 0),
        ("", 0, 0),
        (" -0.1 ", "-1/10", 0),
        (".5", "1/2", 0),
        ("1E-7", "1/10000000", 0),
        ("1 / 3", "1/3", 0),
        ("1.5/2", "3/4", 0),
        ("1+2i", 1, 2),
        ("2j - 1", -1, 2),
        ("-i", 0, -1),
        ("1/3-i/2", "1/3", "-1/2"),
        ("1/2i", 0, "1/2"),
        ("1e+2+1e-1i", 100, "1/10"),
        ("−２", -2, 0),
        ("１／３＋２ｉ", "1/3", 2),
        ("0。25", "1/4", 0),
        ("1.00000000000000000001", 1 + Fraction(1, 10**20), 0),
    ],
)
def test_entries_are_read_exactly(text, real, imag):
    assert parse_matrix([[text]]) == [[exact_complex(Fraction(real), Fraction(imag))]]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        *[
            (text, "entry_not_a_number")
            for text in [
                "x",
                "2²",
                "1½",
                "1 2",
                "1,5",
                "1+2",
                "--1",
                "-",
                "ii",
                "/2",
                "nan",
                "2**3",
                "1e99999",
            ]
        ],
        ("1/0", "entry_divides_by_zero"),
        ("1e101", "entry_out_of_range"),
        ("1e-999i", "entry_out_of_range"),
        ("1" * 61, "entry_too_long"),
    ],
)
def test_a_bad_entry_is_refused_by_its_place(text, code):
    with pytest.raises(InputError) as refusal:
        parse_matrix([["1", "2"], [text, "4"]])
    assert refusal.value.code == code
    assert "Row 2, column 1" in refusal.value.message


def test_a_matrix_past_the_limit_is_refused():
    with pytest.raises(InputError, match="typed matrix"):
        parse_matrix([["1"] * 13])


@given(st.text("0123456789+-./eij ", max_size=12) | st.text(max_size=70))
def test_any_text_is_a_number_or_a_refusal(text):
    try:
        assert abs(complex(parse_matrix([[text]])[0][0])) < 1e101
    except InputError as refusal:
        assert refusal.message


@given(st.fractions(-99, 99, max_denominator=999), st.fractions(0, 99, max_denominator=999))
def test_written_fractions_come_back(real, imag):
    assert parse_matrix([[f"{real}-{imag}i"]]) == [[exact_complex(real, -imag)]]
