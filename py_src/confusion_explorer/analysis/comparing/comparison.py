"""Two models side by side. Every difference is ours minus theirs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.formatting import Style, count_text, percent
from confusion_explorer.base.problems import counted, quote
from confusion_explorer.model.cases import Pairing
from confusion_explorer.model.classes import MISSING
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.metrics.metric import Metric
from confusion_explorer.stats.scores.catalogue import SCORE_METRICS
from confusion_explorer.stats.uncertainty.differences import DifferenceTest, holm
from confusion_explorer.stats.uncertainty.interval import Interval
from confusion_explorer.stats.uncertainty.small_classes import is_class_average
from confusion_explorer.stats.uncertainty.units import FEWEST_CLUSTERS

from . import resampling, testing
from .paired_cases import paired_cases

# Not names but descriptions, so they stand in a sentence without quotes.
THIS_RESULT, PINNED_RESULT = "this result", "the pinned result"
_FEWEST_IN_CLASS, _MOST_TINY_CLASSES = 3, 0.1  # past that share, an average over classes misses too often
_FEWEST_FOR_AUC = 10  # of either class; with fewer, DeLong's interval misses too often


@dataclass(frozen=True)
class Difference:
    metric: Metric
    ours: float
    theirs: float
    interval: Interval | None
    why_none: str = ""  # why the interval is withheld
    p: float = math.nan
    adjusted_p: float = math.nan  # for the number of rivals
    rivals: int = 1  # how many were tested on this metric

    @property
    def value(self) -> float:
        return self.ours - self.theirs


def _in_sentence(name: str) -> str:
    return name if name in (THIS_RESULT, PINNED_RESULT) else quote(name)


def _p_text(p: float) -> str:
    text = Style()(p, "p")
    return f"p = {text}" if text[0].isdigit() else f"p {text[0]} {text[1:]}"


def _rule(name: str, model: Evaluation) -> str:
    cut = model.decision.cut
    if not cut:
        unused = ", since it has no score to put a threshold on" if model.decision.options.threshold else ""
        return f"For {_in_sentence(name)}, the predictions are as given{unused}."
    why = ""
    if cut.threshold.goal:
        why = f" ({'tuned for' if cut.threshold.reached else 'no threshold gives'} {cut.threshold.goal})"
    elif not model.decision.options.threshold:
        why = " (the default)" if cut.scoring.is_probability else " (a guess, since the scores are not probabilities)"
    return f"For {_in_sentence(name)}, cases are {cut.rule}{why}."


class Comparison:
    def __init__(self, ours: Evaluation, theirs: Evaluation, their_name: str, pairing: Pairing | None) -> None:
        self.ours, self.theirs = ours, theirs
        self.names = ours.cases.model.name or THIS_RESULT, their_name
        self.paired = paired_cases(ours, theirs, pairing) if pairing else None
        self.matrices = self.paired.matrices if self.paired else (ours.matrix, theirs.matrix)
        self.same_positive = (
            ours.is_binary and theirs.is_binary and MISSING not in ours.classes.codes_in(theirs.classes)
        )
        self.family: Sequence[Comparison] = [self]  # the comparisons with every rival, which a verdict allows for

    @cached_property
    def _has_too_few_clusters(self) -> bool:
        if self.paired:
            return self.paired.design.clusters is not None and self.paired.units.are_too_few
        clustered = (side for side in (self.ours, self.theirs) if side.cases.design.clusters is not None)
        return any(testing.counted_units(side).are_too_few for side in clustered)

    @property
    def _is_testable(self) -> bool:
        are_counted = self.ours.cases.design.allows_inference and self.theirs.cases.design.allows_inference
        return are_counted and not self._has_too_few_clusters

    @cached_property
    def _aucs(self) -> testing.Aucs | None:
        one, other = self.ours.scoring, self.theirs.scoring
        if not (self.same_positive and one and other and one.kind == other.kind == "binary"):
            return None
        if not self.paired:
            return testing.unpaired_aucs(self.ours, self.theirs)
        if self.paired.share_rows and one.column.name == other.column.name:
            return None  # the very same scores
        return testing.paired_aucs(self.ours, self.theirs, self.paired)

    @cached_property
    def tests(self) -> dict[str, DifferenceTest]:
        if not self._is_testable:
            return {}
        paired = self.paired
        accuracy = testing.paired_accuracy(paired) if paired else testing.unpaired_accuracy(self.ours, self.theirs)
        if self._aucs and self._aucs.test:
            return {"accuracy": accuracy, "roc_auc": self._aucs.test}
        return {"accuracy": accuracy}

    def _why_none(self, id: str) -> str:
        if not self.ours.has_intervals:
            return ""
        if self._has_too_few_clusters:
            return f"There are in effect fewer than {FEWEST_CLUSTERS} clusters."
        if id == "roc_auc":
            assert self._aucs
            if self._aucs.fewest < _FEWEST_FOR_AUC - 1e-9:
                return f"One class has in effect fewer than {_FEWEST_FOR_AUC} independent cases."
            is_perfect = any(min(auc, 1 - auc) < 1e-12 for auc in (self._aucs.ours, self._aucs.theirs))
            return "A perfect ranking has no estimated error." if is_perfect else ""
        for side in (self.ours, self.theirs):
            if reason := side.intervals.why_none(id, side.positive):
                return reason
        if is_class_average(CATALOGUE[id]) and self._has_many_tiny_classes:
            return (
                f"Many classes have fewer than {_FEWEST_IN_CLASS} cases, too few to show how the models differ on them."
            )
        return ""

    @cached_property
    def _class_sizes(self) -> list[Array]:
        """For each model, the observed cases of each class that occurs."""
        sizes = []
        for side in (self.ours, self.theirs):
            cases = side.decision.counted_cases()
            sizes.append(np.bincount(side.cases.truth[cases], side.cases.design.counts_of(cases)))
        return [each[each > 0] for each in sizes]

    @property
    def _has_many_tiny_classes(self) -> bool:
        return any(
            np.count_nonzero(sizes < _FEWEST_IN_CLASS) > max(2, _MOST_TINY_CLASSES * len(sizes))
            for sizes in self._class_sizes
        )

    def _tested(self, metric: Metric, ours: float, theirs: float) -> Difference:
        test, why_none = self.tests.get(metric.id), self._why_none(metric.id)
        if not test:
            return Difference(metric, ours, theirs, None, why_none)
        family = [each for each in self.family if metric.id in each.tests]
        ps = [each.tests[metric.id].p for each in family]
        adjusted_p, level = holm(ps, self.ours.options.level)[family.index(self)]
        interval = None
        if self.ours.has_intervals and not why_none:
            method = f"{test.interval_name}, Holm" if len(family) > 1 else test.interval_name
            low, high = test.ends(level)
            interval = Interval(min(low, ours - theirs), max(high, ours - theirs), method)
        return Difference(metric, ours, theirs, interval, why_none, test.p, adjusted_p, len(family))

    def _resampled(self, gaps: dict[str, float]) -> resampling.Ends:
        gaps = {id: gap for id, gap in gaps.items() if not (math.isnan(gap) or self._why_none(id))}
        has_one_class = min(np.count_nonzero(matrix.row_totals) for matrix in self.matrices) < 2
        if has_one_class or not (gaps and self._is_testable and self.ours.has_intervals):
            return {}
        if self.paired:
            ends = resampling.paired(self.ours, self.theirs, gaps, self.paired)
        else:
            ends = resampling.unpaired(self.ours, self.theirs, gaps)
        for id in ends:
            if is_class_average(CATALOGUE[id]) and not self.ours.is_binary:
                ends[id] = resampling.widened(ends[id], gaps[id], np.concatenate(self._class_sizes))
        return ends

    @cached_property
    def differences(self) -> list[Difference]:
        of_positive = ["precision", "recall", "specificity", "f1"] if self.same_positive else []
        untested = ["balanced_accuracy", *of_positive, "macro_f1", "mcc"]
        ours, theirs = (
            resampling.values_on(side, ["accuracy", *untested], matrix.row, matrix.column, matrix.count)
            for side, matrix in zip((self.ours, self.theirs), self.matrices, strict=True)
        )
        ends = self._resampled({id: float(ours[id] - theirs[id]) for id in untested})
        metrics = {id: self.ours.vocabulary.renamed(CATALOGUE[id]) for id in ours}
        differences = [self._tested(metrics["accuracy"], float(ours["accuracy"]), float(theirs["accuracy"]))]
        for id in untested:
            interval = Interval(*ends[id], "bootstrap") if id in ends else None
            differences.append(
                Difference(metrics[id], float(ours[id]), float(theirs[id]), interval, self._why_none(id))
            )
        if self._aucs:
            differences.append(self._tested(SCORE_METRICS["roc_auc"], self._aucs.ours, self._aucs.theirs))
        return differences

    @property
    def method(self) -> str:
        sentences, sides = [self._matching], (self.ours, self.theirs)
        if any(side.decision.cut or side.decision.options.threshold for side in sides):
            sentences += map(_rule, self.names, sides)
        for reason in dict.fromkeys(each.why_none for each in self.differences if each.why_none):
            names = ", ".join(each.metric.short_name for each in self.differences if each.why_none == reason)
            sentences.append(f"No interval for {names}. {reason}")
        return " ".join(sentences)

    @property
    def _matching(self) -> str:
        if not self.paired:
            return "Compared unpaired, which is less sensitive: the cases could not be matched with the same truths."
        is_part = self.matrices[0].n < max(self.ours.matrix.n, self.theirs.matrix.n) * (1 - 1e-9)
        only = " that both have" if is_part else ""
        sentence = f"Paired {self.paired.how}, on the {count_text(self.paired.observed)} cases{only}."
        if self.paired.disputed:
            return f"{sentence} Left out for a different truth: {counted(self.paired.disputed, 'case')}."
        return sentence

    def _judge(self, difference: Difference) -> str:
        name, style = difference.metric.short_name, percent if difference.metric.unit == "share" else Style()
        one, other = map(_in_sentence, self.names)
        if math.isnan(difference.p):
            return f"The difference in {name} cannot be tested on this data."
        evidence = f"{self.tests[difference.metric.id].name}, {_p_text(difference.adjusted_p)}"
        if difference.rivals > 1:
            evidence += f" after Holm’s correction for {difference.rivals} rivals"
        if difference.adjusted_p >= 1 - self.ours.options.level:
            values = f"{style(difference.ours)} and {style(difference.theirs)}"
            return f"On {name}, this data cannot tell them apart ({values}; {evidence})."
        better, worse = (one, other) if difference.value > 0 else (other, one)
        high, low = sorted((difference.ours, difference.theirs), reverse=True)
        return f"On {name}, {better} beats {worse} ({style(high)} against {style(low)}; {evidence})."

    @property
    def verdict(self) -> str:
        return " ".join(self._judge(each) for each in self.differences if each.metric.id in ("accuracy", "roc_auc"))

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
