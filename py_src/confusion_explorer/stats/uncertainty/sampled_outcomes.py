"""Each class's TP, FP, FN and TN as estimated totals, with the covariance that their sampling design gives them."""

from functools import cached_property

import numpy as np

from confusion_explorer.base.arrays import Array, distinct, divide

from .units import Units

# From (TP, FP, FN, all cases), which are sparse, to (TP, FP, FN, TN).
_TO_OUTCOMES = np.array([[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [-1, -1, -1, 1]], float)


def quadratic(covariance: Array, coefficients: Array) -> Array:
    """The variance of a weighted sum of the four outcomes, for each class."""
    terms = covariance * coefficients[..., None] * coefficients[..., None, :]
    return np.asarray(np.maximum(terms.sum((-2, -1)), 0))


class SampledOutcomes:
    """Arrays have a row per class, and the four outcomes on their last axes."""

    def __init__(self, units: Units, size: int, row: Array, column: Array) -> None:
        self.units, self.size, self.row, self.column = units, size, row, column
        self._cases = units.design.counts_of(np.arange(len(row)))
        self._weights = units.copies[units.of_row] * units.row_weights

    def _sums(self, values: Array) -> Array:
        right = np.where(self.row == self.column, values, 0)
        tp = np.bincount(self.row, right, self.size)
        fp, fn = (np.bincount(side, values - right, self.size) for side in (self.column, self.row))
        tn = values.sum() - tp - fp - fn
        return np.stack([tp, fp, fn, np.where(tn < 1e-12 * values.sum(), 0, tn)], -1)

    @cached_property
    def totals(self) -> Array:
        return self._sums(self._weights)

    @cached_property
    def observed(self) -> Array:
        """In cases."""
        return self._sums(np.where(self._weights > 0, self._cases, 0))

    def _products(self, owners: Array, factors: Array) -> Array:
        """Σ factor × x xᵀ over clusters or strata, where x is an owner's four totals."""
        keys = owners.astype(np.int64) * self.size
        pairs, pair_of = distinct(np.concatenate([keys + self.row, keys + self.column]))
        owner, of_class = (side.astype(np.intp) for side in np.divmod(pairs, self.size))
        as_actual, as_predicted = np.split(pair_of, 2)
        right = np.where(self.row == self.column, self._weights, 0)
        everything = np.bincount(owners, self._weights, len(factors))
        parts = [
            np.bincount(as_actual, right, len(pairs)),
            np.bincount(as_predicted, self._weights - right, len(pairs)),
            np.bincount(as_actual, self._weights - right, len(pairs)),
            everything[owner],
        ]
        products = np.empty((self.size, 4, 4))
        for one in range(3):
            for other in range(one, 4):
                sums = np.bincount(of_class, factors[owner] * parts[one] * parts[other], self.size)
                products[:, one, other] = products[:, other, one] = sums
        products[:, 3, 3] = factors @ everything**2
        return np.asarray(_TO_OUTCOMES @ products @ _TO_OUTCOMES.T)

    def _unit_products(self, factors: Array) -> Array:
        units = self.units
        if units.design.clusters is not None:
            return self._products(units.of_row, factors)
        return np.asarray(self._sums(factors * self._weights * units.row_weights)[..., None] * np.eye(4))

    @cached_property
    def squares(self) -> Array:
        """Σ x xᵀ over the units."""
        return self._unit_products(np.ones(len(self.units)))

    @cached_property
    def covariance(self) -> Array:
        units = self.units
        corrected = self._unit_products(units.corrections[units.strata])
        return np.asarray(corrected - self._products(units.strata[units.of_row], units.centrings))

    def _weight_explained_by(self, side: Array) -> float:
        totals, cases = (np.bincount(side, values, self.size) for values in (self._weights, self._cases))
        return float(np.nansum(divide(totals**2, cases)))

    @cached_property
    def _weights_follow(self) -> tuple[bool, bool]:
        """The truth, and the prediction. A sample is mostly thinned by one; with no errors, it may be either."""
        if self.units.design.strata_are_predictions:
            return False, True
        by_truth, by_prediction = map(self._weight_explained_by, (self.row, self.column))
        return by_truth >= by_prediction * (1 - 1e-9), by_prediction >= by_truth * (1 - 1e-9)

    @cached_property
    def _typical_weights(self) -> tuple[Array, Array]:
        """Of a case in each class and of one in the rest, on the side that the weights follow."""
        squares = self._weights * np.nan_to_num(divide(self._weights, self._cases))
        side = self.row if self._weights_follow[0] else self.column
        own_squares, own = (np.bincount(side, values, self.size) for values in (squares, self._weights))
        whole_squares, whole = squares.sum(), self._weights.sum()
        rest = np.where(whole - own > 1e-9 * whole, whole - own, 0)
        return (
            np.nan_to_num(divide(own_squares, own), nan=whole_squares / whole),
            np.nan_to_num(divide(np.maximum(whole_squares - own_squares, 0), rest), nan=whole_squares / whole),
        )

    def _by_side(self, if_truth: Array, if_prediction: Array) -> Array:
        follow_truth, follow_prediction = self._weights_follow
        return np.maximum(if_truth if follow_truth else 0, if_prediction if follow_prediction else 0)

    def unseen_weights_in(self, row: Array, column: Array) -> Array:
        """What one more case would weigh in each of these cells."""
        own, _ = self._typical_weights
        return self._by_side(own[row], own[column])

    @cached_property
    def unseen_weights(self) -> Array:
        """What one more case of each outcome would weigh."""
        own, rest = self._typical_weights
        return self._by_side(np.stack([own, rest, own, rest], -1), np.stack([own, own, rest, rest], -1))


class PooledOutcomes(SampledOutcomes):
    """Any four kinds of case, in the places of the first class's outcomes."""

    def __init__(self, units: Units, kinds: Array) -> None:
        super().__init__(units, 2, np.array([0, 1, 0, 1])[kinds], np.array([0, 0, 1, 1])[kinds])

    @cached_property
    def unseen_weights(self) -> Array:
        squares = self._weights * np.nan_to_num(divide(self._weights, self._cases))
        return np.full((2, 4), squares.sum() / self._weights.sum())
