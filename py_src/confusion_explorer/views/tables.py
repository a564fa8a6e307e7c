"""A plain table, and the words that go with one. The text, CSV, Markdown, LaTeX and HTML exports each write it."""

from collections.abc import Sequence
from dataclasses import dataclass

from confusion_explorer.base.formatting import count_text
from confusion_explorer.base.problems import quote
from confusion_explorer.report import Report

from . import cells
from .explain import style_of

CORNER = "actual \\ predicted"


@dataclass(frozen=True)
class Number:
    value: float
    text: str

    def __str__(self) -> str:
        return self.text


Cell = str | Number


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""


def count_cell(value: float) -> Number:
    return Number(value, count_text(value))


def value_cell(report: Report, value: float, unit: str = "share") -> Number:
    return Number(value, style_of(report)(value, unit))


def basis(report: Report) -> str:
    """What a reader needs in order to trust any number taken from here."""
    parts = [f"n = {count_text(report.matrix.n)}"]
    if report.is_binary:
        parts.append(f"the positive class is {quote(report.matrix.labels[report.positive])}")
    if report.reading.model:
        parts.append(f"model {quote(report.reading.model)}")
    return "; ".join([*parts, *([report.decision.rule] if report.decision.by_threshold else [])]) + "."


def matrix_caption(report: Report, shown: int) -> str:
    some = f" Only {shown} of {report.matrix.size:,} classes are shown." * (0 < shown < report.matrix.size)
    hidden = " The diagonal is hidden." * report.settings.hide_diagonal
    return f"Rows are actual and columns predicted. {cells.VIEWS[report.settings.normalize].caption}{some}{hidden}"


def against_the_rest(report: Report) -> str:
    return (
        ""
        if report.is_binary
        else f"A single class’s metrics are for {quote(report.matrix.labels[report.positive])} against the rest."
    )
