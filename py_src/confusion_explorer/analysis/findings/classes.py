"""Findings about classes with too little in their row or column."""

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.formatting import count_text, percent
from confusion_explorer.base.problems import Remedy, counted, quote, quote_all
from confusion_explorer.report import Report
from confusion_explorer.stats.uncertainty.proportions import wilson

from .finding import Finding

_ENOUGH_CASES = 20
_MOST_MARKED = 12


def _named(report: Report, chosen: Array) -> tuple[list[int], str]:
    """The first few of some classes, and the start of a sentence about them all."""
    classes = np.flatnonzero(chosen).tolist()
    names = quote_all((report.matrix.labels[at] for at in classes), 3)
    return classes[:_MOST_MARKED], f"{names} {'is' if len(classes) == 1 else 'are'}"


def never_predicted(report: Report) -> Finding | None:
    matrix = report.matrix
    chosen = (matrix.column_totals == 0) & (matrix.row_totals > 0)
    classes, subject = _named(report, chosen)
    missed = counted(matrix.row_totals[chosen].sum(), "actual case")
    evidence = f"An empty column means recall 0 and no precision at all: {missed} missed."
    return (
        Finding("never-predicted", f"{subject} never predicted.", evidence, [(None, at) for at in classes])
        if classes
        else None
    )


def never_actual(report: Report) -> Finding | None:
    classes, subject = _named(report, report.matrix.row_totals == 0)
    evidence = "An empty row means that recall cannot be measured."
    if report.settings.average_over == "all" and report.settings.zero_division != "nan":
        evidence += f" It still counts as {report.settings.zero_division} in the macro averages."
    remedies = [Remedy("Average over the classes that occur", {"average_over": "present"})] * (
        report.settings.average_over == "all"
    )
    cells = [(at, None) for at in classes]
    return Finding("empty-row", f"{subject} never the actual class.", evidence, cells, remedies) if classes else None


def too_small(report: Report) -> Finding | None:
    matrix = report.matrix
    chosen = (matrix.row_totals > 0) & (matrix.row_totals < _ENOUGH_CASES)
    classes, subject = _named(report, chosen)
    if not classes or not matrix.is_whole:
        return None
    smallest = int(np.argmin(np.where(chosen, matrix.row_totals, np.inf)))
    found, cases = report.measures.tally.tp[smallest], matrix.row_totals[smallest]
    low, high = wilson(found, cases, report.settings.level)
    return Finding(
        "small-class",
        f"{subject} too small to trust.",
        f"{quote(matrix.labels[smallest])} has {counted(cases, 'case')}, with {count_text(found)} found: its real "
        f"recall could be anywhere from {percent(float(low))} to {percent(float(high))}.",
        [(at, None) for at in classes],
    )
