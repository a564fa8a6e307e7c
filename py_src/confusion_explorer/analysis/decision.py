"""From a reading to the matrix on show: predictions as given or by a threshold, and the classes in their order."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.formatting import typed
from confusion_explorer.base.problems import Notice, Remedy, counted, quote
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.model.settings import Settings
from confusion_explorer.stats.scores.scoring import Scoring
from confusion_explorer.stats.scores.thresholds import Threshold, choose_threshold

from .ordering import class_order


class Decision:
    def __init__(self, scoring: Scoring, settings: Settings) -> None:
        self.scoring, self.reading, self.settings = scoring, scoring.reading, settings
        # A given prediction outranks its score until the user moves the threshold.
        self.by_threshold = self.reading.predicted is None or bool(settings.threshold and scoring.kind == "binary")
        matrix = self._count()
        self.order = class_order(matrix, self.reading, settings)
        self.place = np.argsort(self.order)  # of each of the reading's classes, in the matrix
        self.matrix = matrix.recoded([matrix.labels[code] for code in self.order], self.place)
        self.positive, self.score_for = int(self.place[self.reading.positive]), int(self.place[self.reading.score_for])

    @cached_property
    def threshold(self) -> Threshold:
        return choose_threshold(self.scoring, self.settings)

    @property
    def step(self) -> int:
        return int(self.scoring.ranking.step_at(self.scoring.sign * self.threshold.value))

    @cached_property
    def predicted(self) -> Array:
        """Each case's prediction, in the reading's codes. It is -1 where a threshold has no score to judge."""
        if not self.by_threshold and self.reading.predicted is not None:
            return self.reading.predicted
        scores, sign, positive = self.scoring.values, self.scoring.sign, self.reading.positive
        return np.where(
            np.isnan(scores), -1, np.where(sign * scores >= sign * self.threshold.value, positive, 1 - positive)
        )

    def _count(self) -> Matrix:
        reading = self.reading
        if not self.by_threshold:
            return reading.matrix
        ranking = self.scoring.ranking
        tp, fp = ranking.tp[self.step], ranking.fp[self.step]
        counts = np.array([[ranking.actual_rest - fp, fp], [ranking.actual - tp, tp]])
        return Matrix.from_dense(reading.labels, counts if reading.positive else counts[::-1, ::-1])

    @property
    def rule(self) -> str:
        """How scores became predictions, in words."""
        assert self.reading.score_column
        name, comparison = quote(self.reading.labels[self.reading.positive]), "≥" if self.scoring.sign > 0 else "≤"
        return f"predicted {name} where {self.reading.score_column.name} {comparison} {typed(self.threshold.value)}"

    def notices(self) -> Iterator[Notice]:
        if not self.by_threshold:
            if self.settings.threshold:
                message = "The threshold is not used, since there is no score for one of two classes."
                yield Notice("threshold-unused", message, [Remedy("Remove it", {"threshold": ""})])
            return
        if not self.threshold.reached:
            yield Notice("goal-missed", f"No threshold gives {self.threshold.goal}. Cases are {self.rule}.")
        elif not self.settings.threshold and not self.scoring.is_probability:
            message = f"The scores are not probabilities, so the threshold is a guess: {self.rule}."
            yield Notice("threshold-assumed", message, [Remedy("Use the best Youden index", {"threshold": "youden"})])
        if self.reading.predicted is not None and (lost := self.reading.matrix.n - self.matrix.n) > 1e-6:
            yield Notice("missing-values", f"Left out for a missing score: {counted(lost, 'case')}.")

    def cases(self) -> tuple[Array, Array, Array, Array]:
        """The counted cases: their positions in the reading, their places in the matrix, and their weights."""
        kept = np.flatnonzero(self.predicted >= 0)
        weights = np.ones(len(kept)) if self.reading.weights is None else self.reading.weights[kept]
        return kept, self.place[self.reading.actual[kept]], self.place[self.predicted[kept]], weights

    def cases_in(self, row: int, column: int) -> Array:
        return np.flatnonzero((self.reading.actual == self.order[row]) & (self.predicted == self.order[column]))
