"""The matrix's cells as every picture and table of it shows them: value, colour level and words."""

import math
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.analysis.vocabulary import ML, Vocabulary
from confusion_explorer.base.arrays import Array, divide
from confusion_explorer.base.formatting import count_text, percent
from confusion_explorer.model.classes import Classes
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.model.options import ViewOptions

from .numbers import style_of

LEVELS = 6
LARGEST_TABLE = 30  # classes; more are drawn as dots


class Normalization(NamedTuple):
    name: str
    caption: str
    whole: str = ""  # what a cell is a share of


@cache
def normalizations(vocabulary: Vocabulary) -> dict[str, Normalization]:
    """Each keeps its meaning whichever way round the matrix is drawn."""

    def by(line: str, question: str, diagonal: str) -> Normalization:
        caption = f"Each count ÷ its {line} total: {question} The diagonal is {vocabulary.reworded(diagonal)}."
        return Normalization(f"By {line}", caption, f"of its {line}")

    return {
        "counts": Normalization("Counts", "Counts, not divided by anything: how many cases fell in each cell?"),
        "true": by(vocabulary.actual_line, "where did the cases of each actual class go?", "recall"),
        "pred": by(vocabulary.predicted_line, "what was each prediction really?", "precision"),
        "all": Normalization(
            "By total",
            "Each count ÷ all cases: how much of the data is in each cell? The diagonal adds up to accuracy.",
            "of all cases",
        ),
    }


# By whether a case is positive, and whether it was predicted so.
_OUTCOMES = {
    (True, True): ("TP", "true positive"),
    (False, True): ("FP", "false positive"),
    (True, False): ("FN", "false negative"),
    (False, False): ("TN", "true negative"),
}


class MatrixCell(NamedTuple):
    row: int  # the actual class's place, however the matrix is drawn
    column: int
    cases: float
    share: str
    level: int
    outcome: str
    words: str

    @property
    def kind(self) -> str:
        return "correct" if self.row == self.column else "error"


class Grid(NamedTuple):
    """The cells among some classes, in the rows in which they are drawn."""

    places: list[int]
    names: list[str]
    rows: list[list[MatrixCell]]
    caption: str


def shown_places(classes: Classes, view: ViewOptions, most: int = LARGEST_TABLE) -> list[int]:
    """The classes in focus, else all. Empty where there are too many for a table."""
    if focused := classes.codes_of(view.focus):
        return sorted(focused)[:most]
    return list(range(len(classes))) if len(classes) <= most else []


def chosen_cell(classes: Classes, view: ViewOptions) -> tuple[int, int] | None:
    for actual, predicted in view.cell:
        row, column = classes.code_of(actual), classes.code_of(predicted)
        if row is not None and column is not None:
            return row, column
    return None


def _coloured_values(matrix: Matrix, view: ViewOptions) -> Array:
    values = matrix.count
    if view.normalize != "counts":
        values = values / matrix.denominators(view.normalize, matrix.row, matrix.column)
    return np.where(matrix.row == matrix.column, 0, values) if view.hide_diagonal else np.asarray(values)


def darkest_value(matrix: Matrix, view: ViewOptions) -> str:
    """What the scale of colours ends at."""
    top = float(_coloured_values(matrix, view).max(initial=0))
    return count_text(top) if view.normalize == "counts" else style_of(view)(top)


def levels(matrix: Matrix, view: ViewOptions) -> Array:
    """A colour level for each non-zero cell. Both hues share one scale, which hiding the diagonal stretches."""
    values = _coloured_values(matrix, view)
    level = np.ceil(values / (values.max(initial=0) or 1) * LEVELS - 1e-9).clip(1, LEVELS).astype(int)
    return np.where(values > 0, level, 0)


def _for_dots(level: Array) -> Array:
    """A dot needs a stronger colour than a box does."""
    return np.where((level > 0) & (level < LEVELS - 1), level + 1, level)


def dot_levels(matrix: Matrix, view: ViewOptions) -> Array:
    return _for_dots(levels(matrix, view))


def legend_levels(*, for_dots: bool) -> list[int]:
    steps = np.arange(1, LEVELS + 1)
    return list((_for_dots(steps) if for_dots else steps).tolist())


def shares(matrix: Matrix, normalize: str, places: Array) -> Array:
    return divide(matrix.dense(places), matrix.denominators(normalize, places[:, None], places[None, :]))


def describe(
    evaluation: Evaluation, view: ViewOptions, row: int, column: int, cases: float, share: float, level: int = 0
) -> MatrixCell:
    names, whole = evaluation.classes.names, normalizations(evaluation.vocabulary)[view.normalize].whole
    outcome, share_text, notes = "", "", []
    if evaluation.is_binary:
        outcome, outcome_words = _OUTCOMES[row == evaluation.positive, column == evaluation.positive]
        notes.append(outcome_words)
    if whole:
        share_text = style_of(view)(share)
        notes.append("no share, since the total is zero" if math.isnan(share) else f"{percent(share)} {whole}")
    words = f"said {names[column]}, was {names[row]}: {count_text(cases)}"
    if notes:
        words += f" ({', '.join(notes)})"
    return MatrixCell(row, column, cases, share_text, level, outcome, words)


def axes_text(vocabulary: Vocabulary) -> str:
    """What follows "Rows are"."""
    in_rows, in_columns = vocabulary.axes
    return f"{in_rows} and columns {in_columns}" if vocabulary is ML else f"the {in_rows} and columns the {in_columns}"


def as_drawn(evaluation: Evaluation) -> Matrix:
    return evaluation.matrix.transposed() if evaluation.vocabulary.is_transposed else evaluation.matrix


def drawn_positions(evaluation: Evaluation) -> tuple[Array, Array]:
    """How far down and how far across each filled cell is drawn."""
    matrix = evaluation.matrix
    return (matrix.column, matrix.row) if evaluation.vocabulary.is_transposed else (matrix.row, matrix.column)


def cell_caption(evaluation: Evaluation, normalize: str) -> str:
    design, caption = evaluation.cases.design, normalizations(evaluation.vocabulary)[normalize].caption
    if design.sampling_weights is None:
        return caption
    units = "Numbers are sums of sampling weights, not cases."
    if design.has_stratum_sizes:
        units = "Numbers are estimates for the population, in the unit of the stratum sizes."
    return units if normalize == "counts" else f"{caption} {units}"


def grid_of(evaluation: Evaluation, view: ViewOptions, most: int = LARGEST_TABLE) -> Grid:
    """It has no rows where over `most` classes would be shown."""
    matrix, places = evaluation.matrix, shown_places(evaluation.classes, view, most)
    vocabulary = evaluation.vocabulary
    caption = f"Rows are {axes_text(vocabulary)}. {cell_caption(evaluation, view.normalize)}"
    if not places:
        return Grid([], [], [], caption)
    if len(places) < matrix.size:
        caption += f" Only {len(places)} of {matrix.size:,} classes are shown."
    among = np.array(places, np.intp)
    cases, share = matrix.dense(among).tolist(), shares(matrix, view.normalize, among).tolist()
    level = replace(matrix, count=levels(matrix, view)).dense(among).astype(int).tolist()
    rows = [
        [
            describe(evaluation, view, row, column, cases[i][j], share[i][j], level[i][j])
            for j, column in enumerate(places)
        ]
        for i, row in enumerate(places)
    ]
    if vocabulary.is_transposed:
        rows = [list(cells) for cells in zip(*rows, strict=True)]
    return Grid(places, [matrix.labels[place] for place in places], rows, caption)
