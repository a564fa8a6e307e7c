"""The intervals of score metrics, or the reason why one is withheld.

A standard error knows only the cases that were seen, and a good model's metrics hang on its few bad cases. So each
interval also reaches the value that the metric would have if the cases which a sample of this size can miss altogether
(the "rule of three") were scored at random. With enough errors in the sample, this changes nothing.
"""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from confusion_explorer.base.arrays import Array, divide
from confusion_explorer.model.options import MeasureOptions
from confusion_explorer.stats.metrics.metric import Metric
from confusion_explorer.stats.uncertainty.distributions import t_for, z_for
from confusion_explorer.stats.uncertainty.interval import Interval
from confusion_explorer.stats.uncertainty.proportions import METHOD_NAMES, clopper_pearson, proportion_interval, wilson
from confusion_explorer.stats.uncertainty.units import Units

from .influence import influence_on, top_k
from .summary import Summary, surprise

FEWEST_IN_A_CLASS = 5
FEWEST_POSITIVES = 10  # with fewer, average precision is biased upwards by more than an interval allows for
FEWEST_FOR_A_LOSS = 10
_MANY_IN_A_CLASS = 50
_ERRORS_FROM_THE_EDGE = 3.4
_NO_SPREAD = 1e-12


def _on_logit_scale(value: float, reach: float) -> tuple[float, float]:
    if not _NO_SPREAD < value < 1 - _NO_SPREAD:
        return value, value
    factor = math.exp(min(reach / (value * (1 - value)), 50))
    return value / (value + (1 - value) * factor), value / (value + (1 - value) / factor)


def _loss_at_random(id: str, summary: Summary) -> float:
    """The mean loss if every class were as likely to be the truth, whatever the scores."""
    if summary.scoring.kind == "per-class":
        scores, _, weights = summary.complete
    else:
        ranking = summary.ranking
        chance = summary.chance_of_positive(ranking.cuts[ranking.outline[1:] - 1])
        scores, weights = np.stack([chance, 1 - chance]), np.diff(ranking.at(ranking.outline).predicted)
    size = len(scores)
    if id == "log_loss":
        return float(sum(surprise(row) @ weights for row in scores) / size / weights.sum())
    squares = float(sum((row**2 - 2 * row / size) @ weights for row in scores) / weights.sum()) + 1
    return squares if summary.scoring.kind == "per-class" else squares / 2


class ScoreIntervals:
    """Independent cases are served from the ranking's sums, with no further pass over them."""

    def __init__(self, summary: Summary, options: MeasureOptions) -> None:
        self.summary, self.options, self.design = summary, options, summary.design

    @cached_property
    def _units(self) -> Units:
        return Units(self.design, len(self.summary.scoring.cases))

    @cached_property
    def _unclustered(self) -> Units:
        return Units(replace(self.design, clusters=None), len(self.summary.scoring.cases))

    def _number_of(self, is_chosen: Array, units: Units | None = None) -> float:
        """Kish's effective number of the units that hold some cases."""
        units = units or self._units
        totals = units.totals(is_chosen)
        return float(np.nan_to_num(divide((units.copies @ totals) ** 2, units.copies @ totals**2)))

    @cached_property
    def _is_scored(self) -> Array:
        is_scored = np.zeros(len(self.summary.scoring.cases), bool)
        is_scored[self.summary.scored_rows] = True
        return is_scored

    @cached_property
    def _scored(self) -> float:
        return self.summary.cases if self.design.is_simple else self._number_of(self._is_scored)

    @cached_property
    def _sides(self) -> tuple[float, float]:
        """The effective numbers of positives and of negatives."""
        ranking = self.summary.ranking
        if self.design.is_simple:
            return ranking.actual, ranking.actual_rest
        is_ranked = ~np.isnan(ranking.scores)
        return self._number_of(is_ranked & ranking.is_positive), self._number_of(is_ranked & ~ranking.is_positive)

    @cached_property
    def _class_sizes(self) -> Array:
        aucs, truth = self.summary.class_aucs, self.summary.scoring.cases.truth
        if self.design.is_simple:
            return aucs.support
        return np.array([self._number_of(self._is_scored & (truth == code)) for code in aucs.present.tolist()])

    def _variance(self, id: str, value: float) -> float:
        if self.design.is_simple and id == "roc_auc":
            return self.summary.ranking.auc_error**2
        if self.design.is_simple and id in ("brier", "log_loss"):
            return float(np.nan_to_num(self.summary.mean_error(id))) ** 2
        return max(self._units.variance(influence_on(id, value, self.summary)), 0)

    def _reach(self, id: str, value: float, number: float) -> float:
        """Student's t goes by the units that the metric leans on, which may be few among many."""
        level = self.options.level
        quantile = float(t_for(level, max(number - 1, 1)))
        if not self.design.is_simple:
            quantile = max(quantile, z_for(level) * math.sqrt(self._units.widening(level)))
        return quantile * math.sqrt(self._variance(id, value))

    def _unseen(self, number: float) -> float:
        """The largest share of a population that a sample of this size may well have missed."""
        return float(1 - (1 - self.options.level) ** (1 / number))

    def _too_few(self, fewest: int, where: str = "") -> str:
        units = "cases" if self.design.clusters is None else "clusters"
        if self.design.sampling_weights is None and self.design.clusters is None:
            return f"No interval: it needs at least {fewest} {units}{where}."
        return f"No interval: it needs at least {fewest} {units}{where}, and more if their weights or sizes differ."

    def _finished(self, ends: tuple[float, float], value: float, with_unseen: float, method: str) -> Interval | str:
        low, high = min(ends[0], value, with_unseen), max(ends[1], value, with_unseen)
        if high - low < _NO_SPREAD:
            return "No interval: the scores do not vary, so their error cannot be estimated."
        if ends[0] - low > _NO_SPREAD or high - ends[1] > _NO_SPREAD:
            method = f"modified {method}"
        return Interval(low, high, method if self.design.is_simple else f"design-based {method}")

    def _plain_delong(self, value: float) -> tuple[float, float] | None:
        """The interval that other programs print, where it holds: with large classes, well away from 0 and 1."""
        if not self.design.is_simple or min(self._sides) < _MANY_IN_A_CLASS:
            return None
        error, edge = self.summary.ranking.auc_error, min(value, 1 - value)
        reach = z_for(self.options.level) * error
        return (value - reach, value + reach) if edge > max(_ERRORS_FROM_THE_EDGE * error, reach, _NO_SPREAD) else None

    def _auc(self, id: str, value: float) -> Interval | str:
        sizes: Array
        shares: Array
        if id == "roc_auc":
            sizes, shares = np.array(self._sides), np.ones(2)
        else:
            sizes = self._class_sizes
            shares = self.summary.class_aucs.support if id == "weighted_roc_auc" else np.ones(len(sizes))
            shares = shares / shares.sum()
        if sizes.min() < FEWEST_IN_A_CLASS - 1e-9:
            return self._too_few(FEWEST_IN_A_CLASS, " in each class")
        unseen = max(share * self._unseen(size) for share, size in zip(shares.tolist(), sizes.tolist(), strict=True))
        number = min(float((sizes / shares).min()), self._scored) if id != "roc_auc" else float(sizes.min())
        ends = _on_logit_scale(value, self._reach(id, value, number))
        method = "logit DeLong" if id == "roc_auc" and self.design.is_simple else "logit"
        if id == "roc_auc" and (plain := self._plain_delong(value)):
            ends, method = plain, "DeLong"
        shift = unseen * (0.5 - value)
        if self.design.sampling_weights is not None and shift < 0:  # an unseen case may also be a heavy one
            shift = -min(math.hypot(value - ends[0], shift), value)
        return self._finished(ends, value, value + shift, method)

    def _loss(self, id: str, value: float) -> Interval | str:
        if self._scored < FEWEST_FOR_A_LOSS - 1e-9:
            return self._too_few(FEWEST_FOR_A_LOSS)
        reach = self._reach(id, value, self._scored)
        # Losses are so skewed that the seen and the unseen both count, as two independent errors.
        rise = self._unseen(self._scored) * max(_loss_at_random(id, self.summary) - value, 0)
        if id == "log_loss":
            factor = math.exp(min(reach / value, 50))
            low, high, most, method = value / factor, value * factor, math.inf, "log"
            rise *= 2  # it has no ceiling, and its rare large terms are its least certain
        else:
            most, method = 2 if self.summary.scoring.kind == "per-class" else 1, "logit"
            low, high = (most * end for end in _on_logit_scale(value / most, reach / most))
        return self._finished((low, high), value, min(value + math.hypot(high - value, rise), most), method)

    def _trials(self, id: str, value: float, is_counted: Array) -> float:
        """As many independent cases would be as informative about a share (after Korn and Graubard, 1998)."""
        influence = influence_on(id, value, self.summary)
        variance = self._units.variance(influence)
        if not _NO_SPREAD < value < 1 - _NO_SPREAD or variance <= 0:
            return self._number_of(is_counted)
        clustering = max(float(divide(variance, self._unclustered.variance(influence))), 1)
        trials = min(self._number_of(is_counted, self._unclustered) / clustering, value * (1 - value) / variance)
        return trials / self._units.widening(self.options.level)

    def _average_precision(self, value: float) -> Interval | str:
        """As a share of the positives (Boyd, Eng and Page, 2013), by Wilson's method, which holds near 0 and 1."""
        ranking, (positives, negatives) = self.summary.ranking, self._sides
        if min(positives, negatives) < FEWEST_IN_A_CLASS - 1e-9:
            return self._too_few(FEWEST_IN_A_CLASS, " in each class")
        trials = positive_cases = positives
        if not self.design.is_simple:
            is_counted = ranking.is_positive & ~np.isnan(ranking.scores)
            positive_cases = self._number_of(is_counted, self._unclustered)
            trials = self._trials("average_precision", value, is_counted)
        if positive_cases < FEWEST_POSITIVES - 1e-9:
            unequal = "" if self.design.sampling_weights is None else ", and more if their weights differ"
            return f"No interval: it needs at least {FEWEST_POSITIVES} positive cases{unequal}."
        low, high = wilson(np.array(value * trials), np.array(trials), self.options.level)
        # Half of the unseen negatives would outscore a positive. They matter where each weighs much.
        strays = self._unseen(negatives) * ranking.actual_rest / 2
        with_unseen = value * min(ranking.actual / (ranking.actual + strays), 1 - self._unseen(positives) / 2)
        return self._finished((float(low), min(float(high), 1)), value, with_unseen, "Wilson")

    def _top(self, metric: Metric, value: float) -> Interval | str:
        if self.design.is_simple:
            return proportion_interval(metric, self.summary, self.options).at((), value)
        trials = self._trials(metric.id, value, self._is_scored)
        method = clopper_pearson if self.options.interval == "exact" else wilson
        low, high = method(np.array(min(value, 1) * trials), np.array(trials), self.options.level)
        at_random = top_k(metric.id) / len(self.summary.scoring.cases.classes)
        with_unseen = value + self._unseen(self._scored) * (at_random - value)
        return self._finished((float(low), float(high)), value, with_unseen, METHOD_NAMES[self.options.interval])

    def of(self, metric: Metric, value: float) -> Interval | str:
        if not self.design.is_simple and self._units.are_too_few:
            return "No interval: there are too few clusters."
        if metric.proportion:
            return self._top(metric, value)
        if metric.id == "average_precision":
            return self._average_precision(value)
        return self._loss(metric.id, value) if metric.id in ("brier", "log_loss") else self._auc(metric.id, value)
