"""The order in which classes are shown."""

import numpy as np

from confusion_explorer.base.arrays import Array, descending, divide
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.model.settings import Settings
from confusion_explorer.reading.result import Reading


def _entered(reading: Reading) -> Array:
    if reading.entered:
        return np.array(reading.entered)
    first = np.full(len(reading.labels), len(reading.actual))
    np.minimum.at(first, reading.actual, np.arange(len(reading.actual)))
    return np.argsort(first, kind="stable")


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


def class_order(matrix: Matrix, reading: Reading, settings: Settings) -> list[int]:
    """The reading's class codes, from first shown to last."""
    match settings.order:
        case "support":
            order = descending(matrix.row_totals)
        case "recall":
            correct = np.bincount(matrix.row, matrix.count * (matrix.row == matrix.column), matrix.size)
            order = descending(-divide(correct, matrix.row_totals))
        case "clustered":
            order = _clustered(matrix)
        case "entered":
            order = _entered(reading)
        case "auto" if reading.entered:
            order = _entered(reading)
        case _:
            order = np.arange(matrix.size)
    codes: list[int] = order.tolist()
    for label, place in settings.place:
        if label in matrix.labels and place.isdecimal():
            codes.remove(code := matrix.labels.index(label))
            codes.insert(min(max(int(place[:9]) - 1, 0), len(codes)), code)
    return codes
