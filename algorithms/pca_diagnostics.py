"""Checks on a fitted PCA: the rows that it fits badly, and the same answer reached by the SVD."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from .checks import Floats, as_number
from .kernels.principal_axes import singular_pairs
from .kernels.standardised import EPSILON, standardise
from .notices import Notice
from .pca import PCA, as_table, fit_pca, tied_with_next
from .signs import orienting_signs

_MAD_TO_SD = 1.4826


@dataclass(frozen=True, eq=False)
class PCAOutliers:
    score_distances: Floats
    """√Σ tᵢ²/λᵢ: how far each row's scores t lie from the centre, within the kept components."""
    residuals: Floats
    """‖z − UUᵀz‖: how far each row lies from the space of the kept components."""
    score_cutoff: float
    residual_cutoff: float
    level: float
    """The share of ordinary rows that each cut-off is meant to let pass."""
    notices: tuple[Notice, ...]

    @property
    def far_in_scores(self) -> NDArray[np.bool_]:
        return self.score_distances > self.score_cutoff

    @property
    def far_in_residual(self) -> NDArray[np.bool_]:
        return self.residuals > self.residual_cutoff

    @property
    def flagged(self) -> NDArray[np.bool_]:
        return self.far_in_scores | self.far_in_residual


def pca_outliers(pca: PCA, X: Any, *, level: float = 0.975) -> PCAOutliers:
    """Measure each row's distance within the kept components and away from them.

    For normal data the squared score distance is close to χ² with k degrees of freedom, and the residual to
    the power 2/3 is close to normal; its centre and spread are taken from X's rows, by median and MAD.

    >>> X = [[x, x + (-1) ** x / 9 + x % 3 / 9] for x in range(20)] + [[5, 15]]
    >>> np.flatnonzero(pca_outliers(fit_pca(X, 1), X).flagged).tolist()
    [20]
    """
    level = as_number(level, "level", above=0.5, at_most=0.999999)
    Z = pca.standardize(X)
    scores = Z @ pca.components.T
    Z -= scores @ pca.components
    residuals = _row_lengths(Z)
    deviations = np.sqrt(pca.eigenvalues[pca.eigenvalues > 0])
    with np.errstate(over="ignore"):
        score_distances = _row_lengths(scores[:, : len(deviations)] / deviations)

    # Residuals below this are the rounding of the data and of the projection.
    rounding = 100 * EPSILON * float(_row_lengths(np.abs([pca.mean]) / pca.scale + pca.variances**0.5)[0])
    exact = pca.rank is not None and pca.n_components >= pca.rank
    return PCAOutliers(
        score_distances=score_distances,
        residuals=np.where(residuals > rounding, residuals, 0),
        score_cutoff=float(np.sqrt(scipy.special.chdtri(len(deviations), 1 - level))),
        residual_cutoff=max(_residual_cutoff(residuals, level), rounding),
        level=level,
        notices=(Notice.of("pca_no_residual"),) if exact else (),
    )


def _row_lengths(rows: Floats) -> Floats:
    return np.hypot.reduce(rows, axis=1, initial=0.0)


def _residual_cutoff(residuals: Floats, level: float) -> float:
    roots = residuals ** (2 / 3)
    centre = np.median(roots)
    spread = _MAD_TO_SD * np.median(np.abs(roots - centre))
    return float((centre + spread * scipy.special.ndtri(level)) ** 1.5)


@dataclass(frozen=True, eq=False)
class PCAFromSVD:
    singular_values: Floats
    eigenvalues: Floats
    """σ² / (m − ddof)."""
    components: Floats
    """Z's right singular vectors as rows, under the sign rule of :func:`fit_pca`."""
    eigenvalue_difference: float
    """The largest gap to the eigenvalues of :func:`fit_pca`, as a share of λ₁."""
    component_difference: float
    """The largest gap to an entry of its components, among those that their eigenvalue determines."""
    notices: tuple[Notice, ...]


def pca_by_svd(X: Any, *, standardize: bool = True, ddof: int = 1) -> PCAFromSVD:
    """All components from Z's SVD, which never forms ZᵀZ, compared with those of :func:`fit_pca`.

    >>> pca_by_svd([[1, 1], [2, 3], [3, 2], [4, 4]]).eigenvalues.round(3).tolist()
    [1.8, 0.2]
    """
    pca = fit_pca(X, standardize=standardize, ddof=ddof)
    divisor = pca.n_samples - pca.ddof
    Z = standardise(as_table(X), X, divisor=divisor, unit_variance=pca.standardized)
    singular_values, directions = singular_pairs(Z)
    eigenvalues = singular_values**2 / divisor
    components = directions * orienting_signs(directions)[:, None]

    tied = tied_with_next(eigenvalues)
    unique = (eigenvalues > 0) & ~tied & ~np.roll(tied, 1)
    return PCAFromSVD(
        singular_values=singular_values,
        eigenvalues=eigenvalues,
        components=components,
        eigenvalue_difference=float(np.abs(eigenvalues - pca.eigenvalues).max() / pca.eigenvalues[0]),
        component_difference=float(np.abs(components - pca.components)[unique].max(initial=0)),
        notices=pca.notices,
    )
