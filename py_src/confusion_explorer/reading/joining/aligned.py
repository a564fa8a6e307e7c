"""A column of one file, seen in the row order of another."""

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.model.classes import MISSING
from confusion_explorer.model.table import Coded, Column


class AlignedColumn(Column):
    def __init__(self, name: str, column: Column, rows: Array) -> None:
        """`rows` has the column's row for each of ours, or MISSING."""
        self.name, self.is_typed, self._column, self._rows = name, column.is_typed, column, rows

    def __len__(self) -> int:
        return len(self._rows)

    def cells(self, rows: Array) -> list[str]:
        own = self._rows[rows]
        cells = self._column.cells(own.clip(0))
        return ["" if row == MISSING else cell for row, cell in zip(own.tolist(), cells, strict=True)]

    def encode(self, most: int) -> Coded | None:
        coded = self._column.coded if most < len(self) else self._column.encode(len(self._column))
        if coded is None:
            return None
        values = [*coded.values, ""]
        codes = np.where(self._rows == MISSING, len(coded.values), coded.codes[self._rows])
        # A value that only unmatched rows have is no class here.
        is_used = np.bincount(codes, minlength=len(values)) > 0
        return Coded([values[code] for code in np.flatnonzero(is_used)], (np.cumsum(is_used) - 1)[codes])

    def parse_numbers(self) -> Array:
        return np.where(self._rows == MISSING, np.nan, self._column.numbers[self._rows])
