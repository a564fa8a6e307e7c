"""A matrix with its classes named on both sides, as in a crosstab, a pivot table or a paper."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import takewhile

from confusion_explorer.base.numbers import to_count
from confusion_explorer.reading.refusals import incomplete_row

from . import axes
from .grid import Grid, grid_from_texts
from .lines import Line, joined, run_of, text_around
from .margins import adds_up_to_stated_size, class_positions, transposed, unexplained_counts, without_totals
from .matching import could_match, match_classes
from .sizes import find_sizes, without

_LONGEST_AXIS_NAME = 40
_LINES_CHECKED_BELOW = 6
_MOST_NUMBERS_IN_LABEL = 4  # "class 1" ends in a number that is not a count
_FORMULA_GUARD = re.compile(r"^'(?=['=+@-])")  # what an export puts before a label that a spreadsheet would run
_WITH_AXIS_WORD = re.compile(rf"(?:{axes.AXIS_PREFIX})?\S+")


@dataclass(frozen=True)
class _Layout:
    """One way to cut some lines into labels and counts."""

    rows: list[str]
    columns: list[str]
    body: list[Line]
    side: str  # what the words around it say that the rows are
    likely_side: str
    has_corner: bool
    captions: str
    axis_titles: tuple[str, ...]


def _split_keeping(words: list[str], phrases: set[str]) -> list[str]:
    """Join the words of a header that make up one of the phrases."""
    longest = min(max(phrase.count(" ") for phrase in phrases) + 1, 12)
    cells, at = [], 0
    while at < len(words):
        size = next((n for n in range(longest, 1, -1) if joined(words[at : at + n]) in phrases), 1)
        cells.append(joined(words[at : at + size]))
        at += size
    return cells


def _header_cuts(header: Line, row_labels: list[str], width: int) -> list[list[str]]:
    """Ways to cut a header into labels, where labels may hold spaces."""
    if not header.spaced:
        return [header.cells]
    phrases = {*row_labels, *axes.unglue(row_labels, [])[0], "Grand Total"}
    by_rows = _split_keeping(header.cells, phrases)
    # Spaces inside a phrase are hidden for a moment, so that an axis word takes the whole phrase.
    hidden = " ".join(cell.replace(" ", "\0") for cell in by_rows)
    by_axis_words = [cell.replace("\0", " ") for cell in _WITH_AXIS_WORD.findall(hidden)]
    by_gaps = re.findall(r"\S+(?: \S+)*", header.spaced)
    gaps_fit = len(by_gaps) == (width if header.is_indented else width + 1)
    if gaps_fit and phrases.isdisjoint(by_rows):  # the rows' names are no guide
        return [by_gaps, by_axis_words, by_rows]
    are_glued = len(by_rows) - len(by_axis_words) > 1
    return [by_axis_words, by_gaps, by_rows] if are_glued else [by_rows, by_gaps, by_axis_words]


def _likely_side(corner: str, header: Line, first_row: Line) -> str:
    """A lone corner heads the labels below it, except in pandas' print, whose labels are not indented."""
    is_pandas_print = bool(header.spaced) and not first_row.is_indented
    return "" if is_pandas_print else axes.side_of(corner)


def _column_title(line: Line) -> str:
    """A pivot table says what it counts ("Count of id") before it names the columns."""
    return line.label(0) if not line.spaced and " of " in line.cells[0] else line.text[:200]


def _layouts(lines: list[Line], at: int, start: int, row_axis: str, tallest: int) -> Iterator[_Layout]:
    header, first = lines[at], lines[start]
    tail = min(line.tail for line in lines[start : start + 2] if line.tail or line is first)
    above = _column_title(lines[at - 1]) if at else ""
    for width in range(min(tail, len(first.cells) - 1), max(0, tail - _MOST_NUMBERS_IN_LABEL - 1), -1):
        if width > len(header.cells) or (width == 1 and not (row_axis or axes.side_of(above))):
            continue
        body = run_of(lines, start, tallest, lambda line: line.tail >= width and bool(line.label(width)))  # noqa: B023
        rows = [line.label(width) for line in body]
        if not body or len(set(rows)) < len(rows):
            continue
        if to_count(rows[0]) is not None and first.heading(width) in filter(None, header.cells[1:]):
            continue  # this cut takes a class's first count for its name
        heading = axes.side_of(body[0].heading(width))
        nearby = text_around(lines, at, start + len(body))
        for cut in _header_cuts(header, rows, width):
            corner = joined(cut[: len(cut) - width])
            if len(cut) >= width and to_count(corner) is None:
                side = axes.rows_side(corner, above, row_axis, nearby)
                likely = _likely_side(corner, header, first)
                yield _Layout(
                    rows,
                    cut[-width:],
                    body,
                    side or heading,
                    likely,
                    bool(row_axis or corner),
                    f"{lines[0].text[:300]} {nearby}",
                    (corner, above, row_axis, body[0].heading(width)),
                )


def _grid(layout: _Layout, by_position: bool, form: str) -> Grid | None:
    rows, row_side = axes.unglue(layout.rows, layout.columns)
    columns, column_side = axes.unglue(layout.columns, layout.rows)
    side = axes.agreed([row_side, axes.OPPOSITE[column_side]]) or layout.side
    if not (by_position or side or could_match(rows, columns)):
        return None
    cells = [line.counts(len(columns)) for line in layout.body]
    if rows == columns and adds_up_to_stated_size(cells, layout.captions):
        return _named(grid_from_texts(rows, columns, cells, form, side), layout, by_position)
    size_rows, size_columns = find_sizes(rows, columns, cells), find_sizes(columns, rows, transposed(cells))
    if size_rows.places or size_columns.places:
        rows, columns = without(rows, size_rows.places), without(columns, size_columns.places)
        cells = [without(row, size_columns.places) for row in without(cells, size_rows.places)]
    kept_rows, kept_columns = class_positions(rows, columns, cells), class_positions(columns, rows, transposed(cells))
    notices = unexplained_counts(rows, cells, kept_rows, kept_columns, "row")
    notices += unexplained_counts(columns, transposed(cells), kept_columns, kept_rows, "column")
    notices += [*size_rows.notices, *size_columns.notices]
    rows, columns = [rows[at] for at in kept_rows], [columns[at] for at in kept_columns]
    # Numbered rows under numbered columns are as likely a data frame's index, unless the axes have names.
    has_axis_names = side or (layout.has_corner and len(rows) > 1)
    is_plain_frame = len(rows) != len(columns) and not has_axis_names and all(map(str.isdigit, rows))
    is_too_small = not rows or not columns or (len(rows) + len(columns) < 4 and not side)
    if is_plain_frame or is_too_small or not match_classes(rows, columns, bool(side), by_position):
        return None
    cells = [[cells[row][column] for column in kept_columns] for row in kept_rows]
    grid = replace(grid_from_texts(rows, columns, cells, form, side), notices=notices)
    grid = replace(grid, row_sizes=size_columns.by_label, column_sizes=size_rows.by_label)
    return _named(without_totals(grid), layout, by_position)


def _relabelled(sizes: Mapping[str, float], labels: list[str], new_labels: list[str]) -> dict[str, float]:
    return {new: sizes[old] for old, new in zip(labels, new_labels, strict=True) if old in sizes}


def _named(grid: Grid, layout: _Layout, by_position: bool) -> Grid | None:
    """With its columns named as its rows are."""
    if not (match := match_classes(grid.row_labels, grid.column_labels, bool(grid.rows_are), by_position)):
        return None
    rows, columns = ([_FORMULA_GUARD.sub("", label) for label in labels] for labels in (match.rows, match.columns))
    notices = [*grid.notices, *match.notices]
    return replace(
        grid,
        row_labels=rows,
        column_labels=columns,
        row_sizes=_relabelled(grid.row_sizes, grid.row_labels, rows),
        column_sizes=_relabelled(grid.column_sizes, grid.column_labels, columns),
        notices=notices,
        likely_rows=layout.likely_side,
        axis_titles=(*layout.axis_titles, *layout.columns[:2]),
    )


def _check_no_row_lost(grid: Grid, after: list[Line]) -> None:
    """A row with a stray word or a missing cell ends the run of counts, and would leave its class without cases."""
    rowless = set(grid.column_labels) - set(grid.row_labels)
    for line in after if rowless else ():
        label = axes.unglue([joined(takewhile(lambda cell: to_count(cell) is None, line.cells))], [])[0][0]
        starts = {label, line.cells[0] or joined(line.cells[1:2])}
        is_header = set(line.cells) <= {*grid.row_labels, *grid.column_labels} and line.is_indented
        if (lost := starts & rowless) and not is_header and any(to_count(cell) is not None for cell in line.cells):
            raise incomplete_row(min(lost), line.text)


def labelled_matrix(lines: list[Line], at: int, form: str, by_position: bool, tallest: int) -> tuple[Grid, int] | None:
    """The matrix whose header is line `at`, and the line after it. A cut that leaves no doubt wins."""
    below = lines[at + 1]
    names_rows = below.tail == 0 or not any(below.cells[1:])
    row_axis, start = (below.text, at + 2) if names_rows else ("", at + 1)
    is_header_below = names_rows and not below.spaced and sum(map(bool, below.cells)) > 2
    if start == len(lines) or len(row_axis) > _LONGEST_AXIS_NAME or is_header_below:
        return None
    doubtful = None
    for layout in _layouts(lines, at, start, row_axis, tallest):
        if grid := _grid(layout, by_position, form):
            end = start + len(layout.body)
            before_next = takewhile(lambda line: line.cells != lines[at].cells, lines[end : end + _LINES_CHECKED_BELOW])
            further = [line for line in before_next if line.ends_in_whole_numbers]
            _check_no_row_lost(grid, lines[end : end + 1] + further)
            if all(notice.code in ("totals-dropped", "counts-skipped", "sizes-ignored") for notice in grid.notices):
                return grid, end
            doubtful = doubtful or (grid, end)
    return doubtful
