"""One model's scores, and their ranking. Nothing is sorted until it is needed."""

from functools import cached_property
from typing import Literal

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.model.cases import Cases
from confusion_explorer.model.scores import BinaryScore, ClassScores, Confidence, Scores

from .ranking import Ranking


class Scoring:
    def __init__(self, cases: Cases, scores: Scores) -> None:
        self.cases, self.scores = cases, scores
        is_for_other = isinstance(scores, BinaryScore) and cases.classes.code_of(scores.for_class) != cases.positive
        self.sign = -1 if is_for_other else 1  # a score for the other class ranks the positive one backwards

    @property
    def kind(self) -> Literal["binary", "per-class", "confidence"]:
        if isinstance(self.scores, ClassScores):
            return "per-class"
        return "confidence" if isinstance(self.scores, Confidence) else "binary"

    @property
    def column(self) -> BinaryScore | Confidence:
        """Where there is one score per case."""
        assert not isinstance(self.scores, ClassScores)
        return self.scores

    @cached_property
    def per_class(self) -> Array:
        """Where there is a score per class: a row for each."""
        assert isinstance(self.scores, ClassScores)
        return np.stack([self.scores.by_class[identity] for identity in self.cases.classes.ids])

    @cached_property
    def span(self) -> tuple[float, float]:
        return float(np.nanmin(self.column.values)), float(np.nanmax(self.column.values))

    @cached_property
    def is_probability(self) -> bool:
        if self.kind == "per-class":
            table = self.per_class
            in_range = np.nanmin(table) >= 0 and np.nanmax(table) < 1.02
            return bool(in_range and np.nanmax(abs(table.sum(axis=0) - 1)) < 0.02)
        low, high = self.span
        return low >= 0 and high <= 1

    @property
    def default_threshold(self) -> float:
        low, high = self.span
        if self.is_probability:
            return 0.5
        return 0.0 if low < 0 < high else float(f"{low / 2 + high / 2:.6g}")

    @cached_property
    def ranking(self) -> Ranking:
        """Of the positive class against the rest or, for confidence, of right answers against wrong ones."""
        cases, weights = self.cases, self.cases.design.weights
        if self.kind == "per-class":
            return Ranking(self.per_class[cases.positive], cases.truth == cases.positive, weights)
        values = self.column.values
        if self.kind == "confidence":
            return Ranking(values, cases.truth == cases.model.predicted, weights)
        return Ranking(values if self.sign > 0 else -values, cases.truth == cases.positive, weights)
