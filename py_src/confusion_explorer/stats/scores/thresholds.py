"""From the threshold setting, a number or a goal, to a threshold."""

from dataclasses import dataclass

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.formatting import percent
from confusion_explorer.model.settings import Settings

from .ranking import Ranking
from .scoring import Scoring

GOALS = {"f1": "the best F1", "youden": "the best Youden index", "cost": "the lowest cost"}


@dataclass(frozen=True)
class Threshold:
    value: float  # in the score's own units
    goal: str = ""  # what it was tuned for, in words
    reached: bool = True


def _merits(ranking: Ranking, goal: str, wanted: float, settings: Settings) -> Array:
    """How good each step is, or NaN where it misses a requirement."""
    specificity, tolerance = 1 - ranking.fpr, 1e-12
    match goal:
        case "f1":
            return ranking.f1
        case "youden":
            return np.asarray(ranking.recall - ranking.fpr)
        case "cost":
            return np.asarray(settings.cost_fn * ranking.tp - settings.cost_fp * ranking.fp)
        case "recall":  # with no more false positives, more recall is free
            return np.where(ranking.recall >= wanted - tolerance, specificity + 1e-10 * ranking.recall, np.nan)
    return np.where(
        (ranking.precision if goal == "precision" else specificity) >= wanted - tolerance, ranking.recall, np.nan
    )


def choose_threshold(scoring: Scoring, settings: Settings) -> Threshold:
    goal, _, level = settings.threshold.partition(":")
    if not settings.threshold:
        return Threshold(scoring.default_threshold)
    if goal not in GOALS and not level:
        return Threshold(float(goal))
    words = GOALS.get(goal) or f"{goal} of at least {percent(float(level))}"
    merits = _merits(scoring.ranking, goal, float(level or 0), settings)
    if np.isnan(merits).all():
        return Threshold(scoring.default_threshold, words, reached=False)
    return Threshold(scoring.sign * scoring.ranking.threshold_for(int(np.nanargmax(merits))) + 0.0, words)
