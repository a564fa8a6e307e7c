"""Logs with a line for each case, such as "sample 3: true=cat pred=dog"."""

import re

from confusion_explorer.model.table import Table
from confusion_explorer.reading import vocabulary as words
from confusion_explorer.reading.formats.lists.literals import Named
from confusion_explorer.reading.formats.lists.vectors import table_from_lists

_KEY = re.compile(r"(?<![\w'\"])((?i:ground )?[^\W\d]\w{0,40}(?i: label| class)?) ?[:=] ?")
_VALUE_END = re.compile(r"[,;]\s|[,;]$|\t| \| | \(| -+>? |  ")
_LONGEST_LINE = 2000
_SEARCHED = 2**15


def _fields(line: str) -> dict[str, str]:
    parts = _KEY.split(line)[1:] if len(line) < _LONGEST_LINE else []
    pairs = zip(parts[::2], parts[1::2], strict=True)
    fields = {key: _VALUE_END.split(value.strip())[0] for key, value in pairs if words.names_a_role(key)}
    return {key: value.strip("'\" ") for key, value in fields.items()}


def _is_case(fields: dict[str, str]) -> bool:
    truths = sum(words.actual_strength(key) >= words.LIKELY for key in fields)
    are_several = any(re.search(r"[\[{,;]|(?<!tensor)\(", value) for value in fields.values())
    return truths > 0 and len(fields) > 1 and any(fields.values()) and not are_several


def find_keyed_lines(text: str) -> list[Table]:
    cases = [fields for line in text[:_SEARCHED].split("\n") if _is_case(fields := _fields(line))]
    if len(cases) < 3 or cases[0].keys() != cases[1].keys():
        return []
    truth = max(cases[0], key=words.actual_strength)
    # A line with the truth alone is a case too: it counts as unanswered.
    rows = [fields for line in text.split("\n") if truth in line and truth in (fields := _fields(line))]
    return [table_from_lists([Named(key, [row.get(key) for row in rows]) for key in cases[0]], "log lines")]
