"""Fixtures that open pages through Streamlit's AppTest."""

import io
import runpy
import sys
import types
import zipfile
from pathlib import Path

import plotly.graph_objects as go
import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

import algorithms
from dashboard.ui import frame

ROOT = Path(__file__).parents[2]

st.set_option("client.showErrorDetails", "full")


class App:
    """An open page. ``at`` is the AppTest; every run is checked for exceptions and invalid figures."""

    def __init__(self, at, seen):
        self.at = at
        self._seen = seen

    def run(self):
        self._seen.figures.clear()
        self._seen.downloads.clear()
        self.at.run()
        assert not self.at.exception, self.at.exception[0].message + "\n".join(
            self.at.exception[0].stack_trace
        )
        return self

    @property
    def visit(self):
        return self._seen.visit

    @property
    def figures(self):
        return self._seen.figures

    @property
    def text(self):
        kinds = ("title", "markdown", "caption", "success", "info", "warning", "error")
        return "\n".join(element.value for kind in kinds for element in getattr(self.at, kind))

    @property
    def facts(self):
        """What a scene opened with ``reveal=1`` put into its answer."""
        return self._seen.facts

    def control(self, name):
        """The widget of a setting, by its name in the link."""
        (widget,) = [node for node in self.at.main if str(getattr(node, "key", "")).startswith(f"{name}:")]
        return widget

    def set(self, name, value):
        self.control(name).set_value(value)
        return self.run()

    def click(self, key):
        self.at.button(key=key).click()
        return self.run()

    def upload(self, key, file_name, data):
        self.at.file_uploader(key=key).set_value((file_name, data, "application/octet-stream"))
        return self.run()

    def go_to(self, page, **settings):
        self.at.switch_page("streamlit_app.py" if page == "home" else f"pages/{page}.py")
        self.at.query_params.clear()
        self.at.query_params.update({name: str(value) for name, value in settings.items()})
        return self.run()

    def download(self, *endings):
        """The bytes of the download whose file name has one of these endings."""
        (contents,) = [data for name, data in self._seen.downloads.items() if name.endswith(endings)]
        return contents() if callable(contents) else contents


@pytest.fixture
def open_app(monkeypatch):
    """``open_app("pca", data="wine", tab="scree")`` opens that link in a new session."""
    seen = types.SimpleNamespace(figures=[], downloads={}, visit=None, facts=None)

    def spy(owner, name, note):
        original = getattr(owner, name)

        def wrapper(*args, **kwargs):
            result = original(*args, **kwargs)
            note(result, *args, **kwargs)
            return result

        monkeypatch.setattr(owner, name, wrapper)

    def note_download(_, label, data, file_name, *args, **kwargs):
        seen.downloads[file_name] = data

    def note_figure(_, figure, **kwargs):
        # The app skips Plotly's validation, so it happens here.
        seen.figures.append(go.Figure({"data": figure._data, "layout": figure._layout}))

    spy(st, "download_button", note_download)
    spy(st, "plotly_chart", note_figure)
    spy(frame, "begin_visit", lambda visit, _: setattr(seen, "visit", visit))
    spy(frame.Visit, "facts", lambda facts, _: setattr(seen, "facts", facts))

    def open_app(page, **settings):
        return App(AppTest.from_file(str(ROOT / "streamlit_app.py"), default_timeout=120), seen).go_to(
            page, **settings
        )

    return open_app


@pytest.fixture
def run_script(monkeypatch, tmp_path):
    """Runs the script that an open take-away tab offers, and returns its variables."""
    monkeypatch.setitem(sys.modules, "eigenlens", types.SimpleNamespace(algorithms=algorithms))

    def run_script(app):
        contents = app.download(".py", ".zip")
        if zipfile.is_zipfile(io.BytesIO(contents)):
            zipfile.ZipFile(io.BytesIO(contents)).extractall(tmp_path)
        else:
            (tmp_path / f"eigenlens_{app.visit.page}.py").write_bytes(contents)
        return runpy.run_path(str(tmp_path / f"eigenlens_{app.visit.page}.py"))

    return run_script
