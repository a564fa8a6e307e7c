"""The matrix as a table: all its cells, or the largest errors."""

from collections.abc import Sequence

import numpy as np

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.analysis.vocabulary import Vocabulary
from confusion_explorer.base.arrays import Array, descending
from confusion_explorer.base.formatting import count_text, percent
from confusion_explorer.base.problems import shorten
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.model.options import ViewOptions

from .cells import Grid, MatrixCell
from .numbers import Number, count_number, style_of
from .table import Cell, Column, Field, Row, Table


def corner(vocabulary: Vocabulary) -> str:
    return " \\ ".join(vocabulary.axes)


def _cell_number(cell: MatrixCell) -> Number:
    return Number(cell.cases, f"{cell.share} ({count_text(cell.cases)})") if cell.share else count_number(cell.cases)


def grid_table(grid: Grid, vocabulary: Vocabulary) -> Table:
    titles = {"name": corner(vocabulary)} | {
        str(place): name for place, name in zip(grid.places, grid.names, strict=True)
    }
    rows = [
        Row(
            name,
            {"name": name, **{str(place): _cell_number(cell) for place, cell in zip(grid.places, cells, strict=True)}},
        )
        for name, cells in zip(grid.names, grid.rows, strict=True)
    ]
    columns = [Column(key, title) for key, title in titles.items()]
    fields = [Field(key, title) for key, title in titles.items()]
    return Table("Confusion matrix", columns, fields, rows, note=grid.caption, has_labels=True)


def _largest_errors(matrix: Matrix, most: int, involving: Sequence[int] | None) -> Array:
    is_listed = matrix.row != matrix.column
    if involving is not None:
        is_involved = np.zeros(matrix.size, bool)
        is_involved[list(involving)] = True
        is_listed &= is_involved[matrix.row] | is_involved[matrix.column]
    errors = np.flatnonzero(is_listed)
    if len(errors) > most:
        errors = errors[matrix.count[errors] >= np.partition(matrix.count[errors], -most)[-most]]
    return np.asarray(errors[descending(matrix.count[errors])[:most]])


def top_confusions(
    evaluation: Evaluation, view: ViewOptions, most: int, involving: Sequence[int] | None = None
) -> Table:
    matrix, names, ids = evaluation.matrix, evaluation.classes.names, evaluation.classes.ids

    def row_of(at: int) -> Row:
        row, column, cases = int(matrix.row[at]), int(matrix.column[at]), float(matrix.count[at])
        share, pair = cases / float(matrix.row_totals[row]), [ids[row], ids[column]]
        cells: dict[str, Cell] = {
            "actual": names[row],
            "predicted": names[column],
            "cases": count_number(cases),
            "share": Number(share, style_of(view)(share)),
            "percent": Number(share, percent(share)),
        }
        codes = evaluation.decision.codes
        return Row(
            f"{shorten(names[row], 30)} → {shorten(names[column], 30)}",
            cells,
            attributes={"id": f"confusion-{codes[row]}-{codes[column]}"},
            on_click={"focus": pair, "cell": [pair], "page": ""},
        )

    vocabulary = evaluation.vocabulary
    actual, predicted, line = vocabulary.actual, vocabulary.predicted, vocabulary.actual_line
    return Table(
        "Top confusions",
        [
            Column("actual", f"{actual.capitalize()} → {predicted}"),
            Column("cases", "Cases"),
            Column("percent", f"Of its {line}"),
        ],
        [
            Field("actual", actual),
            Field("predicted", predicted),
            Field("cases", "cases"),
            Field("share", f"of its {line}"),
        ],
        [row_of(at) for at in _largest_errors(matrix, most, involving).tolist()],
        note=f"The matrix has {matrix.size:,} classes. Its CSV, JSON and picture hold all of it.",
    )
