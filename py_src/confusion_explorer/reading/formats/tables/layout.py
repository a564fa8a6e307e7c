"""Find the table in a sheet: skip titles and footers, and decide whether there is a header."""

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.numbers import is_absent, to_number
from confusion_explorer.base.problems import Notice, Refusal, counted, quote, shorten
from confusion_explorer.model.table import Column, Table
from confusion_explorer.reading.vocabulary import TOTAL, has_word, names_a_role

from .delimited import HEAD_ROWS, SEPARATORS, Sheet, usual_width

_SUMMARY_WORDS = TOTAL | {"accuracy", "average", "mean", "count", "subtotal"}
_COMMENT_MARKS = ("#", "//")


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _header_merit(cells: list[str], rows: list[list[str]]) -> int:
    """How many roles a row names. A word that recurs in other rows, such as "true" or "real", is a label instead."""
    named = {cell for cell in cells if names_a_role(cell)} if _filled(cells) > 1 else set()
    return len(named.difference(*(row for row in rows if row != cells))) if named else 0


def _first_row(head: dict[int, list[str]], width: int) -> tuple[int, bool]:
    """Where the table starts, and whether that row plainly is a header."""
    rows = list(head.values())
    wide = {at: _filled(cells) for at, cells in enumerate(rows) if len(cells) >= width - 1}
    fullest = max(wide.values())
    merits = [_header_merit(cells, rows) if at in wide or at == 0 else 0 for at, cells in enumerate(rows[:30])]
    # A title can name roles too ("Actual, predicted"), but is seldom as wide as the table.
    best = max(range(len(merits)), key=lambda at: (min(merits[at], 2), len(rows[at]) == width, merits[at]))
    plain = next(at for at, filled in wide.items() if 2 * filled > fullest)
    if merits[best] > 1 or (merits[best] and best <= plain):
        return list(head)[best], True
    while len(rows[plain]) != width and plain + 1 < len(rows) and (width < 3 or len(rows[plain + 1]) != width):
        plain += 1
    return list(head)[plain], False


def _looks_like_header(cells: list[str], columns: list[Column]) -> bool:
    named = [(cell, column) for cell, column in zip(cells, columns, strict=True) if not is_absent(cell)]
    if any(to_number(cell) is None and column.sample_numbers for cell, column in named):
        return True
    if any(to_number(cell) is not None for cell in cells):
        return not cells[0] and cells[1:] == [str(at) for at in range(len(cells) - 1)]  # pandas' default names
    labels = {cell for column in columns for cell in column.sample}
    distinct = len({cell for cell, _ in named}) == len(named)
    return (
        distinct
        and len(labels) < sum(len(column.sample) for column in columns)
        and labels.isdisjoint(cell for cell, _ in named)
    )


def _is_footer(sheet: Sheet, row: int, width: int, labels: set[str]) -> bool:
    cells = sheet.row(row)
    first = next(filter(None, cells), "")
    if first in labels:
        return False
    is_summary = has_word(first, _SUMMARY_WORDS) and all(to_number(c) is not None for c in cells if c and c != first)
    return (is_summary and cells.count(first) == 1) or (len(cells) == 1 < width) or (width > 2 and _filled(cells) < 2)


def _without_footer(sheet: Sheet, rows: Array, width: int, notices: list[Notice]) -> Array:
    earlier = rows[: max(1, min(len(rows) - 3, 100))].tolist()
    labels = {cell for row in earlier for cell in sheet.row(row)[:50]} - {""}
    end = len(rows)
    while end > max(1, len(rows) - 10) and _is_footer(sheet, rows[end - 1], width, labels):
        end -= 1
    if end < len(rows):
        text = quote(" ".join(filter(None, sheet.row(rows[end]))))
        where = f"{counted(len(rows) - end, 'line')} at the end, from line {sheet.line_of(rows[end]):,} ({text})"
        notices.append(Notice("footer-skipped", f"Left out as a footer: {where}."))
    return rows[:end]


def _without_odd_rows(sheet: Sheet, rows: Array, names: list[str], notices: list[Notice]) -> Array:
    """Drop comments, and refuse a row whose fields cannot be matched to the columns."""
    width = len(names)
    named = max(at for at, name in enumerate(names, 1) if name or at == 1)
    odd = np.flatnonzero(sheet.widths_of(rows) != width)
    dropped, short = [], []
    for at, row in zip(odd.tolist(), rows[odd].tolist(), strict=True):
        cells = sheet.row(row)
        limits.COLUMNS.check(len(cells))
        if not any(cells) or cells[0].startswith(_COMMENT_MARKS):
            dropped.append(at)
        elif len(cells) == 1 or any(cells[width:]):
            separator = SEPARATORS.get(sheet.separator, "separator")
            cure = (
                f"Put quotes around any value that holds a {separator}." if len(cells) > 1 else "Complete or delete it."
            )
            raise Refusal(
                "ragged-row",
                f"Line {sheet.line_of(row):,} has {counted(len(cells), 'value')} where the table has {width} "
                f"columns: {shorten(sheet.separator.join(cells), 60)}. {cure}",
            )
        elif len(cells) < named:
            short.append(row)
    if short:
        message = f"{counted(len(short), 'row')} ended early, first on line {sheet.line_of(short[0]):,}."
        notices.append(Notice("short-rows", f"{message} The last columns were read as empty there."))
    return np.delete(rows, dropped) if dropped else rows


def _without_repeated_header(sheet: Sheet, rows: Array, header: int) -> Array:
    """Files joined end to end repeat their header. Only rows of its very length are compared."""
    before, end = sheet.cuts[sheet.first_field[header] + np.array([0, sheet.widths[header]])].tolist()
    line = sheet.data[before + 1 : end + 1]
    if sheet.data.find(line, end) < 0:
        return rows
    starts = sheet.cuts[sheet.first_field]
    lengths = np.diff(starts, append=sheet.cuts[-1:])
    buffer = np.frombuffer(sheet.data, np.uint8)
    same = np.flatnonzero(lengths == len(line))
    for offset, character in enumerate(line):
        same = same[buffer[starts[same] + 1 + offset] == character]
    return rows[~np.isin(rows, same)]


def table_from_sheet(sheet: Sheet, form: str, header: str) -> Table:
    head = sheet.head()
    if not head:
        raise Refusal("empty", "There is nothing to read. Give one actual and one predicted class per line.")
    # Early, with room for titles. The table checks its exact length later.
    limits.ROWS.check(len(sheet) - int(np.count_nonzero(sheet.is_blank)) - HEAD_ROWS)
    width = usual_width(list(head.values()))
    limits.COLUMNS.check(width)
    if width == 1:
        raise Refusal(
            "missing-column",
            f"Line {sheet.line_of(next(iter(head))):,} has only one value. Each line needs an actual and a predicted "
            "class, with a comma, tab, semicolon or space between them.",
        )
    first, has_header = _first_row(head, width)
    names = head[first]
    below = [cells for row, cells in head.items() if row > first and len(cells) > 1]
    if len(names) == width - 1 and all(len(cells) == width and cells[-1] for cells in below):
        if len({cells[0] for cells in below}) == len(below):
            names, has_header = ["", *names], True  # R and pandas print no name above the row names
    elif len(names) == 1:
        names = [""] * width
    width = len(names)

    notices: list[Notice] = []
    rows = np.arange(first + 1, len(sheet), dtype=np.int32)
    if sheet.is_blank[first + 1 :].any():
        rows = rows[~sheet.is_blank[first + 1 :]]
    if len(rows):
        rows = _without_odd_rows(sheet, _without_footer(sheet, rows, width, notices), names, notices)
    if header != "auto":
        has_header = header == "yes"
    elif not has_header and len(rows):
        has_header = _looks_like_header(names, list(sheet.columns(names, rows)))
    if has_header:
        rows = _without_repeated_header(sheet, rows, first)
    else:
        names, rows = [""] * width, np.concatenate([[first], rows])
    return Table(
        list(sheet.columns(names, rows)), form, has_header, lambda at: f"Line {sheet.line_of(rows[at]):,}", notices
    )
