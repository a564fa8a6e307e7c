"""The classes' estimated areas as a table."""

from confusion_explorer.analysis.areas import areas_of
from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.model.options import ViewOptions

from .numbers import Number, NumberFormat, ShownInterval
from .table import Cell, Column, Field, Row, Table

_TITLES = {"class": "class", "mapped": "mapped", "area": "estimated", "error": "standard error", "share": "share"}


def areas_table(evaluation: Evaluation, view: ViewOptions) -> Table:
    format, whole = NumberFormat(view, evaluation.options), evaluation.matrix.n
    decimals = max(0, 5 - len(f"{whole:.0f}"))

    def text(size: float) -> str:
        return f"{size:,.{decimals}f}"

    rows = []
    for area in areas_of(evaluation):
        shown = None
        if ends := area.interval:
            shown = ShownInterval(
                ends.low, ends.high, text(ends.low), text(ends.high), format.level, ends.method, False
            )
        cells: dict[str, Cell] = {
            "class": area.name,
            "mapped": Number(area.mapped, text(area.mapped)),
            "area": Number(area.value, text(area.value), shown),
            "error": Number(area.standard_error, text(area.standard_error)),
            "share": format.number(area.value / whole),
        }
        rows.append(Row(area.name, cells))
    note = (
        "Mapped is what was predicted as a class; the estimate corrects that for the errors in the sample. "
        "Both are in the unit of the strata’s sizes."
    )
    fields = [Field(key, title) for key, title in _TITLES.items()]
    if evaluation.has_intervals:
        note += f" Intervals are at {format.level}."
        fields[3:3] = [Field("area", "low", "low"), Field("area", "high", "high")]
    columns = [Column(key, title.capitalize()) for key, title in _TITLES.items()]
    return Table("Estimated areas", columns, fields, rows, note=note, has_labels=True)
