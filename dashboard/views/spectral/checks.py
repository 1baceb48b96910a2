"""Tabs that put the clustering to the test: across the graph's settings, and against noise."""

from __future__ import annotations

import streamlit as st

from algorithms.spectral import sweep_graph
from algorithms.spectral.stability import ClusterAssessment, assess_clusters

from ...charts import spectral_checks as charts
from ...i18n import Words, sentences, t, t_notice
from ...store import Key
from ...ui import show
from .analysis import Analysis


def sweep(analysis: Analysis) -> None:
    recipe, method, subject = analysis.recipe, analysis.method, analysis.subject
    if recipe is None or recipe.kind == "auto":
        st.info(t("spectral.nothing_to_sweep"))
        return
    st.markdown(t("spectral.sweep_method"))
    labels = None if subject.labels is None or subject.labels.codes.min() < 0 else subject.labels.codes
    swept = ("n_neighbors", "epsilon", "sigma", "gamma")
    fixed = tuple(item for item in recipe.arguments.items() if item[0] not in swept)
    found = show.on_request(
        "sweep",
        t("spectral.run_sweep"),
        subject.key.then(
            "sweep", fixed, method.clusters, method.cut, subject.dataset and subject.dataset.label
        ),
        lambda progress: sweep_graph(
            analysis.graph, method.clusters, labels, cut=method.cut, progress=progress
        ),
    )
    if found:
        show.chart(
            charts.sweep(found, analysis.graph.settings[found.setting]), "sweep", t("spectral.tab.sweep")
        )
        show.notices(found.notices)


def assessment_key(analysis: Analysis) -> Key:
    return analysis.key.then("assessment")


def verdict(assessment: ClusterAssessment) -> Words:
    effect = t(
        "spectral.effect", observed=assessment.separation, reference=assessment.reference_separations.mean()
    )
    return sentences(t_notice(assessment.verdict), effect)


def against_noise(analysis: Analysis) -> None:
    st.markdown(t("spectral.noise_method"))
    assessment = show.on_request(
        "noise",
        t("spectral.run_noise"),
        assessment_key(analysis),
        lambda progress: assess_clusters(
            analysis.result, embedding=analysis.method.embedding, progress=progress
        ),
    )
    if assessment:
        left, right = st.columns(2)
        with left:
            show.chart(charts.separation(assessment), "separation", t("spectral.separation"))
        with right:
            show.chart(charts.stability(assessment), "stability", t("spectral.overlap"))
        show.notices(assessment.notices)
        show.verdict(verdict(assessment), assessment.is_real)
