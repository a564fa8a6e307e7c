"""How the cases were sampled."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from confusion_explorer.base.arrays import Array, count_by


@dataclass(frozen=True, eq=False)
class Design:
    """Each array has an entry per row of cases. With none, every row is one case, drawn independently."""

    counts: Array | None = None  # how many cases a row stands for; fractional only in a ready-made matrix
    sampling_weights: Array | None = None  # what each of those cases adds to the matrix; the scale means nothing
    clusters: Array | None = None  # codes from 0; the cases of one cluster were drawn together
    strata: Array | None = None  # codes from 0; each stratum was sampled on its own
    has_stratum_sizes: bool = False  # then the weights add up to the population, so a row total is an area
    strata_are_predictions: bool = False
    is_group: bool = False  # a part of a sample, whose number of cases in each stratum is itself chance
    is_sample_unknown: bool = False  # the counts are from the export of a weighted or clustered sample

    @cached_property
    def weights(self) -> Array | None:
        """What each row adds to the matrix; None for one each."""
        if self.counts is None or self.sampling_weights is None:
            return self.sampling_weights if self.counts is None else self.counts
        return np.asarray(self.counts * self.sampling_weights)

    @property
    def is_simple(self) -> bool:
        """Whether the matrix counts independent cases, as the textbook intervals and tests assume."""
        return self.sampling_weights is None and self.clusters is None and self.strata is None

    @cached_property
    def allows_inference(self) -> bool:
        """Whether the number of cases is known, as every interval and test needs."""
        if self.is_sample_unknown:
            return False
        return self.counts is None or bool((self.counts == np.round(self.counts)).all())

    def weights_of(self, cases: Array) -> Array:
        return np.ones(len(cases)) if self.weights is None else np.asarray(self.weights[cases])

    def counts_of(self, cases: Array) -> Array:
        return np.ones(len(cases)) if self.counts is None else np.asarray(self.counts[cases])

    def total(self, is_chosen: Array) -> float:
        return float(np.count_nonzero(is_chosen) if self.weights is None else self.weights[is_chosen].sum())

    def take(self, cases: Array) -> "Design":
        def taken(values: Array | None) -> Array | None:
            return None if values is None else values[cases]

        return replace(
            self,
            counts=taken(self.counts),
            sampling_weights=taken(self.sampling_weights),
            clusters=taken(self.clusters),
            strata=taken(self.strata),
        )

    def scaled_to(self, stratum_sizes: Array) -> "Design":
        """Each stratum's weights keep their proportions, and add up to its size."""
        assert self.strata is not None
        assert self.sampling_weights is not None
        totals = count_by(self.strata, len(stratum_sizes), self.weights)
        factors = stratum_sizes / np.where(totals > 0, totals, 1)
        return replace(self, sampling_weights=self.sampling_weights * factors[self.strata], has_stratum_sizes=True)

    def of_answered(self, cases: Array) -> "Design":
        """The cases that are left in a stratum still stand for the whole of it."""
        if not self.has_stratum_sizes:
            return self.take(cases)
        assert self.strata is not None
        return self.take(cases).scaled_to(np.bincount(self.strata, self.weights))

    def of_group(self, cases: Array) -> "Design":
        """A group's share of each stratum is not fixed, so the strata do not narrow its intervals."""
        return replace(self.take(cases), has_stratum_sizes=False, is_group=True)
