"""Each metric's interval, by the method that suits it."""

import math
from dataclasses import dataclass

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.metrics.metric import Metric
from confusion_explorer.stats.metrics.tally import Outcomes, Tally

from .bootstrap import Bootstrap, interval_from, smoothed
from .distributions import z_for
from .proportions import METHODS

NO_INTERVAL_FOR_WEIGHTS = "There are no intervals: with fractional weights, the number of independent cases is unknown."


@dataclass(frozen=True)
class Interval:
    low: float
    high: float
    method: str

    @property
    def is_pending(self) -> bool:
        return math.isnan(self.low)


def is_bootstrapped(metric: Metric) -> bool:
    return not (metric.proportion or metric.log_variance or metric.unit == "p")


def _resampled(per_class: bool, tally: Outcomes) -> dict[str, Array]:
    metrics = (metric for metric in CATALOGUE.values() if metric.per_class == per_class and is_bootstrapped(metric))
    return {metric.id: metric.function(tally) for metric in metrics}


class Intervals:
    def __init__(self, matrix: Matrix, tally: Tally) -> None:
        self.matrix, self.tally, self.settings = matrix, tally, tally.settings
        self.wanted = matrix.is_whole and self.settings.interval != "none"
        self.waits = True  # the page sets this to False, and gets a pending interval instead of a wait
        self.is_sparse = matrix.size > 3 and np.count_nonzero(matrix.count == 1) > 0.7 * math.sqrt(matrix.n)
        self._formulas: dict[str, tuple[Array, Array]] = {}
        self._drawn: dict[tuple[str, int | None], tuple[float, float]] = {}
        self._bootstraps: dict[int | None, Bootstrap] = {}

    def _bootstrap(self, of_class: int | None) -> Bootstrap:
        """Of the whole matrix, or of one class against the rest."""
        if of_class not in self._bootstraps:
            matrix, settings = self.matrix, self.settings
            if of_class is None:
                cells = smoothed(matrix)
                self._bootstraps[None] = Bootstrap(
                    cells.count,
                    matrix.n,
                    lambda drawn: _resampled(False, Tally(cells.size, cells.row, cells.column, drawn, settings)),
                )
            else:
                one = self.tally.of_class(of_class)
                self._bootstraps[of_class] = Bootstrap(
                    np.array([one.tp, one.fp, one.fn, one.tn]) + 0.5,
                    matrix.n,
                    lambda drawn: _resampled(
                        True, Outcomes(drawn[:, 0], drawn[:, 1], drawn[:, 2], drawn[:, 3], settings)
                    ),
                )
        return self._bootstraps[of_class]

    def advance(self, of_class: int, seconds: float) -> bool:
        """Work on what the page shows for a while. Returns whether it is all done."""
        return not self.wanted or (self._bootstrap(of_class).advance() and self._bootstrap(None).advance(seconds))

    def _by_formula(self, metric: Metric) -> tuple[Array, Array]:
        t, level = self.tally, self.settings.level
        if metric.proportion:
            successes, trials = metric.proportion(t)
            low, high = METHODS[self.settings.interval][1](successes, trials, level)
            return (metric.rescale(low, t), metric.rescale(high, t)) if metric.rescale else (low, high)
        assert metric.log_variance
        half = 0.5 * (t.tp * t.fp * t.fn * t.tn == 0)  # Haldane's correction, where a logarithm would be infinite
        corrected = Outcomes(t.tp + half, t.fp + half, t.fn + half, t.tn + half, self.settings)
        middle, reach = metric.function(corrected), np.exp(z_for(level) * np.sqrt(metric.log_variance(corrected)))
        return middle / reach, middle * reach

    def of(self, metric: Metric, of_class: int, value: float) -> Interval | None:
        if not self.wanted or metric.unit == "p" or math.isnan(value):
            return None
        if not is_bootstrapped(metric):
            if metric.id not in self._formulas:
                self._formulas[metric.id] = self._by_formula(metric)
            low, high = (float(end[of_class] if metric.per_class else end) for end in self._formulas[metric.id])
            method = METHODS[self.settings.interval][0] if metric.proportion else "log method"
            return Interval(min(low, value), max(high, value), method)
        if not metric.per_class and self.tally.present < 2:
            return None  # one class says nothing about how classes are told apart
        if metric.needs_dense and self.is_sparse:
            return None
        key = of_class if metric.per_class else None
        if not self.waits and (key not in self._bootstraps or self._bootstraps[key].left):
            return Interval(math.nan, math.nan, "bootstrap")
        if (metric.id, key) not in self._drawn:
            self._drawn[metric.id, key] = interval_from(
                self._bootstrap(key).draws(metric.id), value, self.settings.level
            )
        low, high = self._drawn[metric.id, key]
        return None if math.isnan(low) else Interval(max(low, metric.range[0]), min(high, metric.range[1]), "bootstrap")
