"""Columns that name the classes for which the truth and the predictions have only codes."""

from collections.abc import Sequence

from confusion_explorer.base.problems import Refusal, quote
from confusion_explorer.reading import vocabulary as words
from confusion_explorer.reading.labels import clean, spellings

from .likeness import translation
from .profile import Profile

_NAME = frozenset({"name", "names"})
_ENOUGH_ROWS = 20  # for a column that is not named for the classes to match them by more than chance


def _could_name(codes: Profile, column: Profile) -> bool:
    if column.holds_bits or column.holds_numbers or column.is_bookkeeping or len(codes.counts) < 2:
        return False
    if column.is_identifier or words.has_word(column.name, words.MODEL):
        return False
    if column.truth_strength or column.prediction_strength or codes.subject & column.subject:
        return True
    rows = len(codes.sample)
    return len(codes.counts) < rows and (rows >= _ENOUGH_ROWS or words.has_word(column.name, _NAME))


def names_column(codes: Profile, others: Sequence[Profile]) -> Profile | None:
    if stated := [column for column in others if column.stated_kind == "names" and translation(codes, column)]:
        return stated[0]
    if not codes.holds_numbers or codes.column.is_fractional:
        return None
    unstated = (column for column in others if not column.stated_kind)
    return next((column for column in unstated if _could_name(codes, column) and translation(codes, column)), None)


def names_by_code(sides: Sequence[tuple[Profile, Profile]]) -> dict[str, str]:
    """From columns of codes, each with its names. Nothing, if they contradict each other."""
    tables = [translation(codes, names) for codes, names in sides]
    spelled = spellings([list(table) for table in tables])
    pairs = {(spelled[code], clean(name)) for table in tables for code, name in table.items() if spelled[code]}
    names = dict(sorted(pairs))
    return names if len(pairs) == len(names) == len(set(names.values())) else {}


def check_stated_names(columns: Sequence[Profile], used: Sequence[Profile]) -> None:
    for column in columns:
        if column.stated_kind == "names" and column not in used:
            message = f"{quote(column.name)} does not give one name to each true or predicted class. Change its role."
            raise Refusal("missing-column", message)
