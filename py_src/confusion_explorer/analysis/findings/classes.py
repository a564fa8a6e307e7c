"""Findings about classes with too little in their row or column."""

import math

import numpy as np

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.formatting import count_text, percent
from confusion_explorer.base.problems import Remedy, counted, quote, quote_all
from confusion_explorer.stats.uncertainty.distributions import z_for

from .finding import MOST_MARKED, Finding, interval_words, judged_classes
from .observations import Observations

_ENOUGH_CASES = 20
_USEFUL_REACH = 0.1  # of an interval, on either side


def _named(evaluation: Evaluation, chosen: Array) -> tuple[list[int], str]:
    """The first few of some classes, and the start of a sentence about them all."""
    classes = np.flatnonzero(chosen).tolist()
    names = quote_all((evaluation.matrix.labels[at] for at in classes), 3)
    return classes[:MOST_MARKED], f"{names} {'is' if len(classes) == 1 else 'are'}"


def never_predicted(evaluation: Evaluation) -> Finding | None:
    matrix = evaluation.matrix
    chosen = (matrix.column_totals == 0) & (matrix.row_totals > 0)
    classes, subject = _named(evaluation, chosen)
    if not classes:
        return None
    total = matrix.row_totals[chosen].sum()
    missed = counted(total, "actual case")
    if Observations(evaluation).is_weighted:
        missed = f"{percent(total / matrix.n)} of the weighted total"
    line = evaluation.vocabulary.predicted_line
    evidence = f"An empty {line} means recall 0 and no precision at all: {missed} missed."
    return Finding("never-predicted", f"{subject} never predicted.", evidence, [(None, at) for at in classes])


def never_actual(evaluation: Evaluation) -> Finding | None:
    classes, subject = _named(evaluation, evaluation.matrix.row_totals == 0)
    if not classes or evaluation.cases.has_indeterminates:
        return None
    evidence = f"An empty {evaluation.vocabulary.actual_line} means that recall cannot be measured."
    remedies, options = [], evaluation.options
    if options.average_over == "all" and not set(classes) <= set(options.excluded_places):
        remedies.append(Remedy("Average over the classes that occur", {"average_over": "present"}))
        if options.zero_division != "nan":
            evidence += f" It still counts as {options.zero_division} in the macro averages."
    if evaluation.matrix.size - len(classes) == 2 and evaluation.matrix.column_totals[classes].all():
        identities = [evaluation.classes.ids[at] for at in classes]
        remedies.append(Remedy("Treat as indeterminate", add={"indeterminate": identities}))
    cells = [(at, None) for at in classes]
    return Finding("empty-row", f"{subject} never the actual class.", evidence, cells, remedies)


def _units_needed(level: float, units_per_effective: float) -> int:
    """For Wilson's interval at its widest, around a half. Rounded up to tens."""
    effective = z_for(level) ** 2 * (0.25 / _USEFUL_REACH**2 - 1)
    return 10 * math.ceil(effective * units_per_effective / 10)


def _is_narrow(evaluation: Evaluation, at: int) -> bool:
    interval = evaluation.intervals.of("recall", at)
    return interval is not None and interval.high - interval.low <= 2 * _USEFUL_REACH


def too_small(evaluation: Evaluation) -> Finding | None:
    sample = Observations(evaluation)
    if not sample.design.allows_inference:
        return None
    observed, effective = sample.class_sizes
    chosen = judged_classes(evaluation) & (effective < _ENOUGH_CASES - 1e-9)
    if sample.unit == "cluster":  # a few large clusters that agree can be enough
        chosen[[at for at in np.flatnonzero(chosen).tolist() if _is_narrow(evaluation, at)]] = False
    classes, subject = _named(evaluation, chosen)
    if not classes:
        return None
    at = int(np.argmin(np.where(chosen, effective, np.inf)))
    verb = "has" if sample.unit == "case" else "occurs in"
    evidence = f"{quote(evaluation.matrix.labels[at])} {verb} {counted(observed[at], sample.unit)}"
    if sample.design.is_simple:
        evidence += f", with {count_text(evaluation.measures.tally.tp[at])} found"
    elif round(effective[at]) < observed[at]:
        evidence += f", worth about {effective[at]:.0f} of equal weight"
    if interval := interval_words(evaluation, "recall", at):
        evidence += f" (recall’s {interval})"
    needed = _units_needed(evaluation.options.level, observed[at] / effective[at])
    evidence += (
        f". About {needed:,} such {sample.unit}s would give its recall to within ±{100 * _USEFUL_REACH:g} points."
    )
    return Finding("small-class", f"{subject} too small to trust.", evidence, [(at, None) for at in classes])
