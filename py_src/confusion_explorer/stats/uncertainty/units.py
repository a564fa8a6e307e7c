"""The units that were drawn independently (clusters, or else cases), and the variance that follows from them."""

from functools import cached_property

import numpy as np

from confusion_explorer.base.arrays import Array, distinct, divide
from confusion_explorer.model.design import Design

from .distributions import t_for, z_for

FEWEST_CLUSTERS = 5  # below this, no method held its level in simulation


class Units:
    def __init__(self, design: Design, rows: int) -> None:
        every_row = np.arange(rows)
        self.design = design
        if design.clusters is None:
            self.of_row, self.copies = every_row, design.counts_of(every_row)
            self.row_weights = np.ones(rows) if design.sampling_weights is None else design.sampling_weights
        else:
            self.row_weights = design.weights_of(every_row)
            _, self.of_row = distinct(design.clusters)
            self.copies = np.ones(self.of_row.max(initial=-1) + 1)
        self.weights = self.totals(np.ones(rows))
        self.copies = np.where(self.weights > 0, self.copies, 0)  # what weighs nothing says nothing

    def __len__(self) -> int:
        return len(self.copies)

    def totals(self, values: Array) -> Array:
        """Each unit's weighted total of a value that is given for each row."""
        return np.bincount(self.of_row, self.row_weights * values, len(self))

    @cached_property
    def strata(self) -> Array:
        """Each unit's. Strata that cut through clusters are passed over, which errs on the wide side."""
        strata = np.zeros(len(self), np.intp)
        if self.design.strata is None or self.design.is_group:
            return strata
        strata[self.of_row] = self.design.strata
        return strata if np.array_equal(strata[self.of_row], self.design.strata) else np.zeros_like(strata)

    @cached_property
    def per_stratum(self) -> Array:
        return np.bincount(self.strata, self.copies)

    @cached_property
    def number(self) -> float:
        return float(self.copies.sum())

    @cached_property
    def effective_number(self) -> float:
        """Kish's: as many units of equal weight would be as informative."""
        return float(divide((self.copies @ self.weights) ** 2, self.copies @ self.weights**2))

    @property
    def typical_weight(self) -> float:
        return float(self.copies @ self.weights / self.effective_number)

    @property
    def are_too_few(self) -> bool:
        return self.design.clusters is not None and not self.effective_number >= FEWEST_CLUSTERS - 1e-9

    @property
    def freedom(self) -> float:
        """For Student's t. Clusters of unequal size give fewer degrees than their number."""
        by_number = self.number - np.count_nonzero(self.per_stratum)
        return max(1.0, float(by_number if self.design.clusters is None else min(by_number, self.effective_number - 1)))

    def widening(self, level: float) -> float:
        """The factor on a variance that rests on few clusters or a few heavy cases, from Student's t."""
        if self.design.clusters is not None:
            return float(t_for(level, self.freedom) / z_for(level)) ** 2
        if self.design.sampling_weights is None:
            return 1.0
        squares = (self.weights / self.weights.max()) ** 2
        # Satterthwaite's degrees of freedom. Equal weights change nothing.
        freedom = min(self.number, 2 * (self.copies @ squares) ** 2 / (self.copies @ squares**2))
        return float(t_for(level, freedom) / t_for(level, self.number)) ** 2

    def variance(self, influence: Array) -> float:
        """Of the weighted total of a value that is given for each row, as survey statistics estimates it."""
        totals = self.totals(influence)
        sums = np.bincount(self.strata, self.copies * totals)
        return float(self.copies * self.corrections[self.strata] @ totals**2 - self.centrings @ sums**2)

    @cached_property
    def corrections(self) -> Array:
        """Each stratum's n / (n − 1). One with a single unit has no mean to take out."""
        return np.asarray(np.maximum(self.per_stratum, 1) / np.maximum(self.per_stratum - 1, 1))

    @cached_property
    def centrings(self) -> Array:
        return np.where(self.per_stratum > 1, 1 / np.maximum(self.per_stratum - 1, 1), 0)
