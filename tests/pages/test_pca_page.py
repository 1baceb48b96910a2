import io

import numpy as np
import pandas as pd
import pytest

from dashboard.inputs.sample_tables import SAMPLE_TABLES

TABS = [
    "biplot",
    "variance",
    "loadings",
    "rebuild",
    "outliers",
    "dial",
    "svd",
    "real",
    "differ",
    "lesson",
    "take",
]
PENGUIN_EIGENVALUES_FROM_R = [2.753755123893, 0.7725167538559, 0.3652359064118, 0.1084922158391]


def test_opens_on_a_computed_example(open_app):
    app = open_app("pca")
    assert "88.2%" in app.text
    assert "342 of 344 rows" in app.text
    assert [trace.name for trace in app.figures[0].data[:3]] == ["Adelie", "Chinstrap", "Gentoo"]


@pytest.mark.parametrize("data", [*SAMPLE_TABLES, "moons", "wide_noise"])
def test_every_tab_at_both_ends_of_k(open_app, data):
    app = open_app("pca", data=data)
    most = app.control("k").max
    for position, tab in enumerate(TABS):
        for k, standardize in ((1, 0), (int(most), 1)):
            lang = ("en", "zh")[(position + standardize) % 2]
            app.go_to("pca", data=data, tab=tab, k=k, standardize=standardize, lang=lang, run="noise")
            assert not app.at.error


@pytest.mark.parametrize(
    "settings", [{"3d": 1}, {"ellipse": "data"}, {"ellipse": "mean", "label": ""}, {"x": 3, "y": 3}]
)
def test_biplot_options(open_app, settings):
    app = open_app("pca", **settings)
    assert not app.at.error
    assert not app.at.warning
    assert app.figures[0].data[0].type == ("scatter3d" if "3d" in settings else "scatter")


def test_one_column_and_none(open_app):
    for tab in TABS:
        assert not open_app("pca", cols="body_mass_g", tab=tab).at.error
    assert "no numeric columns" in open_app("pca", cols="").at.error[0].value


def test_a_threshold_in_the_link_selects_that_rule(open_app):
    assert "**3 of 4**" in open_app("pca", t=0.95).text


@pytest.mark.parametrize("data", ["penguins", "digits"])
def test_script_reproduces_the_exported_scores(open_app, run_script, data):
    app = open_app("pca", data=data, tab="take", k=3)
    exported = pd.read_csv(io.BytesIO(app.download(".csv")))
    reproduced = run_script(app)
    np.testing.assert_allclose(exported[["PC1", "PC2", "PC3"]].dropna(), reproduced["scores"], atol=1e-9)
    if data == "penguins":
        np.testing.assert_allclose(reproduced["pca"].eigenvalues, PENGUIN_EIGENVALUES_FROM_R[:3])
        assert exported["PC1"].isna().tolist() == exported["body_mass_g"].isna().tolist()


def test_report_has_findings_settings_and_the_verdict(open_app):
    app = open_app("pca", tab="real", run="noise", lang="zh").go_to("pca", tab="take", lang="zh")
    report = app.download(".html").decode()
    assert "<strong>88.2%</strong>" in report
    assert "对各列标准化：开" in report
    assert "结构是真实的" in report
    assert "<script src=" not in report


def test_scene_beat_the_eigenvector(open_app):
    facts = open_app("pca", scene="beat-the-eigenvector", reveal=1).facts
    assert (facts["smallest"], facts["largest"]) == pytest.approx((0.129, 1.871), abs=5e-4)


def test_scene_units_win(open_app):
    app = open_app("pca", scene="units-win", reveal=1)
    assert (app.facts["first_unscaled"], app.facts["first_scaled"]) == pytest.approx((0.998, 0.362), abs=5e-4)
    assert "PC1 alone holds 36.2%" in app.set("standardize", True).text


def test_scene_the_threshold(open_app):
    app = open_app("pca", scene="the-threshold", reveal=1)
    assert [app.set("t", share).facts["k"] for share in (0.5, 0.8, 0.9, 0.95)] == [5, 13, 21, 29]


def test_scene_noise_has_components_too(open_app):
    app = open_app("pca", scene="noise-has-components-too", reveal=1)
    assert app.facts["above_one"] >= 7
    assert app.facts["real"] == 0
    assert "no structure" in app.text
    assert app.set("data", "wine").facts["real"] == 3
