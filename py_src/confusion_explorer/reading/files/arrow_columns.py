"""Arrow arrays as a table's columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from arro3.core import Array as ArrowArray
from arro3.core import DataType, dictionary_dictionary, dictionary_indices, list_flatten, list_offsets, struct_field

from confusion_explorer.base.arrays import Array
from confusion_explorer.model.table import Coded, Column, ListColumn
from confusion_explorer.reading.formats.lists.vectors import NumberRows
from confusion_explorer.reading.typed.columns import ArrayColumn, coded_texts
from confusion_explorer.reading.typed.factors import distinct_and_codes
from confusion_explorer.reading.vocabulary import names_a_role

from .arrow_buffers import nulls_of, values_of
from .damage import refusing_damage

_TEXT = DataType.large_string()
_TEXT_TYPES = (DataType.is_string, DataType.is_large_string, DataType.is_string_view, DataType.is_temporal)
_LIST_TYPES = (DataType.is_list, DataType.is_large_list, DataType.is_fixed_size_list)


def _is_numeric(kind: DataType) -> bool:
    return DataType.is_integer(kind) or DataType.is_floating(kind) or DataType.is_boolean(kind)


def _is_text(kind: DataType) -> bool:
    if DataType.is_dictionary(kind) and kind.value_type:
        kind = kind.value_type
    return any(is_type(kind) for is_type in _TEXT_TYPES)


def _taken(array: ArrowArray, rows: Array) -> ArrowArray:
    return array.take(ArrowArray.from_numpy(np.ascontiguousarray(rows, np.int32)))


@dataclass(frozen=True, eq=False)
class Field:
    """A named array that is not a struct."""

    name: str
    array: ArrowArray
    is_missing: Array  # where it, or a struct around it, is null

    @property
    def is_list(self) -> bool:
        return any(is_type(self.array.type) for is_type in _LIST_TYPES)

    @cached_property
    def _offsets(self) -> Array:
        if width := self.array.type.list_size:
            return np.arange(len(self.array) + 1) * width
        return values_of(list_offsets(self.array)).astype(np.intp)

    @cached_property
    def lengths(self) -> Array:
        """Of a list's rows."""
        return np.where(self.is_missing, 0, np.diff(self._offsets))

    def items(self) -> "Field":
        """The items of a list's rows, end to end."""
        items = list_flatten(self.array)
        if len(items) > self.lengths.sum():  # a null row may still take up room
            items = _taken(items, np.flatnonzero(np.repeat(~self.is_missing, np.diff(self._offsets))))
        return Field(self.name, items, nulls_of(items))

    def take(self, rows: Array) -> "Field":
        return Field(self.name, _taken(self.array, rows), self.is_missing[rows])

    def repeated(self, rows: Array) -> "Field":
        """Like `take`, but a long text is not copied for each of its rows."""
        array = _as_dictionary(self.array) if _is_text(self.array.type) else self.array
        return Field(self.name, _taken(array, rows), self.is_missing[rows])


def fields_in(name: str, array: ArrowArray, is_missing: Array | None = None) -> Iterator[Field]:
    """A struct gives fields named like scores.cat."""
    is_missing = nulls_of(array) if is_missing is None else is_missing | nulls_of(array)
    if DataType.is_struct(array.type):
        for position, child in enumerate(array.type.fields):
            yield from fields_in(f"{name}.{child.name}", struct_field(array, [position]), is_missing)
    else:
        yield Field(name, array, is_missing)


def _texts(array: ArrowArray) -> list[str]:
    return [text or "" for text in array.cast(_TEXT).to_pylist()]


def _as_dictionary(array: ArrowArray) -> ArrowArray:
    if DataType.is_dictionary(array.type):
        return array
    text_type = array.type if DataType.is_string(array.type) else _TEXT  # which spares a copy
    return array.cast(DataType.dictionary(DataType.int32(), text_type))


class TextColumn(Column):
    """Only the rows that are looked at, and the distinct texts, become Python objects."""

    is_typed = True

    def __init__(self, field: Field) -> None:
        self.name, self._field = field.name, field

    def __len__(self) -> int:
        return len(self._field.array)

    def cells(self, rows: Array) -> list[str]:
        with refusing_damage("a table"):
            part = self._field.take(rows)
            texts = _texts(part.array)
        return ["" if is_missing else text for text, is_missing in zip(texts, part.is_missing.tolist(), strict=True)]

    def encode(self, most: int) -> Coded | None:
        array, is_missing = self._field.array, self._field.is_missing
        with refusing_damage("a table"):
            # Ids and free text give themselves away in their first rows.
            is_worth_a_look = len(array) > 4 * most and not DataType.is_dictionary(array.type)
            if is_worth_a_look and len(dictionary_dictionary(_as_dictionary(array.slice(0, most + 1)))) > most:
                return None
            coded = _as_dictionary(array)
            positions = values_of(dictionary_indices(coded)).astype(np.int32, copy=False)
            used, codes = distinct_and_codes(np.where(is_missing, -1, positions) if is_missing.any() else positions)
            if len(used) > most:
                return None
            texts = _texts(_taken(dictionary_dictionary(coded), used[used >= 0]))
        return coded_texts(["", *texts] if is_missing.any() else texts, codes)


def _flat_column(field: Field) -> ArrayColumn | TextColumn | None:
    array, kind = field.array, field.array.type
    if _is_text(kind):
        return TextColumn(field)
    if DataType.is_dictionary(kind) and kind.value_type:
        array = array.cast(kind.value_type)
    if DataType.is_decimal(array.type):
        array = array.cast(DataType.float64())
    if DataType.is_null(kind):
        return ArrayColumn(field.name, np.full(len(array), np.nan))
    if _is_numeric(array.type):
        return ArrayColumn(field.name, values_of(array), field.is_missing | nulls_of(array))
    return None


def _list_column(field: Field) -> Column | NumberRows:
    items, is_filled, width = field.items(), field.lengths > 0, int(field.lengths.max())
    if width == 1:
        single = items.take(np.maximum(np.cumsum(is_filled) - 1, 0))
        if column := _flat_column(Field(field.name, single.array, single.is_missing | ~is_filled)):
            return column
    column = _flat_column(items)
    if width > 1 and isinstance(column, ArrayColumn) and (field.lengths[is_filled] == width).all():
        return NumberRows.with_gaps(field.name, column.floats().reshape(-1, width), is_filled)
    # Uneven lists are sets of labels or the like, for the checks on labels to refuse if they are used.
    return ListColumn(field.name, list(field.array.to_pylist()))


def column_of(field: Field) -> Column | NumberRows | None:
    """Nothing for what can have no role, such as images and embeddings."""
    if field.is_list:
        return _list_column(field) if names_a_role(field.name) else None
    return _flat_column(field)
