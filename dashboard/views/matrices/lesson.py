"""The lessons on eigenvalues, Rayleigh quotients and rank, with the current matrix in their formulas."""

from __future__ import annotations

import streamlit as st

from ...i18n import Words, t
from ...lessons import as_latex, lesson
from .analysis import Analysis, kind_of, rank_finding
from .eigenvalues import characteristic_equation
from .notation import determinant_text, eigenvalue_texts, matrix_latex, number_text
from .quotient import Quotient


def show_lesson(analysis: Analysis, quotient: Quotient | None) -> None:
    rank = analysis.rank
    parts = [lesson("matrices", n=rank.shape[1], **_square_values(quotient))] if quotient else []
    smallest = as_latex(number_text(rank.gram_eigenvalues[-1]))
    parts.append(
        lesson(
            "matrices_rank", m=rank.shape[0], n=rank.shape[1], finding=rank_finding(rank), smallest=smallest
        )
    )
    st.container(key="lesson").markdown("\n".join(parts))
    if not quotient:
        st.caption(t("matrices.more_lessons"))


def _square_values(quotient: Quotient) -> dict[str, object]:
    eigen, extremes = quotient.analysis.eigen, quotient.extremes
    position = max(range(len(eigen.eigenvalues)), key=lambda i: eigen.eigenvalues[i].algebraic_multiplicity)
    chosen = eigen.eigenvalues[position]
    return {
        "A": matrix_latex(eigen.matrix),
        "characteristic": characteristic_equation(eigen),
        "determinant": as_latex(determinant_text(eigen)),
        "value": as_latex(eigenvalue_texts(eigen)[position]),
        "algebraic": chosen.algebraic_multiplicity,
        "geometric": chosen.geometric_multiplicity,
        "shifted_rank": len(eigen.matrix) - chosen.geometric_multiplicity,
        "kind": kind_of(eigen),
        "range": quotient.finding,
        "B": matrix_latex(extremes.B) if quotient.cells else Words("I"),
        "inverse_root": matrix_latex(extremes.inverse_root) if quotient.cells else Words("I"),
    }
