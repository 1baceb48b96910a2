"""The ways in for one's own table, and the limits on it."""

from __future__ import annotations

from dataclasses import asdict

import streamlit as st

from algorithms.limits import LIMITS

from ...data.upload import File, load
from ...i18n import t, t_plain
from ...inputs.tables import Overrides


def paste_box() -> None:
    def receive() -> None:
        text = st.session_state.pasted_cells
        load(File(t_plain("data.pasted_name"), text.encode()), Overrides(encoding="utf-8"))

    with st.expander(t("data.paste"), icon=":material/content_paste:"), st.form("paste", True, border=False):
        st.text_area(t("data.paste_help"), key="pasted_cells", height=140)
        st.form_submit_button(t("data.paste_button"), key="use_pasted", on_click=receive)


def limits() -> None:
    with st.expander(t("data.limits_title"), icon=":material/straighten:"):
        st.markdown(t("data.limits", **asdict(LIMITS)))
