"""The bundled tables. Links name them and their columns, so neither may change."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

FOLDER = Path(__file__).parent / "samples"


@dataclass(frozen=True)
class SampleTable:
    file: str
    label: str
    unused: tuple[str, ...] = ()
    """Numeric columns that are not among those in use at first."""
    derive: Callable[[pd.DataFrame], pd.DataFrame] = lambda frame: frame
    picture_shape: tuple[int, int] | None = None
    """The height and width of the picture that each row holds."""

    def read(self) -> pd.DataFrame:
        return self.derive(pd.read_csv(FOLDER / self.file))


SAMPLE_TABLES = {
    "penguins": SampleTable("penguins.csv", "species", ("year",)),
    "iris": SampleTable("iris.csv", "species"),
    "wine": SampleTable("wine.csv", "cultivar"),
    "digits": SampleTable("digits.csv", "digit", picture_shape=(8, 8)),
    "anscombe": SampleTable("anscombe.csv", "set"),
    "penguins_raw": SampleTable(
        "penguins_raw.csv", "Species", ("Sample Number", "Delta 15 N (o/oo)", "Delta 13 C (o/oo)")
    ),
    "penguins_kg": SampleTable(
        "penguins.csv",
        "species",
        ("year",),
        lambda frame: frame.assign(body_mass_kg=frame["body_mass_g"] / 1000),
    ),
}
