"""A square of numbers with its classes named on one side, or on neither."""

import re
from dataclasses import replace

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.numbers import to_count
from confusion_explorer.base.problems import Notice, quote
from confusion_explorer.reading.vocabulary import names_a_role

from . import axes
from .grid import Grid, grid_from_texts
from .lines import Line, run_of, text_around
from .margins import without_totals

_SMALL = 5  # numbers below this could as well be labels
_TITLE = re.compile(r"(?i)confusion|matrix|[:=]$| = |\d\]$")


def _header_above(lines: list[Line], at: int, width: int) -> Line | None:
    if not at or len(lines[at - 1].cells) != width:
        return None
    line = lines[at - 1]
    return line if all(line.cells) and not _TITLE.search(line.text) else None


def _could_be_codes(cells: list[str]) -> bool:
    """Whether a line of numbers could name the classes. Otherwise it is one row of counts too many."""
    codes = [to_count(cell) or 0 for cell in cells]
    is_in_order = len(codes) > 2 and codes == sorted(codes)
    return is_in_order or max(codes) <= max(len(codes), _SMALL)


def _are_labels_beside_scores(counts: Array) -> bool:
    are_shares = np.allclose(counts.sum(axis=1), 1, atol=0.02)
    return bool(np.isin(counts[:, 0], (0, 1)).all() and (counts[:, 1:] % 1).any() and not are_shares)


def _has_more_rows(lines: list[Line], width: int) -> bool:
    """Whether the square is only a part of a longer table, broken up by gaps or notes."""
    return sum(len(line.cells) == width and line.tail > 0 and not line.cells[0].endswith(":") for line in lines) > width


def bare_matrix(lines: list[Line], at: int, form: str, insist: bool) -> tuple[Grid, int] | None:
    """The square that starts on line `at`, and the line after it."""
    length, width = lines[at].shape
    has_stubs = length > width
    body = run_of(lines, at, width + 1, lambda line: line.tail == width and (len(line.cells) > width) == has_stubs)
    end, header = at + len(body), _header_above(lines, at, width)
    if len(body) == width + 1 and not has_stubs:
        header, body = body[0], body[1:]
        if not _could_be_codes(header.cells):
            return None
    if len(body) != width or any("" in line.cells[-width:] for line in body):
        return None
    cells = [line.counts(width) for line in body]
    is_small = all((to_count(cell) or 0) < _SMALL for row in cells for cell in row)
    if has_stubs:
        labels, side = axes.unglue([line.label(width) for line in body], [])
        could_be_table = at > 0 and len(lines[at - 1].cells) == length
    elif header:
        labels, column_side = axes.unglue(header.cells, [])
        side = axes.OPPOSITE[column_side]
        could_be_table = is_small or (not side and any(map(names_a_role, labels)))
    else:
        labels, side = [str(position) for position in range(width)], ""
        could_be_table = is_small and _has_more_rows(lines, width)
    if (has_stubs and header) or len(set(labels)) < width or (could_be_table and not insist):
        return None
    grid = grid_from_texts(labels, labels, cells, form, side or axes.stated_side(text_around(lines, at, end)))
    if not (insist or has_stubs or header) and _are_labels_beside_scores(grid.counts):
        return None
    if header and header.tail == width and any((to_count(cell) or 0) > width for cell in header.cells):
        message = f"The first line of numbers, {quote(header.text)}, was read as the classes and not as counts."
        grid = replace(grid, notices=[Notice("counts-skipped", message)])
    return without_totals(replace(grid, could_be_rows=not has_stubs)), end
