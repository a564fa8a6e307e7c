"""The sums that score metrics are made of."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from confusion_explorer.base.arrays import Array, divide

from .ranking import Ranking
from .scoring import Scoring

if TYPE_CHECKING:
    from confusion_explorer.model.options import MeasureOptions

    from .catalogue import Scored
    from .class_aucs import ClassAucs

BINS = 10
_EDGES = np.linspace(0, 1, BINS + 1)[1:-1]
_EPSILON = np.finfo(float).eps  # where scikit-learn clips probabilities


def surprise(given: Array) -> Array:
    return np.asarray(-np.log(np.minimum(np.maximum(given, _EPSILON), 1 - _EPSILON)))


@dataclass
class Loss:
    """The weighted sums of a loss and of its square."""

    total: float = 0
    squares: float = 0

    def add(self, losses: Array, weights: Array) -> None:
        self.total += float(weights @ losses)
        self.squares += float(weights @ losses**2)


class Summary:
    def __init__(self, scoring: Scoring) -> None:
        self.scoring, self.design = scoring, scoring.cases.design
        self.measured: dict[MeasureOptions, dict[str, Scored]] = {}  # under the latest options

    @property
    def ranking(self) -> Ranking:
        return self.scoring.ranking

    @property
    def pairs(self) -> float:
        return self.ranking.actual * self.ranking.actual_rest

    @property
    def pairs_in_order(self) -> float:
        return round(self.ranking.roc_auc * self.pairs, 4) if self.pairs else 0

    @cached_property
    def scored_rows(self) -> Array:
        """The cases that have every score."""
        if self.scoring.kind == "per-class":
            return np.flatnonzero(~np.isnan(self.scoring.per_class).any(axis=0))
        return np.flatnonzero(~np.isnan(self.ranking.scores))

    @cached_property
    def complete(self) -> tuple[Array, Array, Array]:
        """Scores by class, truths and weights of the cases that have every score."""
        scores, truth = self.scoring.per_class, self.scoring.cases.truth
        known = self.scored_rows
        if len(known) < len(truth):
            scores, truth = scores[:, known], truth[known]
        return scores, truth, self.design.weights_of(known)

    def chance_of_positive(self, ranked: Array) -> Array:
        """From scores as the ranking holds them."""
        return 1 + ranked if self.scoring.sign < 0 else ranked

    def _chances(self) -> Iterator[tuple[Array, Array, Array]]:
        """Falling probabilities of the positive class, with the positives and negatives at each."""
        for cuts, rates in self.ranking.blocks():
            yield self.chance_of_positive(cuts), *rates.gains

    def outcomes(self) -> Iterator[tuple[Array, Array, Array]]:
        """The probability given to the truth, the squared error and the weight, a block of cases at a time."""
        if self.scoring.kind == "per-class":
            scores, actual, weights = self.complete
            given = scores[actual, np.arange(len(actual))]
            yield given, (scores**2).sum(axis=0) - given**2 + (1 - given) ** 2, weights
            return
        for chance, positives, negatives in self._chances():
            rest = 1 - chance
            for given, missed, weights in ((chance, rest, positives), (rest, chance, negatives)):
                held = (weights > 0).nonzero()[0]  # most scores have cases of one class only
                yield given[held], missed[held] ** 2, weights[held]

    @cached_property
    def losses(self) -> dict[str, Loss]:
        """By the metric that is its mean."""
        brier, log_loss = Loss(), Loss()
        for given, squared, weights in self.outcomes():
            brier.add(squared, weights)
            log_loss.add(surprise(given), weights)
        return {"brier": brier, "log_loss": log_loss}

    @property
    def squared_errors(self) -> float:
        return self.losses["brier"].total

    @property
    def log_errors(self) -> float:
        return self.losses["log_loss"].total

    @property
    def cases(self) -> float:
        """Those that have every score."""
        return float(self.complete[2].sum()) if self.scoring.kind == "per-class" else self.ranking.total

    def mean_error(self, id: str) -> float:
        """The standard error of the Brier score or the log loss."""
        loss = self.losses[id]
        variance = divide(loss.squares - loss.total**2 / self.cases, self.cases * (self.cases - 1))
        return math.sqrt(variance) if variance >= 0 else math.nan

    @cached_property
    def calibration(self) -> tuple[Array, Array, Array]:
        """Mean probability, observed share and weight of each bin that has cases. Of many classes, the top one's."""
        if self.scoring.kind == "per-class":
            scores, actual, weights = self.complete
            top, is_right = scores.max(axis=0), scores.argmax(axis=0) == actual
            bins = np.searchsorted(_EDGES, top)
            total, said, seen = (np.bincount(bins, weights * values, BINS) for values in (1, top, is_right))
        else:
            total, said, seen = self._binned_chances()
        return said[total > 0] / total[total > 0], seen[total > 0] / total[total > 0], total[total > 0]

    def _binned_chances(self) -> Array:
        sums = np.zeros((3, BINS))
        for chance, positives, negatives in self._chances():
            # A bin is a run of the falling chances. One on an edge goes to the lower bin.
            ends = len(chance) - np.searchsorted(chance[::-1], _EDGES, side="right")
            for at, (end, start) in enumerate(pairwise([len(chance), *ends.tolist(), 0])):
                if start < end:
                    weights = positives[start:end] + negatives[start:end]
                    sums[:, at] += weights.sum(), weights @ chance[start:end], positives[start:end].sum()
        return sums

    @property
    def gaps(self) -> float:
        said, seen, weights = self.calibration
        return float(abs(said - seen) @ weights)

    @cached_property
    def class_aucs(self) -> "ClassAucs":
        from .class_aucs import ClassAucs

        return ClassAucs(*self.complete)

    @property
    def classes(self) -> int:
        return len(self.class_aucs.present)

    @property
    def summed_aucs(self) -> float:
        return float(self.class_aucs.against_the_rest.sum())

    @property
    def weighted_aucs(self) -> float:
        return float(self.class_aucs.against_the_rest @ self.class_aucs.support)

    @property
    def pairwise_aucs(self) -> float:
        return float(self.class_aucs.against_each.sum()) * (self.classes - 1)

    @cached_property
    def places(self) -> Array:
        """The place of each case's truth among its scores, from 0. A tie goes to the later class."""
        scores, actual, _ = self.complete
        given = scores[actual, np.arange(len(actual))]
        return sum(
            ((row > given) | ((row == given) & (code > actual)) for code, row in enumerate(scores)),
            np.zeros(len(actual), np.intp),
        )

    def within_top(self, k: int) -> float:
        return float(self.complete[2] @ (self.places < k))
