"""The matrix's intervals and tests where its cases are weighted, clustered or stratified."""

from functools import cached_property

import numpy as np

from confusion_explorer.base.arrays import Array, distinct, divide
from confusion_explorer.model.design import Design
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.model.options import MeasureOptions
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.metrics.measures import Measures
from confusion_explorer.stats.metrics.metric import Metric
from confusion_explorer.stats.metrics.tally import Outcomes, Tally

from .bootstrap import smoothed
from .distributions import z_for
from .interval import Bounds, wants_intervals
from .intervals import Intervals
from .proportions import METHOD_NAMES
from .resamplers import OfUnits, Resampler
from .sampled_outcomes import PooledOutcomes, SampledOutcomes, quadratic
from .sampled_proportions import SampledProportion
from .small_classes import SMALL
from .units import FEWEST_CLUSTERS, Units

_TOO_FEW = f"There are too few clusters: it takes {FEWEST_CLUSTERS} of like size."
# A case of the whole matrix is a success, a failure, half a failure (in micro F1), or no trial.
_SUCCESSES, _TRIALS = np.array([1.0, 0, 0, 0]), np.array([1, 1, 0.5, 0])
_FEW_UNITS = 5
_FP_LESS_FN = np.array([0.0, 1, -1, 0])


def _outcomes(totals: Array, options: MeasureOptions) -> Outcomes:
    tp, fp, fn, tn = np.moveaxis(totals, -1, 0)
    return Outcomes(tp, fp, fn, tn, options)


class SampledMeasures(Measures):
    """`row` and `column` have the cell of each row of the design."""

    def __init__(self, matrix: Matrix, design: Design, options: MeasureOptions, row: Array, column: Array) -> None:
        super().__init__(matrix, design, options)
        self.units = Units(design, len(row))
        self.by_class = SampledOutcomes(self.units, matrix.size, row, column)
        self._pooled: dict[bytes, PooledOutcomes] = {}

    @cached_property
    def observed(self) -> Matrix:
        sample = self.by_class
        return Matrix.from_codes(self.matrix.labels, sample.row, sample.column, self.design.counts)

    @cached_property
    def unweighted_n(self) -> float:
        return Units(Design(self.design.counts, self.design.sampling_weights), len(self.by_class.row)).effective_number

    def _part_of_each_cell(self, metric: Metric) -> Array:
        """What a case adds to a proportion's successes and trials, found by nudging one kind of cell at a time."""
        assert metric.proportion
        matrix, is_included = self.matrix, self.tally.is_included
        traits = (matrix.row == matrix.column, is_included[matrix.row], is_included[matrix.column])
        _, kinds = distinct(np.ravel_multi_index(traits, (2, 2, 2)))
        nudges = np.where(kinds == np.arange(kinds.max() + 1)[:, None], 1.0, 0)
        before, after = (np.array(metric.proportion(each)).T for each in (self.tally, self.rescaled(1 + nudges)))
        return np.asarray(np.round((after - before) / (nudges @ matrix.count)[:, None], 1)[kinds])

    def proportion(self, metric: Metric) -> SampledProportion:
        """Of the whole matrix, the first entry is the one."""
        assert metric.proportion
        sample, matrix = self.by_class, self.matrix
        if metric.per_class:
            successes, trials = metric.proportion(_outcomes(np.eye(4), self.options))
            return SampledProportion(sample, successes, trials, self.options)
        successes, trials = self._part_of_each_cell(metric).T
        outcomes = np.select([successes == 1, trials == 1, trials > 0], [0, 1, 2], 3)
        key = outcomes.tobytes()
        if key not in self._pooled:
            self._pooled[key] = PooledOutcomes(self.units, outcomes[self.cells_in(matrix)])
        return SampledProportion(self._pooled[key], _SUCCESSES, _TRIALS, self.options)

    def cells_in(self, matrix: Matrix) -> Array:
        """Each row's place among a matrix's cells. A row that weighs nothing may have none, and gets any."""
        sample, keys = self.by_class, matrix.row * matrix.size + matrix.column
        return np.searchsorted(keys, sample.row.astype(np.intp) * matrix.size + sample.column).clip(0, len(keys) - 1)

    def rescaled(self, factors: Array | float) -> Tally:
        matrix = self.matrix
        return Tally(matrix.size, matrix.row, matrix.column, matrix.count * factors, self.options)

    def why_uncounted(self, metric: Metric) -> str:
        return "there are too few clusters for a test" if metric.unit == "p" and self.units.are_too_few else ""

    def counted(self, metric: Metric) -> Outcomes:
        """Scaled to as many independent cases as would give the same variance (Rao and Scott, 1981)."""
        if metric.unit != "p":
            return self.rescaled(self.unweighted_n / self.matrix.n)
        if not metric.per_class:
            cases = min(self.proportion(CATALOGUE["accuracy"]).effective_cases[0], self.observed.n)
            return self.rescaled(cases / self.matrix.n)
        totals = self.by_class.totals
        errors = totals @ np.abs(_FP_LESS_FN)
        variance = np.maximum(quadratic(self.by_class.squares, _FP_LESS_FN), 1e-300)
        cases = np.minimum(errors**2 / variance, self.by_class.observed @ np.abs(_FP_LESS_FN))
        return _outcomes(totals * np.nan_to_num(divide(cases, errors))[:, None], self.options)


class SampledIntervals(Intervals):
    measures: SampledMeasures

    @cached_property
    def evidence(self) -> Tally:
        """Each class has its recall's effective number of cases."""
        measures = self.measures
        cases = np.fmin(measures.proportion(CATALOGUE["recall"]).effective_cases, measures.observed.row_totals)
        return measures.rescaled(divide(cases, measures.matrix.row_totals)[measures.matrix.row])

    def why_none(self, id: str, of_class: int) -> str:
        is_expected = wants_intervals(self.measures.design, self.options) and CATALOGUE[id].unit != "p"
        return _TOO_FEW if is_expected and self.measures.units.are_too_few else super().why_none(id, of_class)

    def _rests_on_small_classes(self, metric: Metric) -> bool:
        """Where the strata are the predicted classes, each precision has a sample of its own."""
        measures = self.measures
        if metric.id in ("macro_precision", "macro_fdr") and measures.design.strata_are_predictions:
            cases = measures.proportion(CATALOGUE["precision"]).effective_cases
            if measures.units.strata.any() and (cases >= SMALL).all():
                return False
        return super()._rests_on_small_classes(metric)

    def _method(self, name: str) -> str:
        design = self.measures.design
        kind = "stratified" if design.strata is not None else "weighted"
        return f"{'clustered' if design.clusters is not None else kind} {name}"

    def _by_formula(self, metric: Metric) -> Bounds:
        if not metric.proportion:
            return self._by_logarithm(metric)
        if metric.id == "no_information_rate":
            return self._of_largest_share()
        low, high = self.measures.proportion(metric).ends()
        if not metric.per_class:
            low, high = np.asarray(low[0]), np.asarray(high[0])
        if metric.rescale:
            low, high = (metric.rescale(end, self.measures.tally) for end in (low, high))
        return Bounds(low, high, self._method(METHOD_NAMES[self.options.interval]))

    def _of_largest_share(self) -> Bounds:
        """The largest of several like classes is partly so by luck, so the lower end allows for their number."""
        shares = self.measures.proportion(CATALOGUE["prevalence"])
        low, high = shares.ends()
        if (rivals := np.count_nonzero(high >= low.max())) > 2:
            low, _ = shares.ends(1 - (1 - self.options.level) / int(rivals))
        return Bounds(np.asarray(low.max()), np.asarray(high.max()), self._method(METHOD_NAMES[self.options.interval]))

    def _by_logarithm(self, metric: Metric) -> Bounds:
        """The delta method. Where an outcome rests on few units, each gets Haldane's half of one."""
        sample = self.measures.by_class
        unseen = sample.unseen_weights
        if sample.units.design.clusters is not None:
            unseen = np.maximum(
                unseen, divide(np.diagonal(sample.squares, axis1=1, axis2=2), sample.totals.clip(1e-300))
            )
        is_thin = (sample.totals < _FEW_UNITS * unseen).any(-1, keepdims=True)
        half = np.where(is_thin, 0.5, 0)
        totals = sample.totals + half * unseen
        covariance = sample.covariance + (half * unseen**2)[..., None] * np.eye(4)
        middle = metric.function(_outcomes(totals, self.options))
        step = 1e-6
        nudged = metric.function(_outcomes(totals[:, None, :] * (1 + step * np.eye(4)), self.options))
        gradient = np.log(nudged / middle[:, None]) / (step * totals)
        variance = quadratic(covariance, gradient) * self.measures.units.widening(self.options.level)
        reach = np.exp(z_for(self.options.level) * np.sqrt(variance))
        return Bounds(middle / reach, middle * reach, self._method("log method"))

    def _cells_of_matrix(self) -> tuple[Matrix, Resampler]:
        sample, matrix = self.measures.by_class, self.measures.observed
        cells = smoothed(matrix)
        keys = cells.row * cells.size + cells.column
        imaginary = cells.count.copy()
        imaginary[np.searchsorted(keys, matrix.row * matrix.size + matrix.column)] -= matrix.count
        weights = sample.unseen_weights_in(cells.row, cells.column)
        return cells, OfUnits(sample.units, self.measures.cells_in(cells), imaginary, self.options.level, weights)

    def _outcomes_of_class(self, at: int) -> Resampler:
        sample = self.measures.by_class
        is_actual, is_predicted = sample.row == at, sample.column == at
        outcomes = np.select([is_actual & is_predicted, is_predicted, is_actual], [0, 1, 2], 3)
        return OfUnits(sample.units, outcomes, np.full(4, 0.5), self.options.level, sample.unseen_weights[at])
