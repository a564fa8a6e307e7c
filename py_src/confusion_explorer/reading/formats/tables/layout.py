"""Find the table in a sheet: every line is a case, a header or title, or counted in a notice."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.numbers import to_number
from confusion_explorer.base.problems import Notice, Refusal, Remedy, counted, quote, shorten
from confusion_explorer.model.table import Table
from confusion_explorer.reading.refusals import check_complete
from confusion_explorer.reading.vocabulary import TOTAL, has_word

from .delimited import HEAD_ROWS, SEPARATORS, Sheet, usual_width
from .first_row import count_subheaders, filled, find_first_row, is_like_a_case, looks_like_header

_SUMMARY_WORDS = TOTAL | {"accuracy", "average", "mean", "count", "subtotal"}
_LINES_OFFERED = 12
_COMMENT_MARKS = ("#", "//")


def _left_out(sheet: Sheet, rows: Sequence[int], what: str) -> Notice:
    where = f"first on line {sheet.line_of(rows[0]):,} ({quote(sheet.text_of(rows[0]))})"
    return Notice("lines-skipped", f"Left out as {what}: {counted(len(rows), 'line')}, {where}.")


def _check_not_cut_short(sheet: Sheet, row: int) -> None:
    check_complete(sheet.text_of(row), sheet.line_of(row))


def _is_footer(sheet: Sheet, row: int, width: int, labels: set[str]) -> bool:
    cells = sheet.row(row)
    first = next(filter(None, cells), "")
    if first in labels:
        return False
    is_summary = has_word(first, _SUMMARY_WORDS) and all(to_number(c) is not None for c in cells if c and c != first)
    is_note = len(cells) == 1 or (width > 2 and filled(cells) < 2)
    return is_note or (is_summary and cells.count(first) == 1)


def _without_footer(sheet: Sheet, rows: Array, width: int, notices: list[Notice]) -> Array:
    earlier = rows[: max(1, min(len(rows) - 3, 100))].tolist()
    labels = {cell for row in earlier for cell in sheet.row(row)[:50]} - {""}
    end = len(rows)
    while end > max(1, len(rows) - 10) and _is_footer(sheet, rows[end - 1], width, labels):
        end -= 1
        _check_not_cut_short(sheet, rows[end])
    if end < len(rows):
        text = quote(" ".join(filter(None, sheet.row(rows[end]))))
        where = f"{counted(len(rows) - end, 'line')} at the end, from line {sheet.line_of(rows[end]):,} ({text})"
        notices.append(Notice("footer-skipped", f"Left out as a footer: {where}."))
    return rows[:end]


def _ragged(sheet: Sheet, row: int, width: int) -> Refusal:
    values = len(sheet.row(row))
    cure = "Complete or delete it."
    if values > 1:
        cure = f"Put quotes around any value that holds a {SEPARATORS[sheet.separator]}."
    return Refusal(
        "ragged-row",
        f"Line {sheet.line_of(row):,} has {counted(values, 'value')} where the table has {width} "
        f"columns: {shorten(sheet.text_of(row), 60)}. {cure}",
        line=sheet.line_of(row),
    )


def _without_odd_rows(sheet: Sheet, rows: Array, names: list[str], notices: list[Notice]) -> Array:
    """Drop comments, and refuse a row whose fields cannot be matched to the columns."""
    width = len(names)
    is_odd = sheet.widths_of(rows) != width
    if not is_odd.any():
        return rows
    named = max(at for at, name in enumerate(names, 1) if name or at == 1)
    labels_have_marks = any(sheet.row(row)[0].startswith(_COMMENT_MARKS) for row in rows[~is_odd][:HEAD_ROWS].tolist())
    empty, comments, short = [], [], []
    for row in rows[is_odd].tolist():
        cells = sheet.row(row)
        limits.COLUMNS.check(len(cells))
        could_be_case = labels_have_marks and 1 < len(cells) < width
        if not any(cells):
            empty.append(row)
        elif cells[0].startswith(_COMMENT_MARKS) and not could_be_case:
            comments.append(row)
        elif len(cells) == 1 or any(cells[width:]):
            _check_not_cut_short(sheet, row)
            raise _ragged(sheet, row, width)
        elif len(cells) < named:
            short.append(row)
    if comments:
        _check_not_cut_short(sheet, comments[-1])
        notices.append(_left_out(sheet, comments, "comments"))
    if short:
        message = f"{counted(len(short), 'row')} ended early, first on line {sheet.line_of(short[0]):,}."
        notices.append(Notice("short-rows", f"{message} The last columns were read as empty there."))
    return rows[~np.isin(rows, empty + comments)]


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


def _checked_width(sheet: Sheet, head: dict[int, list[str]]) -> int:
    if not head:
        raise Refusal("empty", "There is nothing to read. Give one actual and one predicted class per line.")
    # Early, with room for titles. The table checks its exact length later.
    limits.ROWS.check(len(sheet) - int(np.count_nonzero(sheet.is_blank)) - HEAD_ROWS)
    width = usual_width(list(head.values()))
    limits.COLUMNS.check(width)
    if width == 1:
        line = sheet.line_of(next(iter(head)))
        raise Refusal(
            "missing-column",
            f"Line {line:,} has only one value. Each line needs an actual and a predicted "
            "class, with a comma, tab, semicolon or space between them. If these are predictions, the truth is "
            "missing: add a second file that has it.",
            line=line,
        )
    return width


def _lacks_name_of_index(names: list[str], below: list[list[str]], width: int) -> bool:
    """R and pandas print no name above the row names."""
    are_full = all(len(cells) == width and cells[-1] for cells in below)
    return len(names) == width - 1 and are_full and len({cells[0] for cells in below}) == len(below)


def _chosen_header(sheet: Sheet, line: int) -> int:
    row = bisect_left(range(min(line, len(sheet))), line, key=sheet.line_of)
    if row == len(sheet) or sheet.line_of(row) != line or filled(sheet.row(row)) == 0 or sheet.widths[row] == 1:
        message = f"Line {line:,} does not name two or more columns, so it cannot be the header."
        raise Refusal("missing-column", message, [Remedy("Choose for me", {"header": "auto"})])
    return row


def _cases_above(sheet: Sheet, first: int, body: list[list[str]]) -> list[int]:
    """Lines before the table that have its shape, or nothing but its values."""
    values = {cell for cells in body for cell in cells} | {""}
    above = {row: sheet.row(row) for row in range(first)}
    return [
        row
        for row, cells in above.items()
        if is_like_a_case(cells, body) or (filled(cells) > 1 and values.issuperset(cells))
    ]


def _possible_headers(sheet: Sheet, first: int) -> list[tuple[int, str]]:
    rows = {first, *[row for row, cells in sheet.head().items() if len(cells) > 1][:_LINES_OFFERED]}
    return [(sheet.line_of(row), shorten(", ".join(sheet.row(row)[:20]), 60)) for row in sorted(rows)]


def table_from_sheet(sheet: Sheet, form: str, header: str) -> Table:
    """`header` is auto, yes, no, or the number of the header's line."""
    start = _chosen_header(sheet, int(header)) if header.isdecimal() else 0
    head = sheet.head(start)
    width = _checked_width(sheet, head)
    position, has_header = (0, True) if header.isdecimal() else find_first_row(list(head.values()), width)
    first = list(head)[position]
    names = head[first]
    below = {row: cells for row, cells in head.items() if row > first and len(cells) > 1}
    body = list(below.values())
    if _lacks_name_of_index(names, body, width):
        names, has_header = ["", *names], True
    elif len(names) == 1:
        names = [""] * width

    notices: list[Notice] = []
    if not sheet.has_quoting:
        notices.append(Notice("quotes-ignored", "A quote is left open over whole rows, so quotes were read as text."))
    if lost := _cases_above(sheet, first, body):
        notices.append(_left_out(sheet, lost, "titles"))
    rows = np.arange(first + 1, len(sheet), dtype=np.int32)
    if sheet.is_blank[first + 1 :].any():
        rows = rows[~sheet.is_blank[first + 1 :]]
    if len(rows):
        rows = _without_odd_rows(sheet, _without_footer(sheet, rows, len(names), notices), names, notices)

    if header != "auto":
        has_header = header != "no"
    elif not has_header and len(rows):
        has_header = looks_like_header(names, list(sheet.columns(names, rows)))
    if has_header:
        rows = _without_repeated_header(sheet, rows, first)
        if header == "auto" and (subheaders := list(below)[: count_subheaders(body)]):
            notices.append(_left_out(sheet, subheaders, "further headers"))
            rows = rows[~np.isin(rows, subheaders)]
    else:
        names, rows = [""] * len(names), np.concatenate([[first], rows])
    return Table(
        list(sheet.columns(names, rows)),
        form,
        has_header,
        lambda at: f"Line {sheet.line_of(rows[at]):,}",
        notices,
        first_lines=_possible_headers(sheet, first),
        header_line=sheet.line_of(first) if has_header else None,
        line_of=lambda at: sheet.line_of(rows[at]),
    )
