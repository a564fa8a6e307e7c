"""Tell a regression's measurements from classes that are numbers."""

import re
from functools import cached_property

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.numbers import is_absent, to_count, to_number
from confusion_explorer.base.problems import Notice, Refusal, quote
from confusion_explorer.model.table import Column

_WITH_UNIT = re.compile(r"(-?)(?:[A-Z]{0,2}[$€£¥₹₩₽]|[A-Z]{3} )? ?(-?[0-9][0-9.,' ]*?) ?(?:[$€£¥₹₩₽]|°?[^\W\d_]{1,5})?")
_ADVICE = "For a regression, use an error such as MAE, or put the values into bins first."
_LEAST_ROWS = 8
_MOST_GRADES = 12  # a scale with more steps is seldom meant as classes
_MOST_FRACTIONAL_CLASSES = 50
_LEAST_CORRELATION = 0.7


def _quantity(cell: str) -> float | None:
    match = _WITH_UNIT.fullmatch(cell[:100])
    return to_count(match[1] + match[2]) if match else None


def quantities_in(column: Column) -> dict[str, float]:
    """The value of each text in the sample, if nearly all are numbers, bare or with a currency or a unit."""
    cells = [cell for cell in set(column.sample) if not is_absent(cell)]
    parse = to_number if column.sample_numbers else _quantity
    values = {cell: value for cell in cells if (value := parse(cell)) is not None}
    return values if len(values) >= 0.75 * len(cells) else {}


def _ranks(values: Array) -> Array:
    return np.searchsorted(np.sort(values), values)


class Measurements:
    """A wrong class may be any other, but a wrong measurement is near the right one."""

    def __init__(self, truth: Column, guess: Column) -> None:
        self._truth, self._guess = truth, guess
        self._values = quantities_in(truth)

    @cached_property
    def _pairs(self) -> Array:
        guesses = quantities_in(self._guess)
        cells = zip(self._truth.sample, self._guess.sample, strict=True)
        pairs = [(self._values.get(actual), guesses.get(predicted)) for actual, predicted in cells]
        return np.array([pair for pair in pairs if None not in pair], float).reshape(-1, 2)

    @cached_property
    def _agreement(self) -> float:
        return float(np.mean(self._pairs[:, 0] == self._pairs[:, 1])) if len(self._pairs) else 0

    @cached_property
    def are_near(self) -> bool:
        """Whether most guesses miss, but rise and fall with the truth and are of its size."""
        if len(self._values) < _LEAST_ROWS or len(self._pairs) < _LEAST_ROWS or self._agreement >= 0.5:
            return False
        truths, guesses = self._pairs[self._pairs[:, 0] != self._pairs[:, 1]].T
        if truths.min() == truths.max() or guesses.min() == guesses.max():
            return False
        is_of_its_size = np.median(abs(truths / 2 - guesses / 2)) < (truths.max() / 2 - truths.min() / 2) / 4
        return bool(is_of_its_size and np.corrcoef(_ranks(truths), _ranks(guesses))[0, 1] >= _LEAST_CORRELATION)

    def _cannot_be_classes(self, have_same_labels: bool) -> bool:
        values, rows = self._values.values(), len(self._truth.sample)
        if self._truth.is_fractional:  # half-star ratings are few, and the same on both sides
            return len(values) > _MOST_FRACTIONAL_CLASSES or (len(values) > 1 and not have_same_labels)
        if len(values) < _LEAST_ROWS or not len(self._pairs) or self._agreement >= 0.1:
            return False
        if self._truth.coded is None or (self.are_near and self._guess.is_fractional):
            return True
        if have_same_labels or len(values) <= 0.7 * rows:
            return False
        are_codes = self._truth.sample_numbers and 0 <= min(values) <= max(values) <= limits.CLASSES.most
        # Among many long codes, a weak model is still right now and then.
        return self.are_near or not (are_codes or self._agreement)

    def check(self, *, have_same_labels: bool) -> list[Notice]:
        name = quote(self._truth.name)
        if self._cannot_be_classes(have_same_labels):
            example = quote(next(filter(None, self._truth.sample)))
            raise Refusal("not-classes", f"{name} holds measurements, such as {example}, not classes. {_ADVICE}")
        if len(self._values) <= _MOST_GRADES or not self.are_near:
            return []
        message = f"{name} looks like a measurement: most predictions are near it, yet count as wrong. {_ADVICE}"
        return [Notice("looks-like-regression", message)]
