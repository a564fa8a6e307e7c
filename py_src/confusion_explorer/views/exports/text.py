"""The report as plain text, with the per-class table laid out like scikit-learn's classification_report."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from confusion_explorer.analysis.findings import findings_of
from confusion_explorer.base.problems import Notice
from confusion_explorer.views.blocks.sentences import opening_line
from confusion_explorer.views.blocks.table import Table
from confusion_explorer.views.blocks.write_up import write_up
from confusion_explorer.views.results import Results

from .parts import tables_of


def printable(text: str) -> str:
    """Control characters in a label could move a terminal's cursor, break a line or spoil an XML file."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]", " ", text)


def printable_lines(lines: Iterable[str]) -> str:
    return "".join(printable(line) + "\n" for line in lines)


def text_width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(character) in ("W", "F") else 1 for character in text)


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(9, *map(text_width, column)) for column in zip(*rows, strict=True)]
    return [
        " ".join(" " * (width + 1 - text_width(cell)) + cell for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in rows
    ]


def _lines(table: Table) -> list[str]:
    rows = [[str(cell) for cell in row] for row in table.flat_rows()]
    if table.footer:  # as in classification_report: an empty corner, and the classes set apart
        head, *body = _aligned([["", *table.header[1:]], *rows])
        lines = [head, "", *body[: len(table.rows)], "", *body[len(table.rows) :]]
    else:
        lines = _aligned([table.header, *rows])
    return ["", table.title, *lines, *filter(None, [table.note])]


def notice_lines(notices: Iterable[Notice]) -> list[str]:
    return [f"Notice: {notice.message}" for notice in notices]


def remarks(results: Results) -> list[str]:
    """What the whole report says in sentences."""
    if results.view.part:
        return []
    findings = findings_of(results.evaluation, results.notices)
    return [*notice_lines(results.notices), *(f"Finding: {each.message}" for each in findings)]


def closing_sentences(results: Results) -> list[str]:
    if results.view.part:
        return []
    written = write_up(results)
    return [f"Results: {written.results}", f"Methods: {written.methods}"]


def to_text(results: Results) -> str:
    lines = [opening_line(results), f"Read: {results.summary}", *remarks(results)]
    lines += [line for table in tables_of(results) for line in _lines(table)]
    for sentence in closing_sentences(results):
        lines += ["", sentence]
    return printable_lines(lines)
