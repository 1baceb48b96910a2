"""The visitor's own table, held in the memory of their session alone."""

from __future__ import annotations

import hashlib

import streamlit as st

from .. import inputs
from ..i18n import t
from ..store import Key
from ..ui import show
from ..ui.cache import forget_private_results
from ..ui.state import TABLE_SETTINGS, change
from .dataset import Source


def uploaded_source() -> Source | None:
    source: Source | None = st.session_state.get("uploaded_source")
    return source


def uploader() -> None:
    """A failed upload leaves the previous table in place."""

    def receive() -> None:
        if (file := st.session_state.table_file) is None:
            return
        with show.errors_as_messages():
            data = file.getvalue()
            table = inputs.read_table(data, file.name)
            key = Key(("upload", hashlib.sha256(data).hexdigest(), file.name), private=True)
            forget_private_results()
            st.session_state.uploaded_source = Source(
                "upload", table.frame, key, file.name, receipt=table.notices
            )
            change(**dict.fromkeys(TABLE_SETTINGS) | {"data": "upload"})

    st.file_uploader(t("tables.upload"), key="table_file", on_change=receive)
    st.caption(t("tables.private"))
