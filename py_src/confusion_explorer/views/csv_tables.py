"""Tables as CSV, with numbers unrounded. The matrix pastes back to the same result."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from confusion_explorer.base.formatting import exact
from confusion_explorer.report import Report

from . import cells
from .spreadsheet import csv_text
from .table_parts import tables_of
from .tables import CORNER, Number, basis


def _square(labels: list[str], rows: Iterable[Sequence[object]]) -> str:
    """Numbers need no quotes or guard, and a list's own text is the quickest way to write millions of them."""
    stubs = (csv_text([[label]])[:-1] for label in labels)
    lines = (
        f"{stub},{str(row)[1:-1].replace(' ', '').replace('nan', '')}\n" for stub, row in zip(stubs, rows, strict=True)
    )
    return csv_text([[CORNER, *labels]]) + "".join(lines)


def _matrix(report: Report) -> Iterator[str]:
    """Every class, whatever is in focus: a part of the matrix would paste back as another classifier."""
    matrix, view = report.matrix, cells.VIEWS[report.settings.normalize]
    yield csv_text([[f"Confusion matrix; rows are actual and columns predicted; n = {exact(matrix.n)}"]])
    if report.decision.by_threshold:
        yield csv_text([[f"Cases are {report.decision.rule}"]])
    if view.whole:
        yield csv_text([[f"Each cell as a share {view.whole}"]])
        yield _square(matrix.labels, (row.tolist() for row in cells.shares(report, np.arange(matrix.size))))
        yield csv_text([[], ["Counts"]])
    yield _square(matrix.labels, matrix.rows())
    if report.is_binary:
        yield csv_text([[], [f"Positive class: {matrix.labels[report.positive]}"]])


def _table_rows(report: Report) -> Iterator[Sequence[object]]:
    for table in tables_of(report):
        yield table.header
        for row in table.rows:
            yield [exact(cell.value) if isinstance(cell, Number) else cell for cell in row]
        yield from ([], [f"{table.title}. {table.note} {basis(report)}"], [])


def to_csv(report: Report) -> str:
    return "".join(_matrix(report)) if report.settings.part in ("", "matrix") else csv_text(_table_rows(report))
