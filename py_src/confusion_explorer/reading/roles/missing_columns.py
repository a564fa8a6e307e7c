"""The best pair of columns may still be no truth and no guess. Then the refusal says which is missing."""

from collections.abc import Sequence

from confusion_explorer.base.numbers import to_number
from confusion_explorer.base.problems import Refusal, Remedy, quote, quote_all
from confusion_explorer.model.table import Table
from confusion_explorer.reading import vocabulary as words

from .likeness import are_related, is_copy, share_labels
from .profile import Profile
from .truth_and_guess import holds_scores, truth_strength

_LEAST_SCORES = 10  # for a pattern in them to be no accident


def _refusal(table: Table, opening: str, advice: str) -> Refusal:
    message = f"{opening} among {quote_all((column.name for column in table.columns), 12)}. {advice}"
    if empty := [column.name for column in table.columns[:200] if not any(column.sample)]:
        message += f" Empty: {quote_all(empty)}."
    return Refusal("missing-column", message)


def no_truth(table: Table) -> Refusal:
    opening = "The truth is missing: no column of true classes was found"
    return _refusal(table, opening, "Add a second file that has them, or choose the column.")


def no_predictions(table: Table, truth: Profile) -> Refusal:
    advice = "Add a second file that has them, or choose the column."
    if truth.truth_strength < words.SURE:
        advice = (
            f"If {quote(truth.name)} holds them, the truth is missing. "
            "Add a second file with the other side, or choose the columns."
        )
    return _refusal(table, "No column of predictions was found", advice)


def _is_cut_from(flag: Profile, score: Profile) -> bool:
    scores: dict[str, list[float]] = {}
    for label, cell in zip(flag.sample, score.column.sample, strict=True):
        if label and (number := to_number(cell)) is not None:
            scores.setdefault(label, []).append(number)
    ranges = sorted((min(numbers), max(numbers)) for numbers in scores.values())
    return len(ranges) == 2 and ranges[0][1] < ranges[1][0]


def _is_remark_on_answers(flag: Profile, score: Profile, others: Sequence[Profile]) -> bool:
    """Beside answers and the confidence in them, a yes-or-no column is a remark such as "uncertain"."""
    answers = [each for each in others if not each.holds_numbers and 2 < len(each.counts) < len(each.sample)]
    if not answers or not flag.has_common_labels:
        return False
    is_named_as_answer = any(each.prediction_strength or each.truth_strength for each in answers)
    return words.has_word(score.name, words.CONFIDENCE) or (is_named_as_answer and _is_cut_from(flag, score))


def lacks_truth(truth: Profile, guess: Profile, others: Sequence[Profile]) -> bool:
    is_score = holds_scores(truth, guess)
    names_cases = truth.is_identifier or (truth.never_recurs and not truth.column.is_fractional)
    if truth_strength(truth, guess) >= words.LIKELY:
        return truth.never_recurs and not guess.never_recurs and not is_score and not are_related(truth, guess)
    if truth.prediction_strength >= words.SURE or (truth.is_bookkeeping and guess.says_guess):
        return True
    if names_cases and (truth.never_recurs or guess.says_guess):
        return words.has_word(truth.name, words.ID) or not share_labels(truth, guess)
    if is_score:
        return _is_remark_on_answers(truth, guess, others)
    confidences = [each for each in others if each.says_score and words.has_word(each.name, words.CONFIDENCE)]
    if guess.says_guess and any(_is_cut_from(truth, each) and not _is_cut_from(guess, each) for each in confidences):
        return len(truth.sample) >= _LEAST_SCORES
    is_measurement = truth.column.is_fractional and not guess.column.is_fractional
    return guess.says_guess and not are_related(truth, guess) and (is_measurement or bool(others))


def are_answers_with_confidence(labels: Profile, score: Profile) -> bool:
    """As a classifier writes them: its answer, perhaps named "label", and how sure of it it is."""
    if labels.truth_strength and not words.is_word(labels.name, words.EITHER_SIDE):
        return False
    if not score.says_score or score.stated_kind or score.subject:
        return False
    numbers = score.column.sample_numbers
    are_all_sure = len(numbers) >= _LEAST_SCORES and min(numbers) >= 0.5 and max(numbers) <= 1
    return are_all_sure or (len(labels.counts) > 2 and not labels.column.is_fractional)


def lacks_predictions(truth: Profile, guess: Profile, others: Sequence[Profile]) -> bool:
    """For a guess whose name does not say that it is one."""
    if guess.is_bookkeeping and (guess.has_common_labels or not share_labels(truth, guess)):
        return True
    if guess.never_recurs or words.has_word(guess.name, words.ID):
        return not share_labels(truth, guess) and not truth.never_recurs
    return not are_related(truth, guess) and (guess.is_identifier or bool(others))


def check_not_a_copy(truth: Profile, guess: Profile, others: Sequence[Profile]) -> None:
    """Two bare columns that agree are a perfect model, since nothing else could be meant."""
    is_named = bool(truth.truth_strength or truth.subject & guess.subject - {"column"})
    if is_copy(truth, guess) and (guess.truth_strength >= words.LIKELY or (others and is_named)):
        raise Refusal(
            "missing-column",
            f"{quote(guess.name)} is a copy of {quote(truth.name)}, and no other column holds predictions. "
            "Add a second file that has them, or choose the columns.",
            [Remedy("It is a perfect model", {"actual": truth.name, "predicted": guess.name})],
        )


def check_not_a_matrix(truth: Profile, class_columns: Sequence[Profile]) -> None:
    """Counts under the classes' names, with one row for each class, are no scores of so many cases."""
    has_a_row_per_class = len(truth.counts) == truth.counts.total() == len(truth.column) > 1
    are_counts = not any(
        each.column.is_fractional or min(each.column.sample_numbers, default=-1) < 0 for each in class_columns
    )
    if has_a_row_per_class and are_counts and any(max(each.column.sample_numbers) > 1 for each in class_columns):
        message = (
            "This looks like a matrix of counts with something else among them. Give the classes’ names on the left "
            "and on top, and leave out any other row or column."
        )
        raise Refusal("not-counts", message, [Remedy("They are scores, a row per case", {"actual": truth.name})])
