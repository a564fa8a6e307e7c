"""The charts of scores. Their curves are laid out once; a move of the threshold only moves the markers."""

import math
from dataclasses import replace

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.formatting import Style
from confusion_explorer.base.problems import quote, shorten
from confusion_explorer.report import Report

from .chart import BLUE, GREEN, GREY, ORANGE, Chart, thinned

_BARS = 25
_FURTHEST = 1e100  # scores beyond are drawn at the edge, since laying them out would overflow


def slider_range(report: Report) -> tuple[float, float, float]:
    """Round ends that hold every score, and a step."""
    if report.scoring.is_probability:
        return 0, 1, 0.001
    low, high = (min(max(end, -_FURTHEST), _FURTHEST) for end in report.scoring.span)
    unit = 10.0 ** math.floor(math.log10(max(high / 2 - low / 2, abs(high) * 1e-6, 1e-12)) - 0.5)
    ends = math.floor(low / unit) * unit, (math.floor(high / unit) + 1) * unit
    return float(f"{ends[0]:.12g}"), float(f"{ends[1]:.12g}"), float(f"{unit / 10:.1g}")


def _follow(chart: Chart, report: Report, across: str, up: str) -> tuple[Array, Array]:
    """The points to draw of one rate against another, which are also those that dragging reaches."""
    scoring, steps = report.scoring, report.scoring.ranking.outline
    xs, ys = (getattr(scoring.ranking.at(steps), rate) for rate in (across, up))
    kept = thinned(xs, ys)
    if scoring.kind == "binary":
        thresholds = [scoring.sign * scoring.ranking.threshold_for(step) + 0.0 for step in steps[kept].tolist()]
        chart.set_stops(thresholds, xs[kept], ys[kept])
    return xs[kept], ys[kept]


def _roc(report: Report, name: str) -> Chart:
    ranking, chart = report.scoring.ranking, Chart("roc", f"ROC curve for {name}", "False positive rate", "Recall")
    chart.add([0, 1], [0, 1], GREY, "dotted", "guessing")
    chart.add(*_follow(chart, report, "fpr", "recall"), BLUE, name=f"AUC {Style()(ranking.roc_auc)}")
    return chart


def _precision_recall(report: Report, name: str) -> Chart:
    ranking, chart = report.scoring.ranking, Chart("pr", f"Precision and recall for {name}", "Recall", "Precision")
    chart.add([0, 1], [ranking.actual / ranking.n] * 2, GREY, "dotted", "guessing")
    xs, ys = _follow(chart, report, "recall", "precision")
    # In steps, as average precision adds it up.
    chart.add(np.repeat(xs, 2)[:-1], np.repeat(ys, 2)[1:], BLUE, name=f"AP {Style()(ranking.average_precision)}")
    return chart


def _along_scores(report: Report, name: str) -> list[Chart]:
    scoring, ranking, (low, high, step) = report.scoring, report.scoring.ranking, slider_range(report)
    places = np.unique([float(f"{round(at / step) * step:.12g}") for at in np.linspace(low, high, 101)])
    edges = np.linspace(low, high, _BARS + 1)
    # A bar's share is the rise in a cumulative rate between its edges.
    between = np.concatenate(
        [[0], ranking.step_at(np.sort(scoring.sign * edges[1:-1].round(12))[::-1]), [len(ranking.cuts)]]
    )
    rates = ranking.at(between)
    heights = [np.nan_to_num(np.diff(rate))[:: -scoring.sign] for rate in (rates.fpr, rates.recall)]
    histogram = Chart(
        "histogram", "Scores by actual class", "Score", "Share of the class", (low, high), (0, 1.05 * np.max(heights))
    )
    other = quote(shorten(report.matrix.labels[1 - report.positive], 12))
    for shares, colour, kind, label in zip(
        heights, (ORANGE, BLUE), ("dashed-area", "area"), (other, name), strict=True
    ):
        histogram.add(np.repeat(edges, 2), np.concatenate([[0], np.repeat(shares, 2), [0]]), colour, kind, label)

    metrics = Chart("tradeoff", "Metrics against the threshold", "Threshold", "Value", (low, high))
    rates = ranking.at(ranking.step_at(scoring.sign * places))
    metrics.add(places, rates.precision, ORANGE, "dashed", "precision")
    metrics.add(places, rates.recall, BLUE, "line", "recall")
    metrics.add(places, rates.f1, GREEN, "dotted", "F1")
    for chart in (histogram, metrics):
        chart.set_stops(places.tolist(), places)
    return [histogram, metrics]


def _calibration(report: Report, of: str) -> Chart:
    said, seen, _ = report.evidence.summary.calibration
    chart = Chart("calibration", f"Calibration {of}", "Stated probability", "Share that came true")
    chart.add([0, 1], [0, 1], GREY, "dotted", "perfect")
    chart.add(said, seen, BLUE, name="ten bins")
    chart.add(said, seen, BLUE, "dots")
    return chart


def _coverage(report: Report) -> Chart:
    ranking = report.scoring.ranking
    chart = Chart(
        "coverage", "Accuracy when only the surest cases are answered", "Coverage: share answered", "Accuracy"
    )
    chart.add([0, 1], [ranking.actual / ranking.n] * 2, GREY, "dotted", "answering all")
    chart.add(*_follow(chart, report, "coverage", "precision"), BLUE, name="surest first")
    return chart


def _curves(report: Report) -> list[Chart]:
    scoring, name = report.scoring, quote(shorten(report.matrix.labels[report.positive], 12))
    if scoring.kind == "none" or not scoring.ranking.n:
        return []
    calibration = (
        [_calibration(report, "of confidence" if scoring.kind == "confidence" else f"for {name}")]
        if scoring.is_probability
        else []
    )
    if scoring.kind == "confidence":
        return [_coverage(report), *calibration]
    along = _along_scores(report, name) if scoring.kind == "binary" else []
    curves = (
        [_roc(report, name), _precision_recall(report, name)]
        if scoring.ranking.actual and scoring.ranking.actual_rest
        else []
    )
    return [*along, *curves, *calibration]


def score_charts(report: Report) -> list[Chart]:
    def marked(chart: Chart) -> Chart:
        if chart.id in ("roc", "pr"):
            x, y = map(report.value, ("fpr", "recall") if chart.id == "roc" else ("recall", "precision"))
            return replace(chart, marks=[*chart.marks, chart.mark([x], [y], "ink", "dots", "this matrix")])
        if chart.stops and report.decision.by_threshold:
            return replace(
                chart, marks=[*chart.marks, chart.mark([report.decision.threshold.value] * 2, chart.y_range, "ink")]
            )
        return chart

    return list(map(marked, report.kept("curves", lambda: _curves(report), by_threshold=False)))
