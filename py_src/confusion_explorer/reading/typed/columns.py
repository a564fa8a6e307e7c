"""Columns whose values came with a type."""

import math

import numpy as np

from confusion_explorer.base.arrays import Array, look_up
from confusion_explorer.model.table import Coded, Column

from .factors import distinct_and_codes


def number_text(number: float) -> str:
    if math.isnan(number):
        return ""
    return str(int(number)) if number.is_integer() else str(number)


def coded_texts(texts: list[str], codes: Array) -> Coded:
    """Codes with equal texts become one."""
    places = {text: place for place, text in enumerate(dict.fromkeys(texts))}
    if len(places) < len(texts):
        codes = look_up(np.array([places[text] for text in texts], codes.dtype), codes)
    return Coded(list(places), codes)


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


def _texts_of(values: Array) -> list[str]:
    if values.dtype.kind == "f":
        # By its shortest digits, so that 0.1 is one label at every precision.
        numbers = values.tolist() if values.dtype.itemsize == 8 else map(float, map(str, values))
        return list(map(number_text, numbers))
    if values.dtype.kind == "S":
        return [value.decode(errors="replace") for value in values.tolist()]
    return list(map(str, values.tolist()))


class ArrayColumn(Column):
    """A file's numbers, booleans or texts, which become labels only if they are used as such."""

    is_typed = True

    def __init__(self, name: str, values: Array, is_missing: Array | None = None) -> None:
        self.name, self.values = name, values
        self.is_missing = np.broadcast_to(False, len(values)) if is_missing is None else is_missing

    def __len__(self) -> int:
        return len(self.values)

    def cells(self, rows: Array) -> list[str]:
        texts = zip(_texts_of(self.values[rows]), self.is_missing[rows].tolist(), strict=True)
        return ["" if is_missing else text for text, is_missing in texts]

    def encode(self, most: int) -> Coded | None:
        has_gaps = self.is_missing.any()
        present = self.values[~self.is_missing] if has_gaps else self.values
        if len(present) > most and len(np.unique(present[: 2 * most])) > most:  # scores and ids show early
            return None
        distinct, codes = distinct_and_codes(present)
        if len(distinct) > most:
            return None
        if not has_gaps:
            return coded_texts(_texts_of(distinct), codes)
        with_gaps = np.full(len(self), len(distinct), np.int32)
        with_gaps[~self.is_missing] = codes
        return coded_texts([*_texts_of(distinct), ""], with_gaps)

    def floats(self) -> Array:
        """At their own precision, with NaN for missing."""
        floats = self.values if self.values.dtype.kind == "f" else self.values.astype(float)
        return np.where(self.is_missing, np.nan, floats) if self.is_missing.any() else floats

    def parse_numbers(self) -> Array:
        if self.values.dtype.kind not in "iubf":
            return super().parse_numbers()
        numbers = self.floats().astype(float)
        numbers[np.isinf(numbers)] = np.nan  # as in text, where inf is not a number
        return numbers
