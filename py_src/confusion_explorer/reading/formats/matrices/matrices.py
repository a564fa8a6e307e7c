"""Find ready-made matrices among lines of cells, alone or inside a log."""

import re
from dataclasses import dataclass, replace

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.numbers import to_count
from confusion_explorer.base.problems import Notice, Refusal, quote_all
from confusion_explorer.reading.formats.candidate import Candidate, Evidence, found, refused
from confusion_explorer.reading.formats.sample import Sample
from confusion_explorer.reading.formats.tables.spans import unquote
from confusion_explorer.reading.vocabulary import names_both_roles

from .aligned_by_name import matrix_aligned_by_name
from .bare_matrices import bare_matrix
from .grid import Grid
from .labelled_matrices import labelled_matrix
from .lines import Line, run_of, split_lines
from .margins import is_margin_name

# Each would-be header may have all the lines below it read. After this many, the rows must be few or fit the header.
_THOROUGH_TRIES = 20
_FEW_ROWS = 60
_POSITIVE_CLASS = re.compile(r"(?im)^ *\"?'?positive'? class *:.+$")  # as caret and our own CSV state it
# As our own exports describe a sample whose cases are not simply those in the matrix.
_SAMPLED = re.compile(r"\d (?:weighted cases?|cases? in [\d,]+ (?:cluster|strat))|a sample of unknown size")
_LABELLED = (Evidence.SQUARE, Evidence.CLASSES_ON_BOTH_AXES)


@dataclass(frozen=True)
class _Find:
    grid: Grid
    lines: range
    is_labelled: bool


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
    unnamed_columns = (0, 1) if header.spaced or not header.cells[0] else (0,)  # an index has no name
    extra = sum(map(bool, first.cells)) - sum(map(bool, header.cells))
    if extra not in unnamed_columns or not names_both_roles(header.cells):
        return 0
    return len(run_of(lines, at + 1, len(lines), lambda line: len(line.cells) == len(first.cells)))


def _search(lines: list[Line], form: str, *, labelled_only: bool, insist: bool) -> list[_Find]:
    finds, at, misses = [], 0, 0
    while at < len(lines) - 1:
        line, labelled, bare = lines[at], None, None
        if _could_be_header(lines, at):
            has_empty_corner = not line.cells[0] and line.tail == 0
            is_thorough = misses < _THOROUGH_TRIES or len(line.cells) > _FEW_ROWS
            tallest = limits.CLASSES.most + _FEW_ROWS if is_thorough else _FEW_ROWS
            labelled = labelled_matrix(lines, at, form, insist or has_empty_corner, tallest)
            misses = 0 if labelled else misses + 1
        if not labelled or any(notice.code == "unmatched-classes" for notice in labelled[0].notices):
            labelled = matrix_aligned_by_name(lines, at, form) or labelled
        starts_numbers = line.tail > 1 and (at == 0 or lines[at - 1].tail != line.tail)
        if starts_numbers and not (labelled or labelled_only):
            bare = bare_matrix(lines, at, form, insist)
        if matrix := labelled or bare:
            grid, end = matrix
            finds.append(_Find(grid, range(at, end), is_labelled=bool(labelled)))
            at = end
        else:
            at += 1 if insist else 1 + _rows_under(lines, at)
    return finds


def _could_be_row(line: Line, grid: Grid) -> bool:
    """Whether a line has whole numbers, and little else, that are not the matrix's totals."""
    cells = list(filter(None, line.cells))
    numbers = [number for cell in cells if (number := to_count(cell)) is not None]
    names = [cell for cell in cells if to_count(cell) is None]
    width = len(grid.column_labels)
    if not numbers or any(number % 1 for number in numbers) or "%" in line.text or any(map(is_margin_name, names)):
        return False
    are_totals = numbers[:width] == grid.counts.sum(axis=0).tolist() or numbers == [grid.counts.sum()]
    is_prose = bool(line.spaced) and len(names) > len(numbers)
    has_row_shape = len(numbers) >= width - 1 and len(cells) > width and not is_prose
    return not are_totals and (has_row_shape or not names)


def _with_leftovers_noted(finds: list[_Find], lines: list[Line]) -> list[Grid]:
    taken = {at for find in finds for at in find.lines}
    grids = []
    for find in finds:
        grid, start, end = find.grid, find.lines.start, find.lines.stop
        # The next matrix's title or header may have numbers too.
        beside = lines[end : end + 1] if taken.isdisjoint((end, end + 1)) else []
        if start and start - 1 not in taken and 1 < lines[start - 1].tail == len(lines[start - 1].cells):
            beside.append(lines[start - 1])
        if left_out := [line.text for line in beside if _could_be_row(line, grid)]:
            message = f"Left out for not fitting the matrix beside it: {quote_all(left_out)}."
            grid = replace(grid, notices=[*grid.notices, Notice("lines-skipped", message)])
        grids.append(grid)
    return grids


def _without_repeats(grids: list[Grid]) -> list[Grid]:
    """A report may print one matrix again under each metric."""
    keys = [(*grid.row_labels, *grid.column_labels, grid.rows_are, grid.counts.tobytes()) for grid in grids]
    return grids[-1:] if len(set(keys)) == 1 else grids


def offer(sample: Sample, *, insist: bool) -> Candidate | None:
    """With `insist`, the user has said that this is a matrix, so doubtful ones count too."""
    text, form = sample.searchable, sample.cells_of or "printed matrix"
    separators = ["\t"] if sample.cells_of else [sample.separator, " ", "\t", ","]
    for separator in filter(text.__contains__, dict.fromkeys(separators)):
        lines = split_lines(text, separator)
        try:
            finds = _search(lines, form, labelled_only=bool(sample.named_header) and not insist, insist=insist)
        except Refusal as refusal:
            return refused(refusal, sum(line.tail > 0 for line in lines) / len(lines), *_LABELLED)
        if not finds:
            continue
        grids = _without_repeats(_with_continuations(_with_leftovers_noted(finds, lines)))
        if stated := _POSITIVE_CLASS.search(sample.short_print):
            _, _, positive = unquote(stated[0].encode(errors="replace")).partition(":")
            grids[-1] = replace(grids[-1], positive=positive.strip())
        if _SAMPLED.search(text):
            grids = [
                grid if grid.row_sizes or grid.column_sizes else replace(grid, is_sample_unknown=True) for grid in grids
            ]
        share = sum(len(find.lines) for find in finds) / len(lines)
        evidence = _LABELLED if any(find.is_labelled for find in finds) else (Evidence.SQUARE,)
        return found(grids, share, *evidence)
    return None
