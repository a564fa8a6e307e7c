"""Doubts about the labels themselves, each with its remedy."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from confusion_explorer.base.numbers import whole_name
from confusion_explorer.base.problems import Notice, Remedy, counted, quote, quote_all
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.model.settings import Settings

from .labels import polarity

_PLACEHOLDERS = frozenset({"?", "-", "--", ".", "nan", "null", "n/a", "#n/a", "<na>", "#value!", "undefined"})


def _likeness(label: str) -> str:
    """What is left of a label without its case, spacing, wrapping and trailing punctuation."""
    text = unicodedata.normalize("NFKC", label).casefold().rstrip(".,;:!?。 ").strip("\"'`*“”‘’ ").rstrip(".")
    return whole_name(text) or " ".join(text.replace("_", " ").split()) or label


def _look_alikes(matrix: Matrix, settings: Settings) -> tuple[set[str], Notice | None]:
    families = defaultdict(list)
    for at in np.lexsort((-matrix.column_totals, -matrix.row_totals)).tolist():
        families[_likeness(matrix.labels[at])].append(matrix.labels[at])
    merges = [(label, family[0]) for family in families.values() for label in family[1:]]
    if not merges:
        return set(), None
    pairs = "; ".join(f"{quote(old)} and {quote(new)}" for old, new in merges[:3]) + "; and more" * (len(merges) > 3)
    remedy = Remedy("Merge them", {"rename": [*settings.rename, *merges]})
    message = f"Some labels look alike but count as different classes: {pairs}."
    return {old for old, _ in merges}, Notice("look-alike-labels", message, [remedy])


def _recoding(actual: list[str], predicted: list[str]) -> list[tuple[str, str]]:
    """How to map the predictions' labels onto the truth's, if the two sides seem to be coded differently."""
    shared = set(actual) & set(predicted)
    if len(actual) != len(predicted) or len(actual) < 2 or len(shared) == len(actual):
        return []
    if len(actual) == 2 and {polarity(label) for label in actual} == {polarity(x) for x in predicted} == {True, False}:
        by_polarity = {polarity(label): label for label in actual}
        return [(label, by_polarity[polarity(label)]) for label in predicted]
    numeric = all(map(whole_name, actual + predicted))
    if not shared or (numeric and len({int(a) - int(p) for a, p in zip(actual, predicted, strict=True)}) == 1):
        return list(zip(predicted, actual, strict=True))
    return []


def label_notices(matrix: Matrix, settings: Settings) -> Iterator[Notice]:
    explained, alike = _look_alikes(matrix, settings)
    if alike:
        yield alike
    actual = [matrix.labels[at] for at in np.flatnonzero(matrix.row_totals).tolist()]
    predicted = [matrix.labels[at] for at in np.flatnonzero(matrix.column_totals).tolist()]
    unseen = sorted(set(predicted) - set(actual) - explained, key=predicted.index if len(predicted) < 99 else None)
    recoding = _recoding(actual, predicted) if unseen else []
    if recoding or (unseen and len(unseen) == len(predicted)):
        arrows = ", ".join(f"{quote(old)} → {quote(new)}" for old, new in recoding[:3]) + ", …" * (len(recoding) > 3)
        yield Notice(
            "codings-differ",
            f"The two sides seem to be coded differently: the truth uses {quote_all(actual)} and the predictions use "
            f"{quote_all(predicted)}. Until they match, right answers count as errors.",
            [Remedy(f"Map {arrows}", {"recode": recoding})] if recoding and not settings.recode else [],
        )
    elif unseen and not settings.gather:
        remedies = [Remedy("Treat as missing", {"missing": [*settings.missing, *unseen]})]
        if len(unseen) > 1:
            remedies.insert(0, Remedy("Gather into “other”", {"gather": True}))
        yield Notice(
            "unseen-predictions",
            f"Predicted but never actual: {quote_all(unseen)}. Such predictions count as errors, and "
            f"{counted(len(unseen), 'more class', 'more classes')} in the averages.",
            remedies,
        )
    if placeholders := [label for label in actual if label.casefold() in _PLACEHOLDERS and matrix.size > 2]:
        remedy = Remedy("Treat as missing", {"missing": [*settings.missing, *placeholders]})
        yield Notice("placeholder-labels", f"{quote_all(placeholders)} was read as a class of its own.", [remedy])
