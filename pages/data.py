"""Choosing a sample, a generated shape or one's own table."""

import streamlit as st

from dashboard.data import picker
from dashboard.data.upload import current_failure, current_upload, remove_upload, uploader
from dashboard.i18n import t
from dashboard.ui import show
from dashboard.ui.frame import run_plain_page
from dashboard.views.data import intake, overview, receipt


def draw() -> None:
    with st.container(key="body"):
        places = ("lead", "controls", "stage", "notes", "side")
        lead, ways_in, stage, _, side = (st.container(key=place) for place in places)

    with ways_in.container():  # One block, which a phone does not set in two columns.
        source_id = picker.choose_source_id("penguins")
        source = picker.load_source(source_id)
        uploader()
        intake.paste_box()
    upload = current_upload() if source.id == picker.UPLOAD else None

    with lead.container(gap="xsmall"):
        st.container(key="finding").markdown(overview.finding(source))
        in_use = st.empty()
        if source.id != source_id:
            st.info(t("tables.nothing_uploaded", name=source.title))

    with side:
        with show.errors_as_messages():
            dataset = picker.choose_columns(source)
            in_use.caption(t("data.in_use", summary=dataset.summary))
            show.notices(dataset.notices)
        intake.limits()
        if current_upload():
            st.button(t("data.remove"), "remove_upload", on_click=remove_upload, icon=":material/delete:")

    with stage:
        if failure := current_failure():
            receipt.show_failure(failure)
        if upload:
            receipt.show_findings(upload)
            receipt.show_reading(upload, editable=failure is None)
        overview.method_links()
        overview.preview(source)
        if not upload:
            st.caption(source.credit)


run_plain_page("data", draw)
