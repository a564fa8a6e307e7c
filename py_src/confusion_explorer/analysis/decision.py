"""From one model's cases to the matrix on show: predictions as given or by a threshold, and the classes in order."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.formatting import percent, typed
from confusion_explorer.base.problems import Notice, Remedy, counted, quote
from confusion_explorer.model.cases import Cases
from confusion_explorer.model.classes import MISSING
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.model.options import DecisionOptions
from confusion_explorer.stats.scores.scoring import Scoring
from confusion_explorer.stats.scores.thresholds import Threshold, choose_threshold

from .ordering import class_order
from .vocabulary import VOCABULARIES


def needs_scores(cases: Cases, options: DecisionOptions) -> bool:
    """A given prediction outranks its score until the user sets a threshold."""
    return cases.model.predicted is None or bool(options.threshold)


class Cut:
    """A threshold on a score, and the predictions that follow."""

    def __init__(self, scoring: Scoring, threshold: Threshold) -> None:
        self.scoring, self.threshold = scoring, threshold

    @property
    def rule(self) -> str:
        cases, comparison = self.scoring.cases, "≥" if self.scoring.sign > 0 else "≤"
        name = quote(cases.classes.names[cases.positive])
        return f"predicted {name} where {self.scoring.column.name} {comparison} {typed(self.threshold.value)}"

    def predicted(self) -> Array:
        scores, sign, positive = self.scoring.column.values, self.scoring.sign, self.scoring.cases.positive
        is_positive = sign * scores >= sign * self.threshold.value
        return np.where(np.isnan(scores), MISSING, np.where(is_positive, positive, 1 - positive))

    def matrix(self) -> Matrix:
        """Looked up in the ranking, with no pass over the cases."""
        cases, ranking = self.scoring.cases, self.scoring.ranking
        step = int(ranking.step_at(self.scoring.sign * self.threshold.value))
        tp, fp = ranking.tp[step], ranking.fp[step]
        counts = np.array([[ranking.actual_rest - fp, fp], [ranking.actual - tp, tp]])
        return Matrix.from_dense(list(cases.classes.names), counts if cases.positive == 1 else counts[::-1, ::-1])


class Decision:
    """A class has a code in the cases, and a place in the matrix."""

    def __init__(self, cases: Cases, scoring: Scoring | None, options: DecisionOptions) -> None:
        """`scoring` may be left out unless `needs_scores`."""
        self.cases, self.options = cases, options
        self.cut = None
        if scoring and scoring.kind == "binary" and needs_scores(cases, options):
            threshold = choose_threshold(scoring, options)
            goal = VOCABULARIES[options.vocabulary].reworded(threshold.goal)
            self.cut = Cut(scoring, replace(threshold, goal=goal))
        matrix = self.cut.matrix() if self.cut else cases.matrix
        self.codes = class_order(matrix, cases, options)
        self.places = np.argsort(self.codes)
        self.classes = cases.classes.take(self.codes)
        self.matrix = matrix.recoded(list(self.classes.names), self.places)

    @cached_property
    def predicted(self) -> Array:
        """Each case's prediction, as a code. It is MISSING where a threshold has no score to judge."""
        predicted = self.cut.predicted() if self.cut else self.cases.model.predicted
        assert predicted is not None
        return predicted

    @property
    def overrides_predictions(self) -> bool:
        return self.cut is not None and self.cases.model.predicted is not None

    def counted_cases(self) -> Array:
        return np.flatnonzero(self.predicted != MISSING)

    def cells_of(self, cases: Array) -> tuple[Array, Array]:
        """The row and the column of some counted cases."""
        return self.places[self.cases.truth[cases]], self.places[self.predicted[cases]]

    def cases_in(self, row: int, column: int) -> Array:
        return np.flatnonzero((self.cases.truth == self.codes[row]) & (self.predicted == self.codes[column]))

    def amount(self, part: float, whole: float) -> str:
        """A part of the matrix in words. A sum of sampling weights is no number of cases."""
        if self.cases.design.sampling_weights is None:
            return counted(part, "case")
        return f"{percent(part / whole)} of the weight"

    def notices(self) -> Iterator[Notice]:
        cut = self.cut
        if not cut:
            if self.options.threshold:
                message = "The threshold is not used, since there is no score for one of two classes."
                yield Notice("threshold-unused", message, [Remedy("Remove it", {"threshold": ""})])
            return
        if not cut.threshold.reached:
            yield Notice("goal-missed", f"No threshold gives {cut.threshold.goal}. Cases are {cut.rule}.")
        elif not self.options.threshold and not cut.scoring.is_probability:
            message = f"The scores are not probabilities, so the threshold is a guess: {cut.rule}."
            yield Notice("threshold-assumed", message, [Remedy("Use the best Youden index", {"threshold": "youden"})])
        if self.overrides_predictions and (lost := self.cases.matrix.n - self.matrix.n) > 1e-6:
            yield Notice(
                "missing-values",
                f"Left out for a missing score: {self.amount(lost, self.cases.matrix.n)}.",
                left_out="cases with no score",
            )
