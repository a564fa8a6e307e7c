"""The catalogue's values on one matrix, each computed when first asked for."""

import math

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.problems import quote
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.model.settings import Settings
from confusion_explorer.stats.uncertainty.intervals import Interval, Intervals

from .catalogue import CATALOGUE
from .tally import Tally


class Measures:
    def __init__(self, matrix: Matrix, settings: Settings) -> None:
        self.matrix, self.settings = matrix, settings
        self.tally = Tally.of(matrix, settings)
        self.intervals = Intervals(matrix, self.tally)
        self._values: dict[str, Array] = {}

    def values(self, id: str) -> Array:
        """One value, or one for each class. NaN means undefined."""
        if id not in self._values:
            metric = CATALOGUE[id]
            if metric.needs_counts and not self.matrix.is_whole:
                self._values[id] = np.full(self.matrix.size if metric.per_class else (), np.nan)
            else:
                self._values[id] = np.clip(metric.function(self.tally), *metric.range)  # rounding can step outside
        return self._values[id]

    def value(self, id: str, of_class: int = 0) -> float:
        return float(self.values(id)[of_class] if CATALOGUE[id].per_class else self.values(id))

    def remark(self, id: str, of_class: int = 0) -> str:
        """Why a value is undefined, or what to know about it."""
        metric = CATALOGUE[id]
        if metric.needs_counts and not self.matrix.is_whole:
            return "Undefined: it counts cases, and these weights are fractional."
        if math.isnan(self.value(id, of_class)):
            return f"Undefined: {metric.undefined.format(c=quote(self.matrix.labels[of_class]))}."
        if metric.needs_dense and self.intervals.is_sparse:
            return "Many cells hold a single case, which tends to inflate this value. So it has no interval."
        return metric.remark(self.tally) if metric.remark else ""

    def interval(self, id: str, of_class: int = 0) -> Interval | None:
        return self.intervals.of(CATALOGUE[id], of_class, self.value(id, of_class))
