"""A seeded Bayesian bootstrap over the cells, whose cost does not depend on the number of rows.

Each resample draws the cells' shares from a Dirichlet distribution. Two imaginary cases, one right and one wrong, are
spread over the cells first. Without them a small perfect sample could only ever be resampled as perfect.
"""

from collections.abc import Callable, Mapping

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.model.matrix import Matrix

from .resamplers import Resampler

SEED = 20_270_102
_MOST, _FEWEST = 2000, 200
_CELL_BUDGET = 4_000_000  # cells drawn in all, unless that would give too few resamples
_BATCH_CELLS = 100_000
_FULLY_SMOOTHED = 12


def smoothed(matrix: Matrix) -> Matrix:
    """With the imaginary cases, which go only to classes that occur, so that an average keeps its classes."""
    classes = np.flatnonzero(matrix.row_totals)
    if len(classes) <= _FULLY_SMOOTHED:
        row, column = np.repeat(classes, len(classes)), np.tile(classes, len(classes))
    else:
        row, column = np.tile(classes, 2), np.concatenate([classes, np.roll(classes, 1)])
    right = row == column
    extra = 1 / np.where(right, right.sum(), (~right).sum())
    sides = (np.concatenate(pair) for pair in ((matrix.row, row), (matrix.column, column), (matrix.count, extra)))
    return Matrix.from_codes(matrix.labels, *sides)


class Bootstrap:
    """Draws in batches, which a caller may spread over time. The result does not depend on when."""

    def __init__(
        self, resampler: Resampler, n: float, measure: Callable[[Array], Mapping[str, Array]], seed: int = SEED
    ) -> None:
        self.resampler, self.n, self.measure = resampler, n, measure
        self.left = min(_MOST, max(_FEWEST, _CELL_BUDGET // resampler.cost))
        self._random = np.random.default_rng(seed)
        self._batches: list[Mapping[str, Array]] = []

    def draw_batch(self) -> None:
        size = min(self.left, max(1, _BATCH_CELLS // self.resampler.cost))
        cells = self.resampler.draw(self._random, size)
        self._batches.append(self.measure(cells * (self.n / cells.sum(axis=1, keepdims=True))))
        self.left -= size

    def draws(self, id: str) -> Array:
        while self.left:
            self.draw_batch()
        return np.concatenate([batch[id] for batch in self._batches])


def interval_from(draws: Array, value: float, level: float) -> tuple[float, float]:
    """Percentiles, widened on one side for bias: an estimate tends to be off by as much as its resamples are."""
    draws = draws[np.isfinite(draws)]
    if not len(draws):
        return np.nan, np.nan
    outside = int((1 - level) / 2 * len(draws))
    places = [outside, len(draws) // 2, len(draws) - 1 - outside]
    low, middle, high = np.partition(draws, places)[places]
    bias = middle - value
    return float(min(low, low - 2 * bias, value)), float(max(high, high - 2 * bias, value))
