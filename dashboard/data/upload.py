"""The visitor's own table, held in the memory of their session alone."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cached_property

import streamlit as st

from algorithms.limits import LIMITS
from algorithms.notices import InputError, Notice

from .. import link
from ..i18n import t, t_notice
from ..inputs.problems import FileNotice
from ..inputs.tables import Finding, Overrides, Remedy, Table, apply_remedies, read_table, sheet_names
from ..inputs.tables.remedies import DropColumns
from ..store import Key
from ..ui.cache import forget_private_results
from ..ui.state import TABLE_SETTINGS, change, link_to, memory, script_of, visit
from .dataset import Source

# Adjustments after which the numbers may be wrong, or rows lost, unless someone looks.
_DOUBTFUL = (
    "table_ambiguous_numbers",
    "table_mixed_numbers",
    "table_partly_numeric",
    "table_one_column",
    "table_long_rows",
    "table_short_rows",
)


@dataclass(frozen=True, eq=False)
class File:
    name: str
    data: bytes

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


@dataclass(frozen=True, eq=False)
class Failure:
    """A file that could not be read, kept so that other settings can be tried on it."""

    file: File
    overrides: Overrides
    notice: Notice
    sheets: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Upload:
    file: File
    overrides: Overrides
    table: Table
    applied: frozenset[Remedy] = frozenset()
    declined: frozenset[Remedy] = frozenset()

    @property
    def open_findings(self) -> list[Finding]:
        return [found for found in self.table.findings if found.remedy not in self.applied | self.declined]

    @property
    def doubtful_adjustments(self) -> list[FileNotice]:
        return [notice for notice in self.table.adjustments if notice.code in _DOUBTFUL]

    @cached_property
    def source(self) -> Source:
        remedies = [found.remedy for found in self.table.findings if found.remedy in self.applied]
        doubts = (*self.doubtful_adjustments, *(found.notice for found in self.open_findings))
        settled = [notice for notice in self.table.adjustments if notice not in doubts]
        return Source(
            "upload",
            apply_remedies(self.table.frame, remedies),
            Key(
                ("upload", self.file.digest, self.file.name, repr(self.overrides), self.applied), private=True
            ),
            self.file.name,
            receipt=(*self.table.reading.notices, *settled, *self._decisions()),
            doubts=doubts,
            all_columns=apply_remedies(
                self.table.frame, [remedy for remedy in remedies if not isinstance(remedy, DropColumns)]
            ),
        )

    def _decisions(self) -> Iterator[Notice]:
        """Each finding that has been dealt with, followed by what was done about it."""
        for found in self.table.findings:
            if found.remedy in self.applied:
                yield from (found.notice, found.remedy.done)
            elif found.remedy in self.declined:
                yield from (found.notice, FileNotice.of("table_declined"))


def current_upload() -> Upload | None:
    upload: Upload | None = st.session_state.get("upload")
    return upload


def current_failure() -> Failure | None:
    failure: Failure | None = st.session_state.get("upload_failure")
    return failure


def uploaded_source() -> Source | None:
    return upload.source if (upload := current_upload()) else None


def load(file: File, overrides: Overrides) -> None:
    """Read a file and make it the table in use. If that fails, the previous table stays."""
    try:
        table = read_table(file.data, file.name, **asdict(overrides))
    except InputError as error:
        st.session_state.upload_failure = Failure(file, overrides, error.notice, sheet_names(file.data))
        return
    upload, previous = Upload(file, overrides, table), current_upload()
    _, tied = memory().tied.get(st.session_state.page, ("", ()))
    cleared = dict.fromkeys((*TABLE_SETTINGS, *tied))
    if previous and previous.file is file:  # Choices that are still on offer stay as they were.
        cleared = {"cols": None}
        offered = {found.remedy for found in table.findings}
        upload = replace(upload, applied=previous.applied & offered, declined=previous.declined & offered)
    _replace_upload(upload)
    change(**cleared | {"data": "upload"})


def _replace_upload(upload: Upload | None) -> None:
    st.session_state.upload = upload
    dismiss_failure()
    forget_private_results()
    # What other pages were set to, such as a kernel's width, suited the previous table.
    for page, (data, _) in memory().tied.items():
        if page != st.session_state.page and data == "upload":
            memory().links.pop(page, None)


def dismiss_failure() -> None:
    st.session_state.upload_failure = None


def remove_upload() -> None:
    _replace_upload(None)
    memory().table = {}
    change(**dict.fromkeys(TABLE_SETTINGS))
    # A new key empties the uploader, which holds the file too.
    st.session_state.uploader_suffix = st.session_state.get("uploader_suffix", "") + "+"


def decide(apply: Iterable[Remedy] = (), decline: Iterable[Remedy] = (), undo: Iterable[Remedy] = ()) -> None:
    if (before := current_upload()) is None:
        return
    undone = set(undo)
    after = replace(
        before, applied=before.applied.union(apply) - undone, declined=before.declined.union(decline) - undone
    )
    st.session_state.upload = after
    forget_private_results()
    _carry_columns_over(before.source.numeric_columns, after.source.numeric_columns)


def _carry_columns_over(before: list[str], after: list[str]) -> None:
    """A choice of columns survives a remedy that removes one of them, or an undo that brings one back."""
    with suppress(KeyError, ValueError):  # No choice has been made.
        chosen = link.read_names(memory().links[st.session_state.page]["cols"], before)
        change(cols=link.write_names([*chosen, *set(after).difference(before)], after))


def uploader() -> None:
    key = "table_file" + st.session_state.get("uploader_suffix", "")

    def receive() -> None:
        if (file := st.session_state[key]) is None:
            dismiss_failure()
        else:
            load(File(file.name, file.getvalue()), Overrides())

    st.file_uploader(t("tables.upload"), key=key, on_change=receive, max_upload_size=LIMITS.file_megabytes)
    if visit().page != "data" and (failure := current_failure()):
        st.error(t_notice(failure.notice))
        st.page_link(
            script_of("data"),
            label=t("data.try_settings"),
            icon=":material/tune:",
            query_params=link_to("data"),
        )
    st.caption(t("tables.private"))
