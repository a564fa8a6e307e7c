"""The class that does worst."""

import math

import numpy as np

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.formatting import Style, percent
from confusion_explorer.base.problems import quote, quote_all

from .finding import MOST_MARKED, Finding, interval_words, judged_classes

_plain = Style()
_RATES = ("precision", "recall")


def _rate(evaluation: Evaluation, id: str, at: int) -> str:
    value, interval = evaluation.measures.values(id)[at], interval_words(evaluation, id, at)
    if math.isnan(value):
        return f"no {id}"
    return f"{id} {percent(value)} ({interval})" if interval else f"{id} {percent(value)}"


def _lower_elsewhere(evaluation: Evaluation, is_judged: Array, weakest: int) -> str:
    """F1 can hide a rate that is worse than either of the weakest class's."""
    rates = np.where(is_judged, [evaluation.measures.values(id) for id in _RATES], np.nan)
    kind, at = divmod(int(np.nanargmin(rates)), len(is_judged))
    if rates[kind, at] >= np.nanmin(rates[:, weakest]):
        return ""
    return f" {quote(evaluation.matrix.labels[at])} has only {_rate(evaluation, _RATES[kind], at)}."


def weakest_class(evaluation: Evaluation) -> Finding | None:
    labels, is_judged = evaluation.matrix.labels, judged_classes(evaluation)
    f1 = np.where(is_judged, evaluation.measures.values("f1"), np.inf)
    if np.count_nonzero(is_judged) < 2 or f1.min() == 1:
        return None
    is_weakest = np.isclose(f1, f1.min(), rtol=1e-12, atol=0)
    weakest = np.flatnonzero(is_weakest).tolist()
    first = weakest[0]
    rates = " and ".join(_rate(evaluation, id, first) for id in _RATES)
    if len(weakest) == 1:
        claim, evidence = f"The weakest class here is {quote(labels[first])}.", f"It has {rates}."
    else:
        claim = f"The weakest classes here are {quote_all((labels[at] for at in weakest), 3)}, in a tie."
        evidence = f"{quote(labels[first])} has {rates}."
    evidence += f" Its F1 is {_plain(f1[first])}"
    others = np.where(is_weakest, np.inf, f1)
    if np.isfinite(others.min()):
        evidence += f", against {_plain(others.min())} for the next, {quote(labels[int(others.argmin())])}"
    evidence += "." + _lower_elsewhere(evaluation, is_judged, first)
    marked = weakest[:MOST_MARKED]
    return Finding("weakest-class", claim, evidence, [*((at, None) for at in marked), (None, first)])
