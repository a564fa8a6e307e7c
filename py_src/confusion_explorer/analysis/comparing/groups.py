"""The same model on each group of cases: a fold, a site, a language."""

from dataclasses import dataclass

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array, descending, divide
from confusion_explorer.base.formatting import percent
from confusion_explorer.base.problems import Refusal, quote
from confusion_explorer.reading.labels import natural_key
from confusion_explorer.report import Report
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.uncertainty.proportions import METHODS

SMALL = 30


@dataclass(frozen=True)
class Rate:
    """One proportion, in each group."""

    id: str
    value: Array
    trials: Array
    low: Array
    high: Array

    @property
    def name(self) -> str:
        return CATALOGUE[self.id].name

    def extremes(self) -> tuple[int, int] | None:
        """The lowest and highest group, among those large enough to judge if there are two."""
        eligible = self.trials >= SMALL if np.count_nonzero(self.trials >= SMALL) > 1 else self.trials > 0
        order = descending(np.where(eligible, self.value, np.nan))[: np.count_nonzero(eligible)]
        return (int(order[-1]), int(order[0])) if len(order) > 1 else None


@dataclass(frozen=True)
class Groups:
    column: str
    names: list[str]
    rates: list[Rate]  # accuracy, recall and false positive rate
    positive: str

    @property
    def sizes(self) -> Array:
        return self.rates[0].trials

    def _gap(self, rate: Rate) -> str:
        if not (extremes := rate.extremes()):
            return ""
        low, high = extremes
        what = CATALOGUE[rate.id].short_name + f" for {quote(self.positive)}" * (rate.id != "accuracy")
        if rate.value[low] == rate.value[high]:
            are_all = (rate.value[rate.trials > 0] == rate.value[low]).all()
            return f"The groups{'' if are_all else ' with enough cases'} have the same {what}."
        ends = [
            f"{quote(self.names[at])} ({percent(rate.value[at])}{', few cases' * bool(rate.trials[at] < SMALL)})"
            for at in extremes
        ]
        doubt = ", though their intervals overlap" * bool(rate.high[low] >= rate.low[high])
        if rate.id == "accuracy":
            return f"The worst group on accuracy is {ends[0]}, and the best is {ends[1]}{doubt}."
        points = 100 * (rate.value[high] - rate.value[low])
        return f"The gap in {what} is {points:.1f} points, from {ends[0]} to {ends[1]}{doubt}."

    @property
    def verdict(self) -> str:
        small = int(np.count_nonzero(self.sizes < SMALL))
        aside = f"Groups under {SMALL} cases are marked small, and not ranked." * (0 < small < len(self.names) - 1)
        return " ".join(filter(None, [*map(self._gap, self.rates), aside])) or "There is only one group."


def _split(report: Report) -> Groups:
    reading = report.reading
    if not reading.table:
        raise Refusal("missing-column", "Splitting by group needs one row per case, not a matrix.")
    column = reading.table.find(report.settings.group)
    if not column.coded or len(column.coded.values) > limits.CLASSES.most:
        raise Refusal("too-large", f"{quote(column.name)} has over 5,000 values, too many to be groups.")
    kept, actual, predicted, weights = report.decision.cases()
    codes = column.coded.codes[reading.table_rows(kept)]
    texts = [text or "(empty)" for text in column.coded.values]
    names = sorted({texts[code] for code in np.flatnonzero(np.bincount(codes)).tolist()}, key=natural_key)
    place = {name: at for at, name in enumerate(names)}
    group = np.array([place.get(text, 0) for text in texts], np.intp)[codes]
    is_positive, said_positive = actual == report.positive, predicted == report.positive

    def rate(id: str, success: Array, trial: Array | bool) -> Rate:
        successes, trials = (np.bincount(group, weights * rows, len(names)) for rows in (success & trial, trial))
        low = high = np.full(len(names), np.nan)
        if report.measures.intervals.wanted:
            ends = METHODS[report.settings.interval][1](successes, trials, report.settings.level)
            low, high = (np.where(trials > 0, end, np.nan) for end in ends)
        return Rate(id, divide(successes, trials), trials, low, high)

    rates = [
        rate("accuracy", actual == predicted, True),
        rate("recall", said_positive, is_positive),
        rate("fpr", said_positive, ~is_positive),
    ]
    return Groups(column.name, names, rates, report.matrix.labels[report.positive])


def groups_of(report: Report) -> Groups | None:
    return report.kept(f"groups {report.settings.group}", lambda: _split(report)) if report.settings.group else None
