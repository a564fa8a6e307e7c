"""Refuse columns that do not hold one class per row."""

import re

import numpy as np

from confusion_explorer.base.problems import Refusal, quote
from confusion_explorer.model.table import Coded, Column, Table

from .refusals import ELLIPSES, multi_label, truncated

_LIST = re.compile(r"[\[({]\s*(?:[-\d.]+|'[^']*'|\"[^\"]*\")(?:[,\s]+(?:[-\d.]+|'[^']*'|\"[^\"]*\"))+\s*[\])}]")
_MOST_HEDGED_ANSWERS = 0.25  # a model that now and then names two classes is wrong there, and no more
_INTERVAL = re.compile(r"\(.*\]|\[.*\)")


def _lists_of_classes(values: list[str]) -> list[int]:
    parts = [set(re.split(r"\s*[|;,]\s*", value[:300])) for value in values]
    singles = {value for value, pieces in zip(values, parts, strict=True) if len(pieces) == 1} - {""}
    return [
        code
        for code, value in enumerate(values)
        if (_LIST.fullmatch(value[:300]) and not _INTERVAL.fullmatch(value))
        or (len(parts[code]) > 1 and parts[code] <= singles and not value[0].isdigit())
    ]


def check_labels(table: Table, column: Column, coded: Coded, *, are_answers: bool) -> None:
    def place(code: int) -> str:
        return table.place_of(int(np.argmax(coded.codes == code)))

    for code, value in enumerate(coded.values):
        if value in ELLIPSES:
            raise truncated(f"{place(code)} has “{value}”")
        if "\n" in value and table.has_header is not None and re.search("[,;\t]", value):
            message = f"{place(code)} opens a quote in {quote(column.name)} that runs over several lines. Close it."
            line = table.line_of(int(np.argmax(coded.codes == code))) if table.line_of else None
            raise Refusal("open-quote", message, line=line)
    lists = _lists_of_classes(coded.values)
    if lists and (not are_answers or np.isin(coded.codes, lists).mean() > _MOST_HEDGED_ANSWERS):
        raise multi_label(f"{place(lists[0])} ({quote(coded.values[lists[0]])})")
