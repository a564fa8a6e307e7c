"""The order in which classes are shown."""

import numpy as np

from confusion_explorer.base.arrays import Array, descending
from confusion_explorer.model.cases import Cases
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.model.options import DecisionOptions, MeasureOptions
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.metrics.tally import Tally

from .vocabulary import VOCABULARIES


def _as_entered(cases: Cases) -> list[int]:
    first = np.full(len(cases.classes), len(cases))
    np.minimum.at(first, cases.truth, np.arange(len(cases)))
    return list(np.argsort(first, kind="stable").tolist())


def _led_by(leading: list[int], order: list[int]) -> list[int]:
    return list(dict.fromkeys([*leading, *order]))


def _clustered(matrix: Matrix) -> Array:
    """Join the most confused pairs first, so that classes which trade errors end up side by side."""
    strength = np.where(matrix.row != matrix.column, matrix.count / matrix.row_totals[matrix.row], 0)
    strongest = descending(strength)[: min(8 * matrix.size, np.count_nonzero(strength))]
    chain_of = [[at] for at in range(matrix.size)]
    for one, other in zip(matrix.row[strongest].tolist(), matrix.column[strongest].tolist(), strict=True):
        if len(chain_of[one]) < len(chain_of[other]):
            one, other = other, one
        long, short = chain_of[one], chain_of[other]
        if long is not short:
            at_end = 2 * long.index(one) >= len(long) - 1
            if (2 * short.index(other) >= len(short)) == at_end:
                short.reverse()
            place = len(long) if at_end else 0
            long[place:place] = short
            for at in short:
                chain_of[at] = long
    return np.concatenate(list({id(chain): chain for chain in chain_of}.values()))


def _by_rule(matrix: Matrix, cases: Cases, rule: str) -> list[int]:
    natural, given = list(range(matrix.size)), cases.classes.given_order
    if rule in ("auto", "entered") and given:
        return _led_by(cases.classes.in_order_of(given), natural)
    if rule == "entered":
        return _as_entered(cases)
    if rule == "support":
        return list(descending(matrix.row_totals).tolist())
    if rule == "recall":
        recalls = CATALOGUE["recall"].function(Tally.of(matrix, MeasureOptions()))
        return list(descending(-recalls).tolist())
    return list(_clustered(matrix).tolist()) if rule == "clustered" else natural


def class_order(matrix: Matrix, cases: Cases, options: DecisionOptions) -> list[int]:
    """The classes' codes, from first shown to last. Names play no part, so a rename never moves a class."""
    codes = _by_rule(matrix, cases, options.order)
    if options.order == "auto" and matrix.size == 2 and VOCABULARIES[options.vocabulary].puts_positive_first:
        codes = _led_by([cases.positive], codes)
    codes = _led_by(cases.classes.in_order_of(options.arranged), codes)
    for reference, place in options.place:
        code = cases.classes.code_of(reference)
        if code is not None and place.isdecimal():
            codes.remove(code)
            codes.insert(max(int(place[:9]) - 1, 0), code)
    return codes
