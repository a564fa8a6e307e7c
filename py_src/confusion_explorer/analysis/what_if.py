"""The same classifier under other costs, or in another population."""

import math
from dataclasses import dataclass

import numpy as np

from confusion_explorer.base.arrays import divide
from confusion_explorer.report import Report


@dataclass(frozen=True)
class Costs:
    prices: dict[tuple[int, int], float]  # by (row, column); any other error costs 1
    total: float
    mean: float
    baselines: list[tuple[str, float]]  # the cheapest classes to answer every time, with the total cost of that


def costs_of(report: Report) -> Costs:
    matrix, settings, positive = report.matrix, report.settings, report.positive
    if report.is_binary:
        prices = {(1 - positive, positive): settings.cost_fp, (positive, 1 - positive): settings.cost_fn}
    else:
        place = {label: at for at, label in enumerate(matrix.labels)}
        prices = {(place[a], place[p]): price for a, p, price in settings.cost if a != p and a in place and p in place}
    total, always = float(report.measures.tally.wrong), matrix.n - matrix.row_totals
    for (row, column), price in prices.items():
        total += (price - 1) * matrix.count[(matrix.row == row) & (matrix.column == column)].sum()
        always[column] += (price - 1) * matrix.row_totals[row]
    cheapest = np.argsort(always, kind="stable")[:3].tolist()
    return Costs(
        prices, float(total), float(total / matrix.n), [(matrix.labels[at], float(always[at])) for at in cheapest]
    )


@dataclass(frozen=True)
class Population:
    prevalence: float
    precision: float
    npv: float
    per_thousand: dict[str, int]  # tp, fn, fp and tn


def population_of(report: Report) -> Population | None:
    """Recall and specificity are taken to carry over. None where the data cannot measure both."""
    recall, specificity = report.value("recall"), report.value("specificity")
    if math.isnan(recall + specificity):
        return None
    prevalence = report.settings.prevalence or report.value("prevalence")
    tp, fn = prevalence * recall, prevalence * (1 - recall)
    tn, fp = (1 - prevalence) * specificity, (1 - prevalence) * (1 - specificity)
    having = round(1000 * prevalence)
    found, alarms = round(having * recall), round((1000 - having) * (1 - specificity))
    per_thousand = {"tp": found, "fn": having - found, "fp": alarms, "tn": 1000 - having - alarms}
    return Population(prevalence, float(divide(tp, tp + fp)), float(divide(tn, tn + fn)), per_thousand)
