"""`explore` on ten million labels, to its point values, against scikit-learn's confusion matrix alone."""

import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
from sklearn.metrics import confusion_matrix
from tests.benchmarks.harness import medians, row, timed

from confusion_explorer import explore

ROWS, CLASSES = 10_000_000, 10


def point_values(actual, predicted):
    return explore(actual, predicted)["metrics"]


def extra_megabytes(work):
    """What Python and numpy allocate. Polars and Arrow have allocators of their own, which this does not see."""
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def run(bench):
    random = np.random.default_rng(0)
    actual = random.integers(CLASSES, size=ROWS)
    predicted = np.where(random.random(ROWS) < 0.8, actual, random.integers(CLASSES, size=ROWS))
    ours, peer = partial(point_values, actual, predicted), partial(confusion_matrix, actual, predicted)
    row("`explore` on 10 million integers", *medians(partial(timed, ours), partial(timed, peer)), "≤ 0.5")
    row("… its extra memory", extra_megabytes(ours), extra_megabytes(peer), "< 200 MB", "MB")

    names = pa.array([f"class {code}" for code in range(CLASSES)])
    for library, column in {"pandas": partial(pd.Series, dtype="str"), "Polars": pl.Series, "Arrow": pa.array}.items():
        ours = partial(point_values, column(names.take(actual)), column(names.take(predicted)))
        row(f"… on 10 million strings in {library}", *medians(partial(timed, ours), runs=3))
