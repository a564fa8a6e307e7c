"""What a model's score columns are: one class's score, confidence in the answer, or a score for each class."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.problems import Notice, Remedy, quote
from confusion_explorer.model.cases import Cases
from confusion_explorer.model.scores import BinaryScore, ClassScores, Confidence, Scores
from confusion_explorer.model.table import Column

from . import vocabulary
from .score_scales import are_logits, are_shares, softmax

_CLEAR_LEAN = 0.8  # nine in ten pairs of unlike predictions have their scores in one order


@dataclass(frozen=True)
class Direction:
    """The class that a lone score points to, before its predictions are looked at."""

    for_class: str
    is_chosen: bool = False  # by the user
    is_named: bool = False  # by the column
    is_convention: bool = False  # the one that `explore` documents


def _own(values: Array, cases: Cases) -> Array:
    return values if cases.rows is None else np.asarray(values[cases.rows])


def _covers_any(is_scored: Array, cases: Cases) -> bool:
    return cases.design.total(_own(is_scored, cases)) >= limits.LEAST_TOTAL


def _lean(values: Array, predicted: Array) -> float:
    """1 where every prediction of the second class outscores those of the first, −1 for the reverse, 0 for neither."""
    known = ~np.isnan(values)
    first, second = np.sort(values[known & (predicted == 0)]), np.sort(values[known & (predicted == 1)])
    if not len(first) or not len(second):
        return 0
    below, up_to = (np.searchsorted(first, second, side).sum(dtype=float) for side in ("left", "right"))
    return float((below + up_to) / (len(first) * len(second)) - 1)


def _is_confidence(name: str, values: Array, separation: float, is_merged: bool) -> bool:
    """Of two classes. A class's score parts the two predictions; confidence in the top class is high for both."""
    low, high = np.nanmin(values), np.nanmax(values)
    is_high, is_high_percentage = bool(low >= 0.5 and high <= 1), bool(low >= 50 and high <= 100)
    if vocabulary.has_word(name, vocabulary.CONFIDENCE):
        return is_high or is_high_percentage or separation <= 0.96
    if is_high:
        return separation <= 0.998
    return (is_high_percentage or is_merged) and separation < _CLEAR_LEAN


def _confidence(column: Column, is_merged: bool) -> Confidence:
    if not is_merged:
        return Confidence(column.name, column.numbers)
    message = (
        f"{quote(column.name)} is the confidence in an answer before its class was merged, so it may understate that "
        "in the merged class. Only a score for each class can be added up."
    )
    return Confidence(column.name, column.numbers, notices=(Notice("confidence-unmerged", message),))


def _directed(column: Column, cases: Cases, direction: Direction, lean: float) -> BinaryScore:
    classes, expected = cases.classes, cases.classes.find(direction.for_class)
    shown = 1 if lean > 0 else 0
    if abs(lean) < _CLEAR_LEAN or shown == expected:
        return BinaryScore(column.name, column.numbers, direction.for_class)
    shown_name, expected_name = quote(classes.names[shown]), quote(classes.names[expected])
    evidence = f"{quote(column.name)} is high where the prediction is {shown_name}"
    if direction.is_chosen or direction.is_named:
        cause = "you chose" if direction.is_chosen else "its name says"
        remedy = Remedy(f"A high score means {shown_name}", {"score_for": classes.ids[shown], "threshold": ""})
        message = f"{evidence}, but it is read as a score for {expected_name}, as {cause}."
        conflict = Notice("score-direction", message, [remedy])
        return BinaryScore(column.name, column.numbers, direction.for_class, notices=(conflict,))
    remark = f"{evidence}, so it is read as a score for that class."
    if direction.is_convention:
        notice = Notice("score-direction", f"{remark} To read it for {expected_name}, set score_for.")
        return BinaryScore(column.name, column.numbers, classes.ids[shown], notices=(notice,))
    return BinaryScore(column.name, column.numbers, classes.ids[shown], remark=remark)


def from_one_column(column: Column, cases: Cases, direction: Direction, *, is_merged: bool) -> Scores | None:
    """`cases` are those of the column's model, and `is_merged` says that some of its answers are now one class."""
    size, predicted = len(cases.classes), cases.model.predicted
    if size < 2 or not _covers_any(~np.isnan(column.numbers), cases):
        return None
    if size > 2:
        return None if predicted is None or direction.is_named else _confidence(column, is_merged)
    if predicted is None or cases.classes.code_of(direction.for_class) is None:
        return BinaryScore(column.name, column.numbers, direction.for_class)
    values = _own(column.numbers, cases)
    lean = _lean(values, predicted)
    if not (direction.is_chosen or direction.is_named) and _is_confidence(column.name, values, abs(lean), is_merged):
        return _confidence(column, is_merged)
    return _directed(column, cases, direction, lean)


def _by_class(columns: Mapping[str, Sequence[Column]], cases: Cases) -> tuple[dict[str, Array], bool] | None:
    """Each class's score, and whether it came through softmax. None where merged columns cannot be added."""
    every = [column for members in columns.values() for column in members]
    table = np.stack([column.numbers for column in every])
    has_all = np.isfinite(table).all(axis=0)
    rows = np.flatnonzero(has_all) if cases.rows is None else cases.rows[has_all[cases.rows]]
    own = table if len(rows) == len(has_all) else table[:, rows]
    is_softmax = len(rows) > 0 and are_logits(own, [column.name for column in every])
    is_merged = len(every) > len(columns)
    if is_merged and not (is_softmax or (len(rows) and are_shares(own))):
        return None
    if is_softmax:
        table = softmax(table)
    if is_merged:
        is_probability = is_softmax or own.sum(axis=0).max() < 2
        table = np.add.reduceat(table, np.cumsum([0, *map(len, columns.values())])[:-1])
        if is_probability:
            table = np.minimum(table, 1)  # rounded ones may add up to a little more
    return dict(zip(columns, table, strict=True)), is_softmax


def from_class_columns(columns: Mapping[str, Sequence[Column]], cases: Cases) -> Scores | None:
    """`columns` are by identity, several for a merged class. They count only where every class has one."""
    identities = cases.classes.ids
    if columns.keys() != set(identities) or len(identities) < 2 or not (found := _by_class(columns, cases)):
        return None
    by_class, is_softmax = found
    remarks = []
    if is_softmax:
        remarks.append("The scores were read as logits or log-probabilities, and put through softmax.")
    if any(len(members) > 1 for members in columns.values()):
        remarks.append("A merged class has the sum of its members’ scores.")
    remark = " ".join(remarks)
    if len(identities) > 2:
        has_all = np.logical_and.reduce([np.isfinite(values) for values in by_class.values()])
        return ClassScores(by_class, remark=remark) if _covers_any(has_all, cases) else None
    positive = identities[cases.positive]
    names = [f"softmax({column.name})" if is_softmax else column.name for column in columns[positive]]
    score = BinaryScore(" + ".join(names), by_class[positive], positive, is_one_of_a_pair=True, remark=remark)
    return score if _covers_any(~np.isnan(score.values), cases) else None


def lost_in_merging(cases: Cases) -> list[Notice]:
    """For a model that has score columns, and some of whose answers are now one class."""
    if cases.scores:
        return []
    cause = (
        "only one class is left"
        if len(cases.classes) < 2
        else "a merged class needs the sum of its members’ probabilities, and these scores are not shares of one whole"
    )
    return [Notice("scores-unmerged", f"The scores are left out while classes are merged: {cause}.")]
