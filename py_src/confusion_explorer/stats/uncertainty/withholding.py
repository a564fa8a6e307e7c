"""Where no method's interval covers often enough, and the reason to give instead."""

import math

import numpy as np

from confusion_explorer.stats.metrics.metric import Metric
from confusion_explorer.stats.metrics.tally import Outcomes, Tally

from .small_classes import is_class_average, unseen_classes

_MOST_UNSEEN = 0.5  # for each class that is seen
# For a metric that changes with the number of classes: the share unseen, and the share not even predicted.
_MOST_UNCOUNTED, _MOST_UNNAMED = 0.15, 0.02
_OF_TRUE_NEGATIVES = ("specificity", "npv", "fpr", "false_omission_rate")
_BY_DISTANCE = ("kappa_linear", "kappa_quadratic")
_LONG_SCALE, _FEWEST_DISTANCES = 12, 50  # classes, and errors
_FEWEST_FOR_A_RATIO = 3
_WEIGHTED_BY_OWN_HITS = ("weighted_precision", "weighted_markedness", "weighted_fdr")
_MANY_CLASSES, _FEW_CASES_A_CLASS = 200, 20

ONE_CLASS = "Only one class occurs, which says nothing about how classes are told apart."
THIN_CELLS = "The cases are spread thinly over the cells, which tends to inflate measures of association."
UNSEEN_CLASSES = "So many classes have a single case that others are probably missing from the sample."
FEW_DISTANCES = "With this many classes, there are too few errors to tell how far off an error can be."
MANY_SMALL_CLASSES = "With so many small classes, weighting them by their size biases this average."
FEW_FOR_A_RATIO = f"A ratio needs at least {_FEWEST_FOR_A_RATIO} cases of the class, and as many of the rest."


def single_cells(evidence: Tally) -> int:
    """Cells with one case, which stand for others that the sample left empty. Two classes have too few to matter."""
    return int(np.count_nonzero((evidence.cells > 0) & (evidence.cells < 1.5))) if evidence.classes > 2 else 0


def _lacks_classes(metric: Metric, evidence: Tally) -> bool:
    how, base = metric.average_of or ("", metric)
    unseen = unseen_classes(evidence)
    if how in ("macro", "micro") and base.id in _OF_TRUE_NEGATIVES and unseen > 1:
        unnamed = unseen - (evidence.classes - evidence.present)
        return bool(unseen > _MOST_UNCOUNTED * evidence.classes or unnamed > _MOST_UNNAMED * evidence.classes)
    return is_class_average(metric) and bool(unseen > _MOST_UNSEEN * evidence.present)


def _has_thin_cells(evidence: Tally) -> bool:
    # Single cells alone would let through just the luckiest small samples, whose values are the most inflated.
    is_small = evidence.classes > 4 and evidence.n < 2 * evidence.classes**2
    return bool(is_small or (evidence.classes > 3 and single_cells(evidence) > 0.7 * math.sqrt(evidence.n)))


def why_ratio_withheld(one: Outcomes) -> str:
    return FEW_FOR_A_RATIO if min(float(one.actual), float(one.actual_rest)) < _FEWEST_FOR_A_RATIO else ""


def why_withheld(metric: Metric, evidence: Tally) -> str:
    """For a bootstrapped metric of the whole matrix. Empty where its interval holds."""
    if evidence.present < 2:
        return ONE_CLASS
    if metric.needs_dense and _has_thin_cells(evidence):
        return THIN_CELLS
    if metric.id in _BY_DISTANCE and evidence.classes > _LONG_SCALE and evidence.wrong < _FEWEST_DISTANCES:
        return FEW_DISTANCES
    are_many_and_small = evidence.present > _MANY_CLASSES and evidence.n < _FEW_CASES_A_CLASS * evidence.present
    if metric.id in _WEIGHTED_BY_OWN_HITS and are_many_and_small:
        return MANY_SMALL_CLASSES
    return UNSEEN_CLASSES if _lacks_classes(metric, evidence) else ""
