"""How far a prediction shifts the odds of one class."""

import math
from functools import partial

import numpy as np

from confusion_explorer.base.arrays import divide

from .class_rates import ONE_SIDED_TRUTH
from .metric import Formula, Metric

_ratio = partial(Metric, group="Ratios", per_class=True, range=(0, math.inf), unit="index")

RATIOS = [
    _ratio(
        id="lr_positive",
        name="LR+",
        aliases=("positive likelihood ratio", "PLR"),
        meaning="What a prediction of {c} multiplies the odds of {c} by.",
        formula=Formula("{tp} / {actual}", "{fp} / {actual_rest}"),
        function=lambda o: divide(o.tp * o.actual_rest, o.fp * o.actual),
        undefined="there is no false positive, or no case is actually {c}",
        log_variance=lambda o: 1 / o.tp - 1 / o.actual + 1 / o.fp - 1 / o.actual_rest,
    ),
    _ratio(
        id="lr_negative",
        name="LR−",
        aliases=("negative likelihood ratio", "NLR", "LR-"),
        meaning="What any other prediction multiplies the odds of {c} by.",
        formula=Formula("{fn} / {actual}", "{tn} / {actual_rest}"),
        function=lambda o: divide(o.fn * o.actual_rest, o.tn * o.actual),
        better="lower",
        undefined="there is no true negative, or no case is actually {c}",
        log_variance=lambda o: 1 / o.fn - 1 / o.actual + 1 / o.tn - 1 / o.actual_rest,
    ),
    _ratio(
        id="diagnostic_odds_ratio",
        name="Diagnostic odds ratio",
        aliases=("DOR", "odds ratio"),
        meaning="The odds of predicting {c} when it is true, over those odds when it is not.",
        formula=Formula("{tp} × {tn}", "{fp} × {fn}"),
        function=lambda o: divide(o.tp * o.tn, o.fp * o.fn),
        undefined="there is no false positive or no false negative",
        log_variance=lambda o: 1 / o.tp + 1 / o.fp + 1 / o.fn + 1 / o.tn,
    ),
    _ratio(
        id="lift",
        name="Lift",
        meaning="How many times commoner {c} is among the cases predicted {c} than among all.",
        formula=Formula("{precision}", "{prevalence}"),
        function=lambda o: divide(o.tp * o.total, o.predicted * o.actual),
        undefined="{c} is never actual or never predicted",
    ),
    _ratio(
        id="prevalence_threshold",
        name="Prevalence threshold",
        aliases=("PT",),
        meaning="The prevalence of {c} below which precision falls away steeply.",
        formula=Formula("√{fpr}", "√{recall} + √{fpr}"),
        function=lambda o: divide(np.sqrt(o.fp * o.actual), np.sqrt(o.tp * o.actual_rest) + np.sqrt(o.fp * o.actual)),
        range=(0, 1),
        better="lower",
        unit="share",
        undefined=f"{{c}} is never predicted, or {ONE_SIDED_TRUTH}",
    ),
]
