"""The same model on each group of cases: a fold, a site, a language."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain

import numpy as np

from confusion_explorer.analysis.decision import Decision
from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array, descending
from confusion_explorer.base.formatting import percent
from confusion_explorer.base.problems import Refusal, counted, quote, quote_all
from confusion_explorer.base.words import natural_key
from confusion_explorer.model.cases import Model
from confusion_explorer.model.options import DecisionOptions
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.metrics.metric import Metric
from confusion_explorer.stats.metrics.tally import Outcomes
from confusion_explorer.stats.uncertainty.interval import Interval
from confusion_explorer.stats.uncertainty.proportions import proportion_interval

SMALL = 30


@dataclass(frozen=True, eq=False)
class Rate:
    """One proportion, in each group."""

    metric: Metric
    values: Array
    trials: Array  # the observed cases that it is a share of, whatever they weigh
    interval: Callable[[int], Interval | None]

    def extremes(self, is_ranked: Array) -> tuple[int, int] | None:
        """The lowest and highest of some groups. Of equal ones, that with the most cases."""
        ranked = np.flatnonzero(is_ranked)
        if len(ranked) < 2:
            return None
        ranked = ranked[descending(self.trials[ranked])]
        return int(ranked[self.values[ranked].argmin()]), int(ranked[self.values[ranked].argmax()])

    @property
    def is_defined(self) -> Array:
        return np.asarray(~np.isnan(self.values))


@dataclass(frozen=True, eq=False)
class Groups:
    column: str
    names: list[str]
    rates: list[Rate]  # accuracy, recall and false positive rate
    positive: str
    uncounted: list[str]  # the column's values that no counted case has
    why_none: Callable[[str, int], str]  # why a group has no interval for a metric

    @property
    def sizes(self) -> Array:
        return self.rates[0].trials

    def _described(self, rate: Rate, group: int) -> str:
        caveat = f", from only {counted(rate.trials[group], 'case')}" if rate.trials[group] < SMALL else ""
        return f"{quote(self.names[group])} ({percent(rate.values[group])}{caveat})"

    def _subject(self, rate: Rate) -> str:
        name = rate.metric.short_name
        return f"{name} for {quote(self.positive)}" if rate.metric.per_class else name

    def _gap(self, rate: Rate, low: int, high: int) -> str:
        what = self._subject(rate)
        if math.isclose(rate.values[low], rate.values[high]):
            return f"there is no gap in {what}."
        lowest, highest = self._described(rate, low), self._described(rate, high)
        lower, upper = rate.interval(low), rate.interval(high)
        doubt = ", though their intervals overlap" if lower and upper and lower.high >= upper.low else ""
        if not rate.metric.per_class:
            return f"the worst group on {what} is {lowest}, and the highest {what} is in {highest}{doubt}."
        points = 100 * (rate.values[high] - rate.values[low])
        return f"the gap in {what} is {points:.1f} points, from {lowest} to {highest}{doubt}."

    def _sentences(self, rate: Rate) -> Iterator[str]:
        """Every group is ranked, however few its cases: a rare class is where a model tends to fail."""
        if extremes := rate.extremes(rate.is_defined):
            gap = self._gap(rate, *extremes)
            yield gap[0].upper() + gap[1:]
            of_large = rate.extremes(rate.is_defined & (rate.trials >= SMALL))
            if of_large and not np.array_equal(rate.values[list(of_large)], rate.values[list(extremes)]):
                yield f"Where it rests on {SMALL} cases or more, {self._gap(rate, *of_large)}"
        if undefined := [self.names[at] for at in np.flatnonzero(~rate.is_defined)]:
            yield f"There is no case to measure {self._subject(rate)} on in {quote_all(undefined, 3)}."

    def _flattered(self) -> Iterator[str]:
        accuracy, recall, _ = self.rates
        by_accuracy, by_recall = accuracy.extremes(accuracy.is_defined), recall.extremes(recall.is_defined)
        if not (by_accuracy and by_recall) or by_accuracy[0] == by_accuracy[1] or by_recall[0] == by_recall[1]:
            return
        if by_accuracy[1] == by_recall[0]:
            yield f"Accuracy flatters {quote(self.names[by_recall[0]])}, which has the lowest {self._subject(recall)}."

    @property
    def verdict(self) -> str:
        sentences = ["There is only one group."]
        if len(self.names) > 1:
            accuracy, *of_class = (list(self._sentences(rate)) for rate in self.rates)
            sentences = [*accuracy, *self._flattered(), *chain(*of_class)]
        if self.uncounted:
            sentences.append(f"No case is counted in {quote_all(self.uncounted, 3)}.")
        return " ".join(sentences)


def _predicted(evaluation: Evaluation, cases: Array) -> Array:
    """As codes. An indeterminate result counts as the wrong one of the two classes, and never as a true negative."""
    predicted, truth = evaluation.decision.predicted[cases], evaluation.cases.truth[cases]
    real = np.asarray(evaluation.decision.codes)[evaluation.matrix.row_totals > 0]
    if not evaluation.cases.has_indeterminates or len(real) != 2:
        return np.asarray(predicted)
    return np.where(predicted == truth, truth, np.where(truth == real[0], real[1], real[0]))


class _GroupOutcomes(Outcomes):
    """The positive class's outcomes and the right answers, with the last axis running over groups."""

    def __init__(self, evaluation: Evaluation, cases: Array, weights: Array, group: Array, size: int) -> None:
        places = evaluation.decision.places
        row, column = places[evaluation.cases.truth[cases]], places[_predicted(evaluation, cases)]
        is_positive, said_positive = row == evaluation.positive, column == evaluation.positive

        def count(is_counted: Array) -> Array:
            return np.bincount(group, np.where(is_counted, weights, 0), size)

        tp, fp = count(is_positive & said_positive), count(~is_positive & said_positive)
        fn, tn = count(is_positive & ~said_positive), count(~is_positive & ~said_positive)
        super().__init__(tp, fp, fn, tn, evaluation.options)
        self.correct, self.n = count(row == column), np.bincount(group, weights, size)


def _evaluation_of(whole: Evaluation, cases: Array) -> Evaluation:
    """Of one group, with the predictions that it has in the whole."""
    model, design = Model(whole.cases.model.name, _predicted(whole, cases)), whole.cases.design.of_group(cases)
    own = replace(whole.cases.take(cases), models=(model,), design=design)
    return Evaluation.of(Decision(own, None, DecisionOptions()), whole.options)


def groups_of(evaluation: Evaluation, column_name: str) -> Groups:
    table = evaluation.cases.table
    if not table:
        raise Refusal("missing-column", "Splitting by group needs one row per case, not a matrix.")
    column = table.find(column_name)
    if not column.coded or len(column.coded.values) > limits.CLASSES.most:
        raise Refusal("too-large", f"{quote(column.name)} has over 5,000 values, too many to be groups.")
    cases = evaluation.decision.counted_cases()
    codes = column.coded.codes[evaluation.cases.table_rows(cases)]
    texts = [text or "(empty)" for text in column.coded.values]
    names = sorted({texts[code] for code in np.flatnonzero(np.bincount(codes)).tolist()}, key=natural_key)
    place = {name: at for at, name in enumerate(names)}
    group = np.array([place.get(text, 0) for text in texts], np.intp)[codes]
    design = evaluation.cases.design
    weights = design.weights_of(cases)
    outcomes = observed = _GroupOutcomes(evaluation, cases, weights, group, len(names))
    if design.sampling_weights is not None:
        counts = np.where(weights > 0, design.counts_of(cases), 0)
        observed = _GroupOutcomes(evaluation, cases, counts, group, len(names))

    @cache
    def alone(at: int) -> Evaluation:
        return _evaluation_of(evaluation, cases[group == at])

    def why_none(id: str, at: int) -> str:
        if design.is_simple or not outcomes.n[at]:
            return ""
        return alone(at).intervals.why_none(id, alone(at).positive)

    def rate(metric: Metric) -> Rate:
        assert metric.proportion
        values = metric.function(outcomes)
        # Independent cases need only their counts, so all the groups are worked out at once.
        bounds = proportion_interval(metric, outcomes, evaluation.options) if design.is_simple else None

        def interval(at: int) -> Interval | None:
            if math.isnan(values[at]) or not evaluation.has_intervals:
                return None
            return bounds.at(at, float(values[at])) if bounds else alone(at).interval(metric.id)

        return Rate(metric, values, metric.proportion(observed)[1], interval)

    rates = [rate(evaluation.vocabulary.renamed(CATALOGUE[id])) for id in ("accuracy", "recall", "fpr")]
    in_table = {texts[code] for code in np.flatnonzero(np.bincount(column.coded.codes)).tolist()}
    uncounted = sorted(in_table - set(names), key=natural_key)
    return Groups(column.name, names, rates, evaluation.matrix.labels[evaluation.positive], uncounted, why_none)
