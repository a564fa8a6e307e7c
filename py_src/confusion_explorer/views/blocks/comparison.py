"""Two models side by side, and the cases on which they differ."""

from collections.abc import Sequence

import numpy as np

from confusion_explorer.analysis.comparing.comparison import PINNED_RESULT, THIS_RESULT, Comparison, Difference
from confusion_explorer.analysis.comparing.paired_cases import PairedCases
from confusion_explorer.base.arrays import Array
from confusion_explorer.model.options import ViewOptions

from .numbers import NumberFormat
from .table import Cell, Column, Field, Row, Table


def chosen_comparison(comparisons: Sequence[Comparison], view: ViewOptions) -> Comparison | None:
    for comparison in comparisons:
        _, rival = comparison.names
        if rival == view.versus:
            return comparison
    return comparisons[0] if comparisons else None


def changed_cases(paired: PairedCases, view: ViewOptions) -> Array:
    return np.asarray(paired.our_cases[paired.is_broken if view.changed_rows == "broke" else paired.is_fixed])


def as_title(name: str) -> str:
    """A description starts with a capital, while a model's name stays as given."""
    return name.capitalize() if name in (THIS_RESULT, PINNED_RESULT) else name


def _row(difference: Difference, format: NumberFormat) -> Row:
    metric = difference.metric
    gap = format.number(difference.value, difference.interval, metric.unit)
    cells: dict[str, Cell] = {
        "metric": metric.name,
        "ours": format.number(difference.ours, unit=metric.unit),
        "theirs": format.number(difference.theirs, unit=metric.unit),
        "difference": gap._replace(attributes={"data-difference": metric.id}),
    }
    return Row(metric.name, cells, attributes={"id": f"difference-{metric.id}"})


def comparison_table(comparison: Comparison, view: ViewOptions) -> Table:
    format = NumberFormat(view, comparison.ours.options)
    ours, theirs = comparison.names
    return Table(
        "Comparison",
        [
            Column("metric", "Metric"),
            Column("ours", as_title(ours), longest_title=20),
            Column("theirs", as_title(theirs), longest_title=20),
            Column("difference", "Difference", is_signed=True, names_method=True),
        ],
        [
            Field("metric", "metric"),
            Field("ours", ours),
            Field("theirs", theirs),
            Field("difference", "difference"),
            Field("difference", "interval", "interval"),
        ],
        [_row(difference, format) for difference in comparison.differences],
        note=f"{comparison.verdict} {comparison.method}",
    )
