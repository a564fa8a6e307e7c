"""What a reading's scores are, and their rankings. Nothing is parsed or sorted until it is needed."""

from functools import cached_property
from typing import Literal

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array
from confusion_explorer.reading import vocabulary
from confusion_explorer.reading.result import Reading

from .ranking import Ranking

Kind = Literal["none", "binary", "per-class", "confidence"]
_CONFIDENCE = frozenset({"conf", "confidence", "confidences", "max", "top", "top1"})


class Scoring:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.exists = bool(reading.score_column or reading.class_columns)
        # A score for the other class ranks the positive one backwards.
        self.sign = 1 if reading.score_for == reading.positive else -1

    @cached_property
    def values(self) -> Array:
        assert self.reading.score_column
        return self.reading.numbers(self.reading.score_column)

    @cached_property
    def span(self) -> tuple[float, float]:
        return float(np.nanmin(self.values)), float(np.nanmax(self.values))

    @cached_property
    def kind(self) -> Kind:
        reading = self.reading
        if reading.class_columns and len(reading.labels) > 2:
            return "per-class" if self._any_counted(np.isfinite(self.per_class).all(axis=0).ravel()) else "none"
        if not reading.score_column or not self._any_counted(~np.isnan(self.values)):
            return "none"
        if reading.predicted is None or reading.class_columns:
            return "binary"
        if len(reading.labels) != 2:
            about_one = reading.class_named_by(reading.score_column) is not None
            return "none" if about_one or len(reading.labels) < 2 else "confidence"
        return "confidence" if self._is_confidence(reading.predicted) else "binary"

    def _any_counted(self, cases: Array) -> bool:
        weights = self.reading.weights
        return bool(cases.any() if weights is None else weights @ cases >= limits.LEAST_TOTAL)

    def _is_confidence(self, predicted: Array) -> bool:
        """A class's score parts the two predictions. Confidence in the top class is high for both."""
        assert self.reading.score_column
        name, (low, high) = self.reading.score_column.name, self.span
        if self.reading.class_named_by(self.reading.score_column) is not None:
            return False
        is_named = vocabulary.has_word(name, _CONFIDENCE)
        could_be = (low >= 0.5 and high <= 1) or (is_named and low >= 50 and high <= 100)
        parting = Ranking(self.values, predicted == 1, None).roc_auc if could_be or is_named else 1
        if could_be:
            return is_named or not abs(parting - 0.5) > 0.499
        return is_named and not abs(parting - 0.5) > 0.48

    @cached_property
    def is_probability(self) -> bool:
        if self.kind == "per-class":
            table = self.per_class
            in_range = np.nanmin(table) >= 0 and np.nanmax(table) < 1.02
            return bool(in_range and np.nanmax(abs(table.sum(axis=0) - 1)) < 0.02)
        return self.span[0] >= 0 and self.span[1] <= 1

    @property
    def default_threshold(self) -> float:
        low, high = self.span
        return 0.5 if self.is_probability else 0.0 if low < 0 < high else float(f"{low / 2 + high / 2:.6g}")

    @cached_property
    def per_class(self) -> Array:
        """A row of scores for each class."""
        columns = self.reading.class_columns
        return np.stack([self.reading.numbers(columns[code]) for code in range(len(columns))])

    @cached_property
    def ranking(self) -> Ranking:
        """Of the positive class against the rest or, for confidence, of right answers against wrong ones."""
        reading = self.reading
        if self.kind == "per-class":
            return self.class_ranking(reading.positive)
        if self.kind == "confidence":
            return Ranking(self.values, reading.actual == reading.predicted, reading.weights)
        return Ranking(
            self.values if self.sign > 0 else -self.values, reading.actual == reading.positive, reading.weights
        )

    def class_ranking(self, code: int) -> Ranking:
        return Ranking(self.per_class[code], self.reading.actual == code, self.reading.weights)

    def rank(self) -> None:
        """Do the slow part now."""
        if self.kind != "none":
            self.ranking.step_at(0)

    @property
    def is_ranked(self) -> bool:
        return "ranking" in vars(self) or vars(self).get("kind") == "none"
