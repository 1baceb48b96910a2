import io

import numpy as np
import pandas as pd
import pytest

from dashboard.inputs.sample_tables import SAMPLE_TABLES

TABS = [
    "projection",
    "accuracy",
    "coefficients",
    "scatter",
    "pca",
    "dial",
    "classify",
    "real",
    "differ",
    "lesson",
    "take",
]
EXTREMES = [
    {
        "compare": "all",
        "shrink": "set",
        "gamma": 0,
        "tool": "r",
        "measure": "raw",
        "scaled": 0,
        "folds": "loo",
    },
    {"compare": "two", "shrink": "set", "gamma": 1, "tool": "scikit-learn", "judge": "training", "folds": 5},
]
PENGUIN_EIGENVALUES_FROM_R = [15.01917912769, 2.323063123787]


def csv(frame):
    return frame.to_csv(index=False).encode()


def uploaded(open_app, frame):
    return open_app("lda", data="upload").upload("table_file", "mine.csv", csv(frame))


def test_opens_on_a_computed_example(open_app):
    app = open_app("lda")
    assert "**98.5%** of held-out rows" in app.text
    assert "342 of 344 rows" in app.text
    *classes, boundary, wrong = app.figures[0].data
    assert [trace.name for trace in classes] == ["Adelie", "Chinstrap", "Gentoo"]
    assert (boundary.name, len(wrong.x)) == ("Boundary", 5)


def test_training_accuracy_is_labelled_as_such(open_app):
    app = open_app("lda", tab="accuracy").set("judge", "training")
    assert "**98.8%** of its own training rows" in app.text
    assert app.figures[0].layout.xaxis.title.text == "Predicted, on training rows"
    assert np.trace(app.figures[0].data[0].z) == 338


def test_two_classes_keep_their_colours_and_get_histograms_and_a_plane(open_app):
    colours = {trace.name: trace.marker.color for trace in open_app("lda").figures[0].data[:3]}
    app = open_app("lda", compare="two", a="Gentoo", b="Chinstrap")
    histograms, plane = app.figures
    assert [(bars.type, bars.y.sum()) for bars in histograms.data[:2]] == [("bar", 68), ("bar", 123)]
    assert all(trace.marker.color == colours[trace.name] for trace in (*histograms.data[:2], *plane.data[:2]))
    assert "191 of 344 rows" in app.text


@pytest.mark.parametrize(("turn", "data"), list(enumerate([*SAMPLE_TABLES, "rings", "wide_noise"])))
def test_every_tab_at_the_extremes(open_app, turn, data):
    """The two extremes and the two languages take turns, so every tab meets all four combinations."""
    app = open_app("lda", data=data)
    for position, tab in enumerate(TABS, turn):
        settings, lang = EXTREMES[position % 2], ("en", "zh")[position // 2 % 2]
        assert not app.go_to("lda", data=data, tab=tab, lang=lang, **settings).at.error


def awkward_tables():
    noise = np.random.default_rng(0).normal(size=(24, 60))
    y = np.arange(24) % 3
    tables = {
        "one column": (noise[:, :1], y),
        "wide": (noise, y),
        "separator": (np.c_[y / 2, noise[:, 0], np.full(24, 0.1)], y),
        "three rows": (noise[:3, :2], y[:3] // 2),
        "equal means": (
            np.array([[0.5, 1.5], [-0.5, -1.5], [0.5, -1.5], [-0.5, 1.5]]),
            np.array([0, 0, 1, 1]),
        ),
    }
    return {
        name: pd.DataFrame(X).add_prefix("v").assign(kind=np.array(["<b>", "a*b*c", "$x$"])[codes])
        for name, (X, codes) in tables.items()
    }


@pytest.mark.parametrize("name", awkward_tables())
def test_every_tab_on_awkward_uploads(open_app, name):
    app = uploaded(open_app, awkward_tables()[name])
    for tab in TABS:
        assert not app.go_to("lda", data="upload", label="kind", tab=tab).at.error
    assert b"<b>" not in app.download(".html").split(b"<script")[0]


def test_a_table_without_classes_gets_a_remedy(open_app):
    app = uploaded(open_app, pd.DataFrame({"a": [0.5, 1.5, 2.7], "b": [1.1, 0.2, 3.3]}))
    assert "needs to know each row’s class" in app.at.error[0].value


def test_integer_classes_are_listed_in_numeric_order(open_app):
    codes = np.repeat([2, 10, 1], [3, 4, 5])
    app = uploaded(open_app, pd.DataFrame({"x": codes + np.linspace(0, 0.1, 12), "code": codes}))
    confusion = app.go_to("lda", data="upload", tab="accuracy").figures[0]
    assert confusion.layout.xaxis.ticktext == ("1", "2", "10")
    assert np.diagonal(confusion.data[0].z).tolist() == [5, 3, 4]


def test_new_rows_are_matched_by_column_name_and_stay_aligned(open_app):
    new = SAMPLE_TABLES["iris"].read().iloc[[0, 60, 70, 140], ::-1].copy()
    new.iloc[1, 2] = np.nan
    app = open_app("lda", data="iris", tab="classify").upload("new_rows_file", "new.csv", csv(new))
    assert "**3 of 4** rows" in app.text
    assert "**66.7%** of those" in app.text
    predicted = pd.read_csv(io.BytesIO(app.download("new_rows.csv")))["Predicted class"]
    assert predicted.fillna("").tolist() == ["setosa", "", "virginica", "virginica"]

    app.upload("new_rows_file", "empty.csv", b"")
    assert app.at.error
    assert "**3 of 4** rows" in app.text
    app.upload("new_rows_file", "short.csv", csv(new.drop(columns="petal_width")))
    assert "`petal_width`" in app.at.error[0].value


@pytest.mark.parametrize(("data", "verdict"), [("wine", "is real"), ("wide_noise", "no structure")])
def test_is_it_real(open_app, data, verdict):
    assert verdict in open_app("lda", data=data, tab="real").click("run:shuffle").text


def test_other_tools_name_the_causes(open_app):
    assert (
        "m = 150 instead of m − C = 147"
        in open_app("lda", data="iris", tab="differ", tool="scikit-learn").text
    )
    assert "R prints an error" in open_app("lda", data="digits", tab="differ").text


@pytest.mark.parametrize(
    "settings", [{}, {"data": "digits", "shrink": "auto", "folds": 5}, {"compare": "two"}]
)
def test_script_reproduces_the_exported_rows(open_app, run_script, settings):
    app = open_app("lda", tab="take", **settings)
    exported = pd.read_csv(io.BytesIO(app.download(".csv")), dtype={"Cross-validated class": str})
    used, reproduced = exported.dropna(subset="LD1"), run_script(app)
    np.testing.assert_allclose(used.filter(regex="^LD"), reproduced["scores"], atol=1e-9)
    assert used["Cross-validated class"].tolist() == reproduced["validation"].predictions.tolist()
    if not settings:
        np.testing.assert_allclose(reproduced["lda"].eigenvalues, PENGUIN_EIGENVALUES_FROM_R)
        assert exported["LD1"].isna().tolist() == exported["body_mass_g"].isna().tolist()


def test_report_has_both_accuracies_wilks_and_the_verdict(open_app):
    app = open_app("lda", tab="real", run="shuffle", lang="zh").go_to("lda", tab="take", lang="zh")
    report = app.download(".html").decode()
    for part in ("<strong>98.5%</strong>", "训练准确率为 98.8%", "F(8, 672) = 528.9", "类别差异是真实的"):
        assert part in report


def test_scene_widest_is_not_best(open_app):
    facts = open_app("lda", scene="widest-is-not-best", reveal=1).facts
    assert (facts["widest"], facts["means"], facts["fisher"]) == pytest.approx((0.63, 0.75, 0.97), abs=0.05)


def test_scene_three_classes_two_axes(open_app):
    app = open_app("lda", scene="three-classes-two-axes", reveal=1)
    assert (app.facts["columns"], app.facts["shares"]) == (13, ["68.7%", "31.3%"])
    assert app.set("compare", "two").facts["k"] == 1


def test_scene_perfect_and_worthless(open_app):
    facts = open_app("lda", scene="perfect-and-worthless", reveal=1).facts
    assert facts["training"] == 1
    assert facts["held_out"] == pytest.approx(1 / 3, abs=0.12)
