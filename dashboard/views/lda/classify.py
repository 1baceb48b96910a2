"""Classifying the rows of a second table."""

from __future__ import annotations

import pandas as pd
import streamlit as st

from algorithms.lda import LDA
from algorithms.limits import LIMITS

from ...data.dataset import Dataset, Source, select
from ...data.upload import File, Upload
from ...exports.spreadsheet import csv_bytes
from ...i18n import t, t_plain
from ...inputs.problems import FileError
from ...inputs.tables import Overrides, read_table
from ...ui import show
from ...ui.cache import remember
from ...ui.state import visit
from .analysis import Analysis, direction_names
from .projections import scores_figure


def predictions(model: LDA, X: pd.DataFrame) -> pd.DataFrame:
    """Each row's class, the probability of that class, and its scores."""
    chances = model.predict_proba(X)
    verdicts = {
        t_plain("lda.predicted"): model.classes[chances.argmax(axis=1)],
        t_plain("lda.probability"): chances.max(axis=1),
    }
    scores = pd.DataFrame(model.transform(X), columns=direction_names(model.n_components))
    return pd.DataFrame(verdicts).join(scores)


def _second_table() -> Source | None:
    """The session keeps it, since the uploader empties when its tab closes. A failure keeps the last one."""
    received = st.file_uploader(
        t("tables.upload"), key="new_rows_file", max_upload_size=LIMITS.file_megabytes
    )
    if received is not None and received.file_id != st.session_state.get("new_rows_id"):
        with show.errors_as_messages():
            file = File(received.name, received.getvalue())
            st.session_state.new_rows = Upload(file, Overrides(), read_table(file.data, file.name)).source
            st.session_state.new_rows_id = received.file_id
    st.caption(t("tables.private"))
    source: Source | None = st.session_state.get("new_rows")
    return source


def _complete_rows(source: Source, analysis: Analysis) -> Dataset:
    columns = list(analysis.dataset.X.columns)
    numeric = set(source.numeric_columns)
    if lacking := [name for name in columns if name not in numeric]:
        raise FileError("lda_columns_lacking", columns=lacking)
    label = analysis.dataset.label
    return select(source, columns, label if label in source.frame else "", "drop", label_required=False)


def new_rows(analysis: Analysis) -> None:
    model = analysis.model
    st.markdown(t("lda.classify_intro", columns=model.names))
    if (source := _second_table()) is None:
        return
    visit().uses_upload = True

    def classify() -> tuple[Dataset, pd.DataFrame]:
        rows = _complete_rows(source, analysis)
        return rows, predictions(model, rows.X)

    rows, results = remember(source.key.then("classified", analysis.key), classify)
    st.markdown(t("lda.classified", name=source.file_name, used=len(rows.X), rows=len(source.frame)))
    if rows.labels is not None and (known := rows.labels.isin(model.classes)).any():
        right = results.iloc[:, 0].to_numpy()[known] == rows.labels[known].to_numpy()
        st.markdown(t("lda.classified_right", count=int(known.sum()), share=right.mean()))
    show.notices(source.doubts)
    st.download_button(
        t("lda.download_classified"),
        lambda: csv_bytes(rows.with_results(results)),
        "eigenlens_lda_new_rows.csv",
        on_click="ignore",
        icon=":material/table:",
    )
    left, right_side = st.columns(2)
    with left:
        show.table(results.set_axis(rows.X.index))
    with right_side:
        scores = results[direction_names(len(analysis.first_axes))].to_numpy()
        show.chart(scores_figure(analysis, new=scores), "new-rows", t("lda.tab.classify"))
