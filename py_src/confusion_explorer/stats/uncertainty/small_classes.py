"""Intervals for averages over classes, where some classes have few cases.

Resampling cannot vary a class that has one case, so it sees neither how unsure such an average is nor how biased: with
one case a class, macro F1 falls several standard errors short of the population's. Both are measured here instead, on
samples from a population like the matrix, in which each class's rates are drawn towards those of the others.
"""

import math
from dataclasses import replace

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.stats.metrics.metric import Metric
from confusion_explorer.stats.metrics.tally import Outcomes, Tally

from .bootstrap import SEED
from .proportions import wilson

SMALL = 20  # cases in a class
_BORROWED = 4  # cases' worth of the other classes' rates that each class is given
_SURELY_EMPTY = 5  # predictions of a class that is never the truth, from which it is taken not to be one
_MOST_SAMPLES, _FEWEST_SAMPLES, _CLASS_BUDGET = 1000, 200, 200_000
_MOST_CASES = 10**9  # the browser's numpy draws 32-bit counts


def is_class_average(metric: Metric) -> bool:
    if metric.average_of:
        return metric.average_of[0] != "micro" and not metric.proportion
    return metric.id in ("balanced_accuracy", "balanced_accuracy_adjusted")


def _class_sizes(evidence: Tally) -> Array:
    return np.where(evidence.actual > 0, np.maximum(evidence.actual.round(), 1), 0)


def has_small_classes(evidence: Tally) -> bool:
    return evidence.classes > 2 and bool(((evidence.actual > 0) & (evidence.actual < SMALL)).any())


def unseen_classes(evidence: Tally) -> float:
    """How many of the population's classes have no case here, by Chao's estimate from those with one case or two."""
    sizes = _class_sizes(evidence)
    once, twice = np.count_nonzero(sizes == 1), np.count_nonzero(sizes == 2)
    if once == evidence.present >= evidence.classes - 1:
        return 0  # one case of every class (but for an answer such as "unknown") was chosen so, not drawn
    return once * (once - 1) / (2 * (twice + 1))


class SmallClasses:
    def __init__(self, evidence: Tally) -> None:
        self._evidence = evidence
        kept = (evidence.actual > 0) | (evidence.predicted >= _SURELY_EMPTY)
        excluded = tuple(np.flatnonzero(~evidence.is_included[kept]).tolist())
        self._options = replace(evidence.options, excluded_places=excluded)
        tp, fp, fn = evidence.tp[kept], evidence.fp[kept], evidence.fn[kept]
        self._seen = self._outcomes(tp, fp, fn, evidence.n)

        sizes = np.minimum(_class_sizes(evidence)[kept], _MOST_CASES // len(tp))
        occurs = sizes > 0
        usual_miss_rate = ((fn[occurs] / (tp + fn)[occurs]).sum() + 0.5) / (occurs.sum() + 1)
        miss_rates = (fn + _BORROWED * usual_miss_rate) / (tp + fn + _BORROWED)
        misses = sizes * miss_rates
        trust = (tp + fn) / (tp + fn + _BORROWED)
        attraction = np.where(occurs, trust * fp + (1 - trust) * self._usual_false_positives(fp, sizes), fp)
        # Errors that went to a class left out here go to a last column, which is dropped.
        shares = np.append(attraction, evidence.fp[~kept].sum())
        shares /= shares.sum()
        self._population = self._outcomes(sizes - misses, misses.sum() * shares[:-1], misses, sizes.sum())

        random = np.random.default_rng(SEED)
        samples = min(_MOST_SAMPLES, max(_FEWEST_SAMPLES, _CLASS_BUDGET // len(sizes)))
        drawn = np.broadcast_to(sizes, (samples, len(sizes)))
        if np.ptp(sizes[occurs]) > 0:  # equal sizes were chosen, and would be the same again
            drawn = np.where(occurs, np.maximum(random.poisson(drawn), 1.0), 0)
        missed = random.binomial(drawn.astype(np.intp), miss_rates)
        attracted = random.multinomial(missed.sum(-1), shares)[:, :-1]
        n = drawn.sum(-1, keepdims=True)
        self._samples = self._outcomes(drawn - missed, attracted.astype(float), missed.astype(float), n)

    @staticmethod
    def _usual_false_positives(fp: Array, sizes: Array) -> Array:
        """Of the classes of about the same size, since a common class tends to draw more errors."""
        band = np.log2(np.maximum(sizes, 1)).astype(np.intp) // 2
        return np.asarray((np.bincount(band, fp)[band] + 0.5) / np.bincount(band)[band])

    def _outcomes(self, tp: Array, fp: Array, fn: Array, n: Array) -> Outcomes:
        return Outcomes(tp, fp, fn, np.maximum(n - tp - fp - fn, 0), self._options)

    def _with_unseen(self) -> Outcomes:
        """As if no unseen class were ever found, and each had half a case."""
        seen, half = self._seen, np.full(math.ceil(unseen_classes(self._evidence)), 0.5)
        tp, fp, fn = np.append(seen.tp, np.zeros_like(half)), np.append(seen.fp, half), np.append(seen.fn, half)
        return self._outcomes(tp, fp, fn, self._evidence.n + half.sum())

    def ends(self, metric: Metric, value: float) -> tuple[float, float]:
        """Wilson's interval for as many cases as give the samples' spread, stretched to allow for each bias."""
        truth, estimates = float(metric.function(self._population)), metric.function(self._samples)
        estimates = estimates[np.isfinite(estimates)]
        seen = float(metric.function(self._seen))
        if not math.isfinite(truth + seen) or not len(estimates) or not estimates.var():
            return value, value
        centre = value + seen - float(metric.function(self._evidence))
        corrected = centre - (estimates.mean() - truth)
        unseen = float(metric.function(self._with_unseen())) - seen
        candidates = np.array([centre, corrected, corrected + unseen])

        least, span = metric.range[0], metric.range[1] - metric.range[0]
        typical = (estimates.mean() - least) / span
        cases = typical * (1 - typical) * span**2 / estimates.var()
        low, high = wilson(((candidates - least) / span).clip(0, 1) * cases, cases, self._options.level)
        return float(least + span * low.min()), float(least + span * high.max())
