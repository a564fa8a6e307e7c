"""What reading yields: coded cases, and an account of how the input was read."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.numbers import is_absent
from confusion_explorer.base.problems import Notice, Refusal, quote
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.model.settings import Settings
from confusion_explorer.model.table import Column, Table
from confusion_explorer.reading.roles.proposal import Roles
from confusion_explorer.reading.roles.score_columns import class_named_by

from .labels import find_class, natural_key, positive_by_name


@dataclass(eq=False)
class Reading:
    """One entry per case in each array; from a ready-made matrix, one per cell, weighted by its count."""

    labels: list[str]
    actual: Array
    predicted: Array | None  # None where there are only scores
    weights: Array | None
    summary: str
    notices: list[Notice] = field(default_factory=list)
    positive: int = 0
    entered: list[int] = field(default_factory=list)  # a ready-made matrix's own class order
    rows_are: str = ""  # what a ready-made matrix had in its rows

    table: Table | None = None
    roles: Roles | None = None
    kept: Array | None = None  # the cases' rows in the table, where some were left out
    models: list[str] = field(default_factory=list)
    model: str = ""
    former: dict[str, str] = field(default_factory=dict)  # the input's names for classes that were renamed
    score_column: Column | None = None
    score_for: int = 0
    class_columns: dict[int, Column] = field(default_factory=dict)

    @cached_property
    def matrix(self) -> Matrix:
        """The matrix of the given predictions."""
        assert self.predicted is not None
        return Matrix.from_codes(self.labels, self.actual, self.predicted, self.weights)

    def table_rows(self, cases: Array) -> Array:
        return cases if self.kept is None else self.kept[cases]

    def numbers(self, column: Column) -> Array:
        return column.numbers if self.kept is None else column.numbers[self.kept]

    def choose_positive(self, settings: Settings, scored: int | None = None) -> None:
        """The user's choice, else a class named for yes, else the one a score is named for, else the rarer one."""
        if settings.positive:
            self.positive = find_class(self.labels, settings.positive)
        elif (named := positive_by_name(self.labels)) is not None:
            self.positive = named
        else:
            self.positive = self.presumed_positive(scored)

    @property
    def input_labels(self) -> list[str]:
        return [self.former.get(label, label) for label in self.labels]

    def class_named_by(self, column: Column) -> int | None:
        for names in (self.input_labels, self.labels):
            if (name := class_named_by(column, names)) is not None:
                return names.index(name)
        return None

    def presumed_positive(self, scored: int | None = None) -> int:
        """By the input's own names, so that renaming a class cannot turn a score round."""
        names = self.input_labels
        if (named := positive_by_name(names)) is not None:
            return named
        if scored is not None:
            return scored
        support = np.bincount(self.actual, self.weights, len(names))
        support = np.where((support == 0) & (len(names) > 2), np.inf, support)
        rarest = np.flatnonzero(support == support.min()).tolist()
        return int(max(rarest, key=lambda at: natural_key(names[at])))  # of equals the last, as 1 follows 0


def checked_numbers(table: Table, column: Column, code: str) -> Array:
    """A column's numbers, NaN where a cell is empty. Any other text is refused."""
    gaps = np.flatnonzero(np.isnan(column.numbers))
    for row, cell in zip(gaps.tolist(), column.cells(gaps), strict=True):
        if not is_absent(cell):
            raise Refusal(code, f"{table.place_of(row)} has {quote(cell)} in {quote(column.name)}, not a number.")
    return column.numbers
