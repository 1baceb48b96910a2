"""The frame that every page opens: header, panels, finding, tabs and scene."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from algorithms.limits import LIMITS
from algorithms.notices import Notice

from .. import link
from ..charts.style import text_size
from ..i18n import LANGUAGES, language, t
from . import controls, header, scene_player, server, show
from .assets import read_asset
from .share import share_button
from .state import Visit, begin_visit, read, record, visit

_COMMON_TABS = ("real", "differ", "lesson", "take")


def _choose_language() -> None:
    preferred = "zh" if (st.context.locale or "").lower().startswith("zh") else "en"
    language.set(read("lang", lambda text: LANGUAGES[LANGUAGES.index(text)], preferred))
    record("lang", language.get())


def _apply_style(*, focused: bool, presenting: bool) -> None:
    sheets = ["page", "uploader", *["focus"] * focused, *["presenter"] * presenting]
    limit = t("common.upload_limit", megabytes=LIMITS.file_megabytes)
    button = t("common.upload")
    words = f':root {{ --upload: "{button}"; --upload-limit: "{limit}"; }}'
    st.html(f"<style>{words}{''.join(read_asset(f'{sheet}.css') for sheet in sheets)}</style>")


@contextmanager
def open_plain_page(name: str) -> Iterator[None]:
    """The header alone, for pages that lay themselves out."""
    server.prepare()
    current = begin_visit(name)
    _choose_language()
    presenting = read("present", link.read_switch, False)
    text_size.set(19 if presenting else 14)
    read("v", [link.FORMAT_VERSION].index, 0)
    st.set_page_config(t(f"common.title.{name}") + " · Eigenlens", str(header.ICON), layout="wide")
    _apply_style(focused=presenting or bool(current.scene), presenting=presenting)
    tools = header.draw(presenting)
    link_message = st.empty()
    with show.errors_as_messages():
        yield
    if current.rejected:
        link_message.warning(t("common.mangled_link", names=current.rejected))
    with tools:
        share_button()


class Page:
    """The places of a method's page. Write into the panels with ``with page.controls:``."""

    def __init__(self, current: Visit) -> None:
        # page.css arranges these five by their order: side by side on a laptop, stacked on a phone.
        with st.container(key="body"):
            self.lead = st.container(key="lead", gap="xsmall")
            self.controls = st.container(key="controls")
            """The one or two main controls."""
            self._stage = st.container(key="stage")
            self.notes = st.container(key="notes")
            """Notices and remedies: under the main controls on a laptop, under the chart on a phone."""
            side = st.container(key="side")
        self.data = side.container()
        """Where the data is chosen."""
        with side:
            self.more = controls.drawer(t("common.more"))
            """Rare settings."""
        self._finding: tuple[DeltaGenerator, str] | None = None
        self._finding_of_tab: str | None = None
        if current.scene:
            current.scene_controls = self.controls

    def finding(self, sentence: str, source: str = "") -> None:
        """One sentence of result, and a line on the data behind it. In a scene they follow the chart."""
        with self.notes if visit().scene else self.lead:
            self._finding = (st.container(key="finding"), sentence)
            if source:
                st.caption(source)

    def state_finding(self) -> None:
        """Drawn last, since the open tab may have a finding of its own."""
        if self._finding:
            place, sentence = self._finding
            place.markdown(self._finding_of_tab or sentence)

    def notices(self, items: Iterable[Notice]) -> None:
        with self.notes:
            show.notices(items)

    def tabs(self, views: Mapping[str, Callable[[], str | None]], default: str | None = None) -> None:
        """Run the open tab's view alone. Tabs are worded by ``PAGE.tab.ID``, or ``common.tab.ID``.

        A view that returns a sentence replaces the page's finding.
        """
        ids = list(views)
        opened = read("tab", lambda text: ids[ids.index(text)], default or ids[0])
        record("tab", opened)
        place = self._stage
        if not visit().scene:
            labels = [str(t(f"{'common' if id_ in _COMMON_TABS else visit().page}.tab.{id_}")) for id_ in ids]
            place = controls.bind(
                partial(self._stage.tabs, labels),
                "tab",
                labels[ids.index(opened)],
                lambda label: ids[labels.index(label)],
                tuple(ids),
            )[ids.index(opened)]
        with place, show.errors_as_messages():
            self._finding_of_tab = views[opened]()


@contextmanager
def open_page(name: str) -> Iterator[Page]:
    """A method's page. An ``InputError`` inside ends it with a message; the controls drawn so far stay."""
    with open_plain_page(name):
        page = Page(visit())
        scene = visit().scene
        with page.lead:
            reveal = scene_player.ask(scene) if scene else None
        with show.errors_as_messages(page.lead):
            yield page
            if scene and reveal:
                reveal.success(scene.words("reveal", **visit().facts()), icon=":material/lightbulb:")
        page.state_finding()
        if scene:
            scene_player.navigate(scene)
