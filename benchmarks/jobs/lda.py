"""LDA on a tall table, with integer and with string labels."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from algorithms.lda import fit_lda
from benchmarks.job import Job

ROWS, COLUMNS, CLASSES = 500_000, 50, 10
CHECKED_ROWS = 50_000

Labelled = tuple[np.ndarray, np.ndarray]


def overlapping_classes(labels: np.ndarray) -> Labelled:
    """Gaussian classes with one covariance, close enough that a worse fit would show in its accuracy."""
    rng = np.random.default_rng(0)
    codes = rng.integers(CLASSES, size=ROWS)
    X = rng.normal(size=(ROWS, COLUMNS))
    X += 0.3 * rng.normal(size=(CLASSES, COLUMNS))[codes]
    return X @ (np.eye(COLUMNS) + 0.1 * rng.normal(size=(COLUMNS, COLUMNS))), labels[codes]


def scikit_learn(solver: str) -> Callable[[Labelled], Any]:
    return lambda data: LinearDiscriminantAnalysis(solver=solver).fit(*data)


def accuracy(data: Labelled, model: Any) -> dict[str, float]:
    X, y = (part[:CHECKED_ROWS] for part in data)
    return {"training accuracy": float(np.mean(model.predict(X) == y))}


def job(name: str, kind: str, labels: np.ndarray) -> Job:
    return Job(
        id=name,
        title=f"LDA, {ROWS:,} × {COLUMNS}, {CLASSES} classes, {kind} labels",
        make_input=partial(overlapping_classes, labels),
        ours=lambda data: fit_lda(*data),
        peers={solver: scikit_learn(solver) for solver in ("lsqr", "eigen")},
        references={"default (svd)": scikit_learn("svd")},
        accuracy=accuracy,
        must=3,
        aim=8,
    )


JOBS = [
    job("lda", "integer", np.arange(CLASSES)),
    job("lda-strings", "string", np.array([f"class {code}" for code in range(CLASSES)])),
]
