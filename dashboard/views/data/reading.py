"""The settings that override how a file is read. They belong to the file, so they stay out of the link."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from ...data.upload import Failure, Upload, load
from ...i18n import t, t_plain
from ...inputs.tables import format_of
from ...inputs.tables.grid import HEAD_ROWS
from ...inputs.tables.options import COLUMN_TYPES, DECIMAL_MARKS, ENCODINGS, SEPARATORS
from ...ui import controls

_MARK_NAMES = {
    "\t": "tab",
    ";": "semicolon",
    "|": "bar",
    ",": "comma",
    "，": "wide_comma",
    " ": "space",
    ".": "point",
}
# A drop-down cannot hold None as an option.
_AUTOMATIC = ""
_FIELD_WIDTH = 200


def reading_settings(subject: Upload | Failure, expanded: bool) -> None:
    file_format = format_of(subject.file.data)
    _sheet(subject)
    with st.expander(t("data.reading"), expanded=expanded, icon=":material/tune:"):
        with controls.row():
            if file_format == "text":
                _choice(subject, "encoding", {name: t_plain(f"data.encodings.{name}") for name in ENCODINGS})
                _choice(subject, "separator", _marks(SEPARATORS))
            if file_format != "parquet":
                _choice(subject, "decimal", _marks(DECIMAL_MARKS))
                rows = {row: t_plain("data.row", row=row) for row in range(1, HEAD_ROWS + 1)}
                _choice(subject, "header_row", {0: t_plain("data.no_header")} | rows)
        _bind(subject, partial(st.toggle, t("data.transpose")), "transpose", subject.overrides.transpose)
        if isinstance(subject, Upload):
            with controls.row():
                for column_type in COLUMN_TYPES:
                    _columns_of_type(subject, column_type)


def _marks(marks: tuple[str, ...]) -> dict[str, str]:
    return {mark: t_plain(f"data.marks.{_MARK_NAMES[mark]}") for mark in marks}


def _bind(
    subject: Upload | Failure,
    widget: Callable[..., Any],
    name: str,
    value: Any,
    changes: Callable[[Any], Mapping[str, Any]] | None = None,
) -> None:
    """Draw a widget that shows ``value``, and reads the file again when it changes."""
    key = controls.widget_key(name, (subject.file.digest, isinstance(subject, Upload)))
    st.session_state[key] = value

    def read_again() -> None:
        picked = st.session_state[key]
        # Types are set by column name, and any other setting may change the names.
        changed = changes(picked) if changes else {name: None if picked == _AUTOMATIC else picked}
        load(subject.file, replace(subject.overrides, **{"column_types": {}, **changed}))

    widget(key=key, on_change=read_again)


def _choice(subject: Upload | Failure, name: str, choices: Mapping[Any, str]) -> None:
    options = {_AUTOMATIC: t_plain("data.automatic"), **choices}
    value = getattr(subject.overrides, name)
    widget = partial(st.selectbox, t(f"data.{name}"), options, format_func=options.get, width=_FIELD_WIDTH)
    _bind(subject, widget, name, _AUTOMATIC if value is None else value)


def _sheet(subject: Upload | Failure) -> None:
    if isinstance(subject, Upload):
        sheets, sheet = subject.table.reading.sheets, subject.table.reading.sheet
    else:
        sheets, sheet = subject.sheets, subject.overrides.sheet
    if len(sheets) > 1:
        widget = partial(st.selectbox, t("data.sheet"), sheets, index=None, placeholder=t("common.choose"))
        afresh = {"header_row": None, "transpose": False}
        _bind(subject, widget, "sheet", sheet, lambda name: {"sheet": name, **afresh})


def _columns_of_type(upload: Upload, column_type: str) -> None:
    types = upload.overrides.column_types
    others = {name: kind for name, kind in types.items() if kind != column_type}
    label, names = t(f"data.read_as.{column_type}"), list(upload.table.frame.columns)
    _bind(
        upload,
        partial(st.multiselect, label, names, placeholder=t("common.choose"), select_all=False),
        f"as_{column_type}",
        [name for name in types if name not in others],
        lambda chosen: {"column_types": others | dict.fromkeys(chosen, column_type)},
    )
