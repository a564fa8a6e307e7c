"""One model on one set of cases: its matrix, and the metrics, intervals and scores that go with it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from confusion_explorer.base.problems import Notice
from confusion_explorer.model.cases import Cases
from confusion_explorer.model.classes import Classes
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.model.options import MeasureOptions
from confusion_explorer.stats.metrics.measures import Measures
from confusion_explorer.stats.scores.scoring import Scoring
from confusion_explorer.stats.scores.summary import Summary
from confusion_explorer.stats.uncertainty.interval import Interval, wants_intervals
from confusion_explorer.stats.uncertainty.intervals import Intervals, IntervalSource

from .decision import Decision
from .excluding import with_excluded_places
from .sample import Sample
from .vocabulary import VOCABULARIES, Vocabulary

if TYPE_CHECKING:
    from confusion_explorer.stats.scores.catalogue import Scored


def _intervals_of(decision: Decision, options: MeasureOptions) -> Intervals:
    design = decision.cases.design
    if design.is_simple or not design.allows_inference:
        return Intervals(Measures(decision.matrix, design, options))
    # Most samples are simple, and start-up is shorter without this.
    from confusion_explorer.stats.uncertainty.sampled_intervals import SampledIntervals, SampledMeasures

    cases = decision.counted_cases()
    return SampledIntervals(SampledMeasures(decision.matrix, design.take(cases), options, *decision.cells_of(cases)))


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Here a class goes by its place in the matrix."""

    decision: Decision
    measures: Measures
    intervals: IntervalSource
    positive: int  # with more than two classes, the one that is set against the rest
    scores: Summary | None = None

    @classmethod
    def of(cls, decision: Decision, options: MeasureOptions, scores: Summary | None = None) -> "Evaluation":
        intervals = _intervals_of(decision, with_excluded_places(options, decision.classes))
        return cls(decision, intervals.measures, intervals, int(decision.places[decision.cases.positive]), scores)

    @property
    def cases(self) -> Cases:
        return self.decision.cases

    @property
    def classes(self) -> Classes:
        return self.decision.classes

    @property
    def matrix(self) -> Matrix:
        return self.decision.matrix

    @cached_property
    def sample(self) -> Sample:
        return Sample.of(self.decision)

    @property
    def is_estimated(self) -> bool:
        """Whether the matrix's numbers may be anything but cases."""
        return self.cases.design.sampling_weights is not None or self.cases.design.is_sample_unknown

    @property
    def options(self) -> MeasureOptions:
        return self.measures.options

    @property
    def excluded_names(self) -> list[str]:
        return [self.classes.names[place] for place in self.options.excluded_places]

    @property
    def vocabulary(self) -> Vocabulary:
        return VOCABULARIES[self.decision.options.vocabulary]

    @property
    def is_binary(self) -> bool:
        return self.matrix.size == 2

    @property
    def has_intervals(self) -> bool:
        return wants_intervals(self.cases.design, self.options)

    @cached_property
    def has_areas(self) -> bool:
        """Not where the strata are the true classes, whose sizes were given."""
        design, truth = self.cases.design, self.cases.truth
        if design.strata is None or not (design.has_stratum_sizes and design.allows_inference):
            return False
        class_of_stratum = np.zeros(design.strata.max() + 1, truth.dtype)
        class_of_stratum[design.strata] = truth
        are_pure = np.array_equal(class_of_stratum[design.strata], truth)
        return design.strata_are_predictions or not are_pure

    @property
    def class_metrics(self) -> tuple[str, ...]:
        """Set against the rest, an indeterminate result would pass for a true negative."""
        ids = self.vocabulary.class_metrics
        return tuple(id for id in ids if id not in ("specificity", "npv")) if self.cases.has_indeterminates else ids

    @property
    def scoring(self) -> Scoring | None:
        return self.scores.scoring if self.scores else None

    def value(self, id: str) -> float:
        """A class's metric is the positive class's."""
        return self.measures.value(id, self.positive)

    def interval(self, id: str) -> Interval | None:
        return self.intervals.of(id, self.positive)

    def notices(self) -> Iterator[Notice]:
        yield from self.decision.notices()
        if self.scoring:
            yield from self.scoring.scores.notices

    def score_values(self) -> "dict[str, Scored]":
        if not self.scores:
            return {}
        # Most input has no scores, and start-up is shorter without this.
        from confusion_explorer.stats.scores.catalogue import score_values

        return score_values(self.scores, self.options)

    @property
    def unscored(self) -> float:
        """The cases that are in the matrix but, for a missing score, not in the scores' metrics."""
        lost = self.matrix.n - self.scores.cases if self.scores else 0
        is_rounding = lost <= 1e-9 * self.matrix.n and not (self.matrix.is_whole and lost >= 1)
        return 0 if is_rounding else lost
