"""A table of rows, whatever format it came from. Columns are decoded only when they are used."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.numbers import is_absent, to_number
from confusion_explorer.base.problems import Notice, Refusal, quote, quote_all
from confusion_explorer.base.words import words_of

SAMPLE_ROWS = 600


def _draws(count: int) -> Array:
    return np.asarray(np.frombuffer(random.Random(0).randbytes(4 * count), "<u4") / 2**32)


@lru_cache(8)
def sampled_rows(length: int, most: int) -> Array:
    """Drawn at random, so that a sorted file looks like its shuffle, but the same on every run."""
    if length <= most:
        return np.arange(length)
    if length <= 16 * most:
        return np.sort(np.argsort(_draws(length))[:most])
    return np.unique((_draws(most) * length).astype(np.intp))  # a few are drawn twice


@dataclass(frozen=True, eq=False)
class Coded:
    """Distinct texts, and each row's position among them."""

    values: list[str]
    codes: Array


class Column(ABC):
    name = ""
    is_typed = False  # its values have a type, so no two spellings are one label and no word means missing

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def cells(self, rows: Array) -> list[str]:
        """The trimmed text of some rows."""

    @abstractmethod
    def encode(self, most: int) -> Coded | None:
        """Code every row, or give up (None) on finding more than `most` distinct texts."""

    def parse_numbers(self) -> Array:
        coded = self.encode(len(self))
        assert coded
        return np.array([to_number(value) for value in coded.values], float)[coded.codes]

    @cached_property
    def coded(self) -> Coded | None:
        """The column as categories. The margin over the class limit is for spellings that later merge."""
        return self.encode(4 * limits.CLASSES.most)

    @cached_property
    def numbers(self) -> Array:
        """NaN stands wherever a cell is not a number."""
        return self.parse_numbers()

    @cached_property
    def sample(self) -> list[str]:
        """Cells from the same rows in every column."""
        return self.cells(sampled_rows(len(self), SAMPLE_ROWS))

    @cached_property
    def sample_numbers(self) -> list[float]:
        """The sample's distinct values if nearly all are numbers, otherwise nothing."""
        values = [to_number(cell) for cell in set(self.sample) if not is_absent(cell)]
        numbers = [value for value in values if value is not None]
        return numbers if len(numbers) >= 0.75 * len(values) else []

    @cached_property
    def is_fractional(self) -> bool:
        return any(value % 1 for value in self.sample_numbers)


def cell_text(value: Any) -> str:
    if value is None:
        return ""
    return value.strip() if isinstance(value, str) else str(value)


class ListColumn(Column):
    """Values that are already Python objects: from JSON, a workbook or a pasted list."""

    def __init__(self, name: str, values: Sequence[Any]) -> None:
        self.name, self.values = name, values

    def __len__(self) -> int:
        return len(self.values)

    def cells(self, rows: Array) -> list[str]:
        return [cell_text(self.values[row]) for row in rows.tolist()]

    def encode(self, most: int) -> Coded | None:
        # Numbers become text first, because True, 1 and 1.0 are one key to a dictionary.
        keys = self.values if set(map(type, self.values)) <= {str, type(None)} else list(map(cell_text, self.values))
        places = {key: place for place, key in enumerate(dict.fromkeys(keys))}
        if len(places) > most:
            return None
        return Coded(list(map(cell_text, places)), np.fromiter(map(places.__getitem__, keys), np.intp, len(keys)))

    def parse_numbers(self) -> Array:
        if set(map(type, self.values)) <= {float, type(None)}:
            numbers = np.array(self.values, float)
            return np.where(np.isinf(numbers), np.nan, numbers)  # as in text, where inf is not a number
        return super().parse_numbers()


@dataclass(frozen=True, eq=False)
class Table:
    columns: list[Column]
    form: str  # how the page describes the format, such as "comma-separated"
    has_header: bool | None = None  # None where the format leaves no doubt
    place_of: Callable[[int], str] = lambda row: f"Row {row + 1:,}"
    notices: list[Notice] = field(default_factory=list)
    title: str = ""  # its name, where the input has several
    first_lines: Sequence[tuple[int, str]] = ()  # the number and start of each line that could be chosen as the header
    header_line: int | None = None
    line_of: Callable[[int], int] | None = None  # a row's line in the text, counted from 1
    class_names: tuple[tuple[str, str], ...] = ()  # each code with its name, where the file itself says
    unmatched_ids: Sequence[tuple[str, str, str]] = ()  # of joined files: the file, the id, and what is wrong
    id_choices: Sequence[str] = ()  # of joined files: the columns that could join them

    def __post_init__(self) -> None:
        if not self.columns or not len(self):
            raise Refusal("empty", "There are no rows to read. Give one actual and one predicted class per line.")
        limits.ROWS.check(len(self))
        taken: set[str] = set()
        for position, column in enumerate(self.columns, 1):
            column.name = column.name or f"column {position}"
            while column.name in taken:
                column.name += f" ({position})"
            taken.add(column.name)

    def __len__(self) -> int:
        return len(self.columns[0])

    def find(self, reference: str) -> Column:
        """A column by its exact name, by its name in any case and punctuation, or by its number."""
        matches = [column for column in self.columns if column.name == reference]
        if key := "".join(words_of(reference)):
            matches += [column for column in self.columns if "".join(words_of(column.name)) == key]
        matches += [column for position, column in enumerate(self.columns, 1) if str(position) == reference]
        if not matches:
            names = quote_all((column.name for column in self.columns), 12)
            raise Refusal("missing-column", f"There is no column {quote(reference)}. The columns are {names}.")
        return matches[0]

    def rows(self, rows: Array, most_columns: int = 40) -> list[tuple[str, ...]]:
        return list(zip(*(column.cells(rows) for column in self.columns[:most_columns]), strict=True))
