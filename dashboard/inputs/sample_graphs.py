"""The bundled graphs, as rows of two vertices and a weight."""

from __future__ import annotations

from itertools import combinations, pairwise

import pandas as pd

from ..link import Cells
from .sample_tables import FOLDER

TRIANGLES = [[*pair, "1"] for corners in ("ABC", "DEF") for pair in combinations(corners, 2)] + [
    ["C", "D", "0.1"]
]


def karate() -> Cells:
    return [[*edge, "1"] for edge in pd.read_csv(FOLDER / "karate.csv", dtype=str).to_numpy().tolist()]


def karate_clubs() -> pd.Series:
    """The side that each member joined."""
    return pd.read_csv(FOLDER / "karate_clubs.csv", dtype=str, index_col="member")["club"]


def cliques() -> Cells:
    """Two groups of four, joined by one edge, with a ninth vertex hanging on."""
    inner = [[*pair, "1"] for group in ("1234", "5678") for pair in combinations(group, 2)]
    return [*inner, ["4", "5", "1"], ["8", "9", "0.6"]]


def ladder() -> Cells:
    """Two paths of ten vertices, with rungs between their last five."""
    rails = [[f"{side}{a}", f"{side}{b}", "1"] for side in "ab" for a, b in pairwise(range(1, 11))]
    return rails + [[f"a{step}", f"b{step}", "1"] for step in range(6, 11)]


SAMPLE_GRAPHS = {"karate": karate, "cliques": cliques, "ladder": ladder}
