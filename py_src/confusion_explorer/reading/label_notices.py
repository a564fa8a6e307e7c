"""Doubts about the labels themselves, each with its remedy."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from confusion_explorer.base.numbers import whole_name
from confusion_explorer.base.problems import Notice, Remedy, counted, quote, quote_all
from confusion_explorer.model.cases import Cases
from confusion_explorer.model.classes import Classes

from .labels import polarity

_PLACEHOLDERS = frozenset({"?", "-", "--", ".", "nan", "null", "n/a", "#n/a", "<na>", "#value!", "undefined"})


def _likeness(label: str) -> str:
    """What is left of a label without its case, spacing, wrapping and trailing punctuation."""
    text = unicodedata.normalize("NFKC", label).casefold().rstrip(".,;:!?。 ").strip("\"'`*“”‘’ ").rstrip(".")
    return whole_name(text) or " ".join(text.replace("_", " ").split()) or label


def _look_alikes(cases: Cases) -> list[tuple[int, int]]:
    """Each class that looks like a commoner one, with that one."""
    matrix, families = cases.matrix, defaultdict(list)
    for code in np.lexsort((-matrix.column_totals, -matrix.row_totals)).tolist():
        families[_likeness(matrix.labels[code])].append(code)
    return [(code, family[0]) for family in families.values() for code in family[1:]]


def _look_alike_notice(classes: Classes, merges: list[tuple[int, int]]) -> Notice:
    names = classes.names
    pairs = [f"{quote(names[old])} and {quote(names[new])}" for old, new in merges[:3]]
    if len(merges) > 3:
        pairs.append("and more")
    renames = [item for old, new in merges for item in classes.renames([old], names[new])]
    message = f"Some labels look alike but count as different classes: {'; '.join(pairs)}."
    return Notice("look-alike-labels", message, [Remedy("Merge them", add={"rename": renames})])


def _recoding(classes: Classes, actual: list[int], predicted: list[int]) -> dict[int, int]:
    """How to map the predictions' classes onto the truth's, if the two sides seem to be coded differently."""
    shared, ids = set(actual) & set(predicted), classes.ids
    if len(actual) != len(predicted) or len(actual) < 2 or len(shared) == len(actual):
        return {}
    truths, answers = ({polarity(ids[code]): code for code in side} for side in (actual, predicted))
    if len(actual) == 2 and truths.keys() == answers.keys() == {True, False}:
        return {code: truths[sign] for sign, code in answers.items()}
    in_order = dict(zip(predicted, actual, strict=True))
    numbers = {code: int(name) for code in (*actual, *predicted) if (name := whole_name(ids[code]))}
    is_shifted = len(numbers) == len({*actual, *predicted}) and (
        len({numbers[new] - numbers[old] for old, new in in_order.items()}) == 1
    )
    return in_order if is_shifted or not shared else {}


def _codings_notice(cases: Cases, actual: list[int], predicted: list[int], recoding: dict[int, int]) -> Notice:
    names, remedies = cases.classes.names, []
    if recoding and not cases.model.is_recoded:
        arrows = [f"{quote(names[old])} → {quote(names[new])}" for old, new in [*recoding.items()][:3]]
        label = f"Map {', '.join(arrows)}{', …' if len(recoding) > 3 else ''}"
        remedies.append(Remedy(label, add={"recode_column": cases.classes.recodings(cases.model.column, recoding)}))
    truths, answers = (quote_all(names[code] for code in side) for side in (actual, predicted))
    return Notice(
        "codings-differ",
        f"The two sides seem to be coded differently: the truth uses {truths} and the predictions use {answers}. "
        "Until they match, right answers count as errors.",
        remedies,
    )


def _as_missing(classes: Classes, codes: list[int]) -> Remedy:
    return Remedy("Treat as missing", add={"missing": [member for code in codes for member in classes.members[code]]})


def _unseen_notice(classes: Classes, unseen: list[int]) -> Notice:
    remedies = [_as_missing(classes, unseen)]
    if len(unseen) > 1:
        remedies.insert(0, Remedy("Gather into “other”", {"gather": True}))
    return Notice(
        "unseen-predictions",
        f"Predicted but never actual: {quote_all(classes.names[code] for code in unseen)}. Such predictions count as "
        f"errors, and {counted(len(unseen), 'more class', 'more classes')} in the averages.",
        remedies,
    )


def label_notices(cases: Cases, *, is_gathered: bool) -> Iterator[Notice]:
    """About one model's given predictions."""
    matrix, classes = cases.matrix, cases.classes
    if merges := _look_alikes(cases):
        yield _look_alike_notice(classes, merges)

    actual, predicted = np.flatnonzero(matrix.row_totals).tolist(), np.flatnonzero(matrix.column_totals).tolist()
    unseen = sorted(set(predicted) - set(actual) - {old for old, _ in merges})
    recoding = _recoding(classes, actual, predicted) if unseen else {}
    if recoding or (unseen and len(unseen) == len(predicted)):
        yield _codings_notice(cases, actual, predicted, recoding)
    elif unseen and not (is_gathered or classes.is_declared):
        yield _unseen_notice(classes, unseen)

    placeholders = [code for code in actual if classes.names[code].casefold() in _PLACEHOLDERS]
    if placeholders and len(classes) > 2:
        message = f"{quote_all(classes.names[code] for code in placeholders)} was read as a class of its own."
        yield Notice("placeholder-labels", message, [_as_missing(classes, placeholders)])
