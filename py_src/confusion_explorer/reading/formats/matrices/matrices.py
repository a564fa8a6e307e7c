"""Find ready-made matrices among lines of cells, alone or inside a log."""

from dataclasses import replace

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.reading.vocabulary import names_both_roles

from .bare_matrices import bare_matrix
from .grid import Grid
from .labelled_matrices import labelled_matrix
from .lines import Line, run_of

# Each would-be header may have all the lines below it read. After this many, the rows must be few or fit the header.
_THOROUGH_TRIES = 20
_FEW_ROWS = 60


def _with_continuations(grids: list[Grid]) -> list[Grid]:
    """R and pandas print a wide matrix in blocks of columns."""
    joined: list[Grid] = []
    for grid in grids:
        last = joined[-1] if joined else None
        if last and last.row_labels == grid.row_labels and set(last.column_labels).isdisjoint(grid.column_labels):
            columns = last.column_labels + grid.column_labels
            joined[-1] = replace(last, column_labels=columns, counts=np.hstack([last.counts, grid.counts]))
        else:
            joined.append(grid)
    return joined


def _could_be_header(lines: list[Line], at: int) -> bool:
    """Only the first lines of a run of numbers can start a matrix."""
    starts_run = at < 2 or len({line.shape for line in lines[at - 2 : at + 1]}) > 1
    return starts_run and any(line.tail for line in lines[at + 1 : at + 3])


def _rows_under(lines: list[Line], at: int) -> int:
    """How many lines are the rows of a table headed by line `at`. None of them is the header of a matrix."""
    header, first = lines[at], lines[at + 1]
    has_index = bool(header.spaced) or not header.cells[0]
    extra = sum(map(bool, first.cells)) - sum(map(bool, header.cells))
    if extra not in (0, has_index) or not names_both_roles(header.cells):
        return 0
    return len(run_of(lines, at + 1, len(lines), lambda line: len(line.cells) == len(first.cells)))


def find_grids(lines: list[Line], form: str, *, labelled_only: bool = False, insist: bool = False) -> list[Grid]:
    """With `insist`, the user has said that this is a matrix, so doubtful ones count too."""
    grids, at, misses = [], 0, 0
    while at < len(lines) - 1:
        line, found = lines[at], None
        if _could_be_header(lines, at):
            has_empty_corner = not line.cells[0] and line.tail == 0
            is_thorough = misses < _THOROUGH_TRIES or len(line.cells) > _FEW_ROWS
            tallest = limits.CLASSES.most + _FEW_ROWS if is_thorough else _FEW_ROWS
            found = labelled_matrix(lines, at, form, insist or has_empty_corner, tallest)
            misses = 0 if found else misses + 1
        starts_numbers = line.tail > 1 and (at == 0 or lines[at - 1].tail != line.tail)
        if starts_numbers and not (found or labelled_only):
            found = bare_matrix(lines, at, form, insist)
        if found:
            grids.append(found[0])
        at = found[1] if found else at + 1 + (0 if insist else _rows_under(lines, at))
    return _with_continuations(grids)
