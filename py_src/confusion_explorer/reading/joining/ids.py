"""Match rows by id. Any column whose values are unique and shared is one, whatever its name."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import repeat

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.numbers import whole_name
from confusion_explorer.base.words import words_of
from confusion_explorer.model.classes import MISSING
from confusion_explorer.model.table import Column
from confusion_explorer.reading import vocabulary

_MOST_CANDIDATES = 5
_SAMPLED = 300
_NEARLY_ALL = 0.9


def _spelled(cells: list[str]) -> list[str]:
    """A spreadsheet or a data frame may have turned 7 into 7.0."""
    has_floats = any(cell.endswith(".0") for cell in cells[:_SAMPLED])
    return [whole_name(cell) or cell for cell in cells] if has_floats else cells


class Ids:
    """One column's values in some rows."""

    def __init__(self, column: Column, rows: Array) -> None:
        self.column, self._rows = column, rows
        self.is_named = vocabulary.has_word(column.name, vocabulary.ID)
        self._start = _spelled(column.cells(rows[:_SAMPLED]))

    @cached_property
    def values(self) -> list[str]:
        return _spelled(self.column.cells(self._rows))

    @cached_property
    def row_of(self) -> dict[str, int]:
        return dict(zip(self.values, range(len(self.values)), strict=True))

    @cached_property
    def repeated(self) -> set[str]:
        if len(self.row_of) == len(self.values):
            return set()
        return {value for value, times in Counter(self.values).items() if times > 1} - {""}

    @property
    def is_counter(self) -> bool:
        """Row numbers are unique and shared too, but say nothing once a file is sorted anew."""
        return any(self._start == [str(first + at) for at in range(len(self._start))] for first in (0, 1))

    def _are_enough(self, distinct: Collection[str], rows: int) -> bool:
        filled = len(distinct) - 1 if "" in distinct else len(distinct)
        return filled >= rows * (0.6 if self.is_named else _NEARLY_ALL)

    @property
    def looks_unique(self) -> bool:
        return self._are_enough(set(self._start), len(self._start))

    @property
    def is_unique(self) -> bool:
        return self._are_enough(self.row_of, len(self.values))


class Match:
    """For each of our rows, theirs with the same id. An id that repeats on either side matches nothing."""

    def __init__(self, ours: Ids, theirs: Ids) -> None:
        self.ours, self.theirs = ours, theirs
        self.rows = np.fromiter(map(theirs.row_of.get, ours.values, repeat(MISSING)), np.intp, len(ours.values))
        unusable = [theirs.row_of[id] for id in ("", *ours.repeated, *theirs.repeated) if id in theirs.row_of]
        self.rows[np.isin(self.rows, unusable)] = MISSING
        self.share = np.count_nonzero(self.rows != MISSING) / min(len(ours.values), len(theirs.values))


def _could_be_id(column: Column) -> bool:
    is_answer = vocabulary.names_a_role(column.name) or vocabulary.has_word(column.name, vocabulary.COUNT)
    return not is_answer and not column.is_fractional


def id_candidates(columns: Sequence[Column], rows: Array) -> list[Ids]:
    by_name = sorted(columns, key=lambda column: not vocabulary.has_word(column.name, vocabulary.ID))
    candidates = (Ids(column, rows) for column in by_name[:50] if _could_be_id(column))
    return [ids for ids in candidates if ids.looks_unique][:_MOST_CANDIDATES]


def are_namesakes(ours: Ids, theirs: Ids) -> bool:
    return words_of(ours.column.name) == words_of(theirs.column.name)


def matches(ours: Sequence[Ids], theirs: Sequence[Ids]) -> Iterator[Match]:
    """The ways to match two sets of rows, the most telling first."""

    def doubt(pair: tuple[Ids, Ids]) -> tuple[bool, bool, bool]:
        one, other = pair
        return one.is_counter and other.is_counter, not are_namesakes(one, other), not (one.is_named or other.is_named)

    partial = []
    for one, other in sorted(((one, other) for one in ours for other in theirs), key=doubt):
        if not (one.is_unique and other.is_unique):
            continue
        match = Match(one, other)
        if match.share >= (0.5 if are_namesakes(one, other) else _NEARLY_ALL):
            yield match
        elif match.share and (are_namesakes(one, other) or (one.is_named and other.is_named)):
            partial.append(match)
    yield from sorted(partial, key=lambda match: -match.share)


def name_other_cases(ours: Sequence[Ids], theirs: Sequence[Ids]) -> bool:
    """For ids that have no match: whether both sides plainly have ids, so that pairing by position would be wrong."""
    return any(
        are_namesakes(one, other) and (one.is_named or not one.column.sample_numbers) and len(one.values) > 1
        for one in ours
        for other in theirs
        if one.is_named or (len(one.values) > 20 and one.is_unique)
    )


def are_the_same_cases(agree: Array, truths: Array, *, by_id: bool) -> bool:
    """A few truths may have been corrected. Unrelated cases would disagree far more often."""
    disputed = len(agree) - np.count_nonzero(agree)
    shares = np.unique(truths, return_counts=True)[1] / len(truths)
    by_chance = len(truths) * (1 - shares @ shares)
    if disputed <= 1:
        return bool(not disputed or by_chance >= (1.5 if by_id else 3))
    return bool(disputed <= by_chance * (0.25 if by_id else 0.1))
