"""A metric made ready to show: its value, its meaning, and its formula with the user's own numbers."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.formatting import Style, count_text
from confusion_explorer.base.problems import quote
from confusion_explorer.report import Report
from confusion_explorer.stats.metrics.averages import averaged_values
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.metrics.metric import Formula, Metric
from confusion_explorer.stats.uncertainty.intervals import Interval

_TERM = re.compile(r"\{(\w+)\}")
_LONGEST_SUM = 4
SYMBOLS = {
    "tp": "TP",
    "fp": "FP",
    "fn": "FN",
    "tn": "TN",
    "n": "all cases",
    "total": "all cases",
    "actual": "(TP+FN)",
    "actual_rest": "(TN+FP)",
    "predicted": "(TP+FP)",
    "predicted_rest": "(TN+FN)",
    "beta": "β",
    "gaps": "Σ cases × gap",
    "summed_aucs": "sum of AUCs",
    "weighted_aucs": "sum of support × AUC",
    "pairwise_aucs": "sum of pairs’ AUCs",
    "commonest": "commonest class",
    "pooled_chance": "chance",
    "gwet_chance": "chance",
    "chi_squared": "χ²",
    "freedom": "(classes − 1)",
    "chance_squared_distance": "chance distance²",
    "squared_distance": "distance²",
    "actual_entropy": "H(actual)",
    "predicted_entropy": "H(predicted)",
    "joint_entropy": "H(both)",
    "products": "Σ row × column",
    "actual_spread": "(n² − Σ row²)",
    "predicted_spread": "(n² − Σ column²)",
    "recalls": "sum of recalls",
    "present": "classes",
    "each": "sum over classes",
    "averaged": "classes",
    "each_weighted": "sum of support × value",
    "averaged_cases": "all cases",
}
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


@dataclass
class Explained:
    metric: Metric
    value: float
    text: str
    meaning: str
    remark: str
    symbols: Formula
    filled: Formula
    interval: Interval | None
    interval_text: str
    cells: Formula  # selectors for the cells above and below the fraction bar


def style_of(report: Report) -> Style:
    return Style(report.settings.decimals, report.settings.style == "percent")


def interval_text(report: Report, interval: Interval | None, unit: str = "share") -> str:
    if not interval:
        return ""
    style = style_of(report)
    ends = "…" if interval.is_pending else f"{style(interval.low, unit)} to {style(interval.high, unit)}"
    return f"{100 * report.settings.level:g}% {interval.method}: {ends}"


def filled(formula: Formula, text_of: Callable[[str], str]) -> Formula:
    return Formula(*(_TERM.sub(lambda match: text_of(match[1]), side) for side in (formula.above, formula.below)))


@cache
def symbolic(formula: Formula) -> Formula:
    def symbol(term: str) -> str:
        return SYMBOLS.get(term) or (CATALOGUE[term].short_name if term in CATALOGUE else term.replace("_", " "))

    return filled(formula, symbol)


def _term(term: str, metric: Metric, report: Report) -> str:
    tally, plain = report.measures.tally, Style(report.settings.decimals)

    def added(values: Array, weights: Array | None = None) -> str:
        classes = np.flatnonzero(~np.isnan(values))
        first = classes if len(classes) <= _LONGEST_SUM else classes[:2]
        shown = [("" if weights is None else f"{count_text(weights[at])}×") + plain(values[at]) for at in first]
        return " + ".join(shown + ["…"] * (len(first) < len(classes)))

    how, base = metric.average_of or ("", metric)
    if term == "beta":
        return f"{tally.beta:g}"
    if term == "recalls":
        return added(report.measures.values("recall"))
    if how in ("macro", "weighted"):
        values, weights = averaged_values(base, tally), tally.actual if how == "weighted" else None
        included = ~np.isnan(values) * (1 if weights is None else weights)
        return added(values, weights) if term.startswith("each") else count_text(included.sum())
    if term in CATALOGUE:
        return plain(report.value(f"micro_{term}" if how else term))
    values = np.asarray(getattr(tally.pooled if how else tally, term))
    value = float(values[report.positive] if values.ndim else values)
    return count_text(value) if value % 1 == 0 else plain(value)


def _selector(text: str, of_class: int) -> str:
    return ",".join(dict.fromkeys(_CELLS[term].format(of_class) for term in _TERM.findall(text) if term in _CELLS))


def explain(report: Report, id: str) -> Explained:
    metric, value = CATALOGUE[id], report.value(id)
    interval = report.measures.interval(id, report.positive)
    formula = (report.is_binary and metric.two_class_formula) or metric.formula
    sides = (formula.above, formula.below)
    cells = Formula(*(_selector(side, report.positive) for side in sides))
    if metric.average_of:  # an average spans every class, so it takes in the whole diagonal or all that is off it
        above = metric.average_of[1].formula.above
        cells = Formula(_RIGHT if "{tp}" in above else _CELLS["wrong"] if "{f" in above else "", "*")
    return Explained(
        metric,
        value,
        style_of(report)(value, metric.unit),
        metric.meaning.format(c=quote(report.matrix.labels[report.positive])),
        report.measures.remark(id, report.positive),
        symbolic(formula),
        filled(formula, lambda term: _term(term, metric, report)),
        interval,
        interval_text(report, interval, metric.unit),
        cells,
    )


def headline_ids(report: Report) -> list[str]:
    if chosen := [id for id in report.settings.metrics.split(",") if id in CATALOGUE]:
        return chosen
    if report.is_binary:
        return ["accuracy", "precision", "recall", "specificity", "f1", "mcc"]
    return ["accuracy", "balanced_accuracy", "macro_precision", "macro_f1", "mcc", "kappa"]


def verdict(report: Report) -> str:
    return f"{count_text(float(report.measures.tally.correct))} of {count_text(report.matrix.n)} correct"
