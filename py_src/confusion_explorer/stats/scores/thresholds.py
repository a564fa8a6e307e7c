"""From the threshold setting, a number or a goal, to a threshold."""

from dataclasses import dataclass

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.formatting import percent
from confusion_explorer.base.numbers import read_typed
from confusion_explorer.model.options import DecisionOptions

from .ranking import Ranking
from .scoring import Scoring

GOALS = {"f1": "the best F1", "youden": "the best Youden index", "cost": "the lowest cost"}


@dataclass(frozen=True)
class Threshold:
    value: float  # in the score's own units
    goal: str = ""  # what it was tuned for, in words
    reached: bool = True


def _merits(ranking: Ranking, goal: str, wanted: float, options: DecisionOptions) -> Array:
    """How good each step is, or NaN where it misses a requirement."""
    if goal == "f1":
        return ranking.rate("f1")
    if goal == "youden":
        return np.asarray(ranking.rate("recall") - ranking.rate("fpr"))
    if goal == "cost":
        return np.asarray(options.cost_fn * ranking.tp - options.cost_fp * ranking.fp)
    merits = ranking.rate("recall")
    if goal == "recall":  # with no more false positives, more recall is free
        merits = ranking.rate("specificity") + 1e-10 * merits
    return np.where(ranking.rate(goal) >= wanted - 1e-12, merits, np.nan)


def _cut_off(text: str, scoring: Scoring) -> float:
    """35% is 35 on a score that runs from 0 to 100, and otherwise 0.35."""
    low, high = scoring.span
    is_out_of_100 = low >= 0 and 1 < high <= 100
    return read_typed(text.removesuffix("%") if is_out_of_100 else text)


def choose_threshold(scoring: Scoring, options: DecisionOptions) -> Threshold:
    goal, _, level = options.threshold.partition(":")
    if not options.threshold:
        return Threshold(scoring.default_threshold)
    if goal not in GOALS and not level:
        return Threshold(_cut_off(goal, scoring))
    words = GOALS.get(goal) or f"{goal} of at least {percent(float(level))}"
    merits = _merits(scoring.ranking, goal, float(level or 0), options)
    if np.isnan(merits).all():
        return Threshold(scoring.default_threshold, words, reached=False)
    return Threshold(scoring.sign * scoring.ranking.threshold_for(int(np.nanargmax(merits))) + 0.0, words)
