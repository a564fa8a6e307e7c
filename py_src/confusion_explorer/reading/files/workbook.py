"""Excel and OpenDocument workbooks, through python-calamine."""

import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from confusion_explorer.base import limits
from confusion_explorer.base.problems import Refusal

_STATED_RANGE = re.compile(rb'<(?:\w+:)?dimension ref="([A-Z]{1,3})(\d{1,9}):([A-Z]{1,3})(\d{1,9})"')
_VALUE = b"office:value-type"
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"[^<>/]*+>')


@contextmanager
def _refusing_damage() -> Iterator[None]:
    from python_calamine import CalamineError

    try:
        yield
    except Refusal:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError) as error:
        message = (
            "This file is not a workbook that can be opened. It may be damaged, locked or another kind of archive."
        )
        raise Refusal("not-text", f"{message} Save the predictions as CSV or xlsx.") from error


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


def _check_archive(archive: zipfile.ZipFile) -> None:
    """Before calamine sees it, since running out of memory there ends the whole process."""
    limits.BYTES.check(sum(entry.file_size for entry in archive.infolist()))
    if archive.testzip():  # which also shows that the stated sizes are true
        raise zipfile.BadZipFile
    for name in archive.namelist():
        if name == "content.xml":
            limits.CELLS.check(max(map(_open_document_area, archive.read(name).split(b"</table:table>"))))
        elif name.startswith("xl/worksheets/") and name.endswith(".xml"):
            sheet = archive.read(name)
            stated = _STATED_RANGE.search(sheet, 0, 4000)
            # The stated range takes in cells that are only formatted, so a large one is checked cell by cell.
            if not stated or _area([(stated[1], stated[2]), (stated[3], stated[4])]) > limits.CELLS.most:
                limits.CELLS.check(_area(_FILLED_CELL.findall(sheet)))


class Workbook:
    def __init__(self, data: bytes) -> None:
        from python_calamine import CalamineWorkbook  # the browser fetches it on first use

        with _refusing_damage():
            if data.startswith(b"PK"):
                with zipfile.ZipFile(io.BytesIO(data)) as archive:
                    _check_archive(archive)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self.names = list(self._book.sheet_names)

    def rows(self, name: str) -> Iterator[list[Any]]:
        with _refusing_damage():
            # Newer versions warn about a default for merged cells, which are not used here.
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                sheet = self._book.get_sheet_by_name(name)
            for row in sheet.iter_rows() if sheet.height else ():
                # A workbook has only floats, and its 1 must not become the label "1.0".
                yield [int(cell) if isinstance(cell, float) and cell.is_integer() else cell for cell in row]
