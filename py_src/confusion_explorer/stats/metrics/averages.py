"""The macro, weighted and micro average of a class's metric, each a metric of its own."""

from dataclasses import replace

import numpy as np

from confusion_explorer.base.arrays import Array, divide

from .metric import Formula, Function, Metric
from .tally import Tally

# Successes and trials. Unless a class is excluded, each of these is accuracy under another name.
_PROPORTIONS: dict[str, Function] = {
    "micro_precision": lambda t: (t.pooled.tp, t.pooled.predicted),
    "micro_recall": lambda t: (t.pooled.tp, t.pooled.actual),
    "micro_f1": lambda t: (t.pooled.tp, (t.pooled.actual + t.pooled.predicted) / 2),
    "weighted_recall": lambda t: (t.pooled.tp, t.pooled.actual),
}


def _micro_f1_dispersion(t: Tally) -> Array:
    """An error that involves an excluded class is only half a trial, so it varies less than a whole one."""
    is_whole_error = (t.row != t.column) & t.is_included[t.row] & t.is_included[t.column]
    whole_errors = t.cells[..., is_whole_error].sum(-1)
    half_errors = t.pooled.fp + t.pooled.fn - 2 * whole_errors
    # By the delta method. One imaginary whole error keeps a few half ones from narrowing the interval.
    error_size = (1 + whole_errors + half_errors / 4) / (1 + whole_errors + half_errors / 2)
    f1 = divide(*_PROPORTIONS["micro_f1"](t))
    return np.asarray(1 - f1 * (1 - error_size))


def _is_averaged(t: Tally) -> Array:
    return np.asarray(t.is_included & (t.actual > 0)) if t.options.average_over == "present" else t.is_included


def averaged_values(metric: Metric, t: Tally) -> Array:
    """Each class's value as it enters an average: NaN where the class is left out."""
    values = metric.function(t)
    if t.options.zero_division != "nan":
        values = np.where(np.isnan(values), float(t.options.zero_division), values)
    return np.where(_is_averaged(t), values, np.nan)


def _mean(metric: Metric, t: Tally, weights: Array | int) -> Array:
    values = averaged_values(metric, t)
    return divide(np.nansum(values * weights, -1), (~np.isnan(values) * weights).sum(-1))


def _remark(metric: Metric, t: Tally) -> str:
    undefined = int((np.isnan(metric.function(t)) & _is_averaged(t)).sum())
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
            meaning=f"One {name} from the outcomes of the classes added together.",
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
            proportion=_PROPORTIONS.get(f"{how}_{metric.id}"),
            dispersion=_micro_f1_dispersion if (how, metric.id) == ("micro", "f1") else None,
            rescale=None,
        )
        for how, average in declared.items()
    ]
