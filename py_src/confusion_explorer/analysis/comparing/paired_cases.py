"""The cases that two models have both answered, each in its cell of either matrix."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array
from confusion_explorer.model.cases import Pairing
from confusion_explorer.model.classes import MISSING
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.stats.uncertainty.units import Units


class PairedCases:
    def __init__(self, ours: Evaluation, theirs: Evaluation, pairing: Pairing) -> None:
        self.our_cases, self.their_cases, self.how = pairing.ours, pairing.theirs, pairing.how
        self.disputed = pairing.disputed
        self.share_rows = ours.cases.table is theirs.cases.table and np.array_equal(
            ours.cases.table_rows(pairing.ours), theirs.cases.table_rows(pairing.theirs)
        )
        self.design = ours.cases.design.take(pairing.ours)
        self.weights = ours.cases.design.weights_of(pairing.ours)
        self.row, self.column = ours.decision.cells_of(pairing.ours)
        self.their_row, self.their_column = theirs.decision.cells_of(pairing.theirs)
        self.matrices = (
            Matrix.from_codes(ours.matrix.labels, self.row, self.column, self.weights),
            Matrix.from_codes(theirs.matrix.labels, self.their_row, self.their_column, self.weights),
        )
        we_are_right, they_are_right = self.row == self.column, self.their_row == self.their_column
        self.is_fixed, self.is_broken = we_are_right & ~they_are_right, ~we_are_right & they_are_right
        counts = np.where(self.weights > 0, ours.cases.design.counts_of(pairing.ours), 0)
        self.observed = float(counts.sum())
        self.fixed, self.broke = float(counts[self.is_fixed].sum()), float(counts[self.is_broken].sum())

    @property
    def gains(self) -> Array:
        """For each case, 1 if only we are right, −1 if only they are, and otherwise 0."""
        return np.select([self.is_fixed, self.is_broken], [1.0, -1.0])

    @cached_property
    def units(self) -> Units:
        return Units(self.design, len(self.row))


def paired_cases(ours: Evaluation, theirs: Evaluation, pairing: Pairing) -> PairedCases | None:
    """None where a threshold leaves no case that both have answered."""
    both = (ours.decision.predicted[pairing.ours] != MISSING) & (theirs.decision.predicted[pairing.theirs] != MISSING)
    answered = replace(pairing, ours=pairing.ours[both], theirs=pairing.theirs[both])
    if ours.cases.design.weights_of(answered.ours).sum() < limits.LEAST_TOTAL:
        return None
    return PairedCases(ours, theirs, answered)
