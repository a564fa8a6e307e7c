"""The sums that score metrics are made of."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from confusion_explorer.base.arrays import Array, divide

from .ranking import Ranking
from .scoring import Scoring

BINS = 10
_EDGES = np.linspace(0, 1, BINS + 1)[1:-1]
_EPSILON = np.finfo(float).eps  # where scikit-learn clips probabilities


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
    def _complete(self) -> tuple[Array, Array, Array]:
        """Scores by class, truths and weights of the cases that have every score."""
        scores, truth = self.scoring.per_class, self.scoring.cases.truth
        known = np.flatnonzero(~np.isnan(scores).any(axis=0))
        if len(known) < len(truth):
            scores, truth = scores[:, known], truth[known]
        return scores, truth, self.design.weights_of(known)

    def _chances(self) -> Iterator[tuple[Array, Array, Array]]:
        """Falling probabilities of the positive class, with the positives and negatives at each."""
        is_turned = self.scoring.kind == "binary" and self.scoring.sign < 0
        for cuts, rates in self.ranking.blocks():
            yield 1 + cuts if is_turned else cuts, *rates.gains

    def _outcomes(self) -> Iterator[tuple[Array, Array, Array]]:
        """The probability given to the truth, the squared error and the weight, a block of cases at a time."""
        if self.scoring.kind == "per-class":
            scores, actual, weights = self._complete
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
        for given, squared, weights in self._outcomes():
            brier.add(squared, weights)
            log_loss.add(-np.log(np.minimum(np.maximum(given, _EPSILON), 1 - _EPSILON)), weights)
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
        return float(self._complete[2].sum()) if self.scoring.kind == "per-class" else self.ranking.total

    def mean_error(self, id: str) -> float:
        """The standard error of the Brier score or the log loss."""
        loss = self.losses[id]
        variance = divide(loss.squares - loss.total**2 / self.cases, self.cases * (self.cases - 1))
        return math.sqrt(variance) if variance >= 0 else math.nan

    @cached_property
    def calibration(self) -> tuple[Array, Array, Array]:
        """Mean probability, observed share and weight of each bin that has cases."""
        total, said, seen = sums = np.zeros((3, BINS))
        for chance, positives, negatives in self._chances():
            # A bin is a run of the falling chances. One on an edge goes to the lower bin.
            ends = len(chance) - np.searchsorted(chance[::-1], _EDGES, side="right")
            for at, (end, start) in enumerate(pairwise([len(chance), *ends.tolist(), 0])):
                if start < end:
                    weights = positives[start:end] + negatives[start:end]
                    sums[:, at] += weights.sum(), weights @ chance[start:end], positives[start:end].sum()
        return said[total > 0] / total[total > 0], seen[total > 0] / total[total > 0], total[total > 0]

    @property
    def gaps(self) -> float:
        said, seen, weights = self.calibration
        return float(abs(said - seen) @ weights)

    @cached_property
    def _by_class(self) -> Array:
        """Each class's AUC against the rest, its support, and its mean AUC against each other class alone."""
        scores, actual, weights = self._complete
        support = np.bincount(actual, weights, len(scores))
        present = np.count_nonzero(support)
        balanced = divide(weights, support[actual])  # with these weights, every other class counts the same
        rows = []
        for code in np.flatnonzero(support).tolist():
            ranking = Ranking(scores[code], actual == code, None if self.design.weights is None else weights)
            beaten = ranking.case_placements() * np.nan_to_num(balanced)
            rows.append((ranking.roc_auc, support[code], float(divide(beaten[actual != code].sum(), present - 1))))
        return np.array(rows).reshape(-1, 3)

    @property
    def classes(self) -> int:
        return len(self._by_class)

    @property
    def summed_aucs(self) -> float:
        return float(self._by_class[:, 0].sum())

    @property
    def weighted_aucs(self) -> float:
        return float(self._by_class[:, 0] @ self._by_class[:, 1])

    @property
    def pairwise_aucs(self) -> float:
        return float(self._by_class[:, 2].sum()) * (self.classes - 1)

    @cached_property
    def _places(self) -> Array:
        """The weight of cases whose truth has each place among the scores. A tie goes to the later class."""
        scores, actual, weights = self._complete
        given = scores[actual, np.arange(len(actual))]
        ahead = sum(
            ((row > given) | ((row == given) & (code > actual)) for code, row in enumerate(scores)),
            np.zeros(len(actual), np.intp),
        )
        return np.bincount(ahead, weights, len(scores))

    def within_top(self, k: int) -> float:
        return float(self._places[:k].sum())
