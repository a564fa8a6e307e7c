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

    @cached_property
    def weights_follow_prediction(self) -> bool:
        """Rather than the truth. A sample is mostly thinned by one of the two."""

        def explained(side: Array) -> float:
            totals, cases = (np.bincount(side, values, self.size) for values in (self._weights, self._cases))
            return float(np.nansum(divide(totals**2, cases)))

        return explained(self.column) > explained(self.row) * (1 + 1e-9)

    @cached_property
    def unseen_weights(self) -> Array:
        """What one more case would weigh."""
        squares = self._weights * np.nan_to_num(divide(self._weights, self._cases))
        overall, by_prediction = squares.sum() / self._weights.sum(), self.weights_follow_prediction
        tp, fp, fn, tn = zip(self._sums(squares).T, self.totals.T, strict=True)
        pairs = ((tp, fp), (fn, tn)) if by_prediction else ((tp, fn), (fp, tn))
        own, rest = (np.nan_to_num(divide(one[0] + other[0], one[1] + other[1]), nan=overall) for one, other in pairs)
        return np.stack([own, own, rest, rest] if by_prediction else [own, rest, own, rest], -1)


class PooledOutcomes(SampledOutcomes):
    """Any four kinds of case, in the places of the first class's outcomes."""

    def __init__(self, units: Units, kinds: Array) -> None:
        super().__init__(units, 2, np.array([0, 1, 0, 1])[kinds], np.array([0, 0, 1, 1])[kinds])

    @cached_property
    def unseen_weights(self) -> Array:
        squares = self._weights * np.nan_to_num(divide(self._weights, self._cases))
        return np.full((2, 4), squares.sum() / self._weights.sum())
