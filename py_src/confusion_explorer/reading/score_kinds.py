"""What a model's score columns are: one class's score, confidence in the answer, or a score for each class."""

from collections.abc import Mapping

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array
from confusion_explorer.model.cases import Cases
from confusion_explorer.model.scores import BinaryScore, ClassScores, Confidence, Scores
from confusion_explorer.model.table import Column

from . import vocabulary


def _own(values: Array, cases: Cases) -> Array:
    return values if cases.rows is None else np.asarray(values[cases.rows])


def _covers_any(is_scored: Array, cases: Cases) -> bool:
    return cases.design.total(_own(is_scored, cases)) >= limits.LEAST_TOTAL


def _separation(values: Array, predicted: Array) -> float:
    """From 0, where a score is alike under both predictions, to 1, where it parts them perfectly."""
    known = ~np.isnan(values)
    first, second = np.sort(values[known & (predicted == 0)]), np.sort(values[known & (predicted == 1)])
    if not len(first) or not len(second):
        return 0
    below, up_to = (np.searchsorted(first, second, side).sum(dtype=float) for side in ("left", "right"))
    return float(abs((below + up_to) / (len(first) * len(second)) - 1))


def _is_confidence(column: Column, cases: Cases) -> bool:
    """Of two classes. A class's score parts the two predictions; confidence in the top class is high for both."""
    assert cases.model.predicted is not None
    values = _own(column.numbers, cases)
    low, high = np.nanmin(values), np.nanmax(values)
    is_high = low >= 0.5 and high <= 1
    if not vocabulary.has_word(column.name, vocabulary.CONFIDENCE):
        return bool(is_high) and _separation(values, cases.model.predicted) <= 0.998
    is_high_percentage = low >= 50 and high <= 100
    return bool(is_high or is_high_percentage) or _separation(values, cases.model.predicted) <= 0.96


def from_one_column(column: Column, cases: Cases, for_class: str, *, names_its_class: bool) -> Scores | None:
    """`cases` are those of the column's model."""
    size = len(cases.classes)
    if size < 2 or not _covers_any(~np.isnan(column.numbers), cases):
        return None
    if cases.model.predicted is None or names_its_class:
        return BinaryScore(column.name, column.numbers, for_class) if size == 2 else None
    if size > 2 or _is_confidence(column, cases):
        return Confidence(column.name, column.numbers)
    return BinaryScore(column.name, column.numbers, for_class)


def from_class_columns(columns: Mapping[str, Column], cases: Cases) -> Scores | None:
    """`columns` are by identity. They count only where every class has one."""
    identities = cases.classes.ids
    if columns.keys() != set(identities) or len(identities) < 2:
        return None
    if len(identities) == 2:
        positive = identities[cases.positive]
        column = columns[positive]
        score = BinaryScore(column.name, column.numbers, positive, is_one_of_a_pair=True)
        return score if _covers_any(~np.isnan(column.numbers), cases) else None
    has_all = np.logical_and.reduce([np.isfinite(column.numbers) for column in columns.values()])
    by_class = {identity: column.numbers for identity, column in columns.items()}
    return ClassScores(by_class) if _covers_any(has_all, cases) else None
