"""Each metric's interval on one matrix, by the method that suits it."""

import math
from functools import cached_property
from typing import Protocol

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.metrics.measures import Measures
from confusion_explorer.stats.metrics.metric import Metric
from confusion_explorer.stats.metrics.tally import Outcomes, Tally

from .bootstrap import Bootstrap, interval_from, smoothed
from .distributions import z_for
from .interval import Bounds, Interval, wants_intervals
from .proportions import largest_share_interval, proportion_interval
from .resamplers import OfCases, Resampler
from .small_classes import SmallClasses, has_small_classes, is_class_average
from .withholding import single_cells, why_ratio_withheld, why_withheld


class IntervalSource(Protocol):
    def of(self, id: str, of_class: int) -> Interval | None: ...

    def why_none(self, id: str, of_class: int) -> str: ...


def is_bootstrapped(metric: Metric) -> bool:
    return not (metric.proportion or metric.log_variance or metric.unit == "p")


def _resampled(outcomes: Outcomes, *, per_class: bool) -> dict[str, Array]:
    metrics = (metric for metric in CATALOGUE.values() if metric.per_class == per_class and is_bootstrapped(metric))
    return {metric.id: metric.function(outcomes) for metric in metrics}


def _has_every_margin(one: Outcomes) -> bool:
    """If so, a ratio can be undefined only by being infinite."""
    return all(margin > 0 for margin in (one.actual, one.actual_rest, one.predicted, one.predicted_rest))


def _log_interval(metric: Metric, t: Tally) -> Bounds:
    assert metric.log_variance
    has_zero = t.tp * t.fp * t.fn * t.tn == 0
    half = np.where(has_zero, 0.5, 0)  # Haldane's correction, where a logarithm would be infinite
    corrected = Outcomes(t.tp + half, t.fp + half, t.fn + half, t.tn + half, t.options)
    middle = metric.function(corrected)
    reach = np.exp(z_for(t.options.level) * np.sqrt(metric.log_variance(corrected)))
    return Bounds(middle / reach, middle * reach, "log method")


class Intervals:
    def __init__(self, measures: Measures) -> None:
        self.measures, self.options = measures, measures.options
        self._formulas: dict[str, Bounds] = {}
        self._bootstraps: dict[int | None, Bootstrap] = {}
        self._drawn: dict[tuple[str, int | None], tuple[float, float]] = {}

    @cached_property
    def evidence(self) -> Tally:
        """The tally in numbers of independent cases: what every rule about sample size reads."""
        return self.measures.tally

    def why_none(self, id: str, of_class: int) -> str:
        """Why an interval is withheld. Empty where it is shown, or where none is expected."""
        metric = CATALOGUE[id]
        if not self._is_expected(metric, of_class):
            return ""
        if metric.log_variance or metric.id == "lift":
            return why_ratio_withheld(self.evidence.of_class(of_class))
        return why_withheld(metric, self.evidence) if is_bootstrapped(metric) and not metric.per_class else ""

    def _is_expected(self, metric: Metric, of_class: int) -> bool:
        if not wants_intervals(self.measures.design, self.options) or metric.unit == "p":
            return False
        if not math.isnan(self.measures.value(metric.id, of_class)):
            return True
        return bool(metric.log_variance) and _has_every_margin(self.measures.tally.of_class(of_class))

    def exists(self, id: str, of_class: int) -> bool:
        return self._is_expected(CATALOGUE[id], of_class) and not self.why_none(id, of_class)

    def of(self, id: str, of_class: int) -> Interval | None:
        if not self.exists(id, of_class):
            return None
        metric, value = CATALOGUE[id], self.measures.value(id, of_class)
        if is_bootstrapped(metric):
            return self._by_bootstrap(metric, of_class if metric.per_class else None, value)
        if id not in self._formulas:
            self._formulas[id] = self._by_formula(metric)
        if math.isnan(value):
            value = math.inf  # a ratio over zero, whose interval has no upper end
        return self._formulas[id].at(of_class if metric.per_class else (), value)

    def _by_formula(self, metric: Metric) -> Bounds:
        if metric.id == "no_information_rate":
            return largest_share_interval(metric, self.evidence, self.options)
        if metric.proportion:
            return proportion_interval(metric, self.evidence, self.options)
        return _log_interval(metric, self.evidence)

    def _by_bootstrap(self, metric: Metric, of_class: int | None, value: float) -> Interval | None:
        if (metric.id, of_class) not in self._drawn:
            draws = self.bootstrap(of_class).draws(metric.id)
            low, high = interval_from(draws, value, self.options.level)
            if self._rests_on_small_classes(metric):
                lowest, highest = self._small_classes.ends(metric, value)
                low, high = min(low, lowest), max(high, highest)
            if metric.needs_dense:
                # That share of the population is likely in cells that the sample left empty (Good and Turing).
                low -= max(1, value) * single_cells(self.evidence) / float(self.evidence.n)
            self._drawn[metric.id, of_class] = low, high
        low, high = self._drawn[metric.id, of_class]
        return (
            None
            if math.isnan(low)
            else Interval(max(low, metric.range[0]), min(high, metric.range[1]), self._method("bootstrap"))
        )

    def _method(self, name: str) -> str:
        return name

    @cached_property
    def _small_classes(self) -> SmallClasses:
        return SmallClasses(self.evidence)

    def _rests_on_small_classes(self, metric: Metric) -> bool:
        return is_class_average(metric) and has_small_classes(self.evidence)

    def is_drawn(self, of_class: int | None) -> bool:
        return of_class in self._bootstraps and not self._bootstraps[of_class].left

    def bootstrap(self, of_class: int | None) -> Bootstrap:
        """Of one class against the rest or, for None, of the whole matrix."""
        if of_class not in self._bootstraps:
            self._bootstraps[of_class] = self._of_matrix() if of_class is None else self._of_class(of_class)
        return self._bootstraps[of_class]

    def _cells_of_matrix(self) -> tuple[Matrix, Resampler]:
        cells = smoothed(self.measures.matrix)
        return cells, OfCases(cells.count)

    def _outcomes_of_class(self, at: int) -> Resampler:
        one = self.measures.tally.of_class(at)
        return OfCases(np.array([one.tp, one.fp, one.fn, one.tn]) + 0.5)

    def _of_matrix(self) -> Bootstrap:
        (cells, resampler), options = self._cells_of_matrix(), self.options

        def measure(drawn: Array) -> dict[str, Array]:
            return _resampled(Tally(cells.size, cells.row, cells.column, drawn, options), per_class=False)

        return Bootstrap(resampler, self.measures.unweighted_n, measure)

    def _of_class(self, at: int) -> Bootstrap:
        options = self.options

        def measure(drawn: Array) -> dict[str, Array]:
            tp, fp, fn, tn = drawn.T
            return _resampled(Outcomes(tp, fp, fn, tn, options), per_class=True)

        return Bootstrap(self._outcomes_of_class(at), self.measures.unweighted_n, measure)
