"""Excel and OpenDocument workbooks, through python-calamine, which the browser fetches on first use."""

import html
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, MergedCellsNotSupported, SheetVisibleEnum

from confusion_explorer.base.problems import Refusal
from confusion_explorer.model.options import ParseOptions
from confusion_explorer.reading.arbiter import arbitrate
from confusion_explorer.reading.formats.cleaning import plain_bytes
from confusion_explorer.reading.formats.matrices.grid import Grid
from confusion_explorer.reading.formats.sample import Sample
from confusion_explorer.reading.formats.tables.delimited import as_delimited
from confusion_explorer.reading.source import Parsed, parsed_as, preview_of

from .archives import Archive
from .damage import refusing_damage
from .merged_cells import Span, filled, open_document_spans
from .parts import best_part
from .workbook_sizes import check_area

_MOST_ROWS_AROUND_A_MATRIX = 500
_ACTIVE_TAB = re.compile(rb'activeTab="(\d{1,6})"')
_ACTIVE_TABLE = re.compile(rb'config:name="ActiveTable"[^<>]*+>([^<]*+)')
_SPANNED = re.compile(rb'-spanned="(?!1")')


def _whole_numbers_restored(rows: Iterable[list[Any]]) -> Iterator[list[Any]]:
    """A workbook has only floats, and its 1 must not become the label "1.0"."""
    for row in rows:
        yield [int(cell) if isinstance(cell, float) and cell.is_integer() else cell for cell in row]


def _parse_rows(rows: Iterable[list[Any]], options: ParseOptions) -> Parsed:
    with refusing_damage("a workbook"):
        cells = plain_bytes(as_delimited(_whole_numbers_restored(rows)))
    ruling = arbitrate(Sample(cells, "workbook"), options)
    return replace(parsed_as(ruling, ruling.contents[-1]), preview=preview_of(cells))


class _Workbook:
    def __init__(self, data: bytes, archive: Archive | None) -> None:
        self._open_document_spans: list[tuple[str, Span]] = []
        self._active_tab, self._active_name = 0, ""
        with refusing_damage("a workbook"):
            if archive:
                self._inspect(archive)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self.names = list(self._book.sheet_names)
        self.hidden = {sheet.name for sheet in self._book.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}

    def _inspect(self, archive: Archive) -> None:
        """Every file is unpacked once, which also shows that the stated sizes are true."""
        archive.check_size(archive.names)
        for name in archive.names:
            content = archive.read(name)
            check_area(name, content)
            if name == "xl/workbook.xml" and (tab := _ACTIVE_TAB.search(content)):
                self._active_tab = int(tab[1])
            elif name == "settings.xml" and (table := _ACTIVE_TABLE.search(content)):
                self._active_name = html.unescape(table[1].decode())
            elif name == "content.xml" and _SPANNED.search(content):
                self._open_document_spans = list(open_document_spans(content))

    @property
    def active(self) -> str:
        return self._active_name or dict(enumerate(self.names)).get(self._active_tab, "")

    def _sheet(self, name: str) -> tuple[CalamineSheet, list[Span]]:
        try:
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=True)
        except MergedCellsNotSupported:
            spans = [span for owner, span in self._open_document_spans if owner == name]
            return self._book.get_sheet_by_name(name, load_merged_cells=False), spans
        return sheet, sheet.merged_cell_ranges

    def parse(self, name: str, options: ParseOptions) -> Parsed:
        with refusing_damage("a workbook"):
            sheet, spans = self._sheet(name)
        if not spans or not sheet.start:
            return _parse_rows(sheet.iter_rows() if sheet.height else (), options)
        rows = sheet.to_python()
        # Around a matrix, merged cells are the titles of its axes, which are read where they stand.
        if len(rows) <= sheet.width + _MOST_ROWS_AROUND_A_MATRIX:
            with suppress(Refusal):
                if isinstance((as_written := _parse_rows(rows, options)).content, Grid):
                    return as_written
        return _parse_rows(filled(rows, spans, sheet.start), options)


def parse_workbook(data: bytes, archive: Archive | None, options: ParseOptions) -> Parsed:
    """An xls file is not an archive."""
    book = _Workbook(data, archive)
    return best_part(book.names, lambda name: book.parse(name, options), options, "Sheet", book.active, book.hidden)
