"""Intervals for a count of successes out of a count of trials."""

import numpy as np

from confusion_explorer.base.arrays import Array, divide

from .distributions import beta_quantile, z_for


def wilson(successes: Array, trials: Array, level: float) -> tuple[Array, Array]:
    z = z_for(level)
    middle = successes + z * z / 2
    reach = z * np.sqrt(divide(successes * (trials - successes), trials) + z * z / 4)
    low, high = (middle - reach) / (trials + z * z), (middle + reach) / (trials + z * z)
    return np.where(successes > 0, low, 0), np.where(successes < trials, high, 1)


def clopper_pearson(successes: Array, trials: Array, level: float) -> tuple[Array, Array]:
    def lower(hits: Array) -> Array:
        return np.where(hits > 0, beta_quantile((1 - level) / 2, np.maximum(hits, 1.0), trials - hits + 1.0), 0)

    return lower(successes), 1 - lower(trials - successes)


METHODS = {"wilson": ("Wilson", wilson), "exact": ("exact", clopper_pearson)}
