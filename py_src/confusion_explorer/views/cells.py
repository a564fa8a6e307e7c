"""The matrix's cells as every picture of it shows them: value, colour level and words."""

import math
from dataclasses import dataclass, replace

import numpy as np

from confusion_explorer.base.arrays import Array, divide
from confusion_explorer.base.formatting import count_text, percent
from confusion_explorer.report import Report

from .explain import style_of

LEVELS = 6


@dataclass(frozen=True)
class View:
    name: str
    caption: str
    whole: str = ""  # what a cell is a share of


VIEWS = {
    "counts": View("Counts", "Counts, not divided by anything: how many cases fell in each cell?"),
    "true": View(
        "By row",
        "Each count ÷ its row total: where did the cases of each actual class go? The diagonal is recall.",
        "of its row",
    ),
    "pred": View(
        "By column",
        "Each count ÷ its column total: what was each prediction really? The diagonal is precision.",
        "of its column",
    ),
    "all": View(
        "By total",
        "Each count ÷ all cases: how much of the data is in each cell? The diagonal adds up to accuracy.",
        "of all cases",
    ),
}
OUTCOMES = {
    (True, True): ("TP", "true positive"),
    (False, True): ("FP", "false positive"),
    (True, False): ("FN", "false negative"),
    (False, False): ("TN", "true negative"),
}


@dataclass
class Cell:
    row: int
    column: int
    count: float
    share: str
    level: int
    outcome: str
    words: str

    @property
    def kind(self) -> str:
        return "correct" if self.row == self.column else "error"


def levels(report: Report) -> Array:
    """A colour level for each non-zero cell. Errors have their own scale, so the diagonal cannot wash them out."""
    matrix = report.matrix
    values = matrix.count / matrix.denominators(report.settings.normalize, matrix.row, matrix.column)
    right = matrix.row == matrix.column
    top = np.where(right, values.max(initial=0, where=right), values.max(initial=0, where=~right))
    level = np.ceil(values / top * LEVELS - 1e-9).clip(1, LEVELS).astype(int)
    return np.where(right & report.settings.hide_diagonal, 0, level)


def describe(report: Report, row: int, column: int, count: float, share: float, level: int = 0) -> Cell:
    labels, view = report.matrix.labels, VIEWS[report.settings.normalize]
    outcome, outcome_words = (
        OUTCOMES[row == report.positive, column == report.positive] if report.is_binary else ("", "")
    )
    words = f"said {labels[column]}, was {labels[row]}: {count_text(count)}"
    notes = [outcome_words] if outcome else []
    if view.whole:
        notes.append("no share, since the total is zero" if math.isnan(share) else f"{percent(share)} {view.whole}")
    words += f" ({', '.join(notes)})" if notes else ""
    return Cell(row, column, count, style_of(report)(share) if view.whole else "", level, outcome, words)


def shares(report: Report, classes: Array) -> Array:
    matrix = report.matrix
    return divide(
        matrix.dense(classes), matrix.denominators(report.settings.normalize, classes[:, None], classes[None, :])
    )


def cell_rows(report: Report, classes: Array) -> list[list[Cell]]:
    matrix = report.matrix
    counts, shown = matrix.dense(classes).tolist(), shares(report, classes).tolist()
    level = replace(matrix, count=levels(report)).dense(classes).astype(int).tolist()
    places = list(enumerate(classes.tolist()))
    return [
        [describe(report, row, column, counts[i][j], shown[i][j], level[i][j]) for j, column in places]
        for i, row in places
    ]
