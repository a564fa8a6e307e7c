"""Find the truth and the guess among a table's columns, by their names and by the labels they share."""

from collections.abc import Sequence
from functools import cache

from confusion_explorer.base.numbers import NOT_AVAILABLE, whole_name
from confusion_explorer.base.problems import Refusal, quote_all
from confusion_explorer.base.words import words_of
from confusion_explorer.model.table import Column, Table
from confusion_explorer.reading import vocabulary as words

from .score_columns import is_score

_MOST_CANDIDATES = 24
_BITS = frozenset({"0", "1"})
_AS_BITS = {"true": "1", "false": "0"}
_VERDICTS = frozenset({"correct", "iscorrect"})

# What each piece of evidence adds to a pair's merit. A name that plainly states its role adds 3.
_SAME_LABELS = 3  # as telling as a name, so unnamed columns can be paired
_TRUTH_NAME = 1.1  # times the name's strength: of two equally named pairs, the surer truth wins
_SCORE_FOR_TWO_CLASSES = 1
_SCORE_FOR_MANY_CLASSES = -1  # one score cannot choose among them
_GUESS_NAMED_LIKE_TRUTH = -0.2  # times the name's strength; slight, since "label" is often the prediction
_TRUTH_NAMED_LIKE_GUESS = -3
_NAMED_FOR_ANOTHER_ROLE = -2
_FRACTIONAL_TRUTH = -2
_IDENTIFIER = -3  # a value that never recurs is no class


def is_identifier(column: Column) -> bool:
    sample = column.sample
    if len(set(sample)) < len(sample):
        return words.is_word(column.name, words.ID)
    counts_up = len(sample) > 2 and sample[:3] in (["0", "1", "2"], ["1", "2", "3"])
    return words.has_word(column.name, words.ID) or counts_up or (len(sample) > 30 and not column.sample_numbers)


def _label_set(column: Column) -> frozenset[str]:
    labels = {whole_name(cell) or cell.casefold() for cell in set(column.sample)} - NOT_AVAILABLE - {""}
    return frozenset(map(_AS_BITS.get, labels, labels))


def _is_named_after(guess: Column, actual: Column) -> bool:
    """As predicted_species is after species."""
    own = words_of(guess.name)
    subject = tuple(word for word in own if word not in words.PREDICTED | {"model"})
    return 0 < len(subject) < len(own) and subject == words_of(actual.name)


class TruthAndGuess:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.labels = cache(_label_set)

    def overlap(self, one: Column, other: Column) -> float:
        first, second = self.labels(one), self.labels(other)
        return len(first & second) / max(len(first), len(second), 1)

    def are_alike(self, one: Column, other: Column) -> bool:
        return self.overlap(one, other) >= 0.5

    def holds_bits(self, column: Column) -> bool:
        return self.labels(column) <= _BITS

    def holds_scores(self, guess: Column, actual: Column) -> bool:
        """Ratings are named like scores and may have halves, but the truth has the same values."""
        could_be_ratings = guess.is_fractional or len(self.labels(actual)) > 2
        return is_score(guess) and not (could_be_ratings and self.are_alike(actual, guess))

    def truth(self, column: Column, guess: Column) -> float:
        """How strongly a column's name says that it is the truth."""
        if words.is_word(column.name, _VERDICTS) and self.holds_bits(column):
            return -1  # it says whether the guess was right
        strength = words.actual_strength(column.name)
        return max(strength, words.SURE) if _is_named_after(guess, column) else strength

    def candidates(self, taken: Sequence[Column | None]) -> list[Column]:
        free = [column for column in self.table.columns if column not in taken]
        named = sorted(free, key=lambda c: -max(words.actual_strength(c.name), words.predicted_strength(c.name)))
        usable = [column for column in named[: 10 * _MOST_CANDIDATES] if self.labels(column)]
        chosen = set(usable[:_MOST_CANDIDATES])
        return [column for column in free if column in chosen]

    def _as_score(self, guess: Column, actual: Column) -> float:
        named = words.LIKELY if words.has_word(guess.name, words.SCORE) else words.predicted_strength(guess.name) / 2
        decides_classes = _SCORE_FOR_TWO_CLASSES if len(self.labels(actual)) <= 2 else _SCORE_FOR_MANY_CLASSES
        return named + decides_classes

    def _as_prediction(self, guess: Column, actual: Column) -> float:
        merit = words.predicted_strength(guess.name) + _SAME_LABELS * self.overlap(actual, guess)
        merit += _GUESS_NAMED_LIKE_TRUTH * words.actual_strength(guess.name)
        if words.is_word(guess.name, words.COUNT | words.WEIGHT | _VERDICTS):
            merit += _NAMED_FOR_ANOTHER_ROLE
        return merit

    def _as_truth(self, actual: Column, guess: Column) -> float:
        is_named_as_guess = words.predicted_strength(actual.name) >= words.SURE
        named = _TRUTH_NAMED_LIKE_GUESS if is_named_as_guess else self.truth(actual, guess)
        merit = _TRUTH_NAME * named
        if named < words.SURE and is_identifier(actual):
            merit += _IDENTIFIER
        if named < words.SURE and actual.is_fractional:
            merit += _FRACTIONAL_TRUTH
        return merit

    def _merit(self, actual: Column, guess: Column) -> float:
        is_score = self.holds_scores(guess, actual) and not words.has_word(guess.name, words.ID)
        merit = self._as_score(guess, actual) if is_score else self._as_prediction(guess, actual)
        if words.predicted_strength(guess.name) < words.SURE and is_identifier(guess):
            merit += _IDENTIFIER
        return merit + self._as_truth(actual, guess)

    def best_pair(self, actual: Column | None, guess: Column | None, count: Column | None) -> tuple[Column, Column]:
        free = self.candidates([actual, guess, count])
        pairs = [(a, g) for a in ([actual] if actual else free) for g in ([guess] if guess else free) if a is not g]
        if not pairs:
            raise self.no_column("predicted" if actual or not guess else "actual")
        return max(pairs, key=lambda pair: self._merit(*pair))

    def no_column(self, role: str) -> Refusal:
        names = quote_all((column.name for column in self.table.columns), 12)
        of = "true classes" if role == "actual" else "predictions"
        message = f"No column of {of} was found among {names}. Add one named “{role}”, or choose the column."
        if empty := [column.name for column in self.table.columns[:200] if not any(column.sample)]:
            message += f" Empty: {quote_all(empty)}."
        return Refusal("missing-column", message)
