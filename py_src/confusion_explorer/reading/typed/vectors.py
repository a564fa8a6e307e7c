"""Each library's containers as numpy arrays. A library is known by its objects, and never imported."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any

import numpy as np

from confusion_explorer.base.arrays import Array, look_up
from confusion_explorer.base.foreign_arrays import to_numpy

from .factors import Factor, factor_of_array, factor_of_categories, factor_of_objects


@dataclass(frozen=True, eq=False)
class Rows:
    """Several numbers for each case."""

    numbers: Array  # cases by columns
    headers: tuple[Any, ...] = ()  # a data frame's column names

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def width(self) -> int:
        return int(self.numbers.shape[1])


# An array is flat and numeric. It may still be the caller's own.
Vector = Array | Factor | Rows


class NotAVector(Exception):
    """Not one entry per case."""


class UnevenRows(Exception):
    """Several values per case, but not an equal number of numbers."""


def library_of(values: Any) -> str:
    packages = (kind.__module__.partition(".")[0] for kind in type(values).__mro__)
    return next((package for package in packages if package in ("pandas", "polars", "pyarrow")), "")


def as_vector(values: Any) -> Vector:
    match library_of(values):
        case "pandas":
            return _from_pandas(values)
        case "polars":
            return _from_polars(values)
        case "pyarrow":
            return _from_arrow(values)
    if _is_array(values):
        return _from_numpy(to_numpy(values))
    if isinstance(values, set | frozenset | Mapping) or not isinstance(values, Iterable):
        raise NotAVector
    return _from_objects(values if isinstance(values, list) else list(values))


def as_factor(vector: Array | Factor) -> Factor:
    return vector if isinstance(vector, Factor) else factor_of_array(vector)


def as_numbers(vector: Array | Factor) -> Array | None:
    """The values as numbers, with NaN for missing, or None if some are not numbers."""
    if not isinstance(vector, Factor):
        return vector
    if not vector.is_numeric:
        return None
    return look_up(np.array(vector.levels, float), vector.codes)


def as_scalar(value: Any) -> Any:
    """The value inside a 0-d array, a one-number tensor or an Arrow scalar. Anything else stays as it is."""
    if hasattr(value, "as_py"):
        return value.as_py()
    if _is_array(value) and not library_of(value):
        return to_numpy(value)[()]
    return value


def _is_array(values: Any) -> bool:
    is_array = any(hasattr(values, method) for method in ("__array__", "detach", "toarray"))
    return is_array and not isinstance(values, np.generic)


def _from_numpy(array: Array) -> Vector:
    if array.ndim == 0:
        raise NotAVector
    if array.ndim > 1 and array.size == len(array):
        array = array.reshape(-1)
    if array.ndim > 2:
        raise UnevenRows
    if array.ndim == 2:
        if array.dtype.kind in "iubf":
            return Rows(array)
        return _from_columns([_from_numpy(column) for column in array.T])
    if array.dtype.kind in "iubf":
        return array
    return factor_of_array(array) if array.dtype.kind in "USMm" else _from_objects(array.tolist())


def _is_row(kind: type) -> bool:
    return issubclass(kind, Iterable) and not issubclass(kind, str | bytes)


def _from_objects(items: list[Any]) -> Vector:
    kinds = set(map(type, items))
    if not all(issubclass(kind, str | bytes | int | float | np.generic | None) for kind in kinds):
        items = list(map(as_scalar, items))
        kinds = set(map(type, items))
    if any(map(_is_row, kinds)):
        return _from_row_objects(items)
    if kinds <= {float, np.float64, type(None)}:
        return np.array(items, float)
    return factor_of_objects(items)


def _from_row_objects(items: list[Any]) -> Vector:
    is_row = np.array([_is_row(type(item)) for item in items])
    others = factor_of_objects([items[at] for at in np.flatnonzero(~is_row)])
    rows = [items[at] for at in np.flatnonzero(is_row)]
    if any(level is not None for level in others.levels) or any(isinstance(row, Set | Mapping) for row in rows):
        raise UnevenRows
    lengths = np.array(list(map(len, rows)))
    return _from_flattened(_from_objects([value for row in rows for value in row]), lengths, is_row)


def _from_flattened(values: Vector, lengths: Array, is_present: Array) -> Vector:
    """From the values of all rows end to end, and the lengths of those rows that are not missing."""
    if isinstance(values, Rows) or len(set(lengths[lengths > 0].tolist())) > 1:
        raise UnevenRows
    has_values = is_present.copy()
    has_values[is_present] = lengths > 0
    width = int(lengths.max(initial=1))
    if width == 1:
        if has_values.all():
            return values
        factor, positions = as_factor(values), np.full(len(has_values), -1)
        positions[has_values] = factor.codes
        return factor_of_categories(factor.levels, positions)
    numbers = as_numbers(values)
    if numbers is None:
        raise UnevenRows
    rows = np.full((len(has_values), width), np.nan)
    rows[has_values] = numbers.reshape(-1, width)
    return Rows(rows)


def _from_columns(columns: list[Vector], headers: Iterable[Any] = ()) -> Vector:
    if not columns:
        raise NotAVector
    if len(columns) == 1:
        return columns[0]
    numbers = []
    for column in columns:
        if isinstance(column, Rows) or (values := as_numbers(column)) is None:
            raise UnevenRows
        numbers.append(values)
    return Rows(np.array(numbers).T, tuple(headers))


def _from_pandas(values: Any) -> Vector:
    if hasattr(values, "columns"):
        headers = values.columns.tolist()
        columns = [_from_pandas(column) for _, column in values.items()]
        is_unnamed = type(values.columns).__name__ == "RangeIndex" and headers == list(range(len(headers)))
        return _from_columns(columns, () if is_unnamed else headers)
    if not hasattr(values, "dtype"):
        raise NotAVector
    dtype, array = values.dtype, getattr(values, "array", values)
    if hasattr(dtype, "pyarrow_dtype"):
        return _from_arrow(array.__arrow_array__())
    if hasattr(dtype, "categories"):
        return factor_of_categories(dtype.categories.tolist(), array.codes, dtype.ordered)
    if isinstance(dtype, np.dtype):
        return _from_numpy(np.asarray(values))
    if dtype.kind == "f":
        return np.asarray(array.to_numpy(float, na_value=np.nan))
    positions, categories = array.factorize()
    return factor_of_categories(list(categories), positions)


def _from_polars(values: Any) -> Vector:
    if hasattr(values, "get_columns"):
        is_unnamed = values.columns == [f"column_{at}" for at in range(values.width)]
        return _from_columns(list(map(_from_polars, values.get_columns())), () if is_unnamed else values.columns)
    if not hasattr(values, "null_count") or not hasattr(type(values), "dtype"):  # a lazy frame or an expression
        raise NotAVector
    dtype, kind = values.dtype, type(values.dtype).__name__
    if kind == "Struct":
        return _from_polars(values.struct.unnest())
    if kind in ("List", "Array"):
        rows = (values.arr.to_list() if kind == "Array" else values).drop_nulls()
        lengths = rows.list.len()
        flattened = _from_polars(rows.filter(lengths > 0).explode())
        return _from_flattened(flattened, lengths.to_numpy(), values.is_not_null().to_numpy())
    if kind == "Enum":
        positions = values.to_physical().cast(int).fill_null(-1).to_numpy()
        return factor_of_categories(dtype.categories.to_list(), positions, is_ordered=True)
    if dtype.is_float() or ((dtype.is_integer() or kind == "Boolean") and not values.null_count()):
        return np.asarray(values.to_numpy())
    if kind in ("Object", "Null") or values.null_count() == len(values):
        return _from_objects(values.to_list())
    if kind == "Categorical":
        values = values.cast(str)
    categories = values.unique(maintain_order=True).drop_nulls()
    positions = values.replace_strict(categories, np.arange(len(categories), dtype=np.int32), default=-1)
    return factor_of_categories(categories.to_list(), positions.to_numpy())


def _from_arrow(values: Any) -> Vector:
    if hasattr(values, "column_names"):
        return _from_columns(list(map(_from_arrow, values.columns)), values.column_names)
    if not hasattr(values, "null_count"):
        raise NotAVector
    kind = str(values.type)
    if kind.startswith("struct"):
        return _from_columns(list(map(_from_arrow, values.flatten())), (field.name for field in values.type))
    if kind.startswith(("list", "large_list", "fixed_size_list")):
        rows = _in_one_chunk(values)
        lengths = rows.value_lengths().drop_null().to_numpy()
        return _from_flattened(_from_arrow(rows.flatten()), lengths, np.asarray(rows.is_valid()))
    is_whole = kind.startswith(("int", "uint", "bool"))
    if kind in ("halffloat", "float", "double") or (is_whole and not values.null_count):
        return np.asarray(values)
    if kind.startswith("extension") or values.null_count == len(values):
        return _from_objects(values.to_pylist())
    coded = _in_one_chunk(values if kind.startswith("dictionary") else values.dictionary_encode())
    positions = coded.indices.cast("int32").fill_null(-1).to_numpy()
    return factor_of_categories(coded.dictionary.to_pylist(), positions, coded.type.ordered)


def _in_one_chunk(values: Any) -> Any:
    return values.combine_chunks() if hasattr(values, "chunks") else values
