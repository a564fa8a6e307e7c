"""Refuse columns that do not hold one class per row."""

import re

import numpy as np

from confusion_explorer.base.problems import Refusal, quote
from confusion_explorer.model.table import Coded, Column, Table

from .refusals import ELLIPSES, multi_label, truncated

_LIST = re.compile(r"[\[({]\s*(?:[-\d.]+|'[^']*'|\"[^\"]*\")(?:[,\s]+(?:[-\d.]+|'[^']*'|\"[^\"]*\"))+\s*[\])}]")
_INTERVAL = re.compile(r"\(.*\]|\[.*\)")


def check_labels(table: Table, column: Column, coded: Coded) -> None:
    def place(code: int) -> str:
        return table.place_of(int(np.argmax(coded.codes == code)))

    parts = [set(re.split(r"\s*[|;,]\s*", value[:300])) for value in coded.values]
    singles = {value for value, pieces in zip(coded.values, parts, strict=True) if len(pieces) == 1} - {""}
    for code, value in enumerate(coded.values):
        if value in ELLIPSES:
            raise truncated(f"{place(code)} has “{value}”")
        is_list = _LIST.fullmatch(value[:300]) and not _INTERVAL.fullmatch(value)
        if is_list or (len(parts[code]) > 1 and parts[code] <= singles and not value[0].isdigit()):
            raise multi_label(f"{place(code)} ({quote(value)})")
        if "\n" in value and table.has_header is not None and re.search("[,;\t]", value):
            message = f"{place(code)} opens a quote in {quote(column.name)} that runs over several lines. Close it."
            line = table.line_of(int(np.argmax(coded.codes == code))) if table.line_of else None
            raise Refusal("open-quote", message, line=line)


def check_not_regression(truth: Column, guess: Column | None) -> None:
    """Half-star ratings and long class ids are numbers too, but they recur on both sides."""
    truths = set(truth.sample_numbers)
    if not guess or len(truths) < 2:
        return
    shared = len(truths & set(guess.sample_numbers)) / max(len(guess.sample_numbers), 1)
    rows = len(truth.sample)
    agreeing = sum(a == b for a, b in zip(truth.sample, guess.sample, strict=True)) / rows
    scattered = len(truths) > 0.7 * rows and rows >= 8 and agreeing < 0.1 and shared < 0.5
    if truth.is_fractional:
        scattered |= shared < 0.5 or len(truths) > 50
    elif truth.coded is None and agreeing >= 0.1:
        scattered = False
    if scattered:
        raise Refusal(
            "not-classes",
            f"{quote(truth.name)} holds measurements, such as {quote(next(filter(None, truth.sample)))}, "
            "not classes. For a regression, use an error such as MAE, or put the values into bins first.",
        )
