"""One awkward table, uploaded once, on every tab of every page."""

import json
import re

import numpy as np
import pandas as pd
import pytest

from dashboard.scenes import TOPICS
from dashboard.ui import cache, frame

NAMES = ["a*b*c", "$x$", "<b>", ":red[x]"]
CODE_SPAN = re.compile(r"(`+).+?\1")


def awkward_csv(shift=0.0):
    rng = np.random.default_rng(0)
    classes = np.arange(60) % 3
    table = pd.DataFrame(rng.normal(size=(60, 4)) + 3 * np.eye(4)[classes], columns=NAMES).round(3)
    table.iloc[5, 1] = np.nan
    table.iloc[30, 0] += shift
    table["_kind_"] = np.array(["<i>", "=1+1", "**甲**"])[classes]
    table["[link](x)"] = np.array(["<u>", "~~no~~"])[np.arange(60) % 2]
    return table.to_csv(index=False).encode()


@pytest.fixture
def tabs_of(monkeypatch):
    seen, draw = {}, frame.Page.tabs

    def noting(page, views, *args, **kwargs):
        seen[frame.visit().page] = list(views)
        draw(page, views, *args, **kwargs)

    monkeypatch.setattr(frame.Page, "tabs", noting)
    return seen


@pytest.mark.parametrize(
    ("page", "settings"), [*((page, {}) for page in TOPICS), ("statistics", {"topic": "chi"})]
)
def test_names_stay_text_and_results_stay_private(open_app, tabs_of, page, settings):
    shared_before = set(cache._shared._entries)
    app = open_app("data").upload("table_file", "<b>*.csv", awkward_csv())
    app.go_to(page, data="upload", **settings)
    assert re.search(r"(59|60) of 60 rows", app.text)
    for tab in tabs_of[page]:
        app.go_to(page, data="upload", tab=tab, **settings)
        assert not app.at.error, tab
        labels = [node.label for node in app.at.main if isinstance(getattr(node, "label", None), str)]
        markdown = CODE_SPAN.sub("", "\n".join([app.text, *labels]))
        assert not [name for name in (*NAMES, "_kind_", "**甲**", "[link](x)") if name in markdown], tab
        assert not re.search(
            "<[biu]>(?![^<]*</[biu]>)", json.dumps([json.loads(figure.to_json()) for figure in app.figures])
        ), tab
    report = app.download(".html").decode()
    assert not re.search("<[biu]>", re.sub("<script.*?</script>", "", report, flags=re.S))
    assert not any("upload" in key.parts for key in set(cache._shared._entries) - shared_before)


def test_changed_data_never_gets_a_stale_result(open_app):
    app = open_app("pca", data="upload").upload("table_file", "same.csv", awkward_csv())
    before = app.text
    assert app.upload("table_file", "same.csv", awkward_csv(shift=40)).text != before


def test_another_session_does_not_see_the_upload(open_app):
    open_app("data").upload("table_file", "secret.csv", awkward_csv())
    assert "secret" not in open_app("pca", data="upload").text
