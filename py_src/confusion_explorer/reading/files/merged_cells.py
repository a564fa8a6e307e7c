"""A merged cell holds its value once, for all the rows that it covers."""

import io
from collections.abc import Iterator
from functools import cache
from typing import Any
from xml.etree import ElementTree

from confusion_explorer.base import limits

Place = tuple[int, int]  # row and column, from 0
Span = tuple[Place, Place]  # the first cell and the last

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def filled(rows: list[list[Any]], spans: list[Span], origin: Place) -> list[list[Any]]:
    """`origin` is the place of the first cell of `rows`. Titles and headings are not spread sideways."""

    @cache
    def values_in(column: int) -> set[Any]:
        return {row[column] for row in rows}

    result, covered = [list(row) for row in rows], 0
    for first, last in spans:
        top, left = first[0] - origin[0], first[1] - origin[1]
        if not (0 <= top < len(rows) and 0 <= left < len(rows[top])) or (value := rows[top][left]) == "":
            continue
        beside = range(left + 1, min(last[1] - origin[1] + 1, len(rows[top])))
        columns = [left, *(column for column in beside if value in values_in(column))]
        below = range(top, min(last[0] - origin[0] + 1, len(rows)))
        covered += len(below) * (len(beside) + 1)
        limits.CELLS.check(covered)  # which only spans that overlap can pass
        for row in below:
            is_blank = all(cell == "" for cell in rows[row])
            if not is_blank or len(columns) > 1:
                for column in columns:
                    result[row][column] = value
    return result


def _count(element: ElementTree.Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def open_document_spans(content: bytes) -> Iterator[tuple[str, Span]]:
    """Each merge with its sheet's name. calamine lists them for Excel's formats only."""
    sheet, row, column = "", 0, 0
    for event, element in ElementTree.iterparse(io.BytesIO(content), ("start", "end")):
        match event, element.tag.removeprefix(_TABLE):
            case "start", "table":
                sheet, row = element.get(f"{_TABLE}name", ""), 0
            case "end", "table-row":
                row, column = row + _count(element, "rows-repeated"), 0
                element.clear()
            case "end", "table-cell" | "covered-table-cell":
                last = row + _count(element, "rows-spanned") - 1, column + _count(element, "columns-spanned") - 1
                if last != (row, column):
                    yield sheet, ((row, column), last)
                column += _count(element, "columns-repeated")
