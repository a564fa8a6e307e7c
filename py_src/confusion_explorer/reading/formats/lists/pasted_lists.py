"""Lists and dictionaries in pasted code or output: which of them, if any, are the data."""

import re
from collections.abc import Sequence

from confusion_explorer.model.table import Table
from confusion_explorer.reading import vocabulary as words
from confusion_explorer.reading.formats.candidate import Candidate, Evidence, found
from confusion_explorer.reading.formats.matrices.grid import Grid
from confusion_explorer.reading.formats.sample import Sample
from confusion_explorer.reading.formats.tables.records import table_from_records
from confusion_explorer.reading.refusals import truncated

from .lists import content_from_lists, is_square, matrix_of_named_rows
from .literals import Named, find_literals
from .nested import content_from_value
from .printed_vectors import find_printed, split_items

_NAMED_LISTS = (Evidence.LISTS, Evidence.NAMED_ROLES)
_OPENS_MATRIX = re.compile(r"\[\[ *\d")
_R_MATRIX_COLUMN = re.compile(r"\[,\d+\]")


def find_values(text: str) -> list[Named]:
    printed = find_printed(text)
    if len(printed) != 1:
        return printed or list(find_literals(text))
    # One side may be a printed series, and the other an array.
    start, end = printed[0].start, printed[0].start + printed[0].characters
    others = find_literals(text[:start] + " " * (end - start) + text[end:])
    return sorted([*printed, *(each for each in others if "Categories" not in each.name)], key=lambda each: each.start)


def _from_dictionaries(values: list[Named]) -> Sequence[Table | Grid]:
    records = [each.value for each in values if isinstance(each.value, dict)]
    if len(records) > 1 and records[0].keys() == records[-1].keys() and words.role_count(records[0]) > 1:
        return [table_from_records([records], "records")]
    for each in values:
        holds_records = isinstance(each.value, dict) or (each.value and isinstance(each.value[0], dict))
        if holds_records and (contents := content_from_value(each.value, "records")):
            return contents
    return []


def _is_row_per_line(lists: list[Named]) -> bool:
    first = lists[0].value
    return len(lists) >= max(3, len(first)) and not any(each.name for each in lists[1:]) and not is_square(first)


def _check_closed(text: str) -> None:
    if (opened := _OPENS_MATRIX.search(text)) and text.count("[", opened.start()) > text.count("]", opened.start()):
        raise truncated("A matrix has no closing bracket")


def _two_lines(text: str) -> Candidate | None:
    """Two long lines of labels that recur."""
    lines = [split_items(line) for line in text.split("\n") if line.strip()] if text.count("\n") < 3 else []
    if len(lines) != 2 or not all(len(items) > max(3, len(set(items))) for items in lines):
        return None
    lists = [Named("", items) for items in lines]
    return Candidate(frozenset({Evidence.TWO_LONG_LINES}), 1, lambda: content_from_lists(lists, "two lines", "rows"))


def offer(sample: Sample, layout: str) -> Candidate | None:
    text = sample.text
    if _R_MATRIX_COLUMN.search(sample.start):  # these brackets hold no lists
        return None
    values = find_values(text)
    length = max(len(text.strip()), 1)
    if contents := _from_dictionaries(values):
        return found(contents, min(1, sum(each.characters for each in values) / length), *_NAMED_LISTS)
    lists = [each for each in values if isinstance(each.value, list)]
    share = min(1, sum(each.characters for each in lists) / length)
    is_mostly_lists = share > 0.5
    has_roles = words.role_count({each.name for each in lists}) > 1
    if not has_roles:
        _check_closed(text)
    if is_mostly_lists and _is_row_per_line(lists):
        lists = [Named(lists[0].name, [each.value for each in lists], context=lists[0].context)]
    has_matrix = any(is_square(each.value) for each in lists) or matrix_of_named_rows(lists, "lists")
    if not (is_mostly_lists or has_roles or has_matrix):
        return _two_lines(text.strip())
    evidence = _NAMED_LISTS if has_roles else (Evidence.LISTS,)
    return Candidate(frozenset(evidence), share, lambda: content_from_lists(lists, "lists", layout))
