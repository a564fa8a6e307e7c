"""What the comparison and group sections show."""

from typing import Any

import numpy as np

from confusion_explorer.analysis.comparing.comparison import Comparison, comparisons_of
from confusion_explorer.analysis.comparing.groups import SMALL, Groups, groups_of
from confusion_explorer.base.arrays import Array, descending
from confusion_explorer.base.problems import Refusal, shorten
from confusion_explorer.report import Report

from .cell_rows import listing, rows_csv
from .chart import BLUE, GREY, Chart
from .paging import Page

_LARGEST_MATRIX = 12
_GROUPS_A_PAGE = 30


def _chosen(report: Report) -> Comparison | None:
    comparisons = comparisons_of(report)
    return next(
        (each for each in comparisons if each.names[1] == report.settings.versus), next(iter(comparisons), None)
    )


def _changed_cases(report: Report, comparison: Comparison) -> Array:
    return np.asarray(comparison.cases[0][comparison.changed[report.settings.changed_rows or "fixed"]])


def comparison_context(report: Report) -> dict[str, Any]:
    comparison = _chosen(report)
    if not comparison:
        return {"comparison": None}
    changes = comparison.cell_changes
    moved = np.bincount(changes.row, abs(changes.count), changes.size) + np.bincount(
        changes.column, abs(changes.count), changes.size
    )
    classes = np.sort(descending(moved)[:_LARGEST_MATRIX])
    counts = changes.dense(classes).round(1)
    listed = comparison.how and report.settings.changed_rows and _changed_cases(report, comparison)
    return {
        "comparison": comparison,
        "others": [each.names[1] for each in comparisons_of(report)],
        "labels": [changes.labels[at] for at in classes],
        "changes": counts.tolist(),
        "levels": np.ceil(4 * abs(counts) / max(abs(counts).max(), 1)).astype(int).tolist(),
        "listed": listing(report.reading, listed, report.settings.page) if isinstance(listed, np.ndarray) else None,
    }


def to_changed_rows_csv(report: Report) -> str:
    comparison = _chosen(report)
    if not (comparison and comparison.how):
        raise Refusal("no-rows", "Listing the rows that changed needs two models whose cases can be paired.")
    return rows_csv(report.reading, _changed_cases(report, comparison))


def _listed_groups(report: Report, groups: Groups) -> tuple[Page, list[int]]:
    page = Page("group_page", report.settings.group_page, len(groups.names), _GROUPS_A_PAGE)
    order = descending(-groups.rates[0].value) if page.last > 1 else np.arange(len(groups.names))
    return page, order[page.rows].tolist()


def group_charts(report: Report) -> list[Chart]:
    groups = groups_of(report)
    if not groups:
        return []
    shown, charts = _listed_groups(report, groups)[1], []
    for rate in groups.rates:
        title = rate.name + (f" for {shorten(groups.positive, 12)}" if rate.id != "accuracy" else "")
        names = [shorten(groups.names[at], 14) + " *" * bool(rate.trials[at] < SMALL) for at in shown]
        chart = Chart(
            f"groups-{rate.id}",
            title,
            "* under 30 cases" * any("*" in name for name in names),
            "",
            y_range=(len(shown) - 0.5, -0.5),
            row_names=names,
        )
        chart.add([report.value(rate.id)] * 2, chart.y_range, GREY, "dotted", "all groups")
        for place, at in enumerate(shown):
            chart.add([rate.low[at], rate.high[at]], [place, place], BLUE)
        chart.add(rate.value[shown], range(len(shown)), BLUE, "dots")
        charts.append(chart)
    return charts


def groups_context(report: Report) -> dict[str, Any]:
    try:
        groups = groups_of(report)
    except Refusal as refusal:
        return {"groups": None, "problem": refusal.message}
    page, shown = _listed_groups(report, groups) if groups else (None, [])
    return {
        "groups": groups,
        "problem": "",
        "page": page,
        "shown": shown,
        "small": SMALL,
        "charts": group_charts(report),
    }
