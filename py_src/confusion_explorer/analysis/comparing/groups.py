"""The same model on each group of cases: a fold, a site, a language."""

from dataclasses import dataclass

import numpy as np

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array, descending
from confusion_explorer.base.formatting import percent
from confusion_explorer.base.problems import Refusal, quote
from confusion_explorer.base.words import natural_key
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.metrics.metric import Metric
from confusion_explorer.stats.metrics.tally import Outcomes
from confusion_explorer.stats.uncertainty.interval import Bounds, Interval
from confusion_explorer.stats.uncertainty.proportions import proportion_interval

SMALL = 30


@dataclass(frozen=True, eq=False)
class Rate:
    """One proportion, in each group."""

    metric: Metric
    values: Array
    trials: Array
    bounds: Bounds | None

    def interval(self, group: int) -> Interval | None:
        return self.bounds.at(group, float(self.values[group])) if self.bounds and self.trials[group] else None

    def extremes(self) -> tuple[int, int] | None:
        """The lowest and highest group, among those large enough to judge if there are two."""
        eligible = self.trials >= SMALL if np.count_nonzero(self.trials >= SMALL) > 1 else self.trials > 0
        order = descending(np.where(eligible, self.values, np.nan))[: np.count_nonzero(eligible)]
        return (int(order[-1]), int(order[0])) if len(order) > 1 else None


@dataclass(frozen=True, eq=False)
class Groups:
    column: str
    names: list[str]
    rates: list[Rate]  # accuracy, recall and false positive rate
    positive: str

    @property
    def sizes(self) -> Array:
        return self.rates[0].trials

    def _described(self, rate: Rate, group: int) -> str:
        caveat = ", few cases" if rate.trials[group] < SMALL else ""
        return f"{quote(self.names[group])} ({percent(rate.values[group])}{caveat})"

    def _gap(self, rate: Rate) -> str:
        if not (extremes := rate.extremes()):
            return ""
        low, high = extremes
        what = rate.metric.short_name
        if rate.metric.per_class:
            what += f" for {quote(self.positive)}"
        if rate.values[low] == rate.values[high]:
            are_all = (rate.values[rate.trials > 0] == rate.values[low]).all()
            return f"The groups{'' if are_all else ' with enough cases'} have the same {what}."
        lowest, highest = self._described(rate, low), self._described(rate, high)
        overlap = rate.bounds and rate.bounds.high[low] >= rate.bounds.low[high]
        doubt = ", though their intervals overlap" if overlap else ""
        if not rate.metric.per_class:
            return f"The worst group on {what} is {lowest}, and the best is {highest}{doubt}."
        points = 100 * (rate.values[high] - rate.values[low])
        return f"The gap in {what} is {points:.1f} points, from {lowest} to {highest}{doubt}."

    @property
    def verdict(self) -> str:
        sentences = [sentence for rate in self.rates if (sentence := self._gap(rate))]
        if 0 < np.count_nonzero(self.sizes < SMALL) < len(self.names) - 1:
            sentences.append(f"Groups under {SMALL} cases are marked small, and not ranked.")
        return " ".join(sentences) or "There is only one group."


class _GroupOutcomes(Outcomes):
    """The positive class's outcomes and the right answers, with the last axis running over groups."""

    def __init__(self, evaluation: Evaluation, cases: Array, group: Array, size: int) -> None:
        row, column = evaluation.decision.cells_of(cases)
        weights = evaluation.cases.design.weights_of(cases)
        is_positive, said_positive = row == evaluation.positive, column == evaluation.positive

        def count(is_counted: Array) -> Array:
            return np.bincount(group, np.where(is_counted, weights, 0), size)

        tp, fp = count(is_positive & said_positive), count(~is_positive & said_positive)
        fn, tn = count(is_positive & ~said_positive), count(~is_positive & ~said_positive)
        super().__init__(tp, fp, fn, tn, evaluation.options)
        self.correct, self.n = count(row == column), np.bincount(group, weights, size)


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
    outcomes = _GroupOutcomes(evaluation, cases, group, len(names))

    def rate(metric: Metric) -> Rate:
        assert metric.proportion
        bounds = proportion_interval(metric, outcomes, evaluation.options) if evaluation.has_intervals else None
        return Rate(metric, metric.function(outcomes), metric.proportion(outcomes)[1], bounds)

    rates = [rate(evaluation.vocabulary.renamed(CATALOGUE[id])) for id in ("accuracy", "recall", "fpr")]
    return Groups(column.name, names, rates, evaluation.matrix.labels[evaluation.positive])
