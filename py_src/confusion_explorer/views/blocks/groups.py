"""The results by group as a table."""

from collections.abc import Sequence

from confusion_explorer.analysis.comparing.groups import SMALL, Groups
from confusion_explorer.base.problems import quote_all
from confusion_explorer.model.options import MeasureOptions, ViewOptions

from .numbers import NumberFormat, count_number
from .table import Cell, Column, Field, Row, Table


def _row(groups: Groups, format: NumberFormat, at: int) -> Row:
    name, cases = groups.names[at], count_number(groups.sizes[at])
    cells: dict[str, Cell] = {"group": name, "cases": cases}
    if cases.value < SMALL:
        cells = {"group": f"{name} (small)", "cases": cases._replace(caveat="small")}
    for rate in groups.rates:
        cells[rate.metric.id] = format.number(float(rate.values[at]), rate.interval(at))
    return Row(name, cells, attributes={"id": f"group-row-{at}"})


def withheld_intervals(groups: Groups, shown: Sequence[int]) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for at in shown:
        for reason in dict.fromkeys(groups.why_none(rate.metric.id, at) for rate in groups.rates):
            by_reason.setdefault(reason, []).append(groups.names[at])
    return [f"Intervals are withheld in {quote_all(names, 3)}. {why}" for why, names in by_reason.items() if why]


def groups_table(
    groups: Groups, view: ViewOptions, options: MeasureOptions, shown: Sequence[int] | None = None
) -> Table:
    """Every group, unless `shown` names some."""
    format = NumberFormat(view, options)
    columns = [Column("group", groups.column), Column("cases", "Cases")]
    fields = [Field("group", groups.column), Field("cases", "cases")]
    for rate in groups.rates:
        id, name = rate.metric.id, rate.metric.name
        columns.append(Column(id, name))
        fields += [Field(id, name), Field(id, "low", "low"), Field(id, "high", "high")]
    shown = range(len(groups.names)) if shown is None else shown
    rows = [_row(groups, format, at) for at in shown]
    note = " ".join([groups.verdict, f"Intervals are {format.level}.", *withheld_intervals(groups, shown)])
    return Table("By group", columns, fields, rows, note=note, has_labels=True)
