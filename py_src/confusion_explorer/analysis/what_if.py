"""The same classifier under other costs, or in another population."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from confusion_explorer.base.arrays import divide
from confusion_explorer.base.problems import Notice, Remedy

from .evaluation import Evaluation

CellCosts = Sequence[tuple[str, str, float]]  # an actual class, a predicted class and a cost


@dataclass(frozen=True)
class Costs:
    prices: dict[tuple[int, int], float]  # by (row, column); any other error costs 1
    total: float
    mean: float
    baselines: list[tuple[str, float]]  # the cheapest classes to answer every time, with the total cost of that


def _prices(evaluation: Evaluation, cell_costs: CellCosts) -> dict[tuple[int, int], float]:
    options, positive = evaluation.decision.options, evaluation.positive
    if evaluation.is_binary:
        return {(1 - positive, positive): options.cost_fp, (positive, 1 - positive): options.cost_fn}
    prices = {}
    for actual, predicted, price in cell_costs:
        row, column = evaluation.classes.code_of(actual), evaluation.classes.code_of(predicted)
        if row is not None and column is not None and row != column:
            prices[row, column] = price
    return prices


def unused_costs(evaluation: Evaluation, cell_costs: CellCosts) -> list[Notice]:
    options = evaluation.decision.options
    if evaluation.is_binary:
        unused = ["cost"] if cell_costs else []
    else:
        unused = [name for name, price in (("cost_fn", options.cost_fn), ("cost_fp", options.cost_fp)) if price != 1]
    message = f"Not used: {' and '.join(unused)}. Two classes take cost_fp and cost_fn; more take a cost per cell."
    return [Notice("cost-unused", message, [Remedy("Remove it", dict.fromkeys(unused, ""))])] if unused else []


def costs_of(evaluation: Evaluation, cell_costs: CellCosts = ()) -> Costs:
    matrix, prices = evaluation.matrix, _prices(evaluation, cell_costs)
    total, always = float(evaluation.measures.tally.wrong), matrix.n - matrix.row_totals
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


def population_of(evaluation: Evaluation, prevalence: float | None) -> Population | None:
    """Recall and specificity are taken to carry over. None where the data cannot measure both."""
    recall, specificity = evaluation.value("recall"), evaluation.value("specificity")
    if math.isnan(recall + specificity):
        return None
    prevalence = prevalence or evaluation.value("prevalence")
    tp, fn = prevalence * recall, prevalence * (1 - recall)
    tn, fp = (1 - prevalence) * specificity, (1 - prevalence) * (1 - specificity)
    having = round(1000 * prevalence)
    found, alarms = round(having * recall), round((1000 - having) * (1 - specificity))
    per_thousand = {"tp": found, "fn": having - found, "fp": alarms, "tn": 1000 - having - alarms}
    return Population(prevalence, float(divide(tp, tp + fp)), float(divide(tn, tn + fn)), per_thousand)
