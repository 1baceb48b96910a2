"""How an upload was read, and what in it could spoil a result."""

from __future__ import annotations

import streamlit as st

from ...data.upload import Failure, Upload, decide, dismiss_failure
from ...i18n import sentences, t, t_notice
from ...inputs.tables import Finding, remedies
from ...ui import show
from .reading import reading_settings

_MOST_FINDINGS_SHOWN = 30


def show_failure(failure: Failure) -> None:
    with st.container(border=True):
        st.error(sentences(t("data.failed", name=failure.file.name), t_notice(failure.notice)))
        reading_settings(failure, expanded=True)
        st.button(t("data.dismiss"), key="dismiss_failure", type="tertiary", on_click=dismiss_failure)


def show_findings(upload: Upload) -> None:
    if not upload.table.findings:
        return
    with st.container(border=True, gap="xsmall"):
        for number, finding in enumerate(upload.table.findings[:_MOST_FINDINGS_SHOWN]):
            _finding(upload, finding, number)
        if (hidden := len(upload.table.findings) - _MOST_FINDINGS_SHOWN) > 0:
            st.caption(t("data.more_findings", count=hidden))
        _all_at_once(upload)


def _finding(upload: Upload, finding: Finding, number: int) -> None:
    remedy = finding.remedy
    words, buttons = st.columns([5, 2], gap="xsmall", vertical_alignment="center")
    if remedy in upload.applied:
        words.markdown(f":green[:material/check_circle:] {t_notice(remedy.done)}")
    else:
        icon = ":gray[:material/info:]" if remedy in upload.declined else ":orange[:material/warning:]"
        words.markdown(f"{icon} {t_notice(finding.notice)}")
    with buttons.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
        if remedy in upload.applied | upload.declined:
            undo = {"undo": [remedy]}
            st.button(t("data.undo"), f"undo:{number}", on_click=decide, kwargs=undo, type="tertiary")
        else:
            label, decline = t(f"data.remedy.{type(remedy).__name__}"), {"decline": [remedy]}
            st.button(label, f"remedy:{number}", on_click=decide, kwargs={"apply": [remedy]})
            st.button(
                t("data.decline"), f"decline:{number}", on_click=decide, kwargs=decline, type="tertiary"
            )


def _all_at_once(upload: Upload) -> None:
    # Stray words are already read as missing, which is the usual cure; their remedy is the alternative.
    offered = [found.remedy for found in upload.open_findings]
    kept = [remedy for remedy in offered if isinstance(remedy, remedies.KeepAsText)]
    everything = {"apply": [remedy for remedy in offered if remedy not in kept], "decline": kept}
    if len(offered) > 1:
        st.button(t("data.fix_all"), "remedy:all", on_click=decide, kwargs=everything, type="primary")
    elif len(upload.applied) > 1:
        undo = {"undo": upload.applied | upload.declined}
        st.button(t("data.undo_all"), "undo:all", on_click=decide, kwargs=undo, type="tertiary")


def show_reading(upload: Upload, editable: bool) -> None:
    doubtful = upload.doubtful_adjustments
    show.notices(doubtful)
    lines = [sentences(*map(t_notice, upload.table.reading.notices))]
    lines += [t_notice(notice) for notice in upload.table.adjustments if notice not in doubtful]
    st.caption("\n".join(f"- {line}" for line in lines) if len(lines) > 1 else lines[0])
    if editable:
        reading_settings(upload, expanded=bool(doubtful))
