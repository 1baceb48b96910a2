"""The fit that every PCA tab shows."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from algorithms.checks import Floats
from algorithms.notices import Notice
from algorithms.pca import PCA, fit_pca

from ...data.dataset import Dataset
from ...i18n import Words, t
from ...store import Key
from ...ui import controls
from ...ui.cache import remember
from ...ui.state import offer_facts, visit


@dataclass(frozen=True, eq=False)
class Analysis:
    dataset: Dataset
    full: PCA
    kept: PCA
    threshold: float | None

    @property
    def key(self) -> Key:
        """Of the full fit; add ``kept.n_components`` for what depends on k."""
        return _key(self.dataset, self.full.standardized, self.full.ddof)

    @property
    def share(self) -> float:
        return float(self.kept.cumulative_ratio[-1])

    @property
    def notices(self) -> tuple[Notice, ...]:
        return (*self.dataset.notices, *self.full.notices)

    @property
    def finding(self) -> Words:
        return t(
            "pca.finding",
            k=self.kept.n_components,
            columns=len(self.full.names),
            share=self.share,
            first=self.full.explained_ratio[0],
            leader=str(self.full.names[int(np.abs(self.full.components[0]).argmax())]),
        )

    def scores(self, axes: tuple[int, ...]) -> Floats:
        """Every row's scores on some components, counted from 0."""
        fit, X = self.full, self.dataset.X
        return remember(
            self.key.then("scores", axes), lambda: fit.standardize(X) @ fit.components[list(axes)].T
        )


def _key(dataset: Dataset, standardize: bool, ddof: int) -> Key:
    return dataset.key.then("pca", standardize, ddof)


def fit_all(dataset: Dataset, standardize: bool, ddof: int) -> PCA:
    return remember(
        _key(dataset, standardize, ddof), lambda: fit_pca(dataset.X, standardize=standardize, ddof=ddof)
    )


def choose_kept(full: PCA) -> tuple[int | None, float | None]:
    """The number of components, or else the threshold."""
    rules = {"k": t("pca.by_count"), "t": t("pca.by_threshold")}
    rule = controls.choice(
        "keep", t("pca.keep"), rules, "t" if "t" in visit().settings else "k", buttons=True
    )
    if rule == "t":
        return None, controls.number("t", t("pca.threshold"), 0.01, 1, 0.9, 0.01)
    return controls.whole_number("k", t("pca.count"), 1, full.n_components, 2), None


def analyse(dataset: Dataset, full: PCA, count: int | None, threshold: float | None) -> Analysis:
    analysis = Analysis(dataset, full, full.truncate(count, threshold=threshold), threshold)
    offer_facts(lambda: _facts(analysis))
    return analysis


def _facts(analysis: Analysis) -> dict[str, object]:
    scaled, unscaled = (fit_all(analysis.dataset, on, analysis.full.ddof) for on in (True, False))
    return {
        "k": analysis.kept.n_components,
        "share": analysis.share,
        "columns": len(scaled.names),
        "first_scaled": scaled.explained_ratio[0],
        "first_unscaled": unscaled.explained_ratio[0],
        "widest": str(unscaled.names[int(unscaled.variances.argmax())]),
        "above_one": int((scaled.eigenvalues > 1).sum()),
    }
