"""Two models side by side. Every difference is ours minus theirs."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.arrays import Array, divide
from confusion_explorer.base.formatting import Style, count_text, percent
from confusion_explorer.base.problems import counted, quote
from confusion_explorer.model.cases import Pairing
from confusion_explorer.model.classes import MISSING
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.metrics.metric import Metric
from confusion_explorer.stats.metrics.significance import mcnemar_exact
from confusion_explorer.stats.scores.catalogue import SCORE_METRICS
from confusion_explorer.stats.scores.ranking import Ranking, delong_error
from confusion_explorer.stats.scores.scoring import Scoring
from confusion_explorer.stats.uncertainty.bootstrap import interval_from
from confusion_explorer.stats.uncertainty.distributions import two_sided_normal, z_for
from confusion_explorer.stats.uncertainty.interval import Interval

from . import resampling
from .paired_cases import PairedCases, paired_cases

# Not names but descriptions, so they stand in a sentence without quotes.
THIS_RESULT, PINNED_RESULT = "this result", "the pinned result"


@dataclass(frozen=True)
class Difference:
    metric: Metric
    ours: float
    theirs: float
    interval: Interval | None
    p: float = math.nan

    @property
    def value(self) -> float:
        return self.ours - self.theirs


class Comparison:
    def __init__(self, ours: Evaluation, theirs: Evaluation, their_name: str, pairing: Pairing | None) -> None:
        self.ours, self.theirs = ours, theirs
        self.names = ours.cases.model.name or THIS_RESULT, their_name
        self.paired = paired_cases(ours, theirs, pairing) if pairing else None
        self.matrices = self.paired.matrices if self.paired else (ours.matrix, theirs.matrix)
        self.is_testable = ours.cases.design.allows_inference and theirs.cases.design.allows_inference
        self.same_positive = (
            ours.is_binary and theirs.is_binary and MISSING not in ours.classes.codes_in(theirs.classes)
        )

    def _accuracy_p(self) -> float:
        if self.paired:
            return float(mcnemar_exact(np.array(self.paired.fixed), np.array(self.paired.broke)))
        right, n = float(self.ours.measures.tally.correct), self.ours.matrix.n
        their_right, their_n = float(self.theirs.measures.tally.correct), self.theirs.matrix.n
        pooled, sizes = (right + their_right) / (n + their_n), 1 / n + 1 / their_n
        gap = max(abs(right / n - their_right / their_n) - sizes / 2, 0)  # with Yates' correction
        return float(two_sided_normal(np.nan_to_num(divide(gap, math.sqrt(pooled * (1 - pooled) * sizes)))))

    def _paired_aucs(self, paired: PairedCases, ours: Scoring, theirs: Scoring) -> tuple[float, float, float] | None:
        """Both AUCs on the cases that both have scored, and the standard error of their difference."""
        scores = np.stack([ours.ranking.scores[paired.our_cases], theirs.ranking.scores[paired.their_cases]])
        if self.theirs.decision.codes[self.theirs.positive] != theirs.cases.positive:
            scores[1] *= -1  # a pinned result ranks for its own positive class
        known = ~np.isnan(scores).any(axis=0)
        if not known.any():
            return None
        is_positive, weights = paired.row[known] == self.ours.positive, paired.weights[known]
        is_weighted = ours.cases.design.weights is not None
        one, other = (Ranking(side[known], is_positive, weights if is_weighted else None) for side in scores)
        squares = weights * (one.case_placements() - other.case_placements() - (one.roc_auc - other.roc_auc)) ** 2
        error = delong_error((squares[side].sum(), weights[side].sum()) for side in (is_positive, ~is_positive))
        return one.roc_auc, other.roc_auc, error

    def _auc(self) -> Difference | None:
        one, other = self.ours.scoring, self.theirs.scoring
        if not (self.same_positive and one and other and one.kind == other.kind == "binary"):
            return None
        if self.paired and self.paired.share_rows and one.column.name == other.column.name:
            return None  # the very same scores
        if not self.paired:
            ours, theirs = one.ranking.roc_auc, other.ranking.roc_auc
            error = math.hypot(one.ranking.auc_error, other.ranking.auc_error)
        elif aucs := self._paired_aucs(self.paired, one, other):
            ours, theirs, error = aucs
        else:
            return None
        if not (self.is_testable and error > 1e-12):
            return Difference(SCORE_METRICS["roc_auc"], ours, theirs, None)
        gap, reach = ours - theirs, z_for(self.ours.options.level) * error
        interval = Interval(max(gap - reach, -1), min(gap + reach, 1), "DeLong") if self.ours.has_intervals else None
        p = float(two_sided_normal(np.array(gap / error)))
        return Difference(SCORE_METRICS["roc_auc"], ours, theirs, interval, p)

    def _draws(self, ids: list[str]) -> dict[str, Array]:
        has_one_class = min(side.measures.tally.present for side in (self.ours, self.theirs)) < 2
        if has_one_class or not (self.is_testable and self.ours.has_intervals):
            return {}
        if self.paired:
            return resampling.paired(self.ours, self.theirs, ids, self.paired)
        return resampling.unpaired(self.ours, self.theirs, ids)

    @cached_property
    def differences(self) -> list[Difference]:
        of_positive = ["precision", "recall", "specificity", "f1"] if self.same_positive else []
        ids = ["accuracy", "balanced_accuracy", *of_positive, "macro_f1", "mcc"]
        ours, theirs = (
            resampling.values_on(side, ids, matrix.row, matrix.column, matrix.count)
            for side, matrix in zip((self.ours, self.theirs), self.matrices, strict=True)
        )
        draws, differences = self._draws(ids), []
        for id in ids:
            gap, interval = float(ours[id] - theirs[id]), None
            if draws and not math.isnan(gap):
                interval = Interval(*interval_from(draws[id], gap, self.ours.options.level), "bootstrap")
            p = self._accuracy_p() if id == "accuracy" and self.is_testable else math.nan
            metric = self.ours.vocabulary.renamed(CATALOGUE[id])
            differences.append(Difference(metric, float(ours[id]), float(theirs[id]), interval, p))
        if auc := self._auc():
            differences.append(auc)
        return differences

    @property
    def method(self) -> str:
        cut = self.theirs.decision.cut
        return f"{self._matching} The rival’s cases are {cut.rule}." if cut else self._matching

    @property
    def _matching(self) -> str:
        if not self.paired:
            return "Compared unpaired, which is less sensitive: the cases could not be matched with the same truths."
        shared = self.matrices[0].n
        only = " that both have" if shared < max(self.ours.matrix.n, self.theirs.matrix.n) - 1e-6 else ""
        sentence = f"Paired {self.paired.how}, on the {count_text(shared)} cases{only}."
        if self.paired.disputed:
            return f"{sentence} Left out for a different truth: {counted(self.paired.disputed, 'case')}."
        return sentence

    def _judge(self, difference: Difference, test: str) -> str:
        name, style = difference.metric.short_name, percent if difference.metric.unit == "share" else Style()
        one, other = (name if name in (THIS_RESULT, PINNED_RESULT) else quote(name) for name in self.names)
        if math.isnan(difference.p):
            return f"The difference in {name} cannot be tested on this data."
        p = Style()(difference.p, "p")
        evidence = f"{test}, p = {p}" if p[0].isdigit() else f"{test}, p {p[0]} {p[1:]}"
        if difference.p >= 1 - self.ours.options.level:
            values = f"{style(difference.ours)} and {style(difference.theirs)}"
            return f"On {name}, this data cannot tell them apart ({values}; {evidence})."
        better, worse = (one, other) if difference.value > 0 else (other, one)
        high, low = sorted((difference.ours, difference.theirs), reverse=True)
        return f"On {name}, {better} beats {worse} ({style(high)} against {style(low)}; {evidence})."

    @property
    def verdict(self) -> str:
        tests = {
            "accuracy": "McNemar’s exact test" if self.paired else "two-proportion test",
            "roc_auc": "DeLong’s test",
        }
        tested = (each for each in self.differences if each.metric.id in tests)
        return " ".join(self._judge(each, tests[each.metric.id]) for each in tested)

    @cached_property
    def cell_changes(self) -> Matrix:
        """Our counts minus theirs. Unpaired samples of different sizes are first scaled to ours."""
        ours, theirs = self.matrices
        places = self.theirs.classes.codes_in(self.ours.classes)
        only_theirs = np.flatnonzero(places == MISSING)
        places[only_theirs] = ours.size + np.arange(len(only_theirs))
        return Matrix.from_codes(
            ours.labels + [theirs.labels[at] for at in only_theirs],
            np.concatenate([ours.row, places[theirs.row]]),
            np.concatenate([ours.column, places[theirs.column]]),
            np.concatenate([ours.count, -theirs.count * (ours.n / theirs.n)]),
        )
