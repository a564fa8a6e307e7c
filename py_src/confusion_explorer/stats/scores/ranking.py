"""Cases sorted once by score. Every threshold is then a look-up."""

import math
import sys
from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from confusion_explorer.base.arrays import Array, divide
from confusion_explorer.stats.metrics.catalogue import CATALOGUE

_BLOCK = 2**13
_OUTLINE = 1000


def falling_order(scores: Array) -> tuple[Array, Array]:
    """The positions from high to low and the scores in that order, four times as quick in the browser as argsort.

    Two radix passes order the scores as 32-bit floats. A merge sort, quick on what is nearly in order, does the rest.
    """
    with np.errstate(over="ignore"):
        bits = scores.astype(np.float32).view(np.int32)
    keys = bits ^ (~(bits >> 31) & 0x7FFFFFFF)  # as unsigned numbers, these rise as the score falls
    order = np.argsort(keys.astype(np.uint16), kind="stable")
    order = order[np.argsort((keys >> 16).astype(np.uint16)[order], kind="stable")]
    ordered = scores[order]
    if (ordered[1:] > ordered[:-1]).any():
        rest = np.argsort(-ordered, kind="stable")
        return order[rest], ordered[rest]
    return order, ordered


def _running(values: Array, kind: type) -> Array:
    sums: Array = np.zeros(len(values) + 1, kind)
    sums[1:] = values
    return np.cumsum(sums, out=sums, dtype=kind)


class Rates:
    """The true and false positives at some thresholds, under the names that the catalogue's formulas use."""

    def __init__(self, tp: Array, fp: Array, actual: float, actual_rest: float) -> None:
        self.tp, self.fp, self.actual, self.actual_rest = tp, fp, actual, actual_rest
        self.total = actual + actual_rest

    @property
    def predicted(self) -> Array:
        return np.asarray(self.tp + self.fp)

    @property
    def tn(self) -> Array:
        return self.actual_rest - self.fp

    def rate(self, id: str) -> Array:
        """One of the catalogue's metrics, at each threshold."""
        return np.asarray(CATALOGUE[id].function(self))

    @cached_property
    def gains(self) -> tuple[Array, Array]:
        """The positives and the negatives between one threshold and the next."""
        return self.tp[1:] - self.tp[:-1], self.fp[1:] - self.fp[:-1]

    @cached_property
    def placements(self) -> tuple[Array, Array]:
        """For a positive there, the share of negatives it beats; for a negative, of positives that beat it."""
        fpr, recall = self.rate("fpr"), self.rate("recall")
        return 1 - (fpr[:-1] + fpr[1:]) / 2, (recall[:-1] + recall[1:]) / 2


class Ranking(Rates):
    """The rates at every step. A step is the number of distinct scores that count as positive: 0 for none of them."""

    def __init__(self, scores: Array, is_positive: Array, weights: Array | None) -> None:
        self.scores, self.is_positive = scores, is_positive
        counted = ~np.isnan(scores) if weights is None else ~np.isnan(scores) & (weights > 0)
        cases = slice(None) if counted.all() else counted
        order, ordered = falling_order(scores[cases])
        hits = is_positive[cases][order]
        # For each step, how many of the ordered cases it takes in.
        taken = np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1], [True]])[: len(order) + 1])
        self.cuts = ordered[taken[:-1]]
        del ordered
        if weights is None:
            tp = _running(hits, np.int32)[taken]
            fp = taken - tp
        else:
            tp, fp = (_running(side * weights[cases][order], float)[taken] for side in (hits, ~hits))
        del order, taken
        super().__init__(tp.astype(float, copy=False), fp.astype(float, copy=False), float(tp[-1]), float(fp[-1]))

    def at(self, steps: Array | slice) -> Rates:
        return Rates(self.tp[steps], self.fp[steps], self.actual, self.actual_rest)

    def blocks(self) -> Iterator[tuple[Array, Rates]]:
        """Some distinct scores and the rates around them. In the browser, new memory costs more than arithmetic."""
        for first in range(0, len(self.cuts), _BLOCK):
            yield self.cuts[first : first + _BLOCK], self.at(slice(first, first + _BLOCK + 1))

    @cached_property
    def outline(self) -> Array:
        """Enough steps to draw any curve by: the first ones, and both sides of each thousandth of either class."""
        passed = [np.searchsorted(side, np.linspace(0, side[-1], _OUTLINE)) for side in (self.tp, self.fp)]
        steps = [np.arange(_OUTLINE), np.array([len(self.cuts)]), *passed, *(each - 1 for each in passed)]
        return np.unique(np.concatenate(steps).clip(0, len(self.cuts)))

    def step_at(self, threshold: float | Array) -> Array:
        """A score at or above the threshold is positive."""
        return np.asarray(len(self.cuts) - np.searchsorted(self.cuts[::-1], threshold))

    def threshold_for(self, step: int) -> float:
        """The shortest decimal that gives this step, so that what is shown can be typed back."""
        high = float(self.cuts[step - 1]) if step else float(self.cuts[0]) + max(0.01, abs(float(self.cuts[0])) / 100)
        high = min(high, sys.float_info.max)
        low = float(self.cuts[step]) if step < len(self.cuts) else high - 0.01
        middle = low / 2 + high / 2
        for places in range(18):
            if low < (value := round(middle, places)) <= high:
                return value
        return high

    @cached_property
    def _means(self) -> Array:
        """Over the positives, of their placements and of the precision at their scores."""
        sums = np.zeros(2)
        for _, rates in self.blocks():
            sums += rates.gains[0] @ rates.placements[0], rates.gains[0] @ rates.rate("precision")[1:]
        return divide(sums, self.actual)

    @property
    def roc_auc(self) -> float:
        return float(self._means[0])

    @property
    def average_precision(self) -> float:
        return float(self._means[1])

    @cached_property
    def auc_error(self) -> float:
        """DeLong's standard error. Either side's placements have the AUC as their mean."""
        squares = np.zeros(2)
        for _, rates in self.blocks():
            sides = zip(rates.gains, rates.placements, strict=True)
            squares += [weights @ (placements - self.roc_auc) ** 2 for weights, placements in sides]
        return delong_error(zip(squares, (self.actual, self.actual_rest), strict=True))

    def case_levels(self) -> Array:
        """Each case's position among the distinct scores."""
        return np.asarray((self.step_at(self.scores) - 1).clip(0))

    def case_placements(self) -> Array:
        at = self.case_levels()
        return np.asarray(np.where(self.is_positive, self.placements[0][at], self.placements[1][at]))


def delong_error(sides: Iterable[tuple[float, float]]) -> float:
    """From the squared deviations of placements (or their differences) and the cases, of each of the two classes."""
    return math.sqrt(sum(squares / (cases - 1) / cases if cases >= 2 else math.nan for squares, cases in sides))
