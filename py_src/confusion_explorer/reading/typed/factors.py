"""A vector as its distinct values and a small code for each row."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from confusion_explorer.base.arrays import Array, blocks, look_up

_WIDEST_COUNTED_RANGE = 2**16  # integers this close together are found by counting, which is far quicker than sorting


@dataclass(frozen=True, eq=False)
class Factor:
    levels: list[Any]  # plain Python values that occur, with None for missing
    codes: Array  # never the caller's own array
    order: tuple[Any, ...] = ()  # all the categories of an ordered categorical

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def is_numeric(self) -> bool:
        return all(level is None or isinstance(level, int | float) for level in self.levels)


def plain(value: Any) -> Any:
    """One value as Python's own type, with None for every library's way of saying missing."""
    if value is None or value is np.ma.masked or type(value).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(value, np.datetime64 | np.timedelta64):
        return None if np.isnat(value) else str(value)
    if isinstance(value, np.floating):
        # By its shortest digits, so that 0.1 is one label at every precision.
        value = float(value) if value.is_integer() else float(str(value))
    elif isinstance(value, np.generic):
        value = value.item()
    elif isinstance(value, Decimal | Fraction):
        value = int(value) if float(value).is_integer() and value == int(value) else float(value)
    if isinstance(value, bytes):
        return value.decode()
    return None if value != value or value == "" else value


def _empty_codes(rows: int, levels: int) -> Array:
    return np.empty(rows, np.min_scalar_type(-max(levels, 1)))


def _count_integers(values: Array, lowest: int, span: int) -> tuple[Array, Array]:
    offsets, occurs = _empty_codes(len(values), span), np.zeros(span, bool)
    for block in blocks(len(values)):
        shifted = np.subtract(values[block], lowest, dtype=np.int64, casting="unsafe")
        occurs[shifted] = True
        offsets[block] = shifted
    distinct = np.flatnonzero(occurs).astype(np.int64) + lowest
    if occurs.all():
        return distinct.astype(values.dtype), offsets
    return distinct.astype(values.dtype), look_up((np.cumsum(occurs) - 1).astype(offsets.dtype), offsets)


def distinct_and_codes(values: Array) -> tuple[Array, Array]:
    """np.unique with its inverse, in blocks so that memory stays flat."""
    if not len(values):
        return values, _empty_codes(0, 0)
    if values.dtype.kind in "iub":
        lowest, highest = int(values.min()), int(values.max())
        if highest - lowest < _WIDEST_COUNTED_RANGE and highest <= np.iinfo(np.int64).max:
            return _count_integers(values, lowest, highest - lowest + 1)
    distinct = np.unique(np.concatenate([np.unique(values[block]) for block in blocks(len(values))]))
    codes = _empty_codes(len(values), len(distinct))
    for block in blocks(len(values)):
        codes[block] = np.searchsorted(distinct, values[block])
    return distinct, codes


def factor_of_array(values: Array) -> Factor:
    distinct, codes = distinct_and_codes(values)
    return Factor(list(map(plain, distinct)), codes)


def factor_of_objects(values: Sequence[Any]) -> Factor:
    places = {value: place for place, value in enumerate(dict.fromkeys(values))}
    code_type = _empty_codes(0, len(places)).dtype
    return Factor(list(map(plain, places)), np.fromiter(map(places.__getitem__, values), code_type, len(values)))


def factor_of_categories(categories: Sequence[Any], positions: Array, is_ordered: bool = False) -> Factor:
    """From each row's position among some categories, or -1 where it is missing."""
    used, codes = distinct_and_codes(positions)
    levels = [None if position < 0 else plain(categories[position]) for position in used.tolist()]
    return Factor(levels, codes, tuple(map(plain, categories)) if is_ordered else ())
