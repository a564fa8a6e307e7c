"""Tests of a difference, each with the interval that leaves out zero exactly where the test rejects."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Protocol

import numpy as np

from confusion_explorer.base.arrays import Array

from .distributions import beta_quantile, binomial_at_least, t_for, two_sided_normal, two_sided_t, z_for
from .units import Units

_SMALLEST_TAIL = 1e-300


class Contrast(Protocol):
    def z(self) -> float:
        """How far the difference is from zero, on the standard normal scale."""

    def ends(self, z: float) -> tuple[float, float]:
        """The differences that lie within this distance."""


@dataclass(frozen=True)
class DifferenceTest:
    contrast: Contrast
    name: str
    interval_name: str
    freedom: float | None = None  # for Student's t, where the variance comes from clusters

    @property
    def p(self) -> float:
        z = np.array(self.contrast.z())
        return float(two_sided_t(z, self.freedom) if self.freedom else two_sided_normal(z))

    def ends(self, level: float) -> tuple[float, float]:
        low, high = self.contrast.ends(float(t_for(level, self.freedom)) if self.freedom else z_for(level))
        return max(low, -1), min(high, 1)


@dataclass(frozen=True)
class AucGap:
    """DeLong's test. Each pair holds ours, then theirs."""

    aucs: tuple[float, float]
    errors: tuple[float, float]
    error: float  # of the difference

    def z(self) -> float:
        return abs(self.aucs[0] - self.aucs[1]) / self.error

    def _outer_margin(self, z: float) -> float:
        """The better AUC's margin above and the worse one's below, each on the logit scale, combined."""
        if not (min(self.errors) > 0 and min(self.aucs) > 0 and max(self.aucs) < 1):
            return 0
        margins = []
        for (auc, error), direction in zip(sorted(zip(self.aucs, self.errors, strict=True)), (-1, 1), strict=True):
            logit = math.log(auc / (1 - auc)) + direction * z * error / (auc * (1 - auc))
            margins.append(abs((1 + math.tanh(logit / 2)) / 2 - auc))
        one, other = self.errors
        correlation = (one**2 + other**2 - self.error**2) / (2 * one * other)
        return math.sqrt(max(margins[0] ** 2 + margins[1] ** 2 - 2 * correlation * margins[0] * margins[1], 0))

    def ends(self, z: float) -> tuple[float, float]:
        """The error shrinks with the gap, so the end that lies away from zero needs more room."""
        gap, inner = self.aucs[0] - self.aucs[1], z * self.error
        outer = max(inner, self._outer_margin(z))
        return (gap - inner, gap + outer) if gap >= 0 else (gap - outer, gap + inner)


def _exact_ends(hits: float, misses: float, z: float) -> tuple[float, float]:
    """Clopper and Pearson's. An effective count below one is taken as none, which errs on the wide side."""
    tail = max(float(two_sided_normal(np.array(z))) / 2, _SMALLEST_TAIL)

    def lowest(these: float, others: float) -> float:
        return float(beta_quantile(tail, np.array(these), np.array(others + 1.0))) if these >= 1 else 0

    return lowest(hits, misses), 1 - lowest(misses, hits)


@dataclass(frozen=True)
class PairedShares:
    """McNemar's exact test. The difference is the share of cases that differ, times their lean to one side."""

    fixed: float
    broke: float
    cases: float

    def z(self) -> float:
        most, differing = max(self.fixed, self.broke), self.fixed + self.broke
        tail = float(binomial_at_least(np.array(most), np.array(differing), np.array(0.5))) if most >= 1 else 0.5
        if tail < _SMALLEST_TAIL:
            return abs(self.fixed - self.broke) / math.sqrt(differing)
        return -NormalDist().inv_cdf(min(tail, 0.5))

    def ends(self, z: float) -> tuple[float, float]:
        """The two factors' exact intervals, with their margins added in squares."""
        differing = self.fixed + self.broke
        share, lean = differing / self.cases, (self.fixed - self.broke) / differing if differing else 0
        least_share, most_share = _exact_ends(differing, max(self.cases - differing, 0), z)
        least_lean, most_lean = (2 * end - 1 for end in _exact_ends(self.fixed, self.broke, z))

        def margin(far_lean: float, far_share: float) -> float:
            return math.hypot(share * (far_lean - lean), far_lean * (far_share - share))

        below = margin(least_lean, least_share if least_lean > 0 else most_share)
        above = margin(most_lean, most_share if most_lean > 0 else least_share)
        return share * lean - below, share * lean + above


def _middle_root(b: float, c: float, d: float) -> float:
    """Of x³ + bx² + cx + d, which has three real roots. The page does not download numpy's linear algebra."""
    radius = math.sqrt(max(b * b / 9 - c / 3, 0))
    if not radius:
        return -b / 3
    cosine = (b * c / 6 - b**3 / 27 - d / 2) / radius**3
    return 2 * radius * math.cos((math.acos(min(max(cosine, -1), 1)) - 2 * math.pi) / 3) - b / 3


@dataclass(frozen=True)
class UnpairedShares:
    """The score test with Yates' correction, and Mee's interval, which inverts it."""

    ours: float
    our_cases: float
    theirs: float
    their_cases: float

    def _error_at(self, gap: float) -> float:
        """From the likeliest shares that are this far apart, which solve Farrington and Manning's cubic."""
        ratio = self.their_cases / self.our_cases
        a = 1 + ratio
        b = -(a + self.ours + ratio * self.theirs + gap * (ratio + 2))
        c = gap**2 + gap * (2 * self.ours + a) + self.ours + ratio * self.theirs
        d = -self.ours * gap * (1 + gap)
        ours = min(max(_middle_root(b / a, c / a, d / a), gap, 0), 1 + gap, 1)
        theirs = ours - gap
        return math.sqrt(max(ours * (1 - ours) / self.our_cases + theirs * (1 - theirs) / self.their_cases, 0))

    def _distance_to(self, gap: float) -> float:
        beyond = abs(self.ours - self.theirs - gap) - (1 / self.our_cases + 1 / self.their_cases) / 2
        return beyond / max(self._error_at(gap), _SMALLEST_TAIL) if beyond > 0 else 0

    def z(self) -> float:
        return self._distance_to(0)

    def ends(self, z: float) -> tuple[float, float]:
        def end(outside: float) -> float:
            inside = self.ours - self.theirs
            for _ in range(50):
                middle = (inside + outside) / 2
                inside, outside = (middle, outside) if self._distance_to(middle) <= z else (inside, middle)
            return outside

        return end(-1), end(1)


def effective_cases(units: Units, values: Array) -> float:
    """As many independent cases would give the weighted mean of these values as precisely."""
    every_row = np.arange(len(values))
    counts, weights = units.design.counts_of(every_row), units.design.weights_of(every_row)
    observed, shares = float(counts[weights > 0].sum()), weights / weights.sum()
    if units.design.is_simple:
        return observed
    deviations = values - shares @ values
    spread = float(shares @ deviations**2)
    if spread < 1e-20:
        return units.effective_number  # nothing shows how alike a cluster's cases are
    # One imaginary case of typical weight differs too, since a small sample may have met no heavy one that does.
    typical = float(shares @ (shares / np.maximum(counts, 1)))
    variance = units.variance(deviations / weights.sum())
    return min(observed, (spread + typical) / (variance + typical**2))


def holm(ps: Sequence[float], level: float) -> list[tuple[float, float]]:
    """Each p-value adjusted for their number, and the level at which its interval says the same."""
    adjusted, highest, step_level = {}, 0.0, level
    for rank, at in enumerate(np.argsort(ps, kind="stable").tolist()):
        left = len(ps) - rank
        if highest < 1 - level:  # the steps end at the first test that does not reject
            step_level = 1 - (1 - level) / left
        highest = min(1, max(highest, left * ps[at]))
        adjusted[at] = highest, step_level
    return [adjusted[at] for at in range(len(ps))]
