"""The input's own rows behind one cell."""

from collections.abc import Iterator, Sequence
from typing import Any

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.problems import Refusal
from confusion_explorer.reading.result import Reading
from confusion_explorer.report import Report

from .overview import chosen_cell
from .paging import Page
from .spreadsheet import csv_text

_PAGE_ROWS = 10
_BATCH = 20_000


def listing(reading: Reading, cases: Array, page_number: int) -> dict[str, Any]:
    """What rows_table.html needs to show one page of some cases."""
    assert reading.table
    page = Page("page", page_number, len(cases), _PAGE_ROWS)
    rows = reading.table_rows(cases[page.rows])
    names = [column.name for column in reading.table.columns[:40]]
    return {"page": page, "names": names, "rows": list(zip((rows + 1).tolist(), reading.table.rows(rows), strict=True))}


def rows_context(report: Report) -> dict[str, Any]:
    cell = chosen_cell(report)
    assert cell
    listed = report.reading.table and listing(report.reading, report.decision.cases_in(*cell), report.settings.page)
    return {"cell": cell, "listed": listed}


def rows_csv(reading: Reading, cases: Array) -> str:
    def lines() -> Iterator[Sequence[object]]:
        assert reading.table
        yield ["row", *(column.name for column in reading.table.columns)]
        for first in range(0, len(cases), _BATCH):
            rows = reading.table_rows(cases[first : first + _BATCH])
            for number, cells in zip(
                (rows + 1).tolist(), reading.table.rows(rows, len(reading.table.columns)), strict=True
            ):
                yield [number, *cells]

    return csv_text(lines())


def to_rows_csv(report: Report) -> str:
    cell = chosen_cell(report)
    if not (cell and report.reading.table):
        raise Refusal("no-rows", "Listing rows needs input with one row per case, and a cell: --cell ACTUAL PREDICTED.")
    return rows_csv(report.reading, report.decision.cases_in(*cell))
