"""How much the prediction tells about the truth, whether or not the names match."""

import math
from functools import partial

import numpy as np

from confusion_explorer.base.arrays import Array, divide

from .metric import Formula, Metric
from .tally import Tally

_association = partial(Metric, group="Association", unit="index", needs_dense=True)


def _information(t: Tally) -> Array:
    return np.where(t.freedom > 0, np.maximum(t.actual_entropy + t.predicted_entropy - t.joint_entropy, 0), 0)


def _or_perfect(values: Array) -> Array:
    """Two groupings that leave nothing to disagree on score 1, as in scikit-learn."""
    return np.where(np.isnan(values), 1, values)


ASSOCIATION = [
    _association(
        id="cramers_v",
        name="Cramér’s V",
        aliases=("Cramer's phi",),
        meaning="The strength of any link between truth and prediction, even a consistently wrong one.",
        formula=Formula("√{chi_squared}", "√({n} × {freedom})"),
        function=lambda t: np.sqrt(divide(t.chi_squared, t.n * t.freedom)),
        undefined="the truth or the predictions hold one class only",
    ),
    _association(
        id="mutual_information",
        name="Mutual information",
        aliases=("MI", "information gain"),
        meaning="How much knowing the prediction reduces uncertainty about the truth, in nats. H is entropy.",
        formula=Formula("{actual_entropy} + {predicted_entropy} − {joint_entropy}"),
        function=_information,
        range=(0, math.inf),
    ),
    _association(
        id="normalized_mutual_information",
        name="Normalised mutual information",
        aliases=("NMI", "normalized mutual information", "V-measure"),
        meaning="Mutual information as a share of the two sides’ mean entropy.",
        formula=Formula("2 × {mutual_information}", "{actual_entropy} + {predicted_entropy}"),
        function=lambda t: _or_perfect(divide(2 * _information(t), t.actual_entropy + t.predicted_entropy)),
    ),
    _association(
        id="adjusted_rand_index",
        name="Adjusted Rand index",
        aliases=("ARI",),
        meaning="How often pairs of cases that belong together are kept together, beyond chance.",
        formula=Formula("{shared_pairs} − {chance_pairs}", "{most_pairs} − {chance_pairs}"),
        function=lambda t: _or_perfect(divide(t.shared_pairs - t.chance_pairs, t.most_pairs - t.chance_pairs)),
        range=(-0.5, 1),
        needs_counts=True,
    ),
]
