"""How much was observed. Weighted sums are not cases, and the cases of a cluster are not independent."""

import math
from functools import cached_property

import numpy as np

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.arrays import Array, distinct, divide
from confusion_explorer.base.formatting import count_text, percent
from confusion_explorer.stats.metrics.significance import mcnemar_exact
from confusion_explorer.stats.uncertainty.distributions import two_sided_t
from confusion_explorer.stats.uncertainty.units import Units


class Observations:
    """A unit is what was drawn independently: a cluster, or else a case. Classes go by their place in the matrix."""

    def __init__(self, evaluation: Evaluation) -> None:
        self._decision, self._matrix, self.design = evaluation.decision, evaluation.matrix, evaluation.cases.design
        self.is_weighted = self.design.sampling_weights is not None or not self.design.allows_inference
        self.unit = "case" if self.design.clusters is None else "cluster"

    @cached_property
    def _counted(self) -> Array:
        return self._decision.counted_cases()

    @cached_property
    def _units(self) -> Units:
        return Units(self.design.take(self._counted), len(self._counted))

    @cached_property
    def cells(self) -> tuple[Array, Array]:
        """The row and column of each entry, to choose entries by. Under a simple design an entry is a whole cell."""
        if self.design.is_simple:
            return self._matrix.row, self._matrix.column
        return self._decision.cells_of(self._counted)

    def units_in(self, is_chosen: Array) -> float:
        """How many units hold any of the chosen entries."""
        if self.design.is_simple:
            return float(self._matrix.count[is_chosen].sum())
        return float(self._units.copies[self._units.totals(is_chosen) > 0].sum())

    @property
    def size(self) -> float:
        """The effective number of units."""
        return self._matrix.n if self.design.is_simple else self._units.effective_number

    @cached_property
    def class_sizes(self) -> tuple[Array, Array]:
        """For each actual class, the units that hold it, and Kish's effective number of them."""
        if self.design.is_simple:
            return self._matrix.row_totals, self._matrix.row_totals
        units, size = self._units, self._matrix.size
        row, weights, copies = self.cells[0], units.row_weights, units.copies
        if self.design.clusters is not None:
            pairs, pair_of_entry = distinct(units.of_row.astype(np.int64) * size + row)
            row, weights = (pairs % size).astype(np.intp), np.bincount(pair_of_entry, weights)
            copies = np.ones(len(pairs))
        observed, totals = (np.bincount(row, copies * values, size) for values in (weights > 0, weights))
        shares = np.nan_to_num(divide(weights, totals[row]))  # a tiny weight's own square would vanish
        concentration = np.bincount(row, copies * shares**2, size)
        return observed, np.nan_to_num(divide(np.ones(size), concentration))

    def p_of_lead(self, leading: Array, trailing: Array) -> float:
        """One-sided: could luck make some entries outweigh others by this much? NaN if that cannot be said."""
        if not self.design.allows_inference:
            return math.nan
        lead = leading.astype(float) - trailing
        if self.design.is_simple:
            ahead, behind = self.units_in(lead > 0), self.units_in(lead < 0)
            return float(mcnemar_exact(np.array(ahead), np.array(behind))) / 2 if ahead > behind else 1
        units = self._units
        if units.are_too_few:
            return math.nan
        total = float(units.copies @ units.totals(lead))
        if total <= 0:
            return 1
        variance = units.variance(lead - total / self._matrix.n)
        p = float(two_sided_t(total / math.sqrt(variance), units.freedom)) / 2 if variance > 0 else 0
        # However alike a few units are, they cannot say more than a sign test on them would.
        return max(p, 0.5 ** self.units_in(lead != 0))

    def part_of(self, part: float, whole: float, things: str) -> str:
        if self.is_weighted:
            return f"{percent(part / whole)} of the weighted {things}"
        return f"{count_text(part)} of the {count_text(whole)} {things}"
