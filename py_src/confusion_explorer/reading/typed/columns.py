"""Columns whose values came with a type."""

import math

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.model.table import Coded, Column


def number_text(number: float) -> str:
    if math.isnan(number):
        return ""
    return str(int(number)) if number.is_integer() else str(number)


class CodedColumn(Column):
    """Labels, already coded. The text "" stands for a missing one."""

    is_typed = True

    def __init__(self, name: str, labels: Coded) -> None:
        self.name, self.labels = name, labels

    def __len__(self) -> int:
        return len(self.labels.codes)

    def cells(self, rows: Array) -> list[str]:
        return [self.labels.values[code] for code in self.labels.codes[rows].tolist()]

    def encode(self, most: int) -> Coded | None:
        return self.labels if len(self.labels.values) <= most else None


class NumberColumn(Column):
    """Floats. NaN stands for a missing one."""

    is_typed = True

    def __init__(self, name: str, values: Array) -> None:
        self.name, self.values = name, values

    def __len__(self) -> int:
        return len(self.values)

    def cells(self, rows: Array) -> list[str]:
        return list(map(number_text, self.values[rows].tolist()))

    def encode(self, most: int) -> Coded | None:
        distinct = np.unique(self.values)
        if len(distinct) > most:
            return None
        return Coded(list(map(number_text, distinct.tolist())), np.searchsorted(distinct, self.values))

    def parse_numbers(self) -> Array:
        return self.values
