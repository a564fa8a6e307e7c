"""Say so where the names do not settle which columns are the truth and the guess."""

from collections.abc import Sequence

from confusion_explorer.base.problems import Notice, Remedy, quote
from confusion_explorer.model.table import Table
from confusion_explorer.reading import vocabulary as words

from .likeness import is_copy, look_one_to_one, share_labels
from .profile import Profile
from .truth_and_guess import truth_strength


def other_truths(truth: Profile, guess: Profile, others: Sequence[Profile]) -> list[Profile]:
    """The columns with the truth's labels that are named about as well."""
    least = max(words.LIKELY, truth_strength(truth, guess) - 0.5)
    named = [other for other in others if truth_strength(other, guess) >= least]
    return [other for other in named if share_labels(truth, other) and not is_copy(truth, other)]


def other_tasks(truth: Profile, others: Sequence[Profile]) -> list[tuple[Profile, Profile]]:
    """Further truths, each with a prediction of its own."""

    def is_task(actual: Profile, predicted: Profile) -> bool:
        if actual is predicted or truth_strength(actual, predicted) < words.LIKELY or actual.is_identifier:
            return False
        is_for_ours = share_labels(truth, predicted) and not actual.subject & predicted.subject - truth.subject
        return not is_for_ours and share_labels(actual, predicted) and not look_one_to_one(truth, actual)

    predictions = [other for other in others if other.prediction_strength >= words.SURE]
    return [(actual, predicted) for actual in others for predicted in predictions if is_task(actual, predicted)]


def tasks_notice(truth: Profile, guess: Profile, tasks: Sequence[tuple[Profile, Profile]]) -> Notice:
    first_predictions = {actual.name: predicted.name for actual, predicted in reversed(tasks)}
    remedies = [
        Remedy(f"Show {quote(actual)}", {"actual": actual, "predicted": predicted})
        for actual, predicted in [*reversed(first_predictions.items())][:4]
    ]
    message = f"The table has several tasks. This is {quote(truth.name)} against {quote(guess.name)}."
    return Notice("columns-assumed", message, remedies)


def one_name_settles(truth: Profile, guess: Profile, others: Sequence[Profile]) -> bool:
    """One sure name will do if only one other column has the same labels, and not by accident."""
    strength = truth_strength(truth, guess)
    if max(strength, guess.prediction_strength) < words.SURE or not share_labels(truth, guess):
        return False
    if any(share_labels(truth, other) and not other.is_identifier for other in others):
        return False
    if guess.truth_strength >= words.LIKELY:
        return strength > words.SURE and words.is_word(guess.name, words.EITHER_SIDE)
    return not truth.holds_numbers and not truth.holds_bits


def columns_notice(table: Table, truth: Profile, guess: Profile, others: Sequence[Profile], role: str) -> Notice:
    remedies = []
    if role == "predicted":
        remedies.append(Remedy("Swap them", {"actual": guess.name, "predicted": truth.name}))
    alike = other_truths(truth, guess, others) or [other for other in others if share_labels(truth, other)]
    remedies += [Remedy(f"Use {quote(other.name)} as actual", {"actual": other.name}) for other in alike[:2]]
    if table.has_header is not None and not words.names_a_role(truth.name):
        text, value = ("data", "no") if table.has_header else ("a header", "yes")
        remedies.append(Remedy(f"The first row is {text}", {"header": value, "actual": "", "predicted": ""}))
    guessed = f"{quote(truth.name)} was taken as actual and {quote(guess.name)} as {role}"
    if truth.stated_kind:
        guessed = f"{quote(guess.name)} was taken as {role}"
    message = f"The names leave a doubt, so {guessed}."
    return Notice("columns-assumed", message, remedies)
