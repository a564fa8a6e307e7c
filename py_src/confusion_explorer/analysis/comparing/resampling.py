"""Bootstrap intervals for the difference between two models' metrics."""

from collections.abc import Sequence

import numpy as np

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.arrays import Array
from confusion_explorer.model.design import Design
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.metrics.tally import Tally
from confusion_explorer.stats.uncertainty.bootstrap import SEED, Bootstrap, interval_from
from confusion_explorer.stats.uncertainty.differences import effective_cases
from confusion_explorer.stats.uncertainty.resamplers import resampler_for
from confusion_explorer.stats.uncertainty.units import Units

from .paired_cases import PairedCases
from .testing import counted_units

Ends = dict[str, tuple[float, float]]
_REAL, _AGAINST_US, _FOR_US = range(3)


def values_on(model: Evaluation, ids: Sequence[str], row: Array, column: Array, cells: Array) -> dict[str, Array]:
    tally = Tally(model.matrix.size, row, column, cells, model.options)
    values = {id: CATALOGUE[id].function(tally) for id in ids}
    return {id: value[..., model.positive] if CATALOGUE[id].per_class else value for id, value in values.items()}


class _Cells:
    """The distinct combinations of some codes, with two imaginary cases against us and two for us.

    As in an exact interval, the lower end is drawn with those against us and the upper with those for us. So a few
    cases that all lean one way are not taken for proof.
    """

    def __init__(self, real: Sequence[Array], against_us: Sequence[Array], for_us: Sequence[Array]) -> None:
        rows, classes = len(real[0]), len(for_us[0])
        sides = [np.concatenate(parts) for parts in zip(real, against_us, for_us, strict=True)]
        kinds = np.repeat([_REAL, _AGAINST_US, _FOR_US], [rows, classes, classes])
        keys = kinds.astype(np.int64)
        for side in sides:
            keys = keys * (int(side.max()) + 1) + side
        _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
        self.codes, self._kinds, self._of_row = [side[first] for side in sides], kinds[first], inverse[:rows]
        self._imaginary = np.where(self._kinds == _REAL, 0, min(1, 2 / classes))

    def bootstrap(
        self, units: Units, outcomes: Array, models: Sequence[Evaluation], ids: Sequence[str], seed: int
    ) -> Bootstrap:
        """Of one model's metrics, or of those of the first minus the second. Each draw has a lower and an upper one."""
        is_kept = np.stack([self._kinds != _FOR_US, self._kinds != _AGAINST_US])

        def measure(drawn: Array) -> dict[str, Array]:
            cells = drawn[:, None] * is_kept
            values = values_on(models[0], ids, self.codes[0], self.codes[1], cells)
            if len(models) == 1:
                return values
            theirs = values_on(models[1], ids, self.codes[2], self.codes[3], cells)
            return {id: values[id] - theirs[id] for id in ids}

        imaginary = self._imaginary
        if units.design.clusters is not None:  # an imaginary case is a whole cluster only if its cases are all alike
            imaginary = imaginary * min(1, units.effective_number / effective_cases(units, outcomes))
        resampler = resampler_for(units, self._of_row, imaginary, models[0].options.level)
        return Bootstrap(resampler, units.number, measure, seed)


def _ends(draws: Array, gap: float, level: float) -> tuple[float, float]:
    return interval_from(draws[:, 0], gap, level)[0], interval_from(draws[:, 1], gap, level)[1]


def widened(ends: tuple[float, float], gap: float, class_sizes: Array) -> tuple[float, float]:
    """For an average over classes. Resampling a class of m cases shows only (m − 1) / (m + 1) of its variance."""
    sizes = np.maximum(class_sizes, 2)
    factor = float(np.average((sizes - 1) / (sizes + 1), weights=1 / sizes)) ** -0.5
    return max(gap + (ends[0] - gap) * factor, -1), min(gap + (ends[1] - gap) * factor, 1)


def _right_and_wrong(row: Array, weights: Array) -> tuple[Array, Array]:
    """The classes that occur, and for each another to be mistaken for."""
    right = np.flatnonzero(np.bincount(row, weights))
    return right, np.roll(right, 1)


def unpaired(ours: Evaluation, theirs: Evaluation, gaps: dict[str, float]) -> Ends:
    def resampled(model: Evaluation, seed: int) -> Bootstrap:
        if model.cases.design.is_simple:  # a cell's cases are all alike, so the rows need not be read
            row, column, counts = model.matrix.row, model.matrix.column, model.matrix.count
            units = Units(Design(counts=counts), len(counts))
        else:
            (row, column), units = model.decision.cells_of(model.decision.counted_cases()), counted_units(model)
        right, wrong = _right_and_wrong(model.matrix.row, model.matrix.count)
        cells = _Cells((row, column), against_us=(right, wrong), for_us=(right, right))
        return cells.bootstrap(units, (row == column).astype(float), [model], list(gaps), seed)

    one, other = resampled(ours, SEED), resampled(theirs, SEED + 1)
    one.left = other.left = min(one.left, other.left)
    return {id: _ends(one.draws(id) - other.draws(id)[:, ::-1], gap, ours.options.level) for id, gap in gaps.items()}


def paired(ours: Evaluation, theirs: Evaluation, gaps: dict[str, float], cases: PairedCases) -> Ends:
    """Both models are resampled on the same cases."""
    their_place = np.zeros(ours.matrix.size, np.intp)
    their_place[cases.row] = cases.their_row
    right, wrong = _right_and_wrong(cases.row, cases.weights)
    cells = _Cells(
        real=(cases.row, cases.column, cases.their_row, cases.their_column),
        against_us=(right, wrong, their_place[right], their_place[right]),
        for_us=(right, right, their_place[right], their_place[wrong]),
    )
    bootstrap = cells.bootstrap(cases.units, cases.gains, [ours, theirs], list(gaps), SEED)
    return {id: _ends(bootstrap.draws(id), gap, ours.options.level) for id, gap in gaps.items()}
