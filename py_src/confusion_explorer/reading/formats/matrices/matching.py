"""Match a matrix's columns to its rows: by name, else as yes and no, else by position."""

from dataclasses import dataclass, field

from confusion_explorer.base.problems import Notice, quote_all
from confusion_explorer.base.words import words_of
from confusion_explorer.reading.labels import means_indeterminate, polarity, spellings


@dataclass(frozen=True)
class Match:
    rows: list[str]
    columns: list[str]  # spelled as the rows are
    notices: list[Notice] = field(default_factory=list)


def _yes_and_no(labels: list[str], lenient: bool) -> list[str] | None:
    """Labels as "positive" and "negative", beside one that is neither, or several that say "indeterminate".

    If `lenient`, whatever stands alone against a no is a yes.
    """
    is_indeterminate = [len(labels) > 2 and means_indeterminate(label) for label in labels]
    signs = [
        None if is_neither else polarity(label) for label, is_neither in zip(labels, is_indeterminate, strict=True)
    ]
    if lenient and len(signs) == 2 and signs.count(False) == 1:
        signs = [sign is not False for sign in signs]
    if len(signs) > 2 + max(1, sum(is_indeterminate)) or signs.count(False) != 1 or signs.count(True) != 1:
        return None
    names: dict[bool | None, str] = {True: "positive", False: "negative"}
    return [names.get(sign, label) for sign, label in zip(signs, labels, strict=True)]


def _abbreviates(short: str, name: str) -> bool:
    """As "neg" does "negative", and "0" does "0 cat"."""
    if name.removeprefix(f"{short} ").isdecimal():  # a row with one count too many
        return short == name
    if short.isalpha() and name.casefold().startswith(short.casefold()):
        return True
    return short == name or (bool(words_of(short)) and set(words_of(short)) < set(words_of(name)))


def _full_names(rows: list[str], columns: list[str]) -> list[str] | None:
    """The one axis's names, where the other has them shortened and in the same order."""
    if len(rows) != len(columns) or len(rows) < 2 or set(rows) == set(columns):
        return None
    for names, shortened in ((rows, columns), (columns, rows)):
        if all(map(_abbreviates, shortened, names)):
            # "spam" is no abbreviation of "not spam" where it is a class itself.
            is_class_elsewhere = any(
                short != name and short in names for short, name in zip(shortened, names, strict=True)
            )
            return None if is_class_elsewhere else names
    return None


def could_match(rows: list[str], columns: list[str]) -> bool:
    """A quick test, before the totals are told from the classes."""
    spelled = spellings([rows, columns])
    if {spelled[label].casefold() for label in rows} & {spelled[label].casefold() for label in columns}:
        return True
    return bool(_full_names(rows, columns)) or all(
        {True, False} <= set(map(polarity, labels[:3])) for labels in (rows, columns)
    )


def match_classes(rows: list[str], columns: list[str], has_axes: bool, by_position: bool) -> Match | None:
    spelled = spellings([rows, columns])
    row_names, column_names = {spelled[label] for label in rows}, {spelled[label] for label in columns}
    if len(row_names) < len(rows) or len(column_names) < len(columns):
        return None
    folded = {label.casefold(): label for label in rows}
    if len(folded) == len(rows) and {label.casefold() for label in columns} == set(folded):
        return Match(rows, [folded[label.casefold()] for label in columns])
    shared = row_names & column_names
    half = min(len(rows), len(columns)) / 2
    is_enough = len(shared) >= half if has_axes else len(shared) > half
    if is_enough and shared in (row_names, column_names):
        return Match(rows, columns)
    if names := _full_names(rows, columns):
        return Match(names, names)
    row_signs, column_signs = (_yes_and_no(labels, has_axes and not shared) for labels in (rows, columns))
    if row_signs and column_signs:  # disease present, test positive
        return Match(row_signs, column_signs)
    if is_enough:
        message = (
            f"Only the rows have {quote_all(sorted(row_names - shared))}, and only the columns have "
            f"{quote_all(sorted(column_names - shared))}. If they are the same classes, give them the same names."
        )
        return Match(rows, columns, [Notice("unmatched-classes", message)])
    if by_position and len(rows) == len(columns) > 1:
        message = "The rows and columns have different names, so they were matched by position."
        return Match(rows, rows, [Notice("matched-by-position", message)])
    return None
