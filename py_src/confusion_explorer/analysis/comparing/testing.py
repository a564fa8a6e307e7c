"""The tests of two models' accuracy and ROC AUC, under the design that their cases were sampled by."""

import math
from dataclasses import dataclass

import numpy as np

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.arrays import Array
from confusion_explorer.model.design import Design
from confusion_explorer.stats.scores.ranking import Ranking, delong_error
from confusion_explorer.stats.uncertainty.differences import (
    AucGap,
    DifferenceTest,
    PairedShares,
    UnpairedShares,
    effective_cases,
)
from confusion_explorer.stats.uncertainty.units import Units

from .paired_cases import PairedCases


def counted_units(model: Evaluation) -> Units:
    cases = model.decision.counted_cases()
    return Units(model.cases.design.take(cases), len(cases))


def _freedom(*samples: Units) -> float | None:
    return min((units.freedom for units in samples if units.design.clusters is not None), default=None)


def _named(test: str, *designs: Design) -> str:
    return test if all(design.is_simple for design in designs) else f"{test}, adjusted for the design"


def paired_accuracy(paired: PairedCases) -> DifferenceTest:
    if paired.design.is_simple:
        return DifferenceTest(
            PairedShares(paired.fixed, paired.broke, paired.observed), "McNemar’s exact test", "exact"
        )
    cases = effective_cases(paired.units, paired.gains)
    fixed, broke = (
        cases * float(np.average(which, weights=paired.weights)) for which in (paired.is_fixed, paired.is_broken)
    )
    name = _named("McNemar’s test", paired.design)
    return DifferenceTest(PairedShares(fixed, broke, cases), name, "design-based", _freedom(paired.units))


def unpaired_accuracy(ours: Evaluation, theirs: Evaluation) -> DifferenceTest:
    sizes, samples = [], []
    for model in (ours, theirs):
        if model.cases.design.is_simple:
            sizes.append(model.matrix.n)
        else:
            row, column = model.decision.cells_of(model.decision.counted_cases())
            samples.append(counted_units(model))
            sizes.append(effective_cases(samples[-1], (row == column).astype(float)))
    contrast = UnpairedShares(ours.value("accuracy"), sizes[0], theirs.value("accuracy"), sizes[1])
    name = _named("two-proportion test", ours.cases.design, theirs.cases.design)
    return DifferenceTest(contrast, name, "design-based" if samples else "score", _freedom(*samples))


@dataclass(frozen=True)
class Aucs:
    ours: float
    theirs: float
    test: DifferenceTest | None
    fewest: float  # the independent cases of the rarer class


class _RankedSample:
    """Cases that have a score, for the error of an AUC or of a difference of two."""

    def __init__(self, design: Design, is_positive: Array) -> None:
        self.design, self.sides = design, (is_positive, ~is_positive)
        self.weights = design.weights_of(np.arange(len(is_positive)))
        self.units = [] if design.is_simple else [Units(design, len(is_positive))]

    def error(self, deviations: Array) -> float:
        """From how far each case's placement is from their mean."""
        totals = [float(self.weights[side].sum()) for side in self.sides]
        if self.design.is_simple:
            squares = self.weights * deviations**2
            return delong_error(zip((squares[side].sum() for side in self.sides), totals, strict=True))
        if self.fewest < 2:
            return math.nan
        return math.sqrt(max(self.units[0].variance(deviations / np.where(self.sides[0], *totals)), 0))

    @property
    def fewest(self) -> float:
        if self.design.is_simple:
            return min(float(self.weights[side].sum()) for side in self.sides)
        sides = [np.flatnonzero(side & (self.weights > 0)) for side in self.sides]
        return min(Units(self.design.take(rows), len(rows)).effective_number if len(rows) else 0 for rows in sides)


def _aucs(gap: AucGap, samples: list[_RankedSample]) -> Aucs:
    name = _named("DeLong’s test", *(sample.design for sample in samples))
    freedom = _freedom(*(units for sample in samples for units in sample.units))
    test = DifferenceTest(gap, name, "DeLong", freedom) if gap.error > 1e-12 else None
    return Aucs(*gap.aucs, test, min(sample.fewest for sample in samples))


def paired_aucs(ours: Evaluation, theirs: Evaluation, paired: PairedCases) -> Aucs | None:
    """On the cases that both have scored."""
    assert ours.scoring and theirs.scoring
    scores = np.stack(
        [ours.scoring.ranking.scores[paired.our_cases], theirs.scoring.ranking.scores[paired.their_cases]]
    )
    if theirs.decision.codes[theirs.positive] != theirs.cases.positive:
        scores[1] *= -1  # a pinned result ranks for its own positive class
    known = np.flatnonzero(~np.isnan(scores).any(axis=0))
    if not len(known):
        return None
    is_positive, design = paired.row[known] == ours.positive, paired.design.take(known)
    one, other = (Ranking(side[known], is_positive, design.weights) for side in scores)
    sample = _RankedSample(design, is_positive)
    our_deviations, their_deviations = (ranking.case_placements() - ranking.roc_auc for ranking in (one, other))
    errors = sample.error(our_deviations), sample.error(their_deviations)
    gap = AucGap((one.roc_auc, other.roc_auc), errors, sample.error(our_deviations - their_deviations))
    return _aucs(gap, [sample])


def unpaired_aucs(ours: Evaluation, theirs: Evaluation) -> Aucs:
    values, errors, samples = [], [], []
    for model in (ours, theirs):
        assert model.scoring
        ranking = model.scoring.ranking
        known = np.flatnonzero(~np.isnan(ranking.scores))
        sample = _RankedSample(model.cases.design.take(known), ranking.is_positive[known])
        is_simple = sample.design.is_simple
        errors.append(
            ranking.auc_error if is_simple else sample.error(ranking.case_placements()[known] - ranking.roc_auc)
        )
        values.append(ranking.roc_auc)
        samples.append(sample)
    return _aucs(AucGap((values[0], values[1]), (errors[0], errors[1]), math.hypot(*errors)), samples)
