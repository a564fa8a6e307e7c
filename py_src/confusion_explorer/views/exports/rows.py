"""Some of the input's own rows, as CSV."""

from collections.abc import Iterator, Sequence

from confusion_explorer.base.arrays import Array, blocks
from confusion_explorer.base.problems import Refusal
from confusion_explorer.model.table import Table
from confusion_explorer.views.blocks.cells import chosen_cell
from confusion_explorer.views.blocks.comparison import changed_cases, chosen_comparison
from confusion_explorer.views.results import Results

from .spreadsheet import csv_text

_BATCH = 20_000


def _lines(table: Table, rows: Array) -> Iterator[Sequence[object]]:
    yield ["row", *(column.name for column in table.columns)]
    for batch in blocks(len(rows), _BATCH):
        numbers = (rows[batch] + 1).tolist()
        for number, cells in zip(numbers, table.rows(rows[batch], len(table.columns)), strict=True):
            yield [number, *cells]


def to_rows_csv(results: Results) -> str:
    evaluation, cases = results.evaluation, results.evaluation.cases
    cell = chosen_cell(evaluation.classes, results.view)
    if not (cell and cases.table):
        raise Refusal("no-rows", "Listing rows needs input with one row per case, and a cell: --cell ACTUAL PREDICTED.")
    return csv_text(_lines(cases.table, cases.table_rows(evaluation.decision.cases_in(*cell))))


def to_changed_rows_csv(results: Results) -> str:
    comparison, cases = chosen_comparison(results.comparisons(), results.view), results.evaluation.cases
    if not (comparison and comparison.paired and cases.table):
        raise Refusal("no-rows", "Listing the rows that changed needs two models whose cases can be paired.")
    return csv_text(_lines(cases.table, cases.table_rows(changed_cases(comparison.paired, results.view))))


def to_unmatched_ids_csv(results: Results) -> str:
    table = results.evaluation.cases.table
    return csv_text([("file", "id", "problem"), *(table.unmatched_ids if table else ())])
