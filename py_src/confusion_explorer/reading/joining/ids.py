"""Match rows by id. Any column whose values are unique and shared is one, whatever its name."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import product, repeat

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.numbers import whole_name
from confusion_explorer.base.words import words_of
from confusion_explorer.model.classes import MISSING
from confusion_explorer.model.table import Column
from confusion_explorer.reading import vocabulary

_MOST_CANDIDATES = 5
_SAMPLED = 300
_FEW_ROWS = 20  # among fewer, even labels can all differ
_MOST, _NEARLY_ALL = 0.6, 0.9


def _loosely(id: str) -> str:
    """7, 007 and 7.0 are one id, as are val/im0.jpg and im0."""
    name = id.replace("\\", "/").rpartition("/")[2]
    stem, _, extension = name.rpartition(".")
    stem = stem if stem and len(extension) <= 4 and not extension.isdecimal() else name
    return whole_name(stem) or stem.casefold()


class Ids:
    """The values of one column, or of several together, in some rows."""

    def __init__(self, columns: Sequence[Column], rows: Array, *, is_loose: bool = False) -> None:
        self.columns, self._rows, self._is_loose = columns, rows, is_loose
        self.name = " and ".join(column.name for column in columns)
        self.is_named = vocabulary.has_word(self.name, vocabulary.ID)
        self.is_named_as_answer = vocabulary.names_a_role(self.name)
        self._start = self._read(rows[:_SAMPLED])

    def _read(self, rows: Array) -> list[str]:
        cells = [column.cells(rows) for column in self.columns]
        if self._is_loose:
            cells = [list(map(_loosely, each)) for each in cells]
        return cells[0] if len(cells) == 1 else list(map(" / ".join, zip(*cells, strict=True)))

    @cached_property
    def loose(self) -> "Ids":
        return Ids(self.columns, self._rows, is_loose=True)

    @cached_property
    def values(self) -> list[str]:
        return self._read(self._rows)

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

    @property
    def is_fractional(self) -> bool:
        return any(column.is_fractional for column in self.columns)

    def _are_enough(self, distinct: Collection[str], rows: int) -> bool:
        filled = len(distinct) - 1 if "" in distinct else len(distinct)
        may_repeat = (self.is_named or len(self._rows) >= _FEW_ROWS) and not self.is_named_as_answer
        return filled >= rows * (_MOST if may_repeat and not self.is_fractional else _NEARLY_ALL)

    @property
    def looks_unique(self) -> bool:
        return self._are_enough(set(self._start), len(self._start))

    @property
    def is_unique(self) -> bool:
        return self._are_enough(self.row_of, len(self.values))

    @property
    def is_plainly_id(self) -> bool:
        """It names the cases, and is not just a score, a row number, or labels that happen to differ."""
        is_telling = self.is_named or len(self._rows) >= _FEW_ROWS
        return is_telling and not (self.is_fractional or self.is_counter) and self.is_unique


class Match:
    """For each of our rows, theirs with the same id. An id that repeats on either side matches nothing."""

    def __init__(self, ours: Ids, theirs: Ids) -> None:
        self.ours, self.theirs = ours, theirs
        self.rows = np.fromiter(map(theirs.row_of.get, ours.values, repeat(MISSING)), np.intp, len(ours.values))
        fewer = min(len(ours.values), len(theirs.values))
        self.is_complete = np.count_nonzero(self.rows != MISSING) >= fewer
        unusable = [theirs.row_of[id] for id in ("", *ours.repeated, *theirs.repeated) if id in theirs.row_of]
        self.rows[np.isin(self.rows, unusable)] = MISSING
        self.share = float(np.count_nonzero(self.rows != MISSING) / fewer)


def best_match(ours: Ids, theirs: Ids) -> Match:
    """By the ids as they are written, unless more match once their spelling is set aside."""
    exact = Match(ours, theirs)
    if exact.is_complete or ours.is_fractional:
        return exact
    loose = Match(ours.loose, theirs.loose)
    return loose if loose.share > exact.share else exact


def id_candidates(columns: Sequence[Column], rows: Array) -> list[Ids]:
    by_name = sorted(columns, key=lambda column: not vocabulary.has_word(column.name, vocabulary.ID))
    every = [Ids([column], rows) for column in by_name[:50]]
    unique = [ids for ids in every if ids.looks_unique]
    # Where there are few rows, or one for each class, the answers themselves all differ.
    has_other_answers = any(ids not in unique or ids.is_fractional for ids in every)
    plain = [ids for ids in unique if not (ids.is_named_as_answer or ids.is_fractional)]
    doubtful = [ids for ids in unique if ids not in plain and has_other_answers and len(rows) >= _FEW_ROWS]
    return [*plain, *sorted(doubtful, key=lambda ids: ids.is_fractional)][:_MOST_CANDIDATES]


def are_namesakes(ours: Ids, theirs: Ids) -> bool:
    return words_of(ours.name) == words_of(theirs.name)


def matches(ours: Sequence[Ids], theirs: Sequence[Ids]) -> Iterator[Match]:
    """The ways to match two sets of rows, the most telling first."""

    def doubt(pair: tuple[Ids, Ids]) -> tuple[bool, ...]:
        one, other = pair
        are_counters = one.is_counter and other.is_counter
        return are_counters, one.is_fractional, not are_namesakes(one, other), not (one.is_named or other.is_named)

    partial = []
    for one, other in sorted(product(ours, theirs), key=doubt):
        if one.is_fractional and not are_namesakes(one, other):
            continue
        if one.is_fractional != other.is_fractional or not (one.is_unique and other.is_unique):
            continue
        match = best_match(one, other)
        if match.share >= (0.5 if are_namesakes(one, other) and not one.is_fractional else _NEARLY_ALL):
            yield match
        elif match.share and not one.is_fractional and (are_namesakes(one, other) or (one.is_named and other.is_named)):
            partial.append(match)
    yield from sorted(partial, key=lambda match: -match.share)


def are_the_same_cases(agree: Array, truths: Array, *, by_id: bool) -> bool:
    """A few truths may have been corrected. Unrelated cases would disagree far more often."""
    disputed = len(agree) - np.count_nonzero(agree)
    shares = np.unique(truths, return_counts=True)[1] / len(truths)
    by_chance = len(truths) * (1 - shares @ shares)
    if disputed <= 1:
        return bool(not disputed or by_chance >= (1.5 if by_id else 3))
    return bool(disputed <= by_chance * (0.25 if by_id else 0.1))
