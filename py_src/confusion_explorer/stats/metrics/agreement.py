"""Agreement between truth and prediction, beyond what chance would give."""

from functools import partial

import numpy as np

from confusion_explorer.base.arrays import Array, divide

from .metric import Formula, Metric
from .tally import Tally

_ONE_CLASS = "truth and predictions hold one and the same class only"
_agreement = partial(Metric, group="Agreement beyond chance", range=(-1, 1), unit="index", undefined=_ONE_CLASS)


def _mcc(t: Tally) -> Array:
    return np.asarray(np.nan_to_num(divide(t.covariance, np.sqrt(t.actual_spread * t.predicted_spread))).clip(-1, 1))


def _beyond(t: Tally, chance: Array) -> Array:
    return 1 - divide(t.wrong / t.n, 1 - chance)


def _pabak(accuracy: Array, t: Tally) -> Array:
    return divide(t.classes * accuracy - 1, t.classes - 1)


def _mcc_remark(t: Tally) -> str:
    side = "prediction" if t.predicted_spread == 0 else "actual value" if t.actual_spread == 0 else ""
    return side and f"Every {side} is the same class, so the denominator is zero. By convention that gives 0."


AGREEMENT = [
    _agreement(
        id="mcc",
        name="MCC",
        aliases=("Matthews correlation coefficient", "phi coefficient", "Gorodkin's Rk"),
        meaning="The correlation between truth and prediction: 1 is perfect and 0 is no better than guessing.",
        formula=Formula("{correct} × {n} − {products}", "√({actual_spread} × {predicted_spread})"),
        two_class_formula=Formula(
            "{tp} × {tn} − {fp} × {fn}", "√({actual} × {actual_rest} × {predicted} × {predicted_rest})"
        ),
        function=_mcc,
        undefined="",
        remark=_mcc_remark,
    ),
    _agreement(
        id="kappa",
        name="Cohen’s kappa",
        aliases=("κ", "Heidke skill score"),
        meaning="How much of the way from chance agreement to perfect agreement the predictions get.",
        formula=Formula("{accuracy} − {chance}", "1 − {chance}"),
        function=lambda t: divide(t.covariance, (t.actual * t.predicted_rest).sum(-1)),
    ),
    _agreement(
        id="kappa_linear",
        name="Linear weighted kappa",
        meaning="Kappa for ordered classes: an error costs its distance in the class order shown.",
        formula=Formula("{chance_distance} − {distance}", "{chance_distance}"),
        function=lambda t: 1 - divide(t.distance, t.chance_distance),
    ),
    _agreement(
        id="kappa_quadratic",
        name="Quadratic weighted kappa",
        aliases=("QWK",),
        meaning="Kappa for ordered classes: an error costs its squared distance in the class order shown.",
        formula=Formula("{chance_squared_distance} − {squared_distance}", "{chance_squared_distance}"),
        function=lambda t: 1 - divide(t.squared_distance, t.chance_squared_distance),
    ),
    _agreement(
        id="scott_pi",
        name="Scott’s pi",
        aliases=("π", "Fleiss’ kappa"),
        meaning="Like kappa, but chance is reckoned as if both sides shared the same class frequencies.",
        formula=Formula("{accuracy} − {pooled_chance}", "1 − {pooled_chance}"),
        function=lambda t: _beyond(t, t.pooled_chance),
    ),
    _agreement(
        id="gwet_ac1",
        name="Gwet’s AC1",
        meaning="Agreement beyond chance that, unlike kappa, stays high when one class dominates.",
        formula=Formula("{accuracy} − {gwet_chance}", "1 − {gwet_chance}"),
        function=lambda t: _beyond(t, t.gwet_chance),
    ),
    _agreement(
        id="krippendorff_alpha",
        name="Krippendorff’s alpha",
        aliases=("α",),
        meaning="Scott’s pi with a correction for small samples, for unordered classes.",
        formula=Formula("1 − (1 − {scott_pi}) × (1 − 1/(2 × {n}))"),
        function=lambda t: 1 - (1 - _beyond(t, t.pooled_chance)) * (1 - 0.5 / t.n),
        needs_counts=True,
    ),
    _agreement(
        id="pabak",
        name="PABAK",
        aliases=("prevalence- and bias-adjusted kappa", "Bennett’s S", "Brennan–Prediger coefficient"),
        meaning="Kappa as it would be if every class were equally common on both sides.",
        formula=Formula("{classes} × {accuracy} − 1", "{classes} − 1"),
        function=lambda t: _pabak(t.correct / t.n, t),
        proportion=lambda t: (t.correct, t.n),
        rescale=_pabak,
    ),
]
