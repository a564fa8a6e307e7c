"""Intervals for a count of successes out of a count of trials."""

import numpy as np

from confusion_explorer.base.arrays import Array, divide
from confusion_explorer.model.options import MeasureOptions
from confusion_explorer.stats.metrics.metric import Metric

from .distributions import beta_quantile, z_for
from .interval import Bounds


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


METHOD_NAMES = {"wilson": "Wilson", "exact": "exact"}


def proportion_interval(metric: Metric, sums: object, options: MeasureOptions) -> Bounds:
    """For any metric that is a proportion, or a rising function of one."""
    assert metric.proportion
    successes, trials = (np.asarray(part, float) for part in metric.proportion(sums))
    if metric.dispersion:
        dispersion = metric.dispersion(sums)
        successes, trials = successes / dispersion, trials / dispersion
    method = clopper_pearson if options.interval == "exact" else wilson
    low, high = method(successes, trials, options.level)
    if metric.rescale:
        low, high = metric.rescale(low, sums), metric.rescale(high, sums)
    return Bounds(low, high, METHOD_NAMES[options.interval])
