"""A ready-made matrix, typed or found in text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.problems import Notice, Refusal, quote
from confusion_explorer.reading.counts import parse_counts
from confusion_explorer.reading.labels import clean

FOUR_CELLS = ("tn", "fp", "fn", "tp")  # row by row


@dataclass(frozen=True, eq=False)
class Grid:
    row_labels: list[str]
    column_labels: list[str]
    counts: Array
    form: str
    rows_are: str = ""  # "actual" or "predicted", where the input says
    notices: Sequence[Notice] = ()
    could_be_rows: bool = False
    positive: str = ""
    title: str = ""  # its name, where the input has several
    likely_rows: str = ""  # what a lone word in the corner suggests
    is_typed: bool = False  # its labels are to be taken as they are
    is_sample_unknown: bool = False  # it is the export of a weighted or clustered sample
    row_sizes: Mapping[str, float] = field(default_factory=dict)  # by label, from a column such as "Area"
    column_sizes: Mapping[str, float] = field(default_factory=dict)
    axis_titles: Sequence[str] = ()  # the words in its corner, above it and beside it, and its first headings

    @property
    def is_whole(self) -> bool:
        return not (self.counts % 1).any()


def grid_from_texts(
    row_labels: list[str], column_labels: list[str], cells: Sequence[Sequence[str]], form: str, rows_are: str = ""
) -> Grid:
    width = len(column_labels)
    limits.CLASSES.check(max(width, len(row_labels)))
    counts = parse_counts(
        [cell.strip() or "0" for row in cells for cell in row],
        lambda at: f"Row {quote(row_labels[at // width])}, column {quote(column_labels[at % width])}",
    )
    return Grid(row_labels, column_labels, counts.reshape(len(row_labels), width), form, rows_are)


def four_counts(counts: Mapping[str, str]) -> Grid:
    cells = parse_counts([counts[name].strip() or "0" for name in FOUR_CELLS], lambda at: FOUR_CELLS[at].upper())
    labels = ["negative", "positive"]
    return Grid(labels, labels, cells.reshape(2, 2), "four counts", "actual", is_typed=True)


def typed_grid(names: Sequence[str], cells: Sequence[Sequence[str]]) -> Grid:
    labels = [clean(name) or f"class {position}" for position, name in enumerate(names, 1)]
    if len(set(labels)) < len(labels):
        twice = next(label for label in labels if labels.count(label) > 1)
        raise Refusal("repeated-class", f"Two classes are named {quote(twice)}. Give each a name of its own.")
    return replace(grid_from_texts(labels, labels, cells, "typed counts", "actual"), is_typed=True)
