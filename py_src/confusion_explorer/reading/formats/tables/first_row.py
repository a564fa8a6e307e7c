"""Where a table starts below its titles, and whether its first rows are headers."""

from confusion_explorer.base.numbers import is_absent, to_number
from confusion_explorer.model.table import Column
from confusion_explorer.reading.vocabulary import names_a_role

Rows = list[list[str]]
MOST_TITLE_LINES = 30
_MOST_SUBHEADERS = 3


def filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def roles_named(cells: list[str], rows: Rows) -> int:
    """A word that recurs in other rows, such as "true" or "real", is a label and names no role."""
    named = {cell for cell in cells if names_a_role(cell)} if filled(cells) > 1 else set()
    return len(named.difference(*(row for row in rows if row != cells))) if named else 0


def _column(rows: Rows, at: int) -> list[str]:
    return [cells[at] for cells in rows if at < len(cells) and not is_absent(cells[at])]


def _are_numbers(cells: list[str]) -> bool:
    return bool(cells) and all(to_number(cell) is not None for cell in cells)


def _fitting_cells(cells: list[str], below: Rows) -> int:
    """How many cells could be values of their columns: a label that recurs, or a number among numbers."""
    columns = ((cell, _column(below, at)) for at, cell in enumerate(cells[:50]) if cell)
    return sum(cell in column or _are_numbers([cell, *column]) for cell, column in columns)


def is_like_a_case(cells: list[str], below: Rows) -> bool:
    return bool(below) and len(cells) == len(below[0]) and 2 * _fitting_cells(cells, below) > filled(cells[:50])


def _is_title_over_header(rows: Rows) -> bool:
    """A row with gaps, over a full row of words. A gap at the start alone is the unnamed index of a header."""
    if len(rows) < 4 or all(rows[0][1:]) or not all(rows[1]):
        return False
    return _fitting_cells(rows[0], rows[2:]) == _fitting_cells(rows[1], rows[2:]) == 0


def _first_of_usual_shape(rows: Rows, start: int, width: int) -> int:
    def could_start(at: int) -> bool:
        # Over three or more columns, a header may be one short, since the row names have none.
        return len(rows[at]) == width or (width > 2 and len(rows[at + 1]) == width)

    first = next((at for at in range(start, len(rows) - 1) if could_start(at)), len(rows) - 1)
    if _is_title_over_header(rows[first:]):
        return first + 1
    while first and is_like_a_case(rows[first - 1], rows[first:]):  # a case with gaps is no title
        first -= 1
    return first


def find_first_row(rows: Rows, width: int) -> tuple[int, bool]:
    """Where among some rows the table starts, and whether that row names roles and so plainly is a header."""
    wide = {at: filled(cells) for at, cells in enumerate(rows) if len(cells) >= width - 1}
    fullest = max(wide.values())
    first_full = next(at for at, count in wide.items() if 2 * count > fullest)
    roles = {at: roles_named(rows[at], rows) for at in sorted({0, *wide}) if at < MOST_TITLE_LINES}
    # A title can name roles too ("Actual, predicted"), but is seldom as wide as the table.
    best = max(roles, key=lambda at: (min(roles[at], 2), len(rows[at]) == width, roles[at]))
    if roles[best] > 1 or (roles[best] and best <= first_full and not _is_title_over_header(rows[best:])):
        return best, True
    return _first_of_usual_shape(rows, first_full, width), False


def count_subheaders(rows: Rows) -> int:
    """Rows of units or types under a header: no cell recurs, and words stand over every column of numbers."""
    for count in range(min(_MOST_SUBHEADERS, len(rows) - 3), 0, -1):
        leading, below = rows[:count], rows[count:]
        numeric = [at for at in range(min(len(below[0]), 50)) if _are_numbers(_column(below, at))]
        # One word alone may be a case's "unknown".
        have_words = count * len(numeric) > 1 and all(len(_column(leading, at)) == count for at in numeric)
        if have_words and not any(_fitting_cells(cells, below) for cells in leading):
            return count
    return 0


def looks_like_header(cells: list[str], columns: list[Column]) -> bool:
    named = [(cell, column) for cell, column in zip(cells, columns, strict=True) if not is_absent(cell)]
    if any(to_number(cell) is None and column.sample_numbers for cell, column in named):
        return True
    if any(to_number(cell) is not None for cell in cells):
        return not cells[0] and cells[1:] == [str(at) for at in range(len(cells) - 1)]  # pandas' default names
    names = [cell for cell, _ in named]
    labels = {cell for column in columns for cell in column.sample}
    labels_recur = len(labels) < sum(len(column.sample) for column in columns)
    return len(set(names)) == len(names) and labels_recur and labels.isdisjoint(names)
