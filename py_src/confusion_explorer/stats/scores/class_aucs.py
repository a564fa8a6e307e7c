"""The AUCs of a score per class, and each case's influence on their means."""

import numpy as np

from confusion_explorer.base.arrays import Array, divide

from .ranking import falling_order


def _levels(scores: Array) -> Array:
    """Each case's position among the distinct scores, from the highest."""
    order, ordered = falling_order(scores)
    levels = np.zeros(len(scores), np.intp)
    levels[order[1:]] = np.cumsum(ordered[1:] != ordered[:-1])
    return levels


def _share_above(levels: Array, weights: Array) -> Array:
    """For each case, the share of the weight that outscores it, with ties as half."""
    at_level = np.bincount(levels, weights)
    return divide(np.cumsum(at_level) - at_level / 2, at_level.sum())[levels]


class ClassAucs:
    """Of the classes that have cases. An influence is a mean's rise for each unit of weight added to a case."""

    def __init__(self, scores: Array, actual: Array, weights: Array) -> None:
        support = np.bincount(actual, weights, len(scores))
        self.present = np.flatnonzero(support)
        self.support, size, total = support[self.present], len(self.present), support.sum()
        self.against_the_rest, self.against_each = np.full((2, size), np.nan)
        macro, weighted, pairwise = np.zeros((3, len(actual)))
        self.influences = {"macro_roc_auc": macro, "weighted_roc_auc": weighted, "hand_till_auc": pairwise}
        if size < 2:
            return
        per_weight = np.nan_to_num(divide(np.ones(len(support)), support))[actual]
        balanced = weights * per_weight  # with these weights, every other class counts the same
        for at, code in enumerate(self.present.tolist()):
            levels, is_own = _levels(scores[code]), actual == code
            beaten = _share_above(levels, weights * is_own)
            placements = np.where(is_own, 1 - _share_above(levels, weights * ~is_own), beaten)
            self.against_the_rest[at] = auc = balanced[is_own] @ placements[is_own]
            influence = (placements - auc) * np.where(is_own, per_weight, divide(1, total - support[code]))
            macro += influence / size
            weighted += (influence * support[code] + auc * is_own) / total
            placements = np.where(is_own, 1 - _share_above(levels, balanced * ~is_own), beaten / (size - 1))
            self.against_each[at] = balanced[is_own] @ placements[is_own]
            pairwise += placements / size
        weighted -= self.against_the_rest @ self.support / total**2
        pairwise -= np.bincount(actual, balanced * pairwise)[actual]
        pairwise *= per_weight
