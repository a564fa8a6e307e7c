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
from .tally import Tally


class Measures:
    def __init__(self, matrix: Matrix, design: Design, options: MeasureOptions) -> None:
        self.matrix, self.design, self.options = matrix, design, options
        self.tally = Tally.of(matrix, options)
        self._values: dict[str, Array] = {}

    @cached_property
    def is_sparse(self) -> bool:
        """Whether many cells hold a single case."""
        matrix = self.matrix
        return matrix.size > 3 and bool(np.count_nonzero(matrix.count == 1) > 0.7 * math.sqrt(matrix.n))

    def values(self, id: str) -> Array:
        """One value, or one for each class. NaN means undefined."""
        if id not in self._values:
            metric = CATALOGUE[id]
            if metric.needs_counts and not self.design.allows_inference:
                self._values[id] = np.full(self.matrix.size if metric.per_class else (), np.nan)
            else:
                self._values[id] = np.clip(metric.function(self.tally), *metric.range)  # rounding can step outside
        return self._values[id]

    def value(self, id: str, of_class: int = 0) -> float:
        return float(self.values(id)[of_class] if CATALOGUE[id].per_class else self.values(id))

    def remark(self, id: str, of_class: int = 0) -> str:
        """Why a value is undefined, or what to know about it."""
        metric = CATALOGUE[id]
        if metric.needs_counts and not self.design.allows_inference:
            return "Undefined: it counts cases, and these weights are fractional."
        if math.isnan(self.value(id, of_class)):
            return f"Undefined: {metric.undefined.format(c=quote(self.matrix.labels[of_class]))}."
        if metric.needs_dense and self.is_sparse:
            return "Many cells hold a single case, which tends to inflate this value. So it has no interval."
        return metric.remark(self.tally) if metric.remark else ""
