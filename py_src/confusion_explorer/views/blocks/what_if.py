"""Costs and another population as tables."""

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.analysis.vocabulary import ML
from confusion_explorer.analysis.what_if import Costs, Population
from confusion_explorer.base.formatting import percent
from confusion_explorer.base.problems import quote
from confusion_explorer.model.options import ViewOptions
from confusion_explorer.stats.metrics.catalogue import CATALOGUE

from .numbers import Number, NumberFormat, count_number
from .sentences import against_the_rest, joined
from .table import Cell, Column, Field, Row, Table

_COST_TITLES = {"way": "way of deciding", "total": "total cost", "mean": "per case"}


def costs_table(evaluation: Evaluation, view: ViewOptions, costs: Costs) -> Table:
    format, names = NumberFormat(view, evaluation.options), evaluation.classes.names

    def row(way: str, total: Number) -> Row:
        mean = format.number(total.value / evaluation.matrix.n, unit="index")
        return Row(way[0].upper() + way[1:], {"way": way, "total": total, "mean": mean})

    rows = [row("this model", count_number(costs.total)._replace(attributes={"data-cost": "total"}))]
    rows += [row(f"always {quote(name)}", count_number(total)) for name, total in costs.baselines]
    prices = [
        f"{quote(names[actual])} taken for {quote(names[predicted])} costs {price:g}"
        for (actual, predicted), price in costs.prices.items()
    ]
    return Table(
        "Costs",
        [Column(key, title.capitalize()) for key, title in _COST_TITLES.items()],
        [Field(key, title) for key, title in _COST_TITLES.items()],
        rows,
        note="; ".join([*prices, "any other error costs 1."]),
    )


def population_table(evaluation: Evaluation, view: ViewOptions, population: Population) -> Table:
    format, vocabulary = NumberFormat(view, evaluation.options), evaluation.vocabulary

    def cells(id: str, value: float) -> dict[str, Cell]:
        restated = format.number(value)._replace(caveat="restated, not measured", attributes={"data-restated": id})
        return {
            "metric": vocabulary.renamed(CATALOGUE[id]).name,
            "measured": format.number(evaluation.value(id)),
            "restated": restated,
        }

    return Table(
        "Another population",
        [
            Column("metric", "Metric"),
            Column("measured", f"Measured, at {percent(evaluation.value('prevalence'))}"),
            Column("restated", f"Restated, at {100 * population.prevalence:g}%", css_class="restated"),
        ],
        [Field(key, key) for key in ("metric", "measured", "restated")],
        [
            Row("Prevalence", cells("prevalence", population.prevalence), is_drawn=False),
            Row(
                "Precision (PPV)" if vocabulary is ML else vocabulary.reworded("Precision"),
                cells("precision", population.precision),
            ),
            Row("NPV", cells("npv", population.npv)),
        ],
        note=joined(
            vocabulary.reworded("Restated values assume the same recall and specificity."), against_the_rest(evaluation)
        ),
    )
