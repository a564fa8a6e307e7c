"""The two boxes, each with a list in any language, a line of labels, or one label per line."""

import re
from typing import Any

from confusion_explorer.base.numbers import to_number
from confusion_explorer.reading.formats.cleaning import plain_bytes, without_decoration
from confusion_explorer.reading.formats.tables.spans import unquote
from confusion_explorer.reading.refusals import check_complete, truncated
from confusion_explorer.reading.vocabulary import names_a_role

from .literals import Named
from .pasted_lists import find_values
from .printed_vectors import split_items
from .vectors import unwrapped

_CODE = re.compile(r"\A[^\n]*(?:[\[{]|\w\()|\A\(|dtype: | =\s*\n|\n\[|\nLevels: ")
_DECORATED = re.compile(r"\s*(?:```|## |#> )")  # other marks could be the start of a label
_OPENS_LIST = re.compile(r"\s*(?:\w+ *= *)?\[")
_NAME = re.compile(r"^[^\W\d][\w .]*(?:[:=]|<-)")
_INDEXED = re.compile(r" *(\d+)(?: {2,}|\t)(\S[^\t]*)")
_DECIMAL_COMMA = re.compile(r"-?\d+(?:,\d+)?")


def _from_code(text: str) -> list[Any] | None:
    if not _CODE.search(text[:300] + text[-100:]):
        return None
    found = [each for each in find_values(text) if isinstance(each.value, list)]
    if not found or 2 * sum(each.characters for each in found) <= len(text) - 40:
        return None
    rows = [each.value for each in found]
    return unwrapped(rows if len(rows) > 2 else max(rows, key=len))


def _without_index(lines: list[str]) -> list[str] | None:
    """The values of a printed column, if a different row number stands before each."""
    body = lines if _INDEXED.fullmatch(lines[0]) else lines[1:]
    if len(body) < 3 or not _INDEXED.fullmatch(body[0]):
        return None
    rows = [match for line in body if (match := _INDEXED.fullmatch(line))]
    return [row[2] for row in rows] if len({row[1] for row in rows}) == len(body) else None


def _is_row_of_scores(numbers: list[float]) -> bool:
    return any(number % 1 for number in numbers) or sorted(numbers) == [0] * (len(numbers) - 1) + [1]


def _several_per_line(lines: list[str]) -> list[Any] | None:
    """A list that wraps over several lines, or a row of scores on each."""
    if all(line.rstrip().endswith(",") for line in lines[:-1]):
        return split_items(" ".join(lines))
    first = split_items(lines[0])
    if len(first) < 2 or _DECIMAL_COMMA.fullmatch(lines[0].strip()) or None in map(to_number, first):
        return None
    rows = list(map(split_items, lines))
    numbers = [[to_number(item) or 0 for item in row] for row in rows[:20]]
    is_regular = len(set(map(len, rows))) == 1 and all(map(_is_row_of_scores, numbers))
    return rows if is_regular else [item for row in rows for item in row]


def _items(text: str) -> list[Any]:
    text = plain_bytes(text).decode(errors="replace").rstrip()
    if _DECORATED.match(text):
        text = without_decoration(text).rstrip()
    check_complete(text)
    if (items := _from_code(text)) is not None:
        return items
    if _OPENS_LIST.match(text) and text.count("[") > text.count("]") + text.count(")"):
        raise truncated("A list has no closing bracket")
    lines = text.split("\n")
    if len(lines) == 1:
        return split_items(_NAME.sub("", text))
    # An empty line inside a column is a missing label. Dropping it would pair every later row wrongly.
    labels = [unquote(line.encode(errors="replace")) if '"' in line else line for line in lines]
    return _without_index(lines) or _several_per_line(lines) or labels


def _could_be_title(items: list[Any], others: list[Any]) -> bool:
    first = items[0] if len(items) > 1 else None
    is_word = isinstance(first, str) and len(first) > 1 and to_number(first) is None
    return is_word and items.count(first) == 1 and first not in others


def two_vectors(actual: str, predicted: str) -> list[Named]:
    left, right = _items(actual), _items(predicted)
    could_be_titled = [_could_be_title(left, right), _could_be_title(right, left)]
    left_is_titled = could_be_titled[0] and names_a_role(left[0])
    right_is_titled = could_be_titled[1] and names_a_role(right[0])
    if len(left) == len(right):  # both have a header or neither has, and one telling name is enough
        left_is_titled = right_is_titled = all(could_be_titled) and (left_is_titled or right_is_titled)
    return [
        Named("actual", left[1:] if left_is_titled else left),
        Named("predicted", right[1:] if right_is_titled else right),
    ]
