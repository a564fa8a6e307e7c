"""A table. HTML draws its columns, with each interval under its value; flat formats write its fields side by side."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from .numbers import Number

Cell = str | Number


class Column(NamedTuple):
    key: str  # of its cell in each row
    title: str
    is_sortable: bool = False
    is_signed: bool = False
    names_method: bool = False  # whether each interval states its level and method
    longest_title: int = 40  # on the page
    css_class: str = ""


class Field(NamedTuple):
    """A column of text, CSV, Markdown or LaTeX. Programs read these, so names and order are kept between releases."""

    key: str
    name: str
    part: Literal["value", "low", "high", "method", "interval"] = "value"


class Row(NamedTuple):
    heading: str
    cells: Mapping[str, Cell]
    is_drawn: bool = True  # False for what HTML already says elsewhere
    attributes: Mapping[str, str] | None = None  # on the page
    on_click: Mapping[str, Any] | None = None  # the settings that its heading changes on the page


class Table(NamedTuple):
    title: str
    columns: Sequence[Column]  # the first holds the rows' headings
    fields: Sequence[Field]
    rows: Sequence[Row]
    footer: Sequence[Row] = ()
    note: str = ""
    has_labels: bool = False  # whether the headings are the user's text

    @property
    def header(self) -> list[str]:
        return [field.name for field in self.fields]

    def flat_rows(self) -> list[list[Cell]]:
        return [[_part_of(row, field) for field in self.fields] for row in (*self.rows, *self.footer)]


def _part_of(row: Row, field: Field) -> Cell:
    cell = row.cells.get(field.key, "")
    if field.part == "value":
        return cell
    if isinstance(cell, str) or not cell.interval:
        return ""
    match field.part:
        case "low":
            return Number(cell.interval.low, cell.interval.low_text)
        case "high":
            return Number(cell.interval.high, cell.interval.high_text)
        case "method":
            return cell.interval.method
        case "interval":
            return cell.interval.in_full
