"""Each group's rates, as dots with their intervals."""

from collections.abc import Sequence

from confusion_explorer.analysis.comparing.groups import SMALL, Groups, Rate
from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.arrays import descending
from confusion_explorer.base.problems import shorten

from .chart import BLUE, GREY, Chart

FEW_GROUPS = 30


def group_order(groups: Groups) -> list[int]:
    """By name, or the least accurate first where there are too many to take in at a glance."""
    if len(groups.names) <= FEW_GROUPS:
        return list(range(len(groups.names)))
    accuracy, *_ = groups.rates
    return list(descending(-accuracy.values).tolist())


def _chart(groups: Groups, rate: Rate, overall: float, shown: Sequence[int]) -> Chart:
    title = rate.metric.name
    if rate.metric.per_class:
        title += f" for {shorten(groups.positive, 12)}"
    small = {at for at in shown if rate.trials[at] < SMALL}
    chart = Chart(
        f"groups-{rate.metric.id}",
        title,
        f"* under {SMALL} cases" if small else "",
        "",
        y_range=(len(shown) - 0.5, -0.5),
        row_names=[shorten(groups.names[at], 14) + (" *" if at in small else "") for at in shown],
    )
    bars = [
        chart.mark([interval.low, interval.high], [line, line], BLUE)
        for line, at in enumerate(shown)
        if (interval := rate.interval(at))
    ]
    return chart.with_marks(
        chart.mark([overall, overall], chart.y_range, GREY, "dotted", "all groups"),
        *bars,
        chart.mark(rate.values[list(shown)], range(len(shown)), BLUE, "dots"),
    )


def group_charts(evaluation: Evaluation, groups: Groups, shown: Sequence[int]) -> list[Chart]:
    return [_chart(groups, rate, evaluation.value(rate.metric.id), shown) for rate in groups.rates]
