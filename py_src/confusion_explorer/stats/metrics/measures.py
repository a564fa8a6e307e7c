"""The catalogue's values on one matrix, each computed when first asked for."""

import math
from functools import cached_property

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.problems import quote
from confusion_explorer.model.design import Design
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.model.options import MeasureOptions

from .catalogue import CATALOGUE
from .metric import Metric
from .tally import Outcomes, Tally


class Measures:
    def __init__(self, matrix: Matrix, design: Design, options: MeasureOptions) -> None:
        self.matrix, self.design, self.options = matrix, design, options
        self.tally = Tally.of(matrix, options)
        self._values: dict[str, Array] = {}

    @cached_property
    def observed(self) -> Matrix:
        """The cases in each cell, whatever they weigh."""
        return self.matrix

    @cached_property
    def unweighted_n(self) -> float:
        """How many cases of equal weight the matrix is worth."""
        return self.matrix.n

    def counted(self, metric: Metric) -> Outcomes:
        """The tally for a metric that takes its cells for numbers of independent cases."""
        return self.tally

    def why_uncounted(self, metric: Metric) -> str:
        is_unknown = metric.needs_counts and not self.design.allows_inference
        return "it counts cases, and these cells are fractional" if is_unknown else ""

    def values(self, id: str) -> Array:
        """One value, or one for each class. NaN means undefined."""
        if id not in self._values:
            metric = CATALOGUE[id]
            if self.why_uncounted(metric):
                self._values[id] = np.full(self.matrix.size if metric.per_class else (), np.nan)
            else:
                tally = self.counted(metric) if metric.needs_counts else self.tally
                self._values[id] = np.clip(metric.function(tally), *metric.range)  # rounding can step outside
        return self._values[id]

    def value(self, id: str, of_class: int = 0) -> float:
        return float(self.values(id)[of_class] if CATALOGUE[id].per_class else self.values(id))

    def remark(self, id: str, of_class: int = 0) -> str:
        """Why a value is undefined, or what to know about it."""
        metric = CATALOGUE[id]
        if reason := self.why_uncounted(metric):
            return f"Undefined: {reason}."
        if math.isnan(self.value(id, of_class)):
            return f"Undefined: {metric.undefined.format(c=quote(self.matrix.labels[of_class]))}."
        return metric.remark(self.tally) if metric.remark else ""
