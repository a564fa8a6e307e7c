"""Lists and dictionaries in pasted code or output: which of them, if any, are the data."""

import re
from collections.abc import Sequence

from confusion_explorer.model.table import Table
from confusion_explorer.reading import vocabulary as words
from confusion_explorer.reading.formats.matrices.grid import Grid
from confusion_explorer.reading.formats.tables.records import table_from_records

from .lists import content_from_lists, is_square
from .literals import Named, find_literals
from .nested import content_from_value
from .printed_vectors import find_printed, split_items


def find_values(text: str) -> list[Named]:
    printed = find_printed(text)
    if len(printed) != 1:
        return printed or list(find_literals(text))
    # One side may be a printed series, and the other an array.
    start, end = printed[0].start, printed[0].start + printed[0].characters
    others = find_literals(text[:start] + " " * (end - start) + text[end:])
    return sorted([*printed, *(each for each in others if "Categories" not in each.name)], key=lambda each: each.start)


def _from_dictionaries(found: list[Named]) -> Sequence[Table | Grid]:
    records = [each.value for each in found if isinstance(each.value, dict)]
    if len(records) > 1 and records[0].keys() == records[-1].keys() and words.role_count(records[0]) > 1:
        return [table_from_records([records], "records")]
    for each in found:
        holds_records = isinstance(each.value, dict) or (each.value and isinstance(each.value[0], dict))
        if holds_records and (contents := content_from_value(each.value, "records")):
            return contents
    return []


def _is_row_per_line(lists: list[Named]) -> bool:
    first = lists[0].value
    return len(lists) >= max(3, len(first)) and not any(each.name for each in lists[1:]) and not is_square(first)


def find_lists(text: str, layout: str) -> Sequence[Table | Grid]:
    if re.search(r"\[,\d+\]", text[:10_000]):  # R's print of a matrix, not lists
        return []
    found = find_values(text)
    if contents := _from_dictionaries(found):
        return contents
    lists = [each for each in found if isinstance(each.value, list)]
    is_mostly_lists = 2 * sum(each.characters for each in lists) > len(text.strip())
    if is_mostly_lists and _is_row_per_line(lists):
        lists = [Named(lists[0].name, [each.value for each in lists], context=lists[0].context)]
    has_roles = words.role_count({each.name for each in lists}) > 1
    if is_mostly_lists or has_roles or any(is_square(each.value) for each in lists):
        return content_from_lists(lists, "lists", layout)
    return []


def find_two_lines(text: str) -> Sequence[Table | Grid]:
    """Two long lines of labels that recur."""
    text = text.strip()
    lines = [split_items(line) for line in text.split("\n") if line.strip()] if text.count("\n") < 3 else []
    if len(lines) == 2 and all(len(items) > max(3, len(set(items))) for items in lines):
        return content_from_lists([Named("", items) for items in lines], "two lines", "rows")
    return []
