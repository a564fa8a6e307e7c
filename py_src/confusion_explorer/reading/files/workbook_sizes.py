"""A workbook is measured before calamine sees it, since running out of memory there ends the whole process."""

import re
import struct
from collections.abc import Iterator

from confusion_explorer.base import limits

_STATED_RANGE = re.compile(rb'<(?:\w+:)?dimension ref="([A-Z]{1,3})(\d{1,9}):([A-Z]{1,3})(\d{1,9})"')
_VALUE = b"office:value-type"
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"[^<>/]*+>')
_XLSB_ROW, _XLSB_DIMENSION, _XLSB_FILLED_CELLS = 0, 148, range(2, 12)  # types of record


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number


def _area(places: list[tuple[bytes, bytes]]) -> int:
    """The number of cells in the rectangle around some places, each given as its letters and digits."""
    columns = [_column_number(letters) for letters in {letters for letters, _ in places}]
    rows = [int(digits) for _, digits in places]
    return (max(columns) - min(columns) + 1) * (max(rows) - min(rows) + 1) if places else 0


def _repeats(xml: bytes, of: bytes) -> int:
    return sum(int(times) - 1 for times in re.findall(rb'number-%b-repeated="(\d{1,9})"' % of, xml))


def _open_document_area(table: bytes) -> int:
    """OpenDocument writes a run of empty rows or cells once, with their number."""
    rows = table[: table.rfind(_VALUE) + len(_VALUE)].split(b"<table:table-row")[1:]
    filled = (row[: row.rfind(_VALUE)] for row in rows if _VALUE in row)
    width = max((row.count(b"<table:table-cell") + _repeats(row, b"columns") for row in filled), default=0)
    return width * sum(1 + _repeats(row.partition(b">")[0], b"rows") for row in rows)


def _xlsx_area(sheet: bytes) -> int:
    stated = _STATED_RANGE.search(sheet, 0, 4000)
    # The stated range takes in cells that are only formatted, so a large one is checked cell by cell.
    if stated and (area := _area([(stated[1], stated[2]), (stated[3], stated[4])])) <= limits.CELLS.most:
        return area
    return _area(_FILLED_CELL.findall(sheet))


def _seven_bit_number(data: bytes, position: int) -> tuple[int, int]:
    """The number, and the position after it."""
    number = 0
    for shift in (0, 7, 14, 21):
        byte, position = data[position], position + 1
        number |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return number, position


def _xlsb_records(sheet: bytes) -> Iterator[tuple[int, int]]:
    """Each record's type, and where its content starts."""
    position = 0
    while position < len(sheet):
        kind, position = _seven_bit_number(sheet, position)
        size, position = _seven_bit_number(sheet, position)
        yield kind, position
        position += size


def _xlsb_area(sheet: bytes) -> int:
    row, rows, columns = 0, set(), set()
    for kind, position in _xlsb_records(sheet):
        if kind == _XLSB_DIMENSION:
            top, bottom, left, right = struct.unpack_from("<4I", sheet, position)
            if 0 < (area := (bottom - top + 1) * (right - left + 1)) <= limits.CELLS.most:
                return int(area)
        elif kind == _XLSB_ROW:
            (row,) = struct.unpack_from("<I", sheet, position)
        elif kind in _XLSB_FILLED_CELLS:
            rows.add(row)
            columns.add(struct.unpack_from("<I", sheet, position)[0])
    return int((max(rows) - min(rows) + 1) * (max(columns) - min(columns) + 1)) if rows else 0


def check_area(name: str, content: bytes) -> None:
    """Of one of the files in a workbook's archive."""
    if name == "content.xml":
        limits.CELLS.check(max(map(_open_document_area, content.split(b"</table:table>"))))
    elif re.fullmatch(r"xl/worksheets/.*\.xml", name):
        limits.CELLS.check(_xlsx_area(content))
    elif re.fullmatch(r"xl/worksheets/sheet\d*\.bin", name):
        limits.CELLS.check(_xlsb_area(content))
