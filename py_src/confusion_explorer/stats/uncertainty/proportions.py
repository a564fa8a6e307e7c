"""Intervals for a count of successes out of a count of trials."""

import numpy as np

from confusion_explorer.base.arrays import Array, divide
from confusion_explorer.model.options import MeasureOptions
from confusion_explorer.stats.metrics.metric import Metric
from confusion_explorer.stats.metrics.tally import Tally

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
    is_modified = None
    if method is wilson:
        # After a single trial, Wilson's interval would miss a rate of 0.8 one time in five.
        is_modified = trials == 1
        low = np.where(is_modified, np.minimum(low, 1 - options.level), low)
        high = np.where(is_modified, np.maximum(high, options.level), high)
    if metric.rescale:
        low, high = metric.rescale(low, sums), metric.rescale(high, sums)
    return Bounds(low, high, METHOD_NAMES[options.interval], is_modified)


def largest_share_interval(metric: Metric, tally: Tally, options: MeasureOptions) -> Bounds:
    """The largest of several like classes is partly so by luck, so the lower end allows for their number."""
    plain = proportion_interval(metric, tally, options)
    rivals = int(np.count_nonzero(wilson(tally.actual, tally.n, options.level)[1] >= plain.low))
    if rivals <= 2:
        return plain
    low, _ = clopper_pearson(tally.commonest, np.asarray(tally.n), 1 - (1 - options.level) / rivals)
    return Bounds(low, plain.high, plain.method, np.asarray(True)) if low < plain.low else plain
