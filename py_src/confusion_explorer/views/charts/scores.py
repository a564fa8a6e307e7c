"""The charts of scores. Their curves are laid out once; a move of the threshold only moves the markers."""

import math
from collections.abc import Iterable

import numpy as np

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.formatting import Style
from confusion_explorer.base.problems import quote, shorten
from confusion_explorer.stats.scores.scoring import Scoring
from confusion_explorer.stats.scores.summary import Summary

from .chart import BLUE, GREEN, GREY, INK, ORANGE, Chart, thinned

_BARS = 25
_FURTHEST = 1e100  # scores beyond are drawn at the edge, since laying them out would overflow
# The rates across and up each curve.
_AXES = {"roc": ("fpr", "recall"), "pr": ("recall", "precision"), "coverage": ("detection_prevalence", "precision")}


def slider_range(scoring: Scoring) -> tuple[float, float, float]:
    """Round ends that hold every score, and a step."""
    if scoring.is_probability:
        return 0, 1, 0.001
    low, high = (min(max(end, -_FURTHEST), _FURTHEST) for end in scoring.span)
    unit = 10.0 ** math.floor(math.log10(max(high / 2 - low / 2, abs(high) * 1e-6, 1e-12)) - 0.5)
    first, last = math.floor(low / unit) * unit, (math.floor(high / unit) + 1) * unit
    return float(f"{first:.12g}"), float(f"{last:.12g}"), float(f"{unit / 10:.1g}")


def _traced(chart: Chart, scoring: Scoring) -> tuple[Chart, Array, Array]:
    """The points to draw of one rate against another, and the chart with a stop for dragging at each."""
    ranking = scoring.ranking
    xs, ys = map(ranking.at(ranking.outline).rate, _AXES[chart.id])
    kept = thinned(xs, ys)
    if scoring.kind == "binary":
        # Adding zero turns −0 into 0.
        thresholds = [scoring.sign * ranking.threshold_for(step) + 0.0 for step in ranking.outline[kept].tolist()]
        chart = chart.with_stops(thresholds, xs[kept], ys[kept])
    return chart, xs[kept], ys[kept]


def _roc(scoring: Scoring, name: str) -> Chart:
    chart, xs, ys = _traced(Chart("roc", f"ROC curve for {name}", "False positive rate", "Recall"), scoring)
    return chart.with_marks(
        chart.mark([0, 1], [0, 1], GREY, "dotted", "guessing"),
        chart.mark(xs, ys, BLUE, name=f"AUC {Style()(scoring.ranking.roc_auc)}"),
    )


def _precision_recall(scoring: Scoring, name: str) -> Chart:
    chart, xs, ys = _traced(Chart("pr", f"Precision and recall for {name}", "Recall", "Precision"), scoring)
    ranking = scoring.ranking
    prevalence = ranking.actual / ranking.total
    return chart.with_marks(
        chart.mark([0, 1], [prevalence, prevalence], GREY, "dotted", "guessing"),
        # In steps, as average precision adds it up.
        chart.mark(np.repeat(xs, 2)[:-1], np.repeat(ys, 2)[1:], BLUE, name=f"AP {Style()(ranking.average_precision)}"),
    )


def _coverage(scoring: Scoring) -> Chart:
    title = "Accuracy when only the surest cases are answered"
    chart, xs, ys = _traced(Chart("coverage", title, "Coverage: share answered", "Accuracy"), scoring)
    accuracy = scoring.ranking.actual / scoring.ranking.total
    return chart.with_marks(
        chart.mark([0, 1], [accuracy, accuracy], GREY, "dotted", "answering all"),
        chart.mark(xs, ys, BLUE, name="surest first"),
    )


def _slider_stops(scoring: Scoring) -> Array:
    low, high, step = slider_range(scoring)
    return np.unique([float(f"{round(at / step) * step:.12g}") for at in np.linspace(low, high, 101)])


def _histogram(scoring: Scoring, stops: Array, name: str, other_name: str) -> Chart:
    ranking = scoring.ranking
    low, high, _ = slider_range(scoring)
    edges = np.linspace(low, high, _BARS + 1)
    # A bar's share is the rise in a cumulative rate between its edges.
    inner_steps = ranking.step_at(np.sort(scoring.sign * edges[1:-1].round(12))[::-1])
    rates = ranking.at(np.concatenate([[0], inner_steps, [len(ranking.cuts)]]))

    def outline(rate: str) -> Array:
        shares = np.nan_to_num(np.diff(rates.rate(rate)))
        from_low_scores = shares[::-1] if scoring.sign > 0 else shares
        return np.concatenate([[0], np.repeat(from_low_scores, 2), [0]])

    negatives, positives = outline("fpr"), outline("recall")
    top = 1.05 * max(negatives.max(), positives.max())
    chart = Chart("histogram", "Scores by actual class", "Score", "Share of the class", (low, high), (0, top))
    return chart.with_stops(stops.tolist(), stops).with_marks(
        chart.mark(np.repeat(edges, 2), negatives, ORANGE, "dashed-area", other_name),
        chart.mark(np.repeat(edges, 2), positives, BLUE, "area", name),
    )


def _tradeoff(scoring: Scoring, stops: Array) -> Chart:
    low, high, _ = slider_range(scoring)
    chart = Chart("tradeoff", "Metrics against the threshold", "Threshold", "Value", (low, high))
    rates = scoring.ranking.at(scoring.ranking.step_at(scoring.sign * stops))
    return chart.with_stops(stops.tolist(), stops).with_marks(
        chart.mark(stops, rates.rate("precision"), ORANGE, "dashed", "precision"),
        chart.mark(stops, rates.rate("recall"), BLUE, "line", "recall"),
        chart.mark(stops, rates.rate("f1"), GREEN, "dotted", "F1"),
    )


def _calibration(summary: Summary, subject: str) -> Chart:
    said, seen, _ = summary.calibration
    chart = Chart("calibration", f"Calibration {subject}", "Stated probability", "Share that came true")
    return chart.with_marks(
        chart.mark([0, 1], [0, 1], GREY, "dotted", "perfect"),
        chart.mark(said, seen, BLUE, name="ten bins"),
        chart.mark(said, seen, BLUE, "dots"),
    )


def curves_of(evaluation: Evaluation) -> list[Chart]:
    """The threshold plays no part in these."""
    summary = evaluation.scores
    if not summary or not summary.ranking.total:
        return []

    def name_of(place: int) -> str:
        return quote(shorten(evaluation.classes.names[place], 12))

    scoring, name, charts = summary.scoring, name_of(evaluation.positive), []
    if scoring.kind == "binary":
        stops = _slider_stops(scoring)
        charts += [_histogram(scoring, stops, name, name_of(1 - evaluation.positive)), _tradeoff(scoring, stops)]
    if scoring.kind == "confidence":
        charts.append(_coverage(scoring))
    elif scoring.ranking.actual and scoring.ranking.actual_rest:
        charts += [_roc(scoring, name), _precision_recall(scoring, name)]
    if scoring.is_probability:
        subjects = {"binary": f"for {name}", "per-class": "of the top class", "confidence": "of confidence"}
        charts.append(_calibration(summary, subjects[scoring.kind]))
    return charts


def _marked(chart: Chart, evaluation: Evaluation) -> Chart:
    if chart.id in ("roc", "pr"):
        x, y = map(evaluation.value, _AXES[chart.id])
        return chart.with_marks(chart.mark([x], [y], INK, "dots", "this matrix"))
    if chart.stops and evaluation.decision.cut:
        threshold = evaluation.decision.cut.threshold.value
        return chart.with_marks(chart.mark([threshold, threshold], chart.y_range, INK))
    return chart


def marked_curves(curves: Iterable[Chart], evaluation: Evaluation) -> list[Chart]:
    """With the matrix on show, or its threshold, marked on each."""
    return [_marked(chart, evaluation).reworded(evaluation.vocabulary) for chart in curves]
