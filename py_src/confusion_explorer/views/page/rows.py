"""The input's own rows behind some cases, a page at a time."""

from typing import Any, NamedTuple

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.arrays import Array
from confusion_explorer.model.cases import Cases
from confusion_explorer.model.options import ViewOptions
from confusion_explorer.views.blocks.cells import chosen_cell

from .paging import Page

_ROWS_A_PAGE = 10
_MOST_COLUMNS = 40


class Listing(NamedTuple):
    page: Page
    names: list[str]
    rows: list[tuple[int, tuple[str, ...]]]  # each with its number in the input


def listing(cases: Cases, chosen: Array, page_number: int) -> Listing | None:
    """None where the input has counts only."""
    if not cases.table:
        return None
    page = Page("page", page_number, len(chosen), _ROWS_A_PAGE)
    rows = cases.table_rows(chosen[page.rows])
    names = [column.name for column in cases.table.columns[:_MOST_COLUMNS]]
    return Listing(page, names, list(zip((rows + 1).tolist(), cases.table.rows(rows, _MOST_COLUMNS), strict=True)))


def rows_context(evaluation: Evaluation, view: ViewOptions) -> dict[str, Any]:
    cell = chosen_cell(evaluation.classes, view)
    assert cell
    actual, predicted = (evaluation.classes.names[place] for place in cell)
    listed = listing(evaluation.cases, evaluation.decision.cases_in(*cell), view.page)
    return {"actual": actual, "predicted": predicted, "listed": listed}
