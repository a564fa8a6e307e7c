"""Costs, another population, comparisons and groups as tables."""

from confusion_explorer.analysis.comparing.comparison import comparisons_of
from confusion_explorer.analysis.comparing.groups import SMALL, groups_of
from confusion_explorer.analysis.what_if import costs_of, population_of
from confusion_explorer.base.problems import quote
from confusion_explorer.report import Report
from confusion_explorer.stats.metrics.catalogue import CATALOGUE

from .explain import interval_text
from .tables import Cell, Table, against_the_rest, count_cell, value_cell


def what_if(report: Report) -> list[Table]:
    costs, population = costs_of(report), population_of(report)
    labels, n = report.matrix.labels, report.matrix.n
    totals = [("this model", costs.total), *((f"always {quote(label)}", total) for label, total in costs.baselines)]
    prices = [
        f"{quote(labels[row])} taken for {quote(labels[column])} costs {price:g}"
        for (row, column), price in costs.prices.items()
    ]
    rows: list[list[Cell]] = [
        [name, count_cell(total), value_cell(report, total / n, "index")] for name, total in totals
    ]
    tables = [
        Table(
            "Costs",
            ["way of deciding", "total cost", "per case"],
            rows,
            "; ".join([*prices, "any other error costs 1."]),
        )
    ]
    if population and report.settings.prevalence:
        restated = {"prevalence": population.prevalence, "precision": population.precision, "npv": population.npv}
        rows = [
            [CATALOGUE[id].name, value_cell(report, report.value(id)), value_cell(report, value)]
            for id, value in restated.items()
        ]
        note = f"Restated values assume the same recall and specificity. {against_the_rest(report)}".strip()
        tables.append(Table("Another population", ["metric", "measured", "restated"], rows, note))
    return tables


def comparisons(report: Report) -> list[Table]:
    return [
        Table(
            "Comparison",
            ["metric", *comparison.names, "difference", "interval"],
            [
                [
                    each.metric.name,
                    *(value_cell(report, value, each.metric.unit) for value in (each.ours, each.theirs, each.value)),
                    interval_text(report, each.interval, each.metric.unit),
                ]
                for each in comparison.differences
            ],
            f"{comparison.verdict} {comparison.method}",
        )
        for comparison in comparisons_of(report)
    ]


def groups_table(report: Report) -> list[Table]:
    groups = groups_of(report)
    assert groups
    header = [groups.column, "cases", *(name for rate in groups.rates for name in (rate.name, "low", "high"))]
    rows: list[list[Cell]] = [
        [
            name + " (small)" * bool(groups.sizes[at] < SMALL),
            count_cell(groups.sizes[at]),
            *(value_cell(report, side[at]) for rate in groups.rates for side in (rate.value, rate.low, rate.high)),
        ]
        for at, name in enumerate(groups.names)
    ]
    return [Table("By group", header, rows, f"{groups.verdict} Intervals are {100 * report.settings.level:g}%.")]
