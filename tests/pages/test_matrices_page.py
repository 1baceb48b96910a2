import io

import numpy as np
import pandas as pd
import pytest
import scipy.linalg

from dashboard.inputs.sample_matrices import SAMPLE_MATRICES
from dashboard.inputs.sample_tables import SAMPLE_TABLES

RANK_TABS = ["rank", "real", "lesson", "take"]
SQUARE_TABS = ["picture", "eigen", "rayleigh", *RANK_TABS]
LARGEST = ";".join(",".join(str((3 * i + 1) * (j + 2) ** 2 % 13) for j in range(12)) for i in range(12))
EXTREMES = ["0", "i", "0,0;0,0", "1,0;0,1", "1e100,1;1e-100,1e100", "1e-100,0;0,1e-100", "1,i;2,1/3", LARGEST]


def visit_every_tab(app, tabs, **settings):
    for position, tab in enumerate(tabs, start=len(str(settings)) // 2):
        app.go_to("matrices", tab=tab, lang=("en", "zh")[position % 2], **settings)
        assert not app.at.error
        assert app.visit.used["tab"] == tab


def test_opens_on_a_computed_example(open_app):
    app = open_app("matrices")
    assert "**1, 3**" in app.text
    assert "positive definite" in app.text
    assert "rank 2 · determinant 3" in app.text
    circle, image = (np.array([trace.x, trace.y]) for trace in app.figures[0].data[:2])
    assert image == pytest.approx(np.array([[2, 1], [1, 2]]) @ circle)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("matrix", [*SAMPLE_MATRICES.values(), *EXTREMES], ids=lambda text: text[:20])
def test_every_tab_on_every_typed_matrix(open_app, matrix):
    rows = matrix.split(";")
    tabs = SQUARE_TABS if len(rows) == len(rows[0].split(",")) else RANK_TABS
    visit_every_tab(open_app("matrices"), tabs, matrix=matrix, general=len(matrix) % 2)


@pytest.mark.parametrize("data", [*SAMPLE_TABLES, "wide_noise"])
def test_every_tab_on_every_table(open_app, data):
    visit_every_tab(open_app("matrices"), RANK_TABS, data=data)


def test_a_table_leads_back_to_the_editor(open_app):
    app = open_app("matrices", data="digits")
    assert "The rank is **61**" in app.text
    assert "determinant 3" in app.click("button:typed").text


def test_picking_an_example_discards_the_edits(open_app):
    app = open_app("matrices", matrix="5,0;0,7")
    assert "Stretch (edited)" in app.control("example").options
    assert "**2 (×3)**" in app.set("example", "jordan").text
    assert "cannot be diagonalised" in app.text


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"matrix": "1,2;three,4"}, "Row 2, column 1"),
        ({"tab": "rayleigh", "general": 1, "b": "1,2;2,1"}, "not positive definite"),
        ({"tab": "rayleigh", "example": "markov", "x": "0,0,0"}, "zero vector"),
    ],
)
def test_a_bad_entry_gets_a_message_and_keeps_its_editor(open_app, settings, cause):
    app = open_app("matrices", **settings)
    assert cause in app.at.error[0].value
    assert settings.keys() <= app.visit.used.keys()


def test_the_change_of_variable_is_shown(open_app):
    app = open_app("matrices", tab="rayleigh", general=1, b="4,0;0,1")
    assert r"B^{-1/2} = \begin{pmatrix}0.5 & 0 \\ 0 & 1\end{pmatrix}" in app.at.latex[0].value


def test_how_sure_tells_proof_from_judgement(open_app):
    assert "Certain" in open_app("matrices", tab="real", example="shear").at.success[0].value
    assert "Safe from rounding" in open_app("matrices", tab="real", data="iris").at.success[0].value
    assert "Not certain" in open_app("matrices", tab="real", matrix="1,1e100;1e-100,2").at.info[0].value


@pytest.mark.parametrize("matrix", ["1/3,1;0,1/3", "2,1-i;1+i,3", "0,-1;1,0"])
def test_script_reproduces_the_exported_eigenvalues(open_app, run_script, matrix):
    app = open_app("matrices", tab="take", matrix=matrix, general=1)
    exported = pd.read_csv(io.BytesIO(app.download(".csv")))
    values = exported["λ"] if "λ" in exported else exported["Re λ"] + 1j * exported["Im λ"]
    result = run_script(app)
    assert [each.value for each in result["eigen"].eigenvalues] == pytest.approx(values.tolist())
    assert f"to <strong>{result['rayleigh'].maximum:.4g}</strong>" in app.download(".html").decode()


@pytest.mark.parametrize("settings", [{"data": "penguins_kg"}, {"example": "wide"}])
def test_script_reproduces_the_exported_gram_matrix(open_app, run_script, settings):
    app = open_app("matrices", tab="take", **settings)
    exported = pd.read_csv(io.BytesIO(app.download(".csv")), index_col=0).to_numpy()
    rank = run_script(app)["rank"]
    assert rank.gram == pytest.approx(exported)
    assert f"The rank is <strong>{rank.rank}</strong>" in app.download(".html").decode()


def test_scene_the_rayleigh_dial(open_app):
    app = open_app("matrices", scene="the-rayleigh-dial", reveal=1)
    assert (app.facts["smallest"], app.facts["largest"]) == ("1", "3")
    outline = app.figures[0].data[0]
    scores = np.hypot(outline.x, outline.y)
    assert (scores.min(), scores.max()) == pytest.approx((1, 3))
    app.set("general", True)
    expected = scipy.linalg.eigvalsh([[2, 1], [1, 2]], [[4, 0], [0, 1]])
    assert [float(app.facts[end]) for end in ("smallest", "largest")] == pytest.approx(expected, rel=1e-3)


def test_scene_collapse_shear_turn(open_app):
    app = open_app("matrices", scene="collapse-shear-turn", reveal=1)
    assert (app.facts["rank"], app.facts["values"]) == (1, ["0", "5"])
    app.set("example", "shear")
    assert (app.facts["directions"], app.facts["values"]) == (1, ["1"])
    app.set("example", "turn")
    assert (app.facts["directions"], app.facts["values"]) == (0, ["−i", "i"])


def test_scene_a_redundant_column(open_app):
    app = open_app("matrices", scene="a-redundant-column", reveal=1)
    assert [app.facts[name] for name in ("columns", "rank", "zeros")] == [5, 4, 1]
    assert "`body_mass_kg` = 0.001 × `body_mass_g`" in app.facts["reason"]
    app.set("data", "penguins")
    assert [app.facts[name] for name in ("columns", "rank", "zeros")] == [4, 4, 0]
