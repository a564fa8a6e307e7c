"""The sums that metrics are made of. Any leading axis holds resamples, so the bootstrap uses the same formulas."""

from functools import cached_property

import numpy as np

from confusion_explorer.base.arrays import Array, divide, sum_by
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.model.options import MeasureOptions


class Outcomes:
    """Each class against the rest. The last axis runs over the classes."""

    def __init__(self, tp: Array, fp: Array, fn: Array, tn: Array, options: MeasureOptions) -> None:
        self.tp, self.fp, self.fn, self.tn, self.options = tp, fp, fn, tn, options
        self.actual, self.predicted = tp + fn, tp + fp
        self.actual_rest, self.predicted_rest = tn + fp, tn + fn
        self.total, self.beta = self.actual + self.actual_rest, options.beta

    def of_class(self, at: int) -> "Outcomes":
        return Outcomes(self.tp[..., at], self.fp[..., at], self.fn[..., at], self.tn[..., at], self.options)

    @cached_property
    def is_included(self) -> Array:
        """For each class, whether the user has kept it in the averages."""
        is_included = np.ones(self.tp.shape[-1], bool)
        is_included[list(self.options.excluded_places)] = False
        return is_included

    @cached_property
    def present(self) -> Array:
        """How many classes are ever the truth."""
        return np.asarray((self.actual > 0).sum(-1))


class Tally(Outcomes):
    def __init__(self, size: int, row: Array, column: Array, cells: Array, options: MeasureOptions) -> None:
        self.classes, self.row, self.column, self.cells = size, row, column, cells
        right = row == column
        tp = sum_by(row[right], cells[..., right], size)
        errors = cells[..., ~right]
        fp, fn = sum_by(column[~right], errors, size), sum_by(row[~right], errors, size)
        self.correct, self.wrong = tp.sum(-1), errors.sum(-1)
        self.n = self.correct + self.wrong
        tn = self.n[..., None] - tp - fp - fn
        # With fractional weights, subtraction leaves dust where the answer is zero.
        super().__init__(tp, fp, fn, np.where(tn < np.minimum(0.5, 1e-12 * self.n[..., None]), 0, tn), options)

    @classmethod
    def of(cls, matrix: Matrix, options: MeasureOptions) -> "Tally":
        return cls(matrix.size, matrix.row, matrix.column, matrix.count, options)

    @cached_property
    def pooled(self) -> Outcomes:
        """The included classes' outcomes added together."""
        included = self.is_included if self.options.excluded_places else slice(None)
        tp, fp, fn, tn = (each[..., included].sum(-1) for each in (self.tp, self.fp, self.fn, self.tn))
        return Outcomes(tp, fp, fn, tn, self.options)

    @cached_property
    def commonest(self) -> Array:
        return np.asarray(self.actual.max(-1))

    @cached_property
    def products(self) -> Array:
        return np.asarray((self.actual * self.predicted).sum(-1))

    @cached_property
    def chance(self) -> Array:
        """The accuracy of guessing at random with the same class frequencies."""
        return np.asarray(self.products / self.n**2)

    @cached_property
    def covariance(self) -> Array:
        """correct × n − Σ actual × predicted, in a form that keeps its digits when n is huge."""
        return np.asarray((self.tp * self.tn - self.fp * self.fn).sum(-1))

    @cached_property
    def actual_spread(self) -> Array:
        return np.asarray((self.actual * self.actual_rest).sum(-1))

    @cached_property
    def predicted_spread(self) -> Array:
        return np.asarray((self.predicted * self.predicted_rest).sum(-1))

    def _disagreement(self, power: int) -> Array:
        return np.asarray(self.cells @ np.abs(self.row - self.column).astype(float) ** power / self.n)

    @cached_property
    def distance(self) -> Array:
        """How many places apart truth and prediction are in the class order, on average."""
        return self._disagreement(1)

    @cached_property
    def squared_distance(self) -> Array:
        return self._disagreement(2)

    @cached_property
    def chance_distance(self) -> Array:
        # Two classes are as far apart as the number of boundaries between them.
        actual, predicted = (np.cumsum(side, -1)[..., :-1] for side in (self.actual, self.predicted))
        n = self.n[..., None]
        return np.asarray((actual * (n - predicted) + predicted * (n - actual)).sum(-1) / self.n**2)

    @cached_property
    def chance_squared_distance(self) -> Array:
        places = np.arange(self.classes)
        shares = [side / self.n[..., None] for side in (self.actual, self.predicted)]
        means = [share @ places for share in shares]
        spreads = [(share * (places - mean[..., None]) ** 2).sum(-1) for share, mean in zip(shares, means, strict=True)]
        return np.asarray(spreads[0] + spreads[1] + (means[0] - means[1]) ** 2)

    @cached_property
    def pooled_chance(self) -> Array:
        """Chance agreement if both sides drew from one shared set of class frequencies."""
        return np.asarray(((self.actual + self.predicted) ** 2).sum(-1) / (2 * self.n) ** 2)

    @cached_property
    def gwet_chance(self) -> Array:
        return divide(1 - self.pooled_chance, self.classes - 1)

    @cached_property
    def _expected(self) -> Array:
        """What each cell would hold if prediction and truth were independent."""
        return np.asarray(self.actual[..., self.row] * self.predicted[..., self.column] / self.n[..., None])

    @cached_property
    def chi_squared(self) -> Array:
        return np.asarray(np.maximum(np.nansum(divide(self.cells**2, self._expected), -1) - self.n, 0))

    @cached_property
    def freedom(self) -> Array:
        return np.asarray(np.minimum(self.present, (self.predicted > 0).sum(-1)) - 1)

    def _entropy(self, counts: Array) -> Array:
        shares = counts / self.n[..., None]
        return np.asarray(np.maximum(-(shares * np.log(np.where(shares > 0, shares, 1))).sum(-1), 0))

    @cached_property
    def actual_entropy(self) -> Array:
        return self._entropy(self.actual)

    @cached_property
    def predicted_entropy(self) -> Array:
        return self._entropy(self.predicted)

    @cached_property
    def joint_entropy(self) -> Array:
        return self._entropy(self.cells)

    @cached_property
    def shared_pairs(self) -> Array:
        """Pairs of cases that are in one class both actually and as predicted."""
        return _pairs(self.cells)

    @cached_property
    def chance_pairs(self) -> Array:
        return divide(_pairs(self.actual) * _pairs(self.predicted), self.n * (self.n - 1) / 2)

    @cached_property
    def most_pairs(self) -> Array:
        return np.asarray((_pairs(self.actual) + _pairs(self.predicted)) / 2)


def _pairs(counts: Array) -> Array:
    return np.asarray((counts * (counts - 1) / 2).sum(-1))
