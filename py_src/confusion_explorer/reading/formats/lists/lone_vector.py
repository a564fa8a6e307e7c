"""The two boxes, each with a list in any language, a line of labels, or one label per line."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

from confusion_explorer.base.numbers import is_absent, to_number
from confusion_explorer.base.problems import Notice, Remedy, quote_all
from confusion_explorer.model.table import Table, cell_text
from confusion_explorer.reading.formats.cleaning import plain_bytes, without_decoration
from confusion_explorer.reading.formats.tables.spans import unquote
from confusion_explorer.reading.refusals import check_complete, truncated
from confusion_explorer.reading.vocabulary import names_a_role

from .literals import Named
from .pasted_lists import find_values
from .printed_vectors import split_items
from .vectors import check_lengths, table_from_lists, unwrapped

_CODE = re.compile(r"\A[^\n]*(?:[\[{]|\w\()|\A\(|dtype: | =\s*\n|\n\[|\nLevels: ")
_DECORATED = re.compile(r"\s*(?:```|## |#> )")  # other marks could be the start of a label
_OPENS_LIST = re.compile(r"""\s*+(?:[\w .]++(?:[:=]|<-)?\s*+)?[\[({]+\s*+[-\w'"]""")
_CLOSES_LIST = re.compile(r"""[\w'".]\s*+\][\]),;]*+\Z""")
_CASES_PER_CLASS = 3  # with fewer, a label that stands alone is nothing unusual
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


def _check_brackets(text: str) -> None:
    """A lone bracket at either end belongs to the list, and must not become a part of a label."""
    unclosed = sum(map(text.count, "[({")) - sum(map(text.count, "])}"))
    if unclosed > 0 and _OPENS_LIST.match(text):
        raise truncated("A list has no closing bracket")
    if unclosed < 0 and _CLOSES_LIST.search(text[-20:]):
        raise truncated("A list has no opening bracket")


def _items(text: str) -> list[Any]:
    text = plain_bytes(text).decode(errors="replace").rstrip()
    if _DECORATED.match(text):
        text = without_decoration(text).rstrip()
    check_complete(text)
    if (items := _from_code(text)) is not None:
        return items
    _check_brackets(text)
    lines = text.split("\n")
    if len(lines) > 1 and names_a_role(lines[0]) and len(row := _several_per_line(lines[1:]) or []) > len(lines):
        return [lines[0], *row]
    if len(lines) == 1:
        return split_items(_NAME.sub("", text))
    # An empty line inside a column is a missing label. Dropping it would pair every later row wrongly.
    labels = [unquote(line.encode(errors="replace")) if '"' in line else line for line in lines]
    return _without_index(lines) or _several_per_line(lines) or labels


def _could_be_header(items: list[Any], others: list[Any]) -> bool:
    first = items[0] if len(items) > 1 else None
    is_word = isinstance(first, str) and not is_absent(first.strip()) and to_number(first) is None
    return is_word and items.count(first) == 1 and first not in others[1:]


def _is_named_header(items: list[Any]) -> bool:
    return len(items[0].strip()) > 1 and names_a_role(items[0])


def _stands_out(items: list[Any]) -> bool:
    """Whether the first item is the only word among numbers, or the only label of many that does not recur."""
    times = Counter(map(cell_text, items[1:]))
    labels = [label for label in times if not is_absent(label)]
    if labels and all(to_number(label) is not None for label in labels):
        return True
    return 1 < len(labels) <= len(items) // _CASES_PER_CLASS and min(times[label] for label in labels) > 1


def items_of(text: str) -> tuple[str, list[Any]]:
    """One column or list of labels or scores: its header, which may be empty, and its items."""
    items = _items(text)
    if _could_be_header(items, []) and (_is_named_header(items) or (_is_column(text, items) and _stands_out(items))):
        return items[0].strip(), items[1:]
    return "", items


def _is_column(text: str, items: list[Any]) -> bool:
    return text.partition("\n")[0].strip('\ufeff\r "') == cell_text(items[0])


def _headed_sides(texts: list[str], sides: list[list[Any]]) -> tuple[list[int], bool]:
    """Which lists start with a header, and whether a name such as "label" puts that beyond doubt."""
    possible = [at for at in (0, 1) if _could_be_header(sides[at], sides[1 - at])]
    named = [at for at in possible if _is_named_header(sides[at])]
    odd = [at for at in possible if at not in named and _is_column(texts[at], sides[at]) and _stands_out(sides[at])]
    if len(sides[0]) != len(sides[1]):
        longer = 0 if len(sides[0]) > len(sides[1]) else 1
        return (named, True) if named else ([at for at in odd if at == longer], False)
    # Both have a header or neither has, and one telling name is enough.
    return (possible, bool(named)) if len(possible) == 2 and (named or len(odd) == 2) else ([], True)


def table_from_boxes(actual: str, predicted: str, header: str) -> Table:
    sides = [_items(actual), _items(predicted)]
    if header in ("yes", "no"):
        headed, is_certain = [0, 1] if header == "yes" else [], True
    else:
        headed, is_certain = _headed_sides([actual, predicted], sides)
    headers = [cell_text(sides[at].pop(0)) for at in headed if sides[at]]
    vectors = [Named("actual", sides[0]), Named("predicted", sides[1])]
    check_lengths(vectors)
    table = table_from_lists(vectors, "two lists")
    if is_certain or not headers:
        return table
    message = f"The first line was read as a header, and not as a case: {quote_all(dict.fromkeys(headers))}."
    notice = Notice("header-assumed", message, [Remedy("It is a case", {"header": "no"})])
    return replace(table, notices=[*table.notices, notice])
