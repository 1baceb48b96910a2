"""A scene around a page: its question, its reveal and the way on."""

from __future__ import annotations

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from .. import link
from ..i18n import t
from ..scenes import Scene, all_scenes, scenes_of
from .state import change, display_settings, memory, read, record, replace_link, script_of, visit


def link_to_scene(scene: Scene, label: str | None = None, icon: str | None = None) -> None:
    settings = {"scene": scene.id} | display_settings()
    st.page_link(script_of(scene.page), label=label or scene.words("title"), icon=icon, query_params=settings)


def menu(page: str) -> None:
    # Keyed by scene, so that the menu closes when one of its links has been followed.
    playing = visit().scene
    key = f"scenes-{playing.id if playing else ''}"
    with st.popover(t("common.scenes"), icon=":material/school:", key=key):
        for scene in scenes_of(page).values():
            link_to_scene(scene)


def ask(scene: Scene) -> DeltaGenerator | None:
    """Ask the question. Returns the place for the answer once the visitor has asked for it."""
    revealed = read("reveal", link.read_switch, False)
    record("reveal", str(int(revealed)))
    st.container(key="question").markdown(scene.words("question"))
    if revealed:
        return st.empty()
    st.button(
        t("common.reveal"),
        key="reveal",
        type="primary",
        icon=":material/lightbulb:",
        on_click=lambda: change(reveal="1"),
    )
    return None


def _explore(scene: Scene) -> None:
    settings = {**scene.settings, **memory().links[scene.page]}
    replace_link({name: text for name, text in settings.items() if name not in ("scene", "reveal")})


def navigate(scene: Scene) -> None:
    scenes = all_scenes()
    position = scenes.index(scene)
    with st.container(
        key="scene-nav",
        horizontal=True,
        vertical_alignment="center",
        horizontal_alignment="distribute",
        gap="xsmall",
    ):
        link_to_scene(scenes[position - 1], t("common.previous"), ":material/arrow_back:")
        st.button(t("common.explore"), key="explore", on_click=_explore, args=(scene,))
        following = scenes[(position + 1) % len(scenes)]
        link_to_scene(
            following, t("common.next", number=position + 1, count=len(scenes)), ":material/arrow_forward:"
        )
