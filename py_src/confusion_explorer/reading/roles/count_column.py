"""The columns that say how many cases each row stands for, and how much each of those weighs."""

from collections.abc import Sequence

from confusion_explorer.base.numbers import to_count
from confusion_explorer.base.problems import Notice, Remedy, quote
from confusion_explorer.base.words import words_of
from confusion_explorer.model.table import Column
from confusion_explorer.reading import vocabulary as words

from .profile import Profile

Outcome = tuple[Profile | None, list[Notice]]
_SURE_COUNTS = frozenset({"count", "counts", "freq", "frequency", "cnt"})
_COUNTED = words.COUNT | {"number", "of", "no", "samples", "rows", "records", "items", "patients", "total", "support"}


def _has_counts(column: Column) -> bool:
    """A stray word must not hide a count column: it is refused later, by its line."""
    counts = sum(to_count(cell) is not None for cell in column.sample)
    return counts > 0 and 2 * counts >= sum(map(bool, column.sample))


def _is_tally(column: Column, keys: Sequence[Profile]) -> bool:
    """Whole numbers beside pairs of classes that each occur once, as a GROUP BY gives them."""
    pairs = set(zip(*(key.column.sample for key in keys), strict=True))
    if len(pairs) < max(3, len(column.sample)) or not column.sample_numbers or column.is_fractional:
        return False
    return min(column.sample_numbers) >= 0 and max(column.sample_numbers) > 1


def _names_each_case(column: Profile) -> bool:
    """Bare row numbers do not, since a tally has them too."""
    is_named = words.has_word(column.name, words.ID) or not column.holds_numbers
    return column.is_identifier and column.never_recurs and is_named


def _use(column: Profile, kind: str = "count") -> Outcome:
    remedies = [Remedy("Count each row once", {kind: "none"})]
    message = f"Rows are weighted by {quote(column.name)}."
    if kind == "weight":
        message += " It was taken as a sampling weight, which adds no cases."
        if not column.column.is_fractional:
            remedies.append(Remedy("It counts cases", {"count": column.name}))
    return column, [Notice("count-assumed", message, remedies)]


def _ignore(column: Profile, kind: str = "count") -> Outcome:
    remedy = Remedy("Weight rows by it", {kind: column.name})
    return None, [Notice("count-ignored", f"{quote(column.name)} was not used as a weight.", [remedy])]


def _named(free: Sequence[Profile], names: frozenset[str]) -> Profile | None:
    return next((each for each in free if words.is_word(each.name, names) and _has_counts(each.column)), None)


def _by_its_name(candidate: Profile, kind: str, free: Sequence[Profile], pair: Sequence[Profile]) -> Outcome:
    others = [other for other in free if other is not candidate and not other.is_identifier]
    is_sure = words.is_word(candidate.name, _SURE_COUNTS)
    names_each_case = any(_names_each_case(other) for other in free if other is not candidate)
    if len(words_of(candidate.name)) > 1 or (is_sure and not others and not names_each_case):
        return candidate, []
    if names_each_case and kind == "count":
        return _use(candidate) if _is_tally(candidate.column, pair) else _ignore(candidate)
    # Beside other measurements, "weight" or "n" may well be one of them.
    is_likely = is_sure or not any(other.holds_numbers for other in others)
    return _use(candidate, kind) if is_likely else _ignore(candidate, kind)


def find_weight(free: Sequence[Profile]) -> Outcome:
    candidate = _named(free, words.WEIGHT)
    return _by_its_name(candidate, "weight", free, ()) if candidate else (None, [])


def find_count(free: Sequence[Profile], pair: Sequence[Profile], last: Column) -> Outcome:
    if named := _named(free, words.COUNT):
        return _by_its_name(named, "count", free, pair)
    if _named(free, words.WEIGHT):
        return None, []
    for candidate in free:
        name = words_of(candidate.name)
        is_unnamed = name == ("0",) or (name[:1] == ("column",) and name[-1].isdigit())
        says_count = bool(name) and set(name) <= _COUNTED
        is_other = words.has_word(candidate.name, words.ID | words.BOOKKEEPING) or words.names_a_role(candidate.name)
        could_be_count = says_count or (candidate.column is last and not is_other)
        if could_be_count and _is_tally(candidate.column, pair):
            return _use(candidate) if says_count or is_unnamed else _ignore(candidate)
    return None, []
