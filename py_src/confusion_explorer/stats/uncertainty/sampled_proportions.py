"""Intervals for a ratio of outcomes under weights, clusters or strata.

They are the usual ones on an effective number of cases (Korn and Graubard, 1998). That number comes from the units that
were seen, so each end also allows for half of a heavy case, or of a cluster, that the sample happened to miss.
"""

from functools import cached_property

import numpy as np

from confusion_explorer.base.arrays import Array, divide
from confusion_explorer.model.options import MeasureOptions

from .distributions import t_for, z_for
from .proportions import clopper_pearson, wilson
from .sampled_outcomes import SampledOutcomes, quadratic

_UNSEEN = 0.5  # of a unit, as in Jeffreys' prior
_CERTAIN = 1e12  # effective cases, where the design fixes the value
_FEWEST_FOR_SPREAD = 3  # clusters; fewer say nothing about how clusters differ


class SampledProportion:
    """`successes` and `trials` mark which of the four outcomes count as such."""

    def __init__(self, sample: SampledOutcomes, successes: Array, trials: Array, options: MeasureOptions) -> None:
        self._sample, self._successes, self._trials, self._options = sample, successes, trials, options
        self._total = sample.totals @ trials
        self.value = np.clip(divide(sample.totals @ successes, self._total), 0, 1)

    @cached_property
    def variance(self) -> Array:
        """By Taylor linearisation."""
        gradient = self._successes - self.value[:, None] * self._trials
        return divide(quadratic(self._sample.covariance, gradient), self._total**2)

    @cached_property
    def _units(self) -> Array:
        """Kish's effective number of the units among the trials."""
        return divide(self._total**2, quadratic(self._sample.squares, self._trials))

    @cached_property
    def effective_cases(self) -> Array:
        """So many independent cases would give the same variance."""
        units, spread = self._sample.units, self.value * (1 - self.value)
        most = _CERTAIN if units.strata.any() else self._sample.observed @ self._trials
        cases = np.minimum(spread / np.maximum(self.variance, 1e-300), most)
        has_spread = spread > 1e-12
        if units.design.clusters is not None:
            has_spread &= self._units >= _FEWEST_FOR_SPREAD
            freedom = np.clip(np.nan_to_num(self._units) - 1, 1, units.freedom)
            widening = (t_for(self._options.level, freedom) / z_for(self._options.level)) ** 2
            # Clusters of identical cases are the worst case, and that needs no estimate.
            cases = np.maximum(cases / widening, np.minimum(cases, self._units))
        else:
            cases = cases / units.widening(self._options.level)
        return np.where(has_spread, cases, self._units)

    def unseen_share(self, outcomes: Array) -> Array:
        """Of all trials, the share that one more unit with one of these outcomes would be."""
        heaviest_case = divide((self._sample.unseen_weights * outcomes).max(-1), self._total)
        is_clustered = self._sample.units.design.clusters is not None
        return np.maximum(heaviest_case, 1 / self._units) if is_clustered else heaviest_case

    def _lowest(self, share: Array, opposite_outcomes: Array, level: float) -> Array:
        method = clopper_pearson if self._options.interval == "exact" else wilson
        is_defined = self._total > 0
        share, cases = np.where(is_defined, share, 0), np.where(is_defined, self.effective_cases, 1)
        # The interval itself already allows for a unit of the effective weight.
        excess = np.maximum(np.nan_to_num(self.unseen_share(opposite_outcomes)) - 1 / cases, 0)
        lowered = share / (1 + _UNSEEN * excess)
        variance = share * (1 - share) / cases + _UNSEEN * (excess * lowered) ** 2
        variance /= (1 + _UNSEEN * excess) ** 2
        cases = np.minimum(cases, np.nan_to_num(divide(lowered * (1 - lowered), variance), nan=_CERTAIN))
        return method(lowered * cases, cases, level)[0]

    def ends(self, level: float | None = None) -> tuple[Array, Array]:
        level = level or self._options.level
        return (
            self._lowest(self.value, self._trials - self._successes, level),
            1 - self._lowest(1 - self.value, self._successes, level),
        )
