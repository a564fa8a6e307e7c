"""A column's values as its role needs them. Anything else in it is refused, by its line."""

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.numbers import is_absent
from confusion_explorer.base.problems import Refusal, quote
from confusion_explorer.model.classes import MISSING
from confusion_explorer.model.table import Coded, Column, Table

from .counts import parse_counts
from .label_checks import check_labels


def labels_in(table: Table, column: Column, *, are_answers: bool = False) -> Coded:
    if column.coded is None:
        raise Refusal("too-large", limits.CLASSES.message)
    if not column.is_typed:
        check_labels(table, column, column.coded, are_answers=are_answers)
    return column.coded


def scores_in(table: Table, column: Column) -> Array:
    """NaN where a cell is empty."""
    gaps = np.flatnonzero(np.isnan(column.numbers))
    for row, cell in zip(gaps.tolist(), column.cells(gaps), strict=True):
        if not is_absent(cell):
            message = f"{table.place_of(row)} has {quote(cell)} in {quote(column.name)}, not a number."
            raise Refusal("not-scores", message)
    return column.numbers


def counts_in(table: Table, column: Column) -> Array:
    if not column.is_typed and (coded := column.coded):
        counts = parse_counts(coded.values, lambda code: table.place_of(int(np.argmax(coded.codes == code))))
        return np.asarray(counts[coded.codes])
    if len(faulty := np.flatnonzero(~(column.numbers >= 0))):
        place, cell = table.place_of(int(faulty[0])), column.cells(faulty[:1])[0]
        raise Refusal("not-counts", f"{place} has {quote(cell)} in {quote(column.name)}, not a number of 0 or more.")
    return column.numbers


def top_scoring(table: Table, columns: list[Column]) -> Array:
    """The position of each row's highest score, or MISSING where a score is missing. The first wins a tie."""
    best, top = np.zeros(len(table), np.intp), np.full(len(table), -np.inf)
    for position, column in enumerate(columns):
        scores = scores_in(table, column)
        best[scores > top] = position
        top = np.maximum(top, scores)
    return np.where(np.isnan(top), MISSING, best)
