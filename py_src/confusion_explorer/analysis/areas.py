"""Each class's estimated area, where the strata's sizes are known (Olofsson and others, 2014)."""

from dataclasses import dataclass

import numpy as np

from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.uncertainty.distributions import z_for
from confusion_explorer.stats.uncertainty.interval import Interval
from confusion_explorer.stats.uncertainty.sampled_intervals import SampledMeasures

from .evaluation import Evaluation

# The paper's interval holds once the standard error is this many times what a single case weighs.
_LEAST_FOR_NORMAL = 1.7


@dataclass(frozen=True)
class Area:
    name: str
    mapped: float  # predicted as the class
    value: float
    standard_error: float
    interval: Interval | None


def areas_of(evaluation: Evaluation) -> list[Area]:
    measures, matrix = evaluation.measures, evaluation.matrix
    if not evaluation.has_areas or not isinstance(measures, SampledMeasures):
        return []
    shares = measures.proportion(CATALOGUE["prevalence"])
    errors = np.sqrt(shares.variance)
    is_normal = (errors >= _LEAST_FOR_NORMAL * shares.unseen_share(np.ones(4))) & (measures.design.clusters is None)

    def area(place: int) -> Area:
        value, error = float(matrix.row_totals[place]), float(errors[place] * matrix.n)
        interval = evaluation.intervals.of("prevalence", place)
        if interval and is_normal[place]:
            reach = z_for(evaluation.options.level) * error
            interval = Interval(max(value - reach, 0), min(value + reach, matrix.n), "normal")
        elif interval:
            interval = Interval(interval.low * matrix.n, interval.high * matrix.n, interval.method)
        return Area(matrix.labels[place], float(matrix.column_totals[place]), value, error, interval)

    return [area(place) for place in range(matrix.size)]
