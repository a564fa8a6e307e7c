"""The report as plain text, with the per-class table laid out like scikit-learn's classification_report."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from confusion_explorer.analysis.findings import findings_of
from confusion_explorer.report import Report

from .explain import verdict
from .table_parts import tables_of
from .tables import Table, basis


def printable(text: str) -> str:
    """Control characters in a label could move a terminal's cursor, break a line or spoil an XML file."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]", " ", text)


def printable_lines(lines: Iterable[str]) -> str:
    return "".join(printable(line) + "\n" for line in lines)


def text_width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(9, *map(text_width, column)) for column in zip(*rows, strict=True)]
    return [
        " ".join(" " * (width + 1 - text_width(cell)) + cell for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in rows
    ]


def _lines(table: Table) -> list[str]:
    is_per_class = table.title == "Per class"
    header = ["", *table.header[1:]] if is_per_class else table.header
    head, *body = _aligned([header, *([str(cell) for cell in row] for row in table.rows)])
    lines = [head, "", *body[:-3], "", *body[-3:]] if is_per_class else [head, *body]
    return ["", table.title, *lines, *filter(None, [table.note])]


def notice_lines(report: Report) -> list[str]:
    return [f"Notice: {notice.message}" for notice in report.notices]


def remarks(report: Report) -> list[str]:
    """What the whole report says in sentences."""
    if report.settings.part:
        return []
    return [*notice_lines(report), *(f"Finding: {each.message}" for each in findings_of(report))]


def to_text(report: Report) -> str:
    lines = [f"{verdict(report)}; {basis(report)}", f"Read: {report.summary}", *remarks(report)]
    lines += [line for table in tables_of(report) for line in _lines(table)]
    return printable_lines(lines)
