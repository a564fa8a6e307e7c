"""Decide what some lists are together: vectors of cases, matrices, or one list of rows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from confusion_explorer.base import limits
from confusion_explorer.base.numbers import to_count
from confusion_explorer.base.problems import Notice, Refusal, quote_all
from confusion_explorer.model.table import Table, cell_text
from confusion_explorer.reading import vocabulary as words
from confusion_explorer.reading.formats.matrices.axes import stated_side, unglue
from confusion_explorer.reading.formats.matrices.grid import Grid, grid_from_texts
from confusion_explorer.reading.formats.matrices.margins import without_totals

from .literals import Named
from .vectors import check_lengths, table_from_lists, table_from_rows, unwrapped

CLASS_LISTS = frozenset({"labels", "classes", "classnames", "classlabels", "targetnames", "displaylabels", "names"})
_LARGEST_LIKELY_LABEL = 9


def is_square(value: Any) -> bool:
    return (
        isinstance(value, list)
        and len(value) > 1
        and all(isinstance(row, list) and len(row) == len(value) for row in value)
        and all(to_count(cell) is not None for cell in {cell_text(cell) for row in value for cell in row})
    )


def grid_from_square(square: list[list[Any]], labels: Sequence[Any] | None, form: str, rows_are: str = "") -> Grid:
    names = [cell_text(label) for label in (labels if labels and len(labels) == len(square) else range(len(square)))]
    grid = grid_from_texts(names, names, [list(map(cell_text, row)) for row in square], form, rows_are)
    states_its_classes = labels and rows_are  # as our own JSON does, which has no totals
    return grid if states_its_classes else without_totals(grid)


def _has_role(each: Named) -> bool:
    return words.names_a_role(each.name) and "matrix" not in each.name.casefold()


def _could_name_classes(each: Named) -> bool:
    if not words.is_word(each.name, CLASS_LISTS) or len(each.value) > limits.CLASSES.most:
        return False
    return len(set(map(cell_text, each.value))) == len(each.value)


def _class_list(lists: list[Named]) -> Named | None:
    """The list that names the classes. Where nothing else can be the truth, "labels" is the truth instead."""
    classes = next(filter(_could_name_classes, lists), None)
    if classes is None:
        return None
    others = [each for each in lists if each is not classes]
    if len(others) == 1:
        return classes if is_square(others[0].value) and not _has_role(others[0]) else None
    has_truth = any(words.actual_strength(each.name) >= words.LIKELY for each in others)
    has_partner = any(_has_role(each) and len(each.value) == len(classes.value) for each in others)
    return None if has_partner and not has_truth else classes


def _matrices(lists: list[Named]) -> list[Named]:
    """The square lists, unless they are rows of scores that happen to be as many as the classes."""
    roles = sum(map(_has_role, lists))
    squares = [each for each in lists if is_square(each.value)] if roles < 2 else []
    pairs_up = len(lists) == 2 and len(squares) == 1 and len(lists[0].value) == len(lists[1].value)
    return [] if roles and pairs_up else squares


def matrix_of_named_rows(lists: list[Named], form: str) -> Grid | None:
    """A list of counts under each class's name."""
    labels, side = unglue([each.name for each in lists], [])
    rows = [each.value for each in lists]
    if not all(labels) or len(set(labels)) < len(labels) or any(map(words.names_a_role, labels)) or not is_square(rows):
        return None
    grid = grid_from_square(rows, labels, form, side)
    could_be_labels = grid.counts.max() <= max(len(labels), _LARGEST_LIKELY_LABEL)
    return None if could_be_labels or not grid.is_whole else grid


def _vectors(lists: list[Named]) -> list[Named]:
    """Where names give the roles, other lists count only if they have a name and fit."""
    # As when the code is run, a name that is assigned twice keeps its last value.
    named = list({each.name: each for each in lists if _has_role(each)}.values())
    if len(named) < 2:
        return lists
    others = [each for each in lists if each.name and not words.names_a_role(each.name)]
    return named + [each for each in others if len(each.value) == len(named[0].value) and not is_square(each.value)]


def _repeats(lists: list[Named]) -> list[Notice]:
    """A log may print each batch under the same names."""
    last = {each.name: each.value for each in lists if _has_role(each)}
    names = dict.fromkeys(each.name for each in lists if each.value != last.get(each.name, each.value))
    message = f"Given more than once: {quote_all(names)}. Only the last was read; to count all, join them into one."
    return [Notice("lists-repeated", message)] if names and len(last) > 1 else []


def content_from_lists(found: Sequence[Named], form: str, layout: str) -> list[Table | Grid]:
    lists = [Named(each.name, value, context=each.context) for each in found if (value := unwrapped(each.value))]
    classes = _class_list(lists)
    labels = classes.value if classes else ()
    lists = [each for each in lists if each is not classes]
    if layout != "rows" and (squares := _matrices(lists)):
        return [grid_from_square(each.value, labels, form, stated_side(each.context)) for each in squares]
    if layout != "rows" and (grid := matrix_of_named_rows(lists, form)):
        return [grid]
    notices = _repeats(lists)
    lists = _vectors(lists)
    if len(lists) == 1 and all(isinstance(row, list) for row in lists[0].value):
        rows = lists[0].value
        if len(rows) > 2 or len(rows[0]) <= 2:
            return [table_from_rows(rows, form)]
        lists = [Named("", row) for row in rows]
    if len(lists) < 2:
        raise Refusal("missing-column", "There is only one list. Two are needed: the actual and the predicted classes.")
    check_lengths(lists)
    table = table_from_lists(lists, form, labels)
    return [replace(table, notices=[*table.notices, *notices])]
