"""Findings about classes with too little in their row or column."""

import numpy as np

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.formatting import count_text, percent
from confusion_explorer.base.problems import Remedy, counted, quote, quote_all
from confusion_explorer.stats.uncertainty.proportions import wilson

from .finding import Finding

_ENOUGH_CASES = 20
_MOST_MARKED = 12


def _named(evaluation: Evaluation, chosen: Array) -> tuple[list[int], str]:
    """The first few of some classes, and the start of a sentence about them all."""
    classes = np.flatnonzero(chosen).tolist()
    names = quote_all((evaluation.matrix.labels[at] for at in classes), 3)
    return classes[:_MOST_MARKED], f"{names} {'is' if len(classes) == 1 else 'are'}"


def never_predicted(evaluation: Evaluation) -> Finding | None:
    matrix = evaluation.matrix
    chosen = (matrix.column_totals == 0) & (matrix.row_totals > 0)
    classes, subject = _named(evaluation, chosen)
    if not classes:
        return None
    missed = counted(matrix.row_totals[chosen].sum(), "actual case")
    evidence = f"An empty column means recall 0 and no precision at all: {missed} missed."
    return Finding("never-predicted", f"{subject} never predicted.", evidence, [(None, at) for at in classes])


def never_actual(evaluation: Evaluation) -> Finding | None:
    classes, subject = _named(evaluation, evaluation.matrix.row_totals == 0)
    if not classes:
        return None
    evidence, remedies, options = "An empty row means that recall cannot be measured.", [], evaluation.options
    if options.average_over == "all":
        remedies.append(Remedy("Average over the classes that occur", {"average_over": "present"}))
        if options.zero_division != "nan":
            evidence += f" It still counts as {options.zero_division} in the macro averages."
    cells = [(at, None) for at in classes]
    return Finding("empty-row", f"{subject} never the actual class.", evidence, cells, remedies)


def too_small(evaluation: Evaluation) -> Finding | None:
    matrix = evaluation.matrix
    chosen = (matrix.row_totals > 0) & (matrix.row_totals < _ENOUGH_CASES)
    classes, subject = _named(evaluation, chosen)
    if not classes or not evaluation.cases.design.allows_inference:
        return None
    smallest = int(np.argmin(np.where(chosen, matrix.row_totals, np.inf)))
    found, cases = evaluation.measures.tally.tp[smallest], matrix.row_totals[smallest]
    low, high = wilson(found, cases, evaluation.options.level)
    return Finding(
        "small-class",
        f"{subject} too small to trust.",
        f"{quote(matrix.labels[smallest])} has {counted(cases, 'case')}, with {count_text(found)} found: its real "
        f"recall could be anywhere from {percent(float(low))} to {percent(float(high))}.",
        [(at, None) for at in classes],
    )
