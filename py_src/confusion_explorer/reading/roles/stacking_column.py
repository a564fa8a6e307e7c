"""The column that names each row's model, where several models' rows are stacked in one table."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from confusion_explorer.base.arrays import count_by
from confusion_explorer.base.problems import Refusal, quote
from confusion_explorer.base.words import words_of
from confusion_explorer.model.table import sampled_rows
from confusion_explorer.reading import vocabulary as words

from .profile import Profile

_MOST_MODELS = 50
_CASE_NAMES = words.ID | {"text", "question", "prompt", "input", "image", "sample", "case", "item", "patient"}
_MODEL_DETAILS = words.MODEL | {"name", "id", "version", "type", "llm", "checkpoint"}
_ALSO_FEATURES = frozenset({"method", "arm", "system", "variant"})  # of payment, of a trial, and so on


class _Recurrences:
    """The ids that occur more than once among some rows: enough rows to find about 32 where every id occurs twice."""

    def __init__(self, ids: Profile, truth: Profile) -> None:
        self.ids, self._truth, self._length = ids, truth, len(ids.column)
        self._rows = sampled_rows(self._length, max(2000, 8 * math.isqrt(self._length)))

    @cached_property
    def _groups(self) -> list[list[int]]:
        cells = self.ids.column.cells(self._rows)
        if len(set(cells)) == len(cells):
            return []
        places = defaultdict(list)
        for place, cell in enumerate(cells):
            places[cell].append(place)
        return [group for cell, group in places.items() if cell and len(group) > 1]

    def are_told_apart_by(self, column: Profile) -> bool:
        """Whether the rows of an id have one truth, and each another value of the column."""
        if len(self._groups) < 3:
            return False
        truths, values = (each.column.cells(self._rows) for each in (self._truth, column))
        fitting = sum(
            len({truths[place] for place in group}) == 1 and len({values[place] for place in group}) == len(group)
            for group in self._groups
        )
        return fitting >= 0.9 * len(self._groups)

    def are_as_many_as_for(self, models: int) -> bool:
        """At least half of what there would be if each of so many models had every id."""
        pairs = sum(math.comb(len(group), 2) for group in self._groups)
        return pairs >= 0.5 * math.comb(len(self._rows), 2) * (models - 1) / (self._length - 1)


def _could_name_models(column: Profile) -> bool:
    if len(set(column.column.sample)) > _MOST_MODELS:
        return False
    return column.column.coded is not None and 1 < len(column.column.coded.values) <= _MOST_MODELS


def _each_has_the_same_truths(column: Profile, truth: Profile, count: Profile | None) -> bool:
    models, classes = column.column.coded, truth.column.coded
    if not models or not classes:
        return False
    weights = np.nan_to_num(count.column.numbers) if count else None
    shape = len(models.values), len(classes.values)
    cells = models.codes.astype(np.intp) * shape[1] + classes.codes
    supports = count_by(cells, math.prod(shape), weights).reshape(shape)
    return bool(np.allclose(supports, supports[0], rtol=1e-9))


def _lists_models(column: Profile) -> bool:
    return any(words.has_word(value, words.ALGORITHMS | {"model", "ours"}) for value in set(column.column.sample))


def find_stacking(
    free: Sequence[Profile], truth: Profile, count: Profile | None, cluster: Profile | None
) -> Profile | None:
    id_columns = [column for column in (*free, cluster) if column and words.has_word(column.name, _CASE_NAMES)]
    recurrences = [_Recurrences(ids, truth) for ids in id_columns[:3]]
    for column in free:
        says_model = words.has_word(column.name, words.MODEL) and set(words_of(column.name)) <= _MODEL_DETAILS
        if not says_model or not _could_name_models(column):
            continue
        if words.has_word(column.name, words.MODEL - _ALSO_FEATURES) or _lists_models(column):
            return column
        if any(each.are_told_apart_by(column) for each in recurrences):
            return column
        if _each_has_the_same_truths(column, truth, count):
            return column
    few_valued = [column for column in free[:40] if recurrences and 1 < len(set(column.column.sample)) <= _MOST_MODELS]
    for each in recurrences:
        for column in few_valued:
            is_complete = column is not each.ids and each.are_as_many_as_for(len(set(column.column.sample)))
            if is_complete and each.are_told_apart_by(column) and _could_name_models(column):
                return column
    return None


def check_stated_stacking(column: Profile) -> None:
    if not column.column.coded or len(column.column.coded.values) > _MOST_MODELS:
        message = f"{quote(column.name)} has over {_MOST_MODELS} values, too many to name models. Change its role."
        raise Refusal("too-large", message)
