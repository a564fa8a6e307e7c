"""The normal, t, beta and binomial distributions. SciPy has them, but would add seconds to the page's start.

Beta tails are integrated on the log-odds scale. There the density is one smooth bump whatever the counts, so a fixed
number of points is enough for ten cases and for 10¹⁵.
"""

import math
from functools import cache

import numpy as np

from confusion_explorer.base.arrays import Array

_STEPS = np.linspace(-3.4, 2.2, 113)


@cache
def z_for(level: float) -> float:
    """How many standard errors on each side cover this share of a normal distribution."""
    from statistics import NormalDist

    return NormalDist().inv_cdf(0.5 + level / 2)


def two_sided_normal(z: Array) -> Array:
    return np.array([math.erfc(abs(value) / math.sqrt(2)) for value in np.ravel(z).tolist()]).reshape(np.shape(z))


class _Beta:
    """Beta(a, b) with a ≤ b, as a function of the distance from its peak in log-odds."""

    def __init__(self, a: Array, b: Array) -> None:
        self.a, self.total = a[..., None], (a + b)[..., None]
        self.peak, self.width = np.log(a / b), np.sqrt(1 / a + 1 / b)
        zero = np.zeros_like(a)
        self.log_area = np.logaddexp(self.log_beyond(zero, zero - 1), self.log_beyond(zero, zero + 1))

    def log_density(self, distance: Array) -> Array:
        growth = np.expm1(np.minimum(distance, 700))
        return np.asarray(self.a * distance - self.total * np.log1p(self.a / self.total * growth))

    def log_beyond(self, distance: Array, direction: Array) -> Array:
        """The area from a point outwards, by the trapezoid rule after a double-exponential substitution."""
        start = distance[..., None]
        slope = abs(self.a - self.total / (1 + np.exp(-(self.peak[..., None] + start))))
        scale = 1 / (slope + 1 / self.width[..., None])
        offsets = scale * np.exp(2 * _STEPS - np.exp(-_STEPS))
        heights = np.exp(self.log_density(start + direction[..., None] * offsets) - self.log_density(start))
        area = (heights * offsets * (2 + np.exp(-_STEPS))).sum(-1) * (_STEPS[1] - _STEPS[0])
        return np.asarray(np.log(area) + self.log_density(start)[..., 0])


def binomial_at_least(successes: Array, trials: Array, chance: Array) -> Array:
    """P(X ≥ successes), which is the share of Beta(successes, failures + 1) that lies below the chance."""
    successes, trials, chance = np.broadcast_arrays(successes, trials, chance)
    a, b = np.maximum(successes, 1.0), np.maximum(trials - successes + 1.0, 1)
    sign = np.where(a <= b, 1.0, -1.0)
    beta = _Beta(np.minimum(a, b), np.maximum(a, b))
    inner = chance.clip(1e-300, 1 - 1e-16)
    distance = sign * np.log(inner / (1 - inner)) - beta.peak
    outwards = np.where(distance > 0, 1.0, -1.0)
    tail = np.exp(beta.log_beyond(distance, outwards) - beta.log_area)
    return np.where((successes <= 0) | (chance >= 1), 1.0, np.where(outwards * sign < 0, tail, 1 - tail))


def beta_quantile(tail: float, a: Array, b: Array) -> Array:
    """The point with `tail` (at most a quarter) of Beta(a, b) below it, by Newton's method."""
    sign = np.where(a <= b, 1.0, -1.0)
    beta = _Beta(np.minimum(a, b), np.maximum(a, b))
    distance = -sign * z_for(1 - 2 * tail) * beta.width
    for _ in range(40):
        log_tail = beta.log_beyond(distance, -sign)
        step = (log_tail - beta.log_area - math.log(tail)) * np.exp(
            log_tail - beta.log_density(distance[..., None])[..., 0]
        )
        distance = distance - sign * step
        if (abs(step) < 1e-7 * beta.width).all():
            break
    return np.asarray(1 / (1 + np.exp(-sign * (beta.peak + distance))))


def t_for(level: float, freedom: Array | float) -> Array:
    """Student's counterpart of `z_for`."""
    half = np.asarray(freedom, float) / 2
    below = beta_quantile((1 - level) / 2, half, half)
    return np.asarray(np.sqrt(2 * half) * (0.5 - below) / np.sqrt(below * (1 - below)))


def two_sided_t(t: Array | float, freedom: Array | float) -> Array:
    t, half = np.broadcast_arrays(np.abs(np.asarray(t, float)), np.asarray(freedom, float) / 2)
    beta = _Beta(half, half)
    distance = 2 * np.arcsinh(t / np.sqrt(2 * half))
    return np.asarray(np.minimum(2 * np.exp(beta.log_beyond(distance, np.ones_like(t)) - beta.log_area), 1))
