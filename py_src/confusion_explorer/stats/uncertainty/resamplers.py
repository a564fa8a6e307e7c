"""Draw the totals of some cells anew, in the way that their cases were sampled."""

from typing import Protocol

import numpy as np

from confusion_explorer.base.arrays import Array, distinct, sum_by

from .units import Units

_FEWEST_IN_STRATUM = 10


class Resampler(Protocol):
    cost: int  # the numbers handled for one resample

    def draw(self, random: "np.random.Generator", resamples: int) -> Array:
        """A row of cell totals for each resample, at any scale."""


class OfCases:
    """Independent cases, whose cost does not depend on their number."""

    def __init__(self, counts: Array) -> None:
        self.counts, self.cost = counts, len(counts)

    def draw(self, random: "np.random.Generator", resamples: int) -> Array:
        return random.standard_gamma(self.counts, (resamples, self.cost))


class OfUnits:
    """Each unit gets a random factor, and each stratum keeps its total.

    `cells` has the cell of each row, and `imaginary` how many units of typical weight to add to each cell.
    `case_weights` has that weight cell by cell, where it is known.
    """

    def __init__(
        self, units: Units, cells: Array, imaginary: Array, level: float, case_weights: Array | None = None
    ) -> None:
        size = len(imaginary)
        self._size, self._imaginary = size, imaginary
        self._are_clusters = units.design.clusters is not None
        self._typical = units.typical_weight if case_weights is None or self._are_clusters else case_weights
        # Held to its total, a stratum of a few units would hardly vary. So those count as one stratum.
        _, strata = distinct(np.where(units.per_stratum[units.strata] < _FEWEST_IN_STRATUM, 0, units.strata + 1))
        number = np.maximum(np.bincount(strata, units.copies), 2)
        small_sample = (number - 1) / (number + 1) / units.widening(level)
        owners = units.of_row if self._are_clusters else strata[units.of_row]
        pieces, piece_of_row = distinct(owners.astype(np.int64) * size + cells)
        self._owners, self._cells = (side.astype(np.intp) for side in np.divmod(pieces, size))
        weights = units.copies[units.of_row] * units.row_weights
        self._totals = np.bincount(piece_of_row, weights)
        if self._are_clusters:
            self._strata, self._shapes = strata[self._owners], small_sample[strata]
        else:
            # The cases of one cell and stratum add up to a gamma variable with their sum's mean and variance.
            self._strata = self._owners
            squares = np.bincount(piece_of_row, weights * units.row_weights)
            self._shapes = np.where(squares > 0, self._totals**2 / np.where(squares > 0, squares, 1), 1)
            self._shapes *= small_sample[self._strata]
        self._stratum_totals = np.bincount(self._strata, self._totals)
        self.cost = len(pieces) + size

    def _pieces(self, random: "np.random.Generator", resamples: int) -> Array:
        shape = (resamples, len(self._shapes))
        if self._are_clusters and self._shapes.min() > 0.99:
            factors = random.standard_exponential(shape)  # as good for many clusters, and quicker
        else:
            factors = random.standard_gamma(self._shapes, shape) / self._shapes
        return np.asarray((factors[:, self._owners] if self._are_clusters else factors) * self._totals)

    def draw(self, random: "np.random.Generator", resamples: int) -> Array:
        pieces, strata = self._pieces(random, resamples), len(self._stratum_totals)
        if strata > 1:
            drawn = np.maximum(sum_by(self._strata, pieces, strata), 1e-300)
            pieces = pieces / drawn[:, self._strata] * self._stratum_totals[self._strata]
        imaginary = random.standard_gamma(self._imaginary, (resamples, self._size)) * self._typical
        return np.asarray(sum_by(self._cells, pieces, self._size) + imaginary)


def resampler_for(units: Units, cells: Array, imaginary: Array, level: float) -> Resampler:
    if units.design.is_simple:
        return OfCases(np.bincount(cells, units.copies, len(imaginary)) + imaginary)
    return OfUnits(units, cells, imaginary, level)
