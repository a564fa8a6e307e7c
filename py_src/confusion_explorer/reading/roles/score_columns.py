"""Columns of scores: what they are, and which class each speaks for."""

from collections.abc import Sequence

from confusion_explorer.base.words import words_of
from confusion_explorer.model.table import Column
from confusion_explorer.reading import vocabulary as words
from confusion_explorer.reading.labels import spellings

_DECORATION = words.SCORE | words.PREDICTED | {"class", "y", "of", "label", "max"}


def is_score(column: Column) -> bool:
    return column.is_fractional or (bool(column.sample_numbers) and words.has_word(column.name, words.SCORE))


def _subject(name: str) -> str:
    """What a score column is about: "cat" for prob_cat, P(cat) and .pred_cat."""
    return " ".join(word for word in words_of(name) if word not in _DECORATION)


def class_named_by(column: Column, labels: Sequence[str]) -> str | None:
    if column.name in labels:
        return column.name
    subject = _subject(column.name)
    glued = subject.removeprefix("class").removeprefix("proba").removeprefix("prob").removeprefix("p")
    for wanted in (subject, glued if glued.isdigit() else ""):
        matches = [label for label in labels if wanted and _subject(label) == wanted]
        if len(matches) > 1:  # -1 and 1, or A and a
            matches = sorted((label for label in matches if label in column.name), key=len)[-1:]
        if matches:
            return matches[0]
    return None


def class_columns(actual: Column, columns: Sequence[Column]) -> dict[str, Column]:
    """One score column per class, by label, or nothing unless every actual class has one."""
    if len(columns) < 2 or actual.is_fractional:
        return {}
    numeric = [column for column in columns if column.sample_numbers]
    if len(numeric) < 2 or not actual.coded or len(actual.coded.values) > 2 * len(numeric) + 4:
        return {}
    labels = sorted(set(spellings([actual.coded.values]).values()) - {""})
    found: dict[str, Column] = {}
    for column in numeric:
        if (label := class_named_by(column, labels)) is not None:
            found.setdefault(label, column)
    if not labels or len(found) < len(labels):
        return {}
    _add_unseen_classes(found, numeric)
    return found if len(found) > 1 else {}


def _add_unseen_classes(found: dict[str, Column], numeric: list[Column]) -> None:
    """A class may have a column and yet never be the truth. Its name is decorated as the others are."""
    label, model = next(iter(found.items()))
    before, seen, after = model.name.rpartition(label)
    are_logits = any(not 0 <= value <= 1 for value in model.sample_numbers)
    for column in numeric if seen else ():
        name = column.name
        if column in found.values() or not (name.startswith(before) and name.endswith(after)):
            continue
        extra = name[len(before) : len(name) - len(after)]
        is_like_label = extra and extra.isdigit() == label.isdigit() and extra.casefold() not in _DECORATION
        is_sibling = bool(before or after) and (are_logits or extra.isdigit())
        if is_like_label and (is_sibling or _completes(list(found.values()), column)):
            found.setdefault(extra, column)


def _completes(columns: list[Column], extra: Column) -> bool:
    """Whether the probabilities found so far leave room for this column's."""
    total = sum(column.numbers for column in columns) + extra.numbers
    return extra.is_fractional and bool(((total <= 1.02) & (extra.numbers > 0)).any() and not (total > 1.02).any())
