"""A matrix whose rows do not simply end in their counts: a remark follows them, or a word stands among them."""

from confusion_explorer.base.numbers import to_count
from confusion_explorer.reading.refusals import incomplete_row

from . import axes
from .grid import Grid, grid_from_texts
from .lines import Line, joined, run_of, text_around
from .margins import is_margin_name, without_totals


def _are_mostly_counts(cells: list[str]) -> bool:
    return 2 * sum(to_count(cell) is not None for cell in cells) > len(cells)


def matrix_aligned_by_name(lines: list[Line], at: int, form: str) -> tuple[Grid, int] | None:
    """The rows under line `at` that repeat its names in order, and the line after them."""
    header, first_label = lines[at].cells, lines[at + 1].cells[0]
    if not first_label or first_label not in header[:2]:
        return None
    corner_width = header.index(first_label)
    corner = joined(header[:corner_width])
    if to_count(first_label) is not None and not axes.side_from_corner(corner):  # numbers recur by chance
        return None
    names = header[corner_width:]
    body = run_of(lines, at + 1, len(names), lambda line: line.cells[0] in names)
    labels = [line.cells[0] for line in body]
    size, end = len(labels), at + 1 + len(labels)
    if size < 2 or labels != names[:size]:
        return None
    cells = [line.cells[1 : size + 1] for line in body]
    if not _are_mostly_counts([cell for row in cells for cell in row]):
        return None
    if short := [line for line in body if len(line.cells) <= size]:
        raise incomplete_row(short[0].cells[0], short[0].text)
    # Whatever is left out must not be the counts of another class.
    for place, name in enumerate(names[size:], size + 1):
        if not is_margin_name(name) and _are_mostly_counts([joined(line.cells[place : place + 1]) for line in body]):
            return None
    if any("".join(line.cells[len(names) + 1 :]).isdecimal() for line in body):
        return None
    for line in lines[end : end + 1]:
        if not is_margin_name(line.cells[0]) and _are_mostly_counts(line.cells[1 : size + 1]):
            return None
    rows_are = axes.rows_side(corner, "", "", text_around(lines, at, end))
    return without_totals(grid_from_texts(labels, labels, cells, form, rows_are)), end
