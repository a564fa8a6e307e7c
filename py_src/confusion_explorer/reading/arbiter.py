"""Decide which family of formats a text belongs to, and hand it to that family's reader."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

from confusion_explorer.base import limits
from confusion_explorer.base.problems import Refusal, Remedy
from confusion_explorer.model.options import ParseOptions as Settings
from confusion_explorer.model.table import Table
from confusion_explorer.reading.formats.cleaning import plain_text, without_log_prefixes
from confusion_explorer.reading.formats.glance import Glance
from confusion_explorer.reading.formats.lists.json_text import parse_json
from confusion_explorer.reading.formats.lists.pasted_lists import find_lists, find_two_lines
from confusion_explorer.reading.formats.lists.vectors import with_score_lists
from confusion_explorer.reading.formats.matrices.grid import Grid
from confusion_explorer.reading.formats.matrices.lines import split_lines
from confusion_explorer.reading.formats.matrices.matrices import find_grids
from confusion_explorer.reading.formats.matrices.named_counts import find_named_counts
from confusion_explorer.reading.formats.matrices.tool_prints import check_not_summary, find_tool_matrices
from confusion_explorer.reading.formats.tables.delimited import SEPARATORS, Sheet, guess_separator
from confusion_explorer.reading.formats.tables.keyed_lines import find_keyed_lines
from confusion_explorer.reading.formats.tables.layout import table_from_sheet
from confusion_explorer.reading.formats.tables.markup import MARKUPS
from confusion_explorer.reading.formats.tables.printed_tables import (
    aligned_rows,
    check_complete,
    counted_pairs,
    without_furniture,
)
from confusion_explorer.reading.formats.tables.spans import unquote

Contents = Sequence[Table | Grid]
_POSITIVE_CLASS = re.compile(r"(?im)^ *\"?'?positive'? class *:.+$")  # as caret and our own CSV state it
_LONGEST_LOG = 6000  # lines searched for a matrix
_LONGEST_PRINT = 2**20  # characters searched for named counts and the prints of particular tools


def as_delimited(rows: Iterable[Sequence[Any]]) -> str:
    """Rows from any other format become tab-separated text, so that one reader finds the table in them."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in rows:
        writer.writerow(() if len(row) == 1 and row[0] == "" else row)
        limits.BYTES.check(text.tell())
    return text.getvalue()


def _searchable(text: str) -> str:
    """All of a text, or of a very long log the part where it last speaks of a matrix."""
    if text.count("\n") <= 2 * _LONGEST_LOG:
        return text
    start = max(text.rfind(word) for word in ("onfusion", "ONFUSION"))
    return "\n".join(text[start:].split("\n", _LONGEST_LOG)[:_LONGEST_LOG]) if start >= 0 else ""


def _find_matrices(text: str, glance: Glance, settings: Settings, form: str) -> list[Grid]:
    labelled_only, insist = glance.has_roles and settings.layout == "auto", settings.layout == "matrix"
    for separator in dict.fromkeys(["\t"] if form else [glance.separator, " ", "\t", ","]):
        lines = split_lines(text, separator) if separator in text else []
        if grids := find_grids(lines, form or "printed matrix", labelled_only=labelled_only, insist=insist):
            return grids
    return []


def _search(text: str, glance: Glance, settings: Settings, form: str) -> Contents:
    """Anything but a table of rows, from the most telling form to the least."""
    searched = "" if settings.layout == "rows" else without_log_prefixes(_searchable(text))
    if not glance.is_named_table:
        short = searched if len(searched) < _LONGEST_PRINT else ""
        if grids := find_tool_matrices(short) or find_named_counts(short):
            return grids
        if not form and (contents := find_lists(without_log_prefixes(text), settings.layout)):
            return contents
    if grids := _find_matrices(searched, glance, settings, form):
        if stated := _POSITIVE_CLASS.search(searched[-_LONGEST_PRINT:]):
            grids[-1].positive = unquote(stated[0].encode(errors="replace")).partition(":")[2].strip()
        return grids
    if settings.layout == "matrix":
        message = "No matrix was found: it needs as many rows of counts as columns, or classes named on both sides."
        raise Refusal("not-counts", message, [Remedy("Read it as rows", {"layout": ""})])
    check_not_summary(searched[:_LONGEST_PRINT])
    return [] if form else find_two_lines(text)


def _from_markup(text: str, settings: Settings) -> Contents:
    for form, reader in MARKUPS.items():
        if rows := reader(text):
            check_complete(text)
            return parse_text(as_delimited(rows), settings, form)
    return []


def _check_not_broken_json(text: str) -> None:
    if re.match(r'[\s\[]*\{\s*"', text[:1000]):
        message = "This looks like JSON, but it is not valid or holds no predictions. Was it cut short?"
        raise Refusal("bad-json", message)


def _printed_sheet(text: str) -> tuple[Sheet, str]:
    text = without_furniture(text)
    if rows := aligned_rows(text):
        return Sheet(as_delimited(rows).encode(errors="replace"), "\t"), "printed table"
    return Sheet(text.encode(errors="replace"), " "), "space-separated"


def parse_text(given: str | bytes, settings: Settings, form: str = "") -> Contents:
    """What a text holds: one table, or one or more matrices. A `form` says that it is tab-separated, made from that."""
    limits.BYTES.check(len(given))
    text, data = plain_text(given)
    limits.BYTES.check(len(data))
    if not form and (contents := parse_json(data, settings.layout) or counted_pairs(text)):
        return contents
    glance = Glance(data, "\t" if form else guess_separator(data))
    could_be_other = not form and (glance.separator in "| " or not glance.has_roles)
    if could_be_other and (found := _from_markup(text, settings) or find_keyed_lines(text)):
        return found
    needs_search = settings.layout == "matrix" or not glance.is_plainly_rows(text)
    if needs_search and (found := _search(text, glance, settings, form)):
        return found

    check_complete(text)
    _check_not_broken_json(text)
    if glance.separator == " ":
        sheet, form = _printed_sheet(text)
    else:
        del text  # one copy of a large input is enough
        sheet, form = Sheet(data, glance.separator), form or f"{SEPARATORS[glance.separator]}-separated"
    return [with_score_lists(table_from_sheet(sheet, form, settings.header))]
