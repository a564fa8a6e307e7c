"""Doubts about the labels themselves, each with its remedy."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from confusion_explorer.base.matching import best_matching, completed
from confusion_explorer.base.numbers import whole_name
from confusion_explorer.base.problems import Notice, Remedy, counted, quote, quote_all
from confusion_explorer.model.cases import Cases
from confusion_explorer.model.classes import Classes

from .labels import likeness, polarity

_PLACEHOLDERS = frozenset({"?", "-", "--", ".", "nan", "null", "n/a", "#n/a", "<na>", "#value!", "undefined"})
_IGNORE_CODES = frozenset({"-1", "-9", "-99", "-100", "-999", "-9999", "99", "255", "999", "9999"})


def _look_alikes(cases: Cases) -> list[tuple[int, int]]:
    """Each class that looks like a commoner one, with that one."""
    matrix, families = cases.matrix, defaultdict(list)
    for code in np.lexsort((-matrix.column_totals, -matrix.row_totals)).tolist():
        families[likeness(matrix.labels[code])].append(code)
    return [(code, family[0]) for family in families.values() for code in family[1:]]


def _look_alike_notice(classes: Classes, merges: list[tuple[int, int]]) -> Notice:
    names = classes.names
    pairs = [f"{quote(names[old])} and {quote(names[new])}" for old, new in merges[:3]]
    if len(merges) > 3:
        pairs.append("and more")
    renames = [item for old, new in merges for item in classes.renames([old], names[new])]
    message = f"Some labels look alike but count as different classes: {'; '.join(pairs)}."
    return Notice("look-alike-labels", message, [Remedy("Merge them", add={"rename": renames})])


def _recoding(cases: Cases, actual: list[int], predicted: list[int]) -> dict[int, int]:
    """Each predicted class's true one, if the two sides seem to be coded differently."""
    shared, ids, matrix = set(actual) & set(predicted), cases.classes.ids, cases.matrix
    if min(len(actual), len(predicted)) < 2 or len(shared) == len(actual):
        return {}
    if len(actual) == len(predicted):
        truths, answers = ({polarity(ids[code]): code for code in side} for side in (actual, predicted))
        if len(actual) == 2 and truths.keys() == answers.keys() == {True, False}:
            return {code: truths[sign] for sign, code in answers.items()}
        in_order = dict(zip(predicted, actual, strict=True))
        numbers = {code: int(name) for code in (*actual, *predicted) if (name := whole_name(ids[code]))}
        are_numbers = len(numbers) == len({*actual, *predicted})
        if are_numbers and len({numbers[new] - numbers[old] for old, new in in_order.items()}) == 1:
            return in_order
    if shared:
        return {}
    truth_of, _ = best_matching(matrix.row, matrix.column, matrix.count)
    return dict(sorted(completed(truth_of, actual, predicted).items()))


def _mapping_remedy(cases: Cases, recoding: dict[int, int], truth_column: str) -> Remedy:
    """Where one side has codes and the other names, the names stay."""
    names, column = cases.classes.names, cases.model.column
    truths_are_codes = all(whole_name(names[code]) for code in recoding.values())
    if truths_are_codes and not any(whole_name(names[code]) for code in recoding):
        column, recoding = truth_column, dict(sorted((code, name) for name, code in recoding.items()))
    arrows = [f"{quote(names[old])} → {quote(names[new])}" for old, new in [*recoding.items()][:3]]
    label = f"Map {', '.join(arrows)}{', …' if len(recoding) > 3 else ''}"
    return Remedy(label, add={"recode_column": cases.classes.recodings(column, recoding)})


def _codings_notice(classes: Classes, actual: list[int], predicted: list[int], remedies: list[Remedy]) -> Notice:
    truths, answers = (quote_all(classes.names[code] for code in side) for side in (actual, predicted))
    return Notice(
        "codings-differ",
        f"The two sides seem to be coded differently: the truth uses {truths} and the predictions use {answers}. "
        "Until they match, right answers count as errors.",
        remedies,
    )


def _placeholders(classes: Classes, actual: list[int], predicted: list[int]) -> list[int]:
    """Marks such as "?", and numbers such as -100 that stand apart from the other codes and are never predicted."""
    found = [code for code in actual if classes.names[code].casefold() in _PLACEHOLDERS]
    marks = [code for code in actual if classes.ids[code] in _IGNORE_CODES and code not in predicted]
    others = [whole_name(classes.ids[code]) for code in {*actual, *predicted} - {*marks}] if marks else []
    if not others or not all(others):
        return found
    numbers = [int(name) for name in others if name]
    for code in marks:
        mark = int(classes.ids[code])
        if mark < 0 <= min(numbers) or mark > 2 * max(numbers) or mark < 2 * min(numbers) < 0:
            found.append(code)
    return found


def _as_missing(classes: Classes, codes: list[int]) -> Remedy:
    return Remedy("Treat as missing", add={"missing": [member for code in codes for member in classes.members[code]]})


def _unseen_notice(classes: Classes, unseen: list[int]) -> Notice:
    remedies = [_as_missing(classes, unseen)]
    if len(classes) - len(unseen) == 2:
        remedies.append(Remedy("Treat as indeterminate", add={"indeterminate": [classes.ids[code] for code in unseen]}))
    if len(unseen) > 1:
        remedies.insert(0, Remedy("Gather into “other”", {"gather": True}))
    return Notice(
        "unseen-predictions",
        f"Predicted but never actual: {quote_all(classes.names[code] for code in unseen)}. Such predictions count as "
        f"errors, and {counted(len(unseen), 'more class', 'more classes')} in the averages.",
        remedies,
    )


def label_notices(cases: Cases, truth_column: str, *, is_gathered: bool) -> Iterator[Notice]:
    """About one model's given predictions."""
    matrix, classes = cases.matrix, cases.classes
    if merges := _look_alikes(cases):
        yield _look_alike_notice(classes, merges)

    actual, predicted = np.flatnonzero(matrix.row_totals).tolist(), np.flatnonzero(matrix.column_totals).tolist()
    unseen = sorted(set(predicted) - set(actual) - {old for old, _ in merges})
    recoding = _recoding(cases, actual, predicted) if unseen else {}
    if recoding or (unseen and len(unseen) == len(predicted)):
        can_map = recoding and not cases.model.is_recoded
        remedies = [_mapping_remedy(cases, recoding, truth_column)] if can_map else []
        yield _codings_notice(classes, actual, predicted, remedies)
    elif unseen and not (is_gathered or classes.is_declared):
        yield _unseen_notice(classes, unseen)

    placeholders = _placeholders(classes, actual, predicted)
    if placeholders and len(classes) > 2:
        message = f"{quote_all(classes.names[code] for code in placeholders)} was read as a class of its own."
        yield Notice("placeholder-labels", message, [_as_missing(classes, placeholders)])
