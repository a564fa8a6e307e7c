"""Single scores that combine one class's rates."""

from functools import partial

import numpy as np

from confusion_explorer.base.arrays import Array, divide

from .class_rates import ONE_SIDED_TRUTH
from .metric import Formula, Metric
from .tally import Outcomes

_ABSENT = "{c} is never actual and never predicted"
_score = partial(Metric, group="Combined scores", per_class=True, averaged=True)


def _overlap(o: Outcomes) -> tuple[Array, Array]:
    return o.tp, o.tp + o.fp + o.fn


SCORES = [
    _score(
        id="f1",
        name="F1",
        aliases=("F1 score", "F-score", "F-measure", "Dice coefficient"),
        meaning="Precision and recall for {c} in one number: high only when both are.",
        formula=Formula("2 × {tp}", "2 × {tp} + {fp} + {fn}"),
        function=lambda o: divide(2 * o.tp, o.actual + o.predicted),
        undefined=_ABSENT,
        proportion=_overlap,
        rescale=lambda jaccard, _: 2 * jaccard / (1 + jaccard),
    ),
    _score(
        id="fbeta",
        name="F-beta",
        aliases=("Fβ", "F2", "F0.5"),
        meaning="F1 for {c}, but with recall counted β times as much as precision.",
        formula=Formula("(1 + {beta}²) × {tp}", "(1 + {beta}²) × {tp} + {beta}² × {fn} + {fp}"),
        function=lambda o: divide((1 + o.beta**2) * o.tp, o.beta**2 * o.actual + o.predicted),
        undefined=_ABSENT,
    ),
    _score(
        id="jaccard",
        name="Jaccard index",
        aliases=("intersection over union", "IoU", "critical success index", "threat score"),
        meaning="Of the cases that are {c} or were predicted to be, the share that are both.",
        formula=Formula("{tp}", "{tp} + {fp} + {fn}"),
        function=lambda o: divide(*_overlap(o)),
        undefined=_ABSENT,
        proportion=_overlap,
    ),
    _score(
        id="fowlkes_mallows",
        name="Fowlkes–Mallows index",
        aliases=("FM", "G-measure"),
        meaning="The geometric mean of precision and recall for {c}.",
        formula=Formula("{tp}", "√({predicted} × {actual})"),
        function=lambda o: divide(o.tp, np.sqrt(o.predicted * o.actual)),
        undefined="{c} is never actual or never predicted",
    ),
    _score(
        id="g_mean",
        name="G-mean",
        aliases=("geometric mean",),
        meaning="The geometric mean of recall and specificity for {c}: zero if either is.",
        formula=Formula("√({recall} × {specificity})"),
        function=lambda o: np.sqrt(divide(o.tp * o.tn, o.actual * o.actual_rest)),
        undefined=ONE_SIDED_TRUTH,
    ),
    _score(
        id="informedness",
        name="Informedness",
        aliases=("Youden’s J", "Youden index", "bookmaker informedness", "true skill statistic"),
        meaning="How much more often {c} is predicted when it is true than when it is not.",
        formula=Formula("{recall} + {specificity} − 1"),
        function=lambda o: divide(o.tp * o.tn - o.fp * o.fn, o.actual * o.actual_rest),
        range=(-1, 1),
        unit="index",
        undefined=ONE_SIDED_TRUTH,
    ),
    _score(
        id="markedness",
        name="Markedness",
        aliases=("Δp", "deltaP", "predictive summary index"),
        meaning="How much more often {c} is true when it is predicted than when it is not.",
        formula=Formula("{precision} + {npv} − 1"),
        function=lambda o: divide(o.tp * o.tn - o.fp * o.fn, o.predicted * o.predicted_rest),
        range=(-1, 1),
        unit="index",
        undefined="{c} is predicted for every case or for none",
    ),
]
