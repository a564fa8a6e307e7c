"""The macro, weighted and micro average of a class's metric, each a metric of its own."""

from dataclasses import replace

import numpy as np

from confusion_explorer.base.arrays import Array, divide

from .metric import Formula, Metric
from .overall import ACCURACY
from .tally import Tally

# With one label per case these are accuracy under other names, so they share its interval.
_SAME_AS_ACCURACY = frozenset({"micro_precision", "micro_recall", "micro_f1", "weighted_recall"})


def averaged_values(metric: Metric, t: Tally) -> Array:
    """Each class's value as it enters an average: NaN where the class is left out."""
    values = metric.function(t)
    if t.options.zero_division != "nan":
        values = np.where(np.isnan(values), float(t.options.zero_division), values)
    return np.where(t.actual > 0, values, np.nan) if t.options.average_over == "present" else np.asarray(values)


def _mean(metric: Metric, t: Tally, weights: Array | int) -> Array:
    values = averaged_values(metric, t)
    return divide(np.nansum(values * weights, -1), (~np.isnan(values) * weights).sum(-1))


def _remark(metric: Metric, t: Tally) -> str:
    undefined = int((np.isnan(metric.function(t)) & ((t.actual > 0) | (t.options.average_over == "all"))).sum())
    fate = "left out" if t.options.zero_division == "nan" else f"counted as {t.options.zero_division}"
    return f"Undefined for {undefined:,} of the classes, and {fate} there." if undefined else ""


def averages_of(metric: Metric) -> list[Metric]:
    name = metric.short_name
    declared = {
        "macro": replace(
            metric,
            meaning=f"The plain mean of each class’s {name}, so every class counts the same.",
            formula=Formula("{each}", "{averaged}"),
            function=lambda t: _mean(metric, t, 1),
            remark=lambda t: _remark(metric, t),
        ),
        "weighted": replace(
            metric,
            meaning=f"The mean of each class’s {name}, weighted by its number of actual cases.",
            formula=Formula("{each_weighted}", "{averaged_cases}"),
            function=lambda t: _mean(metric, t, t.actual),
            remark=lambda t: _remark(metric, t),
        ),
        "micro": replace(
            metric,
            meaning=f"One {name} from the outcomes of all classes added together.",
            function=lambda t: metric.function(t.pooled),
        ),
    }
    return [
        replace(
            average,
            id=f"{how}_{metric.id}",
            name=f"{how.capitalize()} {name}",
            undefined="it is undefined for every class",
            per_class=False,
            averaged=False,
            average_of=(how, metric),
            proportion=ACCURACY.proportion if f"{how}_{metric.id}" in _SAME_AS_ACCURACY else None,
            rescale=None,
        )
        for how, average in declared.items()
    ]
