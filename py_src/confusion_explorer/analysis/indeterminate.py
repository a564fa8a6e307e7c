"""How often a test is indeterminate, and its sensitivity and specificity under each way of counting that."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.model.cases import Model
from confusion_explorer.model.classes import MISSING
from confusion_explorer.model.indeterminates import Indeterminates, subset
from confusion_explorer.model.options import DecisionOptions
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.uncertainty.interval import Interval

from .decision import Decision
from .evaluation import Evaluation


class Share(NamedTuple):
    value: float
    interval: Interval | None
    why_no_interval: str
    counts: tuple[float, float] | None  # successes and trials; None under weights, whose sums are not cases


def _share(evaluation: Evaluation, id: str) -> Share:
    metric, tally, counts = CATALOGUE[id], evaluation.measures.tally, None
    assert metric.proportion
    if evaluation.cases.design.sampling_weights is None:
        successes, trials = metric.proportion(tally.of_class(evaluation.positive) if metric.per_class else tally)
        counts = float(successes), float(trials)
    why_no_interval = evaluation.intervals.why_none(id, evaluation.positive)
    return Share(evaluation.value(id), evaluation.interval(id), why_no_interval, counts)


class IndeterminateResults:
    """Each way of counting is an evaluation of recoded cases, so its intervals follow the sampling design."""

    def __init__(self, found: Indeterminates, shown: Evaluation) -> None:
        self.found, self._shown, self._cases = found, shown, found.cases
        names, positive = found.cases.classes.names, found.cases.positive
        self.positive, self.negative = names[positive], names[1 - positive]

    @property
    def count(self) -> float:
        return float(self._cases.design.counts_of(np.flatnonzero(self.found.is_indeterminate)).sum())

    @cached_property
    def _predicted(self) -> Array:
        """As in the matrix on show, where a threshold may have replaced the given results."""
        assert self._cases.model.predicted is not None
        predicted, decision = self._cases.model.predicted.copy(), self._shown.decision
        if decision.cut and self.found.are_left_out:
            predicted[~self.found.is_indeterminate] = decision.predicted
        return predicted

    def _evaluation(self, predicted: Array) -> Evaluation:
        cases = subset(replace(self._cases, models=(Model("", predicted),)), predicted != MISSING)
        options = DecisionOptions(vocabulary=self._shown.decision.options.vocabulary)
        return Evaluation.of(Decision(cases, None, options), replace(self._shown.options, exclude=()))

    @cached_property
    def rates(self) -> dict[str, Share]:
        """Of all cases, and of those that are truly positive and negative."""
        truth = self._cases.truth
        # With just the indeterminate results marked right, each share of right answers is their rate.
        marked = self._evaluation(np.where(self.found.is_indeterminate, truth, 1 - truth))
        ids = {"all": "accuracy", "positive": "recall", "negative": "specificity"}
        return {among: _share(marked, id) for among, id in ids.items()}

    @cached_property
    def evaluations(self) -> dict[str, Evaluation]:
        counted_as: dict[str, Array | int] = {
            "left_out": MISSING,
            "counted_wrong": 1 - self._cases.truth,
            "counted_positive": self._cases.positive,
        }
        return {
            name: self._evaluation(np.where(self.found.is_indeterminate, answers, self._predicted))
            for name, answers in counted_as.items()
        }

    @cached_property
    def scenarios(self) -> dict[str, dict[str, Share]]:
        return {
            name: {"sensitivity": _share(evaluation, "recall"), "specificity": _share(evaluation, "specificity")}
            for name, evaluation in self.evaluations.items()
        }
