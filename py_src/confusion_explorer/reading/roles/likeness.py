"""What two columns' values say about each other, whatever the order of the rows and the number of classes."""

import math

import numpy as np

from confusion_explorer.base.numbers import to_number
from confusion_explorer.reading import vocabulary as words

from .profile import Profile

_MOST_ROWS = 0.4  # below a half, where a model that knows one of two classes would sit on the edge
_SOME_ROWS = 0.05
_MANY_CLASSES = 20  # no feature has so many of the truth's values by accident
_LEAST_KAPPA = 0.2
_LEAST_SIGMAS = 4
_SCORES_OF_ANYTHING = frozenset({"score", "scores", "rating", "risk"})
_ENOUGH_OF_A_CLASS = 15
_LEAST_LINK = 0.2  # a rank correlation; a model's own score has far more


def share_within(one: Profile, other: Profile) -> float:
    """The share of one column's rows whose label the other has too."""
    if one.counts.keys().isdisjoint(other.counts):
        return 0
    return sum(count for label, count in one.counts.items() if label in other.labels) / one.counts.total()


def are_related(one: Profile, other: Profile) -> bool:
    return max(share_within(one, other), share_within(other, one)) >= _SOME_ROWS


def agrees_beyond_chance(truth: Profile, guess: Profile) -> bool:
    rows = sum(bool(actual and predicted) for actual, predicted in zip(truth.sample, guess.sample, strict=True))
    if not rows:
        return False
    hits = sum(actual == predicted != "" for actual, predicted in zip(truth.sample, guess.sample, strict=True))
    meetings = sum(count * guess.counts[label] for label, count in truth.counts.items())
    by_chance = rows * meetings / (truth.counts.total() * guess.counts.total())
    excess = hits - by_chance
    is_clear = hits >= rows / 2 and excess >= _LEAST_KAPPA * (rows - by_chance)
    return excess > 0 and (is_clear or excess >= _LEAST_SIGMAS * math.sqrt(by_chance + 1))


def share_labels(truth: Profile, guess: Profile) -> bool:
    """A model may leave most classes unused, but then its name or its right answers must speak for it."""
    within_truth = share_within(guess, truth)
    if not within_truth:
        return False
    is_vouched_for = guess.prediction_strength > 0 and not truth.is_identifier
    if is_vouched_for and within_truth >= (_MOST_ROWS if guess.holds_numbers else _SOME_ROWS):
        return True
    if within_truth >= _MOST_ROWS and share_within(truth, guess) >= _MOST_ROWS:
        return True
    return agrees_beyond_chance(truth, guess)


def could_share_by_accident(truth: Profile, guess: Profile) -> bool:
    """As a fold's number does with the digits, or any yes-or-no feature with a yes-or-no truth."""
    if not guess.has_common_labels or len(guess.counts) > _MANY_CLASSES:
        return False
    return not agrees_beyond_chance(truth, guess)


def is_unrelated_measurement(column: Profile, two_classes: Profile) -> bool:
    """Named for something else, as credit_score is, and with values that say next to nothing about the classes."""
    is_named_otherwise = column.subject - two_classes.subject - two_classes.counts.keys()
    if not is_named_otherwise or column.stated_kind or column.prediction_strength or len(two_classes.counts) != 2:
        return False
    if not words.has_word(column.name, _SCORES_OF_ANYTHING) or words.has_word(column.name, words.ALGORITHMS):
        return False
    rows = zip(map(to_number, column.column.sample), two_classes.sample, strict=True)
    known = [(number, label) for number, label in rows if number is not None and label]
    is_first = np.array([label == known[0][1] for _, label in known])
    if min(is_first.sum(), (~is_first).sum()) < _ENOUGH_OF_A_CLASS:
        return False
    _, ranks = np.unique([number for number, _ in known], return_inverse=True)
    return not ranks.any() or bool(abs(np.corrcoef(ranks, is_first)[0, 1]) < _LEAST_LINK)


def _is_one_to_one(pairs: set[tuple[str, str]]) -> bool:
    return len(pairs) == len({first for first, _ in pairs}) == len({second for _, second in pairs})


def look_one_to_one(one: Profile, other: Profile) -> bool:
    """Whether, in the sample, each is the other in another coding."""
    return _is_one_to_one({pair for pair in zip(one.sample, other.sample, strict=True) if all(pair)})


def translation(one: Profile, other: Profile) -> dict[str, str]:
    """The other's text for each of one's, if every row bears it out."""
    if not look_one_to_one(one, other) or not (source := one.column.coded) or not (target := other.column.coded):
        return {}
    target_of = np.zeros(len(source.values), np.intp)
    target_of[source.codes] = target.codes
    # Most rows repeat one pair for each text, so only the others need a closer look.
    odd = np.flatnonzero(target_of[source.codes] != target.codes)
    used = np.flatnonzero(np.bincount(source.codes))
    codes = {*zip(used.tolist(), target_of[used].tolist(), strict=True)}
    codes |= {*zip(source.codes[odd].tolist(), target.codes[odd].tolist(), strict=True)}
    pairs = {pair for first, second in codes if all(pair := (source.values[first], target.values[second]))}
    return dict(pairs) if _is_one_to_one(pairs) else {}


def is_copy(truth: Profile, guess: Profile) -> bool:
    """A perfect model is a copy too, but its name says so. In a few rows, any model may be perfect."""
    if guess.prediction_strength or words.is_word(guess.name, words.TEST_OUTPUT) or truth.sample != guess.sample:
        return False
    if len(truth.sample) == len(truth.column):
        least_rows = 3 if guess.truth_strength >= words.LIKELY else 20
        return len(truth.sample) >= least_rows
    return bool(translation(truth, guess))
