"""Bootstrap draws of the difference between two models' metrics."""

from collections.abc import Sequence

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.report import Report
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.metrics.tally import Tally
from confusion_explorer.stats.uncertainty.bootstrap import SEED, Bootstrap, smoothed

from .pairing import their_codes


def values_on(report: Report, ids: Sequence[str], row: Array, column: Array, cells: Array) -> dict[str, Array]:
    tally = Tally(report.matrix.size, row, column, cells, report.settings)
    values = {id: CATALOGUE[id].function(tally) for id in ids}
    return {id: value[..., report.positive] if CATALOGUE[id].per_class else value for id, value in values.items()}


def unpaired(ours: Report, theirs: Report, ids: Sequence[str]) -> dict[str, Array]:
    def resampled(report: Report, seed: int) -> Bootstrap:
        cells = smoothed(report.matrix)
        return Bootstrap(
            cells.count, report.matrix.n, lambda drawn: values_on(report, ids, cells.row, cells.column, drawn), seed
        )

    one, other = resampled(ours, SEED), resampled(theirs, SEED + 1)
    one.left = other.left = min(one.left, other.left)
    return {id: one.draws(id) - other.draws(id) for id in ids}


def paired(
    ours: Report, theirs: Report, ids: Sequence[str], cases: tuple[Array, Array, Array, Array]
) -> dict[str, Array]:
    """`cases` are the truths, our predictions, theirs and the weights. Both models are resampled on the same cases."""
    actual, mine, other, weights = cases
    translated = their_codes(ours.matrix.labels, theirs.matrix.labels)
    # Half an imaginary case that only we get right, and half that only they do: equal models may yet differ.
    classes = np.flatnonzero(np.bincount(actual, weights))
    wrong = np.roll(classes, 1)
    actual, mine = np.concatenate([actual, classes, classes]), np.concatenate([mine, classes, wrong])
    other = np.concatenate([other, translated[wrong], translated[classes]])
    weights = np.concatenate([weights, np.full(2 * len(classes), 0.5 / len(classes))])

    our_cells = Matrix.from_codes(ours.matrix.labels, actual, mine)
    our_cell = np.searchsorted(our_cells.row * our_cells.size + our_cells.column, actual * our_cells.size + mine)
    triples, inverse = np.unique(our_cell.astype(np.int64) * theirs.matrix.size + other, return_inverse=True)
    cell, their_column = (part.astype(np.intp) for part in np.divmod(triples, theirs.matrix.size))
    row, column = our_cells.row[cell], our_cells.column[cell]

    def differences(drawn: Array) -> dict[str, Array]:
        one, two = (
            values_on(ours, ids, row, column, drawn),
            values_on(theirs, ids, translated[row], their_column, drawn),
        )
        return {id: one[id] - two[id] for id in ids}

    bootstrap = Bootstrap(np.bincount(inverse, weights), float(weights.sum()), differences)
    return {id: bootstrap.draws(id) for id in ids}
