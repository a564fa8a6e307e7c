"""A metric made ready to show: its value, its meaning, and its formula with the user's own numbers."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.analysis.vocabulary import CLINICAL, ML, capitalized
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.formatting import Style, count_text
from confusion_explorer.base.problems import quote, quote_all
from confusion_explorer.model.options import ViewOptions
from confusion_explorer.stats.metrics.averages import averaged_values
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.metrics.metric import Formula, Metric

from .formulas import TERM, filled, symbolic
from .numbers import Number, NumberFormat, ShownInterval
from .sentences import positive_name

_LONGEST_SUM = 4
_MOST_NAMED = 4
_RIGHT, _ROW, _COLUMN = ".correct", '[data-row="{0}"]', '[data-column="{0}"]'
# The cells that each term counts, as CSS selectors.
_CELLS = {
    "tp": _ROW + _COLUMN,
    "fn": f"{_ROW}:not({_COLUMN})",
    "fp": f"{_COLUMN}:not({_ROW})",
    "tn": f":not({_ROW},{_COLUMN})",
    "actual": _ROW,
    "actual_rest": f":not({_ROW})",
    "predicted": _COLUMN,
    "predicted_rest": f":not({_COLUMN})",
    "recall": _ROW + _COLUMN,
    "precision": _ROW + _COLUMN,
    "specificity": f":not({_ROW},{_COLUMN})",
    "npv": f":not({_ROW},{_COLUMN})",
    **dict.fromkeys(("wrong", "distance", "squared_distance"), f":not({_RIGHT})"),
    **dict.fromkeys(("correct", "accuracy", "recalls"), _RIGHT),
    **dict.fromkeys(("n", "total", "present", "chance", "actual_spread", "averaged", "averaged_cases"), "*"),
}


class Card(NamedTuple):
    metric: Metric
    number: Number
    meaning: str
    remark: str
    symbols: Formula
    filled: Formula
    cells: Formula  # selectors for the cells above and below the fraction bar
    also_called: str = ""

    @property
    def value(self) -> float:
        return self.number.value

    @property
    def text(self) -> str:
        return self.number.text

    @property
    def interval(self) -> ShownInterval | None:
        return self.number.interval

    @property
    def interval_text(self) -> str:
        return self.interval.in_full if self.interval else ""


def _sum_text(values: Array, weights: Array | None, plain: Style) -> str:
    classes = np.flatnonzero(~np.isnan(values))
    is_long = len(classes) > _LONGEST_SUM
    terms = [
        plain(values[at]) if weights is None else f"{count_text(weights[at])}×{plain(values[at])}"
        for at in (classes[:2] if is_long else classes)
    ]
    return " + ".join([*terms, "…"] if is_long else terms)


def _term_text(term: str, metric: Metric, evaluation: Evaluation, plain: Style) -> str:
    tally = evaluation.measures.tally
    how, base = metric.average_of or ("", metric)
    if term == "beta":
        return f"{tally.beta:g}"
    if term == "recalls":
        return _sum_text(evaluation.measures.values("recall"), None, plain)
    if how in ("macro", "weighted"):
        values, weights = averaged_values(base, tally), tally.actual if how == "weighted" else None
        if term.startswith("each"):
            return _sum_text(values, weights, plain)
        is_included = ~np.isnan(values)
        return count_text(int(np.count_nonzero(is_included)) if weights is None else weights[is_included].sum())
    if term in CATALOGUE:
        return plain(evaluation.value(f"micro_{term}" if how else term))
    values = np.asarray(getattr(tally.pooled if how else tally, term))
    value = float(values[evaluation.positive] if values.ndim else values)
    return count_text(value) if value.is_integer() or abs(value) >= 1000 else plain(value)


def _selector(text: str, of_class: int) -> str:
    return ",".join(dict.fromkeys(_CELLS[term].format(of_class) for term in TERM.findall(text) if term in _CELLS))


def _counted_cells(metric: Metric, formula: Formula, evaluation: Evaluation) -> Formula:
    of_class = evaluation.positive
    if not metric.average_of:
        return Formula(_selector(formula.above, of_class), _selector(formula.below, of_class))
    # An average spans every class, so it takes in the whole diagonal or all that is off it.
    _, base = metric.average_of
    excluded = "".join(f":not({_CELLS['tp'].format(place)})" for place in evaluation.options.excluded_places)
    if "{tp}" in base.formula.above:
        return Formula(_RIGHT + excluded, excluded or "*")
    counts_errors = "{fp}" in base.formula.above or "{fn}" in base.formula.above
    return Formula(_CELLS["wrong"] if counts_errors else "", "*")


def _meaning(metric: Metric, evaluation: Evaluation) -> str:
    meaning = metric.meaning.format(c=quote(positive_name(evaluation)))
    if metric.average_of and evaluation.excluded_names:
        return f"{meaning} Left out: {quote_all(evaluation.excluded_names)}."
    return meaning


def explain(evaluation: Evaluation, view: ViewOptions, id: str) -> Card:
    metric, plain = evaluation.vocabulary.renamed(CATALOGUE[id]), Style(view.decimals)
    formula = metric.two_class_formula if evaluation.is_binary and metric.two_class_formula else metric.formula
    return Card(
        metric,
        NumberFormat(view, evaluation.options).number(evaluation.value(id), evaluation.interval(id), metric.unit),
        _meaning(metric, evaluation),
        evaluation.measures.remark(id, evaluation.positive),
        symbolic(formula, evaluation.vocabulary),
        filled(formula, lambda term: _term_text(term, metric, evaluation, plain), evaluation.vocabulary),
        _counted_cells(metric, formula, evaluation),
        also_called=capitalized(CLINICAL.names.get(id, "")) if evaluation.vocabulary is ML else "",
    )


def withheld_note(evaluation: Evaluation, ids: Iterable[str]) -> str:
    """Each reason for withholding an interval, once, with the metrics that it applies to."""
    names: dict[str, list[str]] = {}
    for id in ids:
        if id in CATALOGUE and (reason := evaluation.intervals.why_none(id, evaluation.positive)):
            names.setdefault(reason, []).append(evaluation.vocabulary.name_in_sentence(CATALOGUE[id]))
    return " ".join(f"No interval for {_some_of(each)}. {reason}" for reason, each in names.items())


def _some_of(names: list[str]) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"]
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]


def headline_ids(evaluation: Evaluation, view: ViewOptions) -> list[str]:
    if chosen := [id for id in view.metrics.split(",") if id in CATALOGUE]:
        return chosen
    vocabulary = evaluation.vocabulary
    has_third_result = vocabulary is CLINICAL and not evaluation.is_binary and evaluation.measures.tally.present == 2
    if has_third_result or evaluation.cases.has_indeterminates:
        return ["accuracy", "balanced_accuracy"]  # a third result, such as indeterminate, has no sensitivity to average
    return list(vocabulary.two_class_headline if evaluation.is_binary else vocabulary.many_class_headline)


def headline_cards(evaluation: Evaluation, view: ViewOptions) -> list[Card]:
    return [explain(evaluation, view, id) for id in headline_ids(evaluation, view)]
