"""Each scored case's influence on a metric: the metric's rise for each unit of weight added to that case."""

import numpy as np

from confusion_explorer.base.arrays import Array

from .ranking import Ranking
from .summary import Summary, surprise


def _on_auc(ranking: Ranking) -> Array:
    sizes = np.where(ranking.is_positive, ranking.actual, ranking.actual_rest)
    return np.asarray((ranking.case_placements() - ranking.roc_auc) / sizes)


def _on_average_precision(ranking: Ranking) -> Array:
    """A case moves the precision at its own score and at every lower one. A positive also joins the mean."""
    precision = ranking.rate("precision")[1:]
    leverage = ranking.gains[0] / ranking.predicted[1:]
    raised, lowered = (np.cumsum((leverage * share)[::-1])[::-1] for share in (1 - precision, precision))
    at, of_positive = ranking.case_levels(), precision - ranking.average_precision + raised
    return np.asarray(np.where(ranking.is_positive, of_positive[at], -lowered[at]) / ranking.actual)


def _losses(id: str, summary: Summary) -> Array:
    if summary.scoring.kind == "per-class":
        given, squared, _ = next(summary.outcomes())
    else:
        ranking, rows = summary.ranking, summary.scored_rows
        chance = summary.chance_of_positive(ranking.scores[rows])
        given = np.where(ranking.is_positive[rows], chance, 1 - chance)
        squared = (1 - given) ** 2
    return squared if id == "brier" else surprise(given)


def influence_on(id: str, value: float, summary: Summary) -> Array:
    """For every row of cases. One without a score has none."""
    if id in ("roc_auc", "average_precision"):
        ranking = summary.ranking
        influence = _on_auc(ranking) if id == "roc_auc" else _on_average_precision(ranking)
        return np.where(np.isnan(ranking.scores), 0, influence)
    if id in ("brier", "log_loss"):
        of_scored = (_losses(id, summary) - value) / summary.cases
    elif id.startswith("top_"):
        of_scored = (np.where(summary.places < top_k(id), 1, 0) - value) / summary.cases
    else:
        of_scored = summary.class_aucs.influences[id]
    influence = np.zeros(len(summary.scoring.cases))
    influence[summary.scored_rows] = of_scored
    return influence


def top_k(id: str) -> int:
    return int(id.split("_")[1])
