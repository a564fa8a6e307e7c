"""Two models side by side. Every difference is ours minus theirs."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array, divide
from confusion_explorer.base.formatting import Style, count_text, percent
from confusion_explorer.base.problems import quote
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.report import Report
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.metrics.metric import Metric
from confusion_explorer.stats.metrics.significance import mcnemar_exact
from confusion_explorer.stats.scores.catalogue import SCORE_METRICS
from confusion_explorer.stats.scores.ranking import Ranking, delong_error
from confusion_explorer.stats.uncertainty.bootstrap import interval_from
from confusion_explorer.stats.uncertainty.distributions import two_sided_normal, z_for
from confusion_explorer.stats.uncertainty.intervals import Interval

from . import resampling
from .pairing import pair, their_codes
from .rivals import name_of, rivals_of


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
    def __init__(self, ours: Report, theirs: Report, their_name: str) -> None:
        self.ours, self.theirs, self.names = ours, theirs, (name_of(ours), their_name)
        self.is_testable = ours.matrix.is_whole and theirs.matrix.is_whole
        self.same_positive = ours.is_binary and set(ours.matrix.labels) == set(theirs.matrix.labels)
        pairing = pair(ours.reading, theirs.reading)
        self.how = ""
        self.matrices = ours.matrix, theirs.matrix
        if pairing:
            both = (ours.decision.predicted[pairing.ours] >= 0) & (theirs.decision.predicted[pairing.theirs] >= 0)
            weights = ours.reading.weights
            if both.any() and (weights is None or weights[pairing.ours] @ both >= limits.LEAST_TOTAL):
                self.how = pairing.how
                self._pair_up(pairing.ours[both], pairing.theirs[both])

    def _pair_up(self, mine: Array, other: Array) -> None:
        self.cases = mine, other
        one, two = self.ours.decision, self.theirs.decision
        self.weights = np.ones(len(mine)) if one.reading.weights is None else one.reading.weights[mine]
        self.actual, self.predicted = one.place[one.reading.actual[mine]], one.place[one.predicted[mine]]
        their_actual, self.their_predicted = two.place[two.reading.actual[other]], two.place[two.predicted[other]]
        right, they_are_right = self.actual == self.predicted, their_actual == self.their_predicted
        self.changed = {"fixed": right & ~they_are_right, "broke": ~right & they_are_right}
        self.fixed, self.broke = (float(self.weights[rows].sum()) for rows in self.changed.values())
        self.matrices = (
            Matrix.from_codes(one.matrix.labels, self.actual, self.predicted, self.weights),
            Matrix.from_codes(two.matrix.labels, their_actual, self.their_predicted, self.weights),
        )

    def _accuracy_p(self) -> float:
        if self.how:
            return float(mcnemar_exact(np.array(self.fixed), np.array(self.broke)))
        (right, n), (their_right, their_n) = (
            (float(r.measures.tally.correct), r.matrix.n) for r in (self.ours, self.theirs)
        )
        pooled, sizes = (right + their_right) / (n + their_n), 1 / n + 1 / their_n
        gap = max(abs(right / n - their_right / their_n) - sizes / 2, 0)  # with Yates' correction
        return float(two_sided_normal(np.nan_to_num(divide(gap, math.sqrt(pooled * (1 - pooled) * sizes)))))

    def _auc(self) -> list[Difference]:
        one, two = self.ours.scoring, self.theirs.scoring
        same_scores = one.reading.score_column is two.reading.score_column and one.reading.model == two.reading.model
        if not self.same_positive or same_scores or not one.kind == two.kind == "binary":
            return []
        rankings = [one.ranking, two.ranking]
        error = math.hypot(*(ranking.auc_error for ranking in rankings))
        if self.how:
            scores = np.stack([ranking.scores[cases] for ranking, cases in zip(rankings, self.cases, strict=True)])
            if two.reading.labels[two.reading.positive] != one.reading.labels[one.reading.positive]:
                scores[1] *= -1  # a pinned result ranks for its own positive class
            known = ~np.isnan(scores).any(axis=0)
            is_positive, weights = self.actual[known] == self.ours.positive, self.weights[known]
            if not known.any():
                return []
            rankings = [
                Ranking(side[known], is_positive, None if one.reading.weights is None else weights) for side in scores
            ]
            gaps = rankings[0].case_placements() - rankings[1].case_placements()
            squares = weights * (gaps - (rankings[0].roc_auc - rankings[1].roc_auc)) ** 2
            error = delong_error((squares[side].sum(), weights[side].sum()) for side in (is_positive, ~is_positive))
        ours, theirs = (ranking.roc_auc for ranking in rankings)
        if not (self.is_testable and error > 1e-12):
            return [Difference(SCORE_METRICS["roc_auc"], ours, theirs, None)]
        reach = z_for(self.ours.settings.level) * error
        ends = max(ours - theirs - reach, -1), min(ours - theirs + reach, 1)
        interval = Interval(*ends, "DeLong") if self.ours.measures.intervals.wanted else None
        return [
            Difference(
                SCORE_METRICS["roc_auc"],
                ours,
                theirs,
                interval,
                float(two_sided_normal(np.array((ours - theirs) / error))),
            )
        ]

    @cached_property
    def differences(self) -> list[Difference]:
        ids = [
            "accuracy",
            "balanced_accuracy",
            *(("precision", "recall", "specificity", "f1") * self.same_positive),
            "macro_f1",
            "mcc",
        ]
        reports = self.ours, self.theirs
        ours, theirs = (
            resampling.values_on(r, ids, m.row, m.column, m.count) for r, m in zip(reports, self.matrices, strict=True)
        )
        draws: dict[str, Array] = {}
        if (
            self.is_testable
            and self.ours.measures.intervals.wanted
            and all(r.measures.tally.present > 1 for r in reports)
        ):
            cases = (self.actual, self.predicted, self.their_predicted, self.weights) if self.how else None
            draws = resampling.paired(*reports, ids, cases) if cases else resampling.unpaired(*reports, ids)

        def difference(id: str) -> Difference:
            gap, interval = float(ours[id] - theirs[id]), None
            if draws and not math.isnan(gap):
                interval = Interval(*interval_from(draws[id], gap, self.ours.settings.level), "bootstrap")
            p = self._accuracy_p() if id == "accuracy" and self.is_testable else math.nan
            return Difference(CATALOGUE[id], float(ours[id]), float(theirs[id]), interval, p)

        return [*map(difference, ids), *self._auc()]

    @property
    def method(self) -> str:
        decision = self.theirs.decision
        return self._matching + (f" The rival’s cases are {decision.rule}." if decision.by_threshold else "")

    @property
    def _matching(self) -> str:
        if not self.how:
            return "Compared unpaired, which is less sensitive: the cases could not be matched with the same truths."
        shared = self.matrices[0].n
        only = " that both have" * (shared < max(self.ours.matrix.n, self.theirs.matrix.n) - 1e-6)
        return f"Paired {self.how}, on the {count_text(shared)} cases{only}."

    def _judge(self, difference: Difference, test: str) -> str:
        name, style = difference.metric.short_name, percent if difference.metric.unit == "share" else Style()
        one, other = (name if name in ("this result", "the pinned result") else quote(name) for name in self.names)
        if math.isnan(difference.p):
            return f"The difference in {name} cannot be tested on this data."
        p = Style()(difference.p, "p")
        evidence = f"{test}, p {'= ' + p if p[0].isdigit() else p[0] + ' ' + p[1:]}"
        if difference.p >= 1 - self.ours.settings.level:
            values = f"{style(difference.ours)} and {style(difference.theirs)}"
            return f"On {name}, this data cannot tell them apart ({values}; {evidence})."
        better, worse = (one, other) if difference.value > 0 else (other, one)
        high, low = sorted((difference.ours, difference.theirs), reverse=True)
        return f"On {name}, {better} beats {worse} ({style(high)} against {style(low)}; {evidence})."

    @property
    def verdict(self) -> str:
        tests = {"accuracy": "McNemar’s exact test" if self.how else "two-proportion test", "roc_auc": "DeLong’s test"}
        return " ".join(
            self._judge(each, tests[each.metric.id]) for each in self.differences if each.metric.id in tests
        )

    @cached_property
    def cell_changes(self) -> Matrix:
        """Our counts minus theirs. Unpaired samples of different sizes are first scaled to ours."""
        ours, theirs = self.matrices
        labels = list(dict.fromkeys([*ours.labels, *theirs.labels]))
        code = their_codes(theirs.labels, labels)
        parts = (
            (ours.row, code[theirs.row]),
            (ours.column, code[theirs.column]),
            (ours.count, -theirs.count * (ours.n / theirs.n)),
        )
        return Matrix.from_codes(labels, *map(np.concatenate, parts))


def comparisons_of(report: Report) -> list[Comparison]:
    return report.kept(
        "comparisons", lambda: [Comparison(report, rival, name) for name, rival in rivals_of(report).items()]
    )
