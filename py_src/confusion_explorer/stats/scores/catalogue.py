"""The metrics of scores, declared like the others. Each function takes a Summary."""

import math
from dataclasses import dataclass
from functools import partial

from confusion_explorer.base.arrays import divide
from confusion_explorer.model.options import MeasureOptions
from confusion_explorer.stats.metrics.metric import Formula, Metric
from confusion_explorer.stats.uncertainty.interval import Interval, wants_intervals

from .intervals import ScoreIntervals
from .summary import Summary

_ONE_CLASS = "the scored cases are all of one class"
_score = partial(Metric, group="Scores", unit="index", undefined=_ONE_CLASS)
_loss = partial(_score, better="lower", undefined="")
TOP_KS = (2, 3, 5)

_RANKING = [
    _score(
        id="roc_auc",
        name="ROC AUC",
        aliases=("AUROC", "area under the ROC curve", "c-statistic", "concordance"),
        meaning="The chance that a case of {c} outscores a case that is not, with ties counted as half.",
        formula=Formula("{pairs_in_order}", "{pairs}"),
        function=lambda s: s.ranking.roc_auc,
    ),
    _score(
        id="average_precision",
        name="Average precision",
        aliases=("AP", "PR AUC", "AUPRC"),
        meaning="Precision for {c}, averaged over every rise in recall. Guessing scores the prevalence.",
        formula=Formula("Σ rise in recall × precision"),
        function=lambda s: s.ranking.average_precision,
        undefined="no scored case is actually {c}",
    ),
]
_PROBABILITY = [
    _loss(
        id="brier",
        name="Brier score",
        aliases=("mean squared error",),
        meaning="The mean squared gap between probability and outcome. It is at most 1 with two classes.",
        formula=Formula("{squared_errors}", "{cases}"),
        function=lambda s: divide(s.squared_errors, s.cases),
        range=(0, 2),
    ),
    _loss(
        id="log_loss",
        name="Log loss",
        aliases=("cross-entropy", "negative log-likelihood"),
        meaning="The mean of −ln(probability given to the truth). Confident mistakes cost the most.",
        formula=Formula("{log_errors}", "{cases}"),
        function=lambda s: divide(s.log_errors, s.cases),
        range=(0, math.inf),
    ),
    _loss(
        id="calibration_error",
        name="Calibration error",
        aliases=("ECE", "expected calibration error"),
        meaning="The mean gap between the stated probability and how often it came true, over ten equal bins. "
        "Of many classes, the top one counts. Chance alone raises it, so it has no interval.",
        formula=Formula("{gaps}", "{cases}"),
        function=lambda s: divide(s.gaps, s.cases),
    ),
]
_MANY_CLASSES = [
    _score(
        id="macro_roc_auc",
        name="Macro ROC AUC",
        aliases=("one-vs-rest AUC",),
        meaning="The plain mean of each class’s AUC against the rest.",
        formula=Formula("{summed_aucs}", "{classes}"),
        function=lambda s: divide(s.summed_aucs, s.classes),
    ),
    _score(
        id="weighted_roc_auc",
        name="Weighted ROC AUC",
        meaning="The mean of each class’s AUC against the rest, weighted by its number of cases.",
        formula=Formula("{weighted_aucs}", "{scored_cases}"),
        function=lambda s: divide(s.weighted_aucs, s.cases),
    ),
    _score(
        id="hand_till_auc",
        name="Hand–Till AUC",
        aliases=("one-vs-one AUC", "M measure"),
        meaning="The mean AUC over every pair of classes, which class sizes cannot sway.",
        formula=Formula("{pairwise_aucs}", "{classes} × ({classes} − 1)"),
        function=lambda s: divide(s.pairwise_aucs, s.classes * (s.classes - 1)),
    ),
]
_TOP = {
    k: _score(
        id=f"top_{k}_accuracy",
        name=f"Top-{k} accuracy",
        aliases=("top-k accuracy",),
        meaning=f"The share of cases whose true class is among the {k} highest scores.",
        formula=Formula(f"{{cases_in_the_top_{k}}}", "{scored_cases}"),
        function=partial(lambda k, s: divide(s.within_top(k), s.cases), k),
        proportion=partial(lambda k, s: (s.within_top(k), s.cases), k),
        unit="share",
        undefined="no case has every score",
    )
    for k in TOP_KS
}
SCORE_METRICS = {metric.id: metric for metric in (*_RANKING, *_PROBABILITY, *_MANY_CLASSES, *_TOP.values())}


@dataclass(frozen=True)
class Scored:
    metric: Metric
    value: float
    interval: Interval | None
    withheld: str = ""  # why there is no interval


def _applicable(summary: Summary) -> list[Metric]:
    scoring = summary.scoring
    probability = _PROBABILITY if scoring.is_probability else []
    match scoring.kind:
        case "binary":
            return [*_RANKING, *probability]
        case "per-class":
            tops = [metric for k, metric in _TOP.items() if k < len(scoring.cases.classes)]
            return [*_MANY_CLASSES, *tops, *_RANKING, *probability]
    return probability[-1:]


def _scored(metric: Metric, intervals: ScoreIntervals) -> Scored:
    value = float(metric.function(intervals.summary))
    if (
        math.isnan(value)
        or metric.id == "calibration_error"
        or not wants_intervals(intervals.design, intervals.options)
    ):
        return Scored(metric, value, None)
    outcome = intervals.of(metric, value)
    return Scored(metric, value, outcome) if isinstance(outcome, Interval) else Scored(metric, value, None, outcome)


def score_values(summary: Summary, options: MeasureOptions) -> dict[str, Scored]:
    if options not in summary.measured:  # a move of the threshold asks again
        intervals = ScoreIntervals(summary, options)
        summary.measured = {options: {metric.id: _scored(metric, intervals) for metric in _applicable(summary)}}
    return summary.measured[options]
