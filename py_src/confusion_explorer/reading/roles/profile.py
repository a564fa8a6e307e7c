"""What one column's name and values say about it. Nothing here depends on the order of the rows."""

from collections import Counter
from functools import cached_property

from confusion_explorer.base import limits
from confusion_explorer.base.numbers import is_absent, whole_name
from confusion_explorer.base.words import natural_key
from confusion_explorer.model.role import SCORE_KINDS, Role
from confusion_explorer.model.table import Column, sampled_rows
from confusion_explorer.reading import vocabulary as words
from confusion_explorer.reading.labels import spellings
from confusion_explorer.reading.measurements import quantities_in

_AS_BITS = {"true": "1", "false": "0"}
_VERDICTS = frozenset({"correct", "iscorrect"})
_WIDE_SAMPLE_ROWS = 4 * limits.CLASSES.most  # enough to meet nearly every class
_FEW_ROWS = 30  # among so few, a class may well occur only once


def _comparable(cell: str) -> str:
    """A label as any other column would have it, or "" for a missing one."""
    if is_absent(cell):
        return ""
    label = whole_name(cell) or cell.casefold()
    return _AS_BITS.get(label, label)


class Profile:
    def __init__(self, column: Column, stated: Role | None = None) -> None:
        self.column, self.name = column, column.name
        self.stated_kind = stated.kind if stated else ""

    @cached_property
    def sample(self) -> list[str]:
        """The labels in the rows that every column is sampled at."""
        comparable = {cell: _comparable(cell) for cell in set(self.column.sample)}
        return [comparable[cell] for cell in self.column.sample]

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(filter(None, self.sample))

    @cached_property
    def labels(self) -> frozenset[str]:
        """Nearly all that the column has. Where many occur just once in the sample, it has missed as many others."""
        seen_once = sum(count == 1 for count in self.counts.values())
        has_too_many = self.never_recurs and len(self.column) > _WIDE_SAMPLE_ROWS  # to be classes
        if has_too_many or seen_once < 0.1 * len(self.sample) or self.column.is_fractional:
            return frozenset(self.counts)
        cells = self.column.cells(sampled_rows(len(self.column), _WIDE_SAMPLE_ROWS))
        return frozenset(map(_comparable, set(cells))) - {""}

    @cached_property
    def classes(self) -> list[str]:
        """Every label, spelled as a class. This reads the whole column, so it is only for one that will be used."""
        coded = self.column.coded
        return sorted(set(spellings([coded.values]).values()) - {""}, key=natural_key) if coded else []

    @cached_property
    def truth_strength(self) -> float:
        return 0 if self.is_verdict else words.actual_strength(self.name)

    @cached_property
    def prediction_strength(self) -> float:
        strength = words.predicted_strength(self.name)
        return max(strength, words.LIKELY) if self.stated_kind == "predicted" else strength

    @cached_property
    def subject(self) -> frozenset[str]:
        return words.subject_of(self.name)

    @property
    def holds_numbers(self) -> bool:
        return bool(self.column.sample_numbers)

    @property
    def holds_bits(self) -> bool:
        return self.counts.keys() <= {"0", "1"}

    @property
    def has_common_labels(self) -> bool:
        """Numbers, yes and no are the values of many a feature. Other words are not shared by accident."""
        return self.holds_numbers or self.counts.keys() <= words.POSITIVE | words.NEGATIVE

    @property
    def is_verdict(self) -> bool:
        """Whether it says if the prediction was right."""
        return words.is_word(self.name, _VERDICTS) and self.holds_bits

    @cached_property
    def is_bookkeeping(self) -> bool:
        """Whether it is named for a fold, a count, a review flag or the like, and not for the truth or a model."""
        if self.truth_strength >= words.LIKELY or self.prediction_strength:
            return False
        is_count = words.is_word(self.name, words.COUNT | words.WEIGHT)
        return is_count or self.is_verdict or words.has_word(self.name, words.BOOKKEEPING)

    @cached_property
    def says_score(self) -> bool:
        if self.stated_kind:
            return self.stated_kind in SCORE_KINDS
        return words.has_word(self.name, words.SCORE) and self.holds_numbers

    @property
    def says_guess(self) -> bool:
        if self.truth_strength >= words.LIKELY and not self.stated_kind:
            return False  # as true_rating is none
        return self.prediction_strength >= words.LIKELY or self.says_score or words.has_word(self.name, words.SCORE)

    @property
    def could_be_score(self) -> bool:
        return self.says_score or self.column.is_fractional

    @property
    def is_named_score(self) -> bool:
        return self.says_score or (self.prediction_strength >= words.SURE and self.column.is_fractional)

    @property
    def never_recurs(self) -> bool:
        """In so many rows that classes would. One value in a hundred may, as ids do in stacked models."""
        return len(self.sample) > _FEW_ROWS and len(self.counts) >= 0.99 * len(self.sample)

    @property
    def _numbers_the_rows(self) -> bool:
        numbers, rows = self.column.sample_numbers, len(self.column)
        if rows < 3 or not numbers or self.column.is_fractional:
            return False
        return max(numbers) - min(numbers) < rows and (rows > _FEW_ROWS or min(numbers) in (0, 1))

    @cached_property
    def is_identifier(self) -> bool:
        if len(self.counts) < len(self.sample) and not self.never_recurs:
            return words.is_word(self.name, words.ID)
        has_role = self.truth_strength >= words.LIKELY or self.prediction_strength
        if words.has_word(self.name, words.ID) or (self._numbers_the_rows and not has_role):
            return True
        return self.never_recurs and not self.holds_numbers and not quantities_in(self.column)
