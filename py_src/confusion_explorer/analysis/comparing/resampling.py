"""Bootstrap draws of the difference between two models' metrics."""

from collections.abc import Sequence

import numpy as np

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.arrays import Array
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.metrics.tally import Tally
from confusion_explorer.stats.uncertainty.bootstrap import SEED, Bootstrap, smoothed
from confusion_explorer.stats.uncertainty.resamplers import OfCases

from .paired_cases import PairedCases


def values_on(model: Evaluation, ids: Sequence[str], row: Array, column: Array, cells: Array) -> dict[str, Array]:
    tally = Tally(model.matrix.size, row, column, cells, model.options)
    values = {id: CATALOGUE[id].function(tally) for id in ids}
    return {id: value[..., model.positive] if CATALOGUE[id].per_class else value for id, value in values.items()}


def unpaired(ours: Evaluation, theirs: Evaluation, ids: Sequence[str]) -> dict[str, Array]:
    def resampled(model: Evaluation, seed: int) -> Bootstrap:
        cells = smoothed(model.matrix)
        return Bootstrap(
            OfCases(cells.count),
            model.matrix.n,
            lambda drawn: values_on(model, ids, cells.row, cells.column, drawn),
            seed,
        )

    one, other = resampled(ours, SEED), resampled(theirs, SEED + 1)
    one.left = other.left = min(one.left, other.left)
    return {id: one.draws(id) - other.draws(id) for id in ids}


def paired(ours: Evaluation, theirs: Evaluation, ids: Sequence[str], cases: PairedCases) -> dict[str, Array]:
    """Both models are resampled on the same cases."""
    their_place = np.zeros(ours.matrix.size, np.intp)
    their_place[cases.row] = cases.their_row
    # Half an imaginary case that only we get right, and half that only they do: equal models may yet differ.
    right = np.flatnonzero(np.bincount(cases.row, cases.weights))
    wrong = np.roll(right, 1)
    sides = (
        np.concatenate([cases.row, right, right]),
        np.concatenate([cases.column, right, wrong]),
        np.concatenate([cases.their_row, their_place[right], their_place[right]]),
        np.concatenate([cases.their_column, their_place[wrong], their_place[right]]),
    )
    weights = np.concatenate([cases.weights, np.full(2 * len(right), 0.5 / len(right))])
    keys = np.zeros(len(weights), np.int64)
    for side in sides:
        keys = keys * max(ours.matrix.size, theirs.matrix.size) + side
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    row, column, their_row, their_column = (side[first] for side in sides)

    def differences(drawn: Array) -> dict[str, Array]:
        one, other = values_on(ours, ids, row, column, drawn), values_on(theirs, ids, their_row, their_column, drawn)
        return {id: one[id] - other[id] for id in ids}

    bootstrap = Bootstrap(OfCases(np.bincount(inverse, weights)), float(weights.sum()), differences)
    return {id: bootstrap.draws(id) for id in ids}
