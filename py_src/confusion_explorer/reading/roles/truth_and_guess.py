"""Find the truth and the guess, which is a column of predictions or of scores, by weighing each pair's evidence."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from confusion_explorer.reading import vocabulary as words

from .likeness import are_related, could_share_by_accident, is_copy, is_unrelated_measurement, share_labels
from .profile import Profile

_MOST_CANDIDATES = 24
_LEAST_SCORE_LEVELS = 5
_ENOUGH_ROWS = 20  # to expect a model to beat chance
_SMALL_CODES = frozenset({"-1", "0", "1", "2"})

# What each piece of evidence adds to a pair's merit. A name that plainly states its role adds 3.
_SAME_LABELS = 3  # as telling as a name, so unnamed columns can be paired
_SOME_LABELS = 1
_SAME_SUBJECT = 0.25  # topic_pred goes with topic_true, and not with priority_true
_NO_BETTER_THAN_CHANCE = -1
_COPY_OF_THE_TRUTH = -2.5
_TRUTH_NAME = 1.1  # times the name's strength: of two equally named pairs, the surer truth wins
_SCORE_FOR_TWO_CLASSES = 1
_SCORE_FOR_MANY_CLASSES = -1  # one score cannot choose among them
_GUESS_NAMED_LIKE_TRUTH = -0.2  # times the name's strength; slight, since "label" is often the prediction
_TRUTH_NAMED_LIKE_GUESS = -3
_BOOKKEEPING = -2
_FRACTIONAL_TRUTH = -2
_IDENTIFIER = -3  # a value that never recurs is no class


def truth_strength(truth: Profile, guess: Profile) -> float:
    """How strongly the names say that a column is the truth, as predicted_species does of species."""
    if words.is_named_after(guess.name, truth.name):
        return max(truth.truth_strength, words.SURE)
    return truth.truth_strength


def _prediction_strength(truth: Profile, guess: Profile) -> float:
    return words.PLAIN if words.is_named_after(guess.name, truth.name) else guess.prediction_strength


def _holds_whole_scores(truth: Profile, guess: Profile) -> bool:
    """Percentages or votes under a name such as "pred": many numbers, which are seldom the truth's two classes."""
    if not (guess.prediction_strength and guess.holds_numbers) or guess.stated_kind or len(truth.counts) > 2:
        return False
    if truth.holds_numbers and not truth.counts.keys() <= _SMALL_CODES:
        return False  # two classes picked from many
    are_large = len(guess.counts) > 2 and max(guess.column.sample_numbers) >= 10
    if len(guess.counts) < _LEAST_SCORE_LEVELS and not are_large:
        return False
    hits = Counter(actual for actual, predicted in zip(truth.sample, guess.sample, strict=True) if actual == predicted)
    recalls = [hits[label] / count for label, count in truth.counts.items()]
    return sum(recalls) < 0.5 * len(recalls) and len(truth.classes) == 2


def holds_scores(truth: Profile, guess: Profile) -> bool:
    if not guess.could_be_score:
        return _holds_whole_scores(truth, guess)
    # Ratings are named like scores and may have halves, but the truth has the same values.
    could_be_ratings = truth.column.is_fractional or len(truth.counts) > 2
    return bool(guess.stated_kind and guess.says_score) or not (could_be_ratings and share_labels(truth, guess))


def _evidence_for_score(truth: Profile, guess: Profile) -> Iterator[float]:
    if is_unrelated_measurement(guess, truth):
        yield _NO_BETTER_THAN_CHANCE
    else:
        yield words.LIKELY if guess.says_score else guess.prediction_strength / 2
    yield _SCORE_FOR_TWO_CLASSES if len(truth.counts) <= 2 else _SCORE_FOR_MANY_CLASSES


def _evidence_for_prediction(truth: Profile, guess: Profile) -> Iterator[float]:
    yield _prediction_strength(truth, guess)
    yield _GUESS_NAMED_LIKE_TRUTH * guess.truth_strength
    if share_labels(truth, guess):
        yield _SAME_LABELS
        is_unnamed = not guess.prediction_strength and not guess.truth_strength
        is_in_doubt = is_unnamed or truth_strength(truth, guess) < words.SURE
        if is_in_doubt and len(guess.sample) >= _ENOUGH_ROWS and could_share_by_accident(truth, guess):
            yield _NO_BETTER_THAN_CHANCE
        if is_copy(truth, guess):
            yield _COPY_OF_THE_TRUTH
    elif are_related(truth, guess):
        yield _SOME_LABELS
    if guess.is_bookkeeping:
        yield _BOOKKEEPING


def _evidence_for_truth(truth: Profile, guess: Profile) -> Iterator[float]:
    is_named_like_guess = truth.prediction_strength >= words.SURE
    strength = _TRUTH_NAMED_LIKE_GUESS if is_named_like_guess else truth_strength(truth, guess)
    yield _TRUTH_NAME * strength
    if strength >= words.SURE:
        return
    if truth.is_identifier:
        yield _IDENTIFIER
    if truth.column.is_fractional:
        yield _FRACTIONAL_TRUTH
    if truth.is_bookkeeping:
        yield _BOOKKEEPING


def _most_for_guess(truth: Profile, guess: Profile) -> float:
    """No score can have more evidence than a prediction with the same labels."""
    return _prediction_strength(truth, guess) + _SAME_LABELS + _SAME_SUBJECT


def _merit(truth: Profile, guess: Profile) -> float:
    is_score = holds_scores(truth, guess) and not words.has_word(guess.name, words.ID)
    evidence_for_guess = _evidence_for_score if is_score else _evidence_for_prediction
    evidence = [*_evidence_for_truth(truth, guess), *evidence_for_guess(truth, guess)]
    if guess.prediction_strength < words.SURE and guess.is_identifier:
        evidence.append(_IDENTIFIER)
    if truth.subject and truth.subject <= guess.subject:
        evidence.append(_SAME_SUBJECT)
    return round(sum(evidence), 6)  # so that equal evidence ties, and the earlier columns win


def candidates_among(columns: Sequence[Profile]) -> list[Profile]:
    """Of a wide table, only the best named are looked into."""

    def interest(column: Profile) -> tuple[bool, float]:
        return bool(column.stated_kind), max(words.actual_strength(column.name), column.prediction_strength)

    best_named = sorted(columns, key=interest, reverse=True)[: 10 * _MOST_CANDIDATES]
    chosen: set[Profile] = set()
    for column in best_named:
        if len(chosen) < _MOST_CANDIDATES and column.counts:
            chosen.add(column)
    return [column for column in columns if column in chosen]


def best_pair(truths: Sequence[Profile], guesses: Sequence[Profile]) -> tuple[Profile, Profile] | None:
    """Values are compared only where they could make up for the names, since that takes a closer look at them."""
    pairs = [(truth, guess) for truth in truths for guess in guesses if truth is not guess]
    ceilings = {pair: sum(_evidence_for_truth(*pair)) + _most_for_guess(*pair) for pair in pairs}
    merits: dict[tuple[Profile, Profile], float] = {}
    highest = -math.inf
    for pair in sorted(pairs, key=ceilings.__getitem__, reverse=True):
        if round(ceilings[pair], 6) >= highest:
            merits[pair] = _merit(*pair)
            highest = max(highest, merits[pair])
    return next((pair for pair in pairs if merits.get(pair) == highest), None)
