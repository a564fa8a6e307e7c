"""numpy's .npy and .npz. Pickles, which run code as they load, are never opened."""

import io
import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.problems import Notice, Refusal, quote, quote_all
from confusion_explorer.model.table import Column, Table
from confusion_explorer.reading import vocabulary as words
from confusion_explorer.reading.formats.lists.lists import CLASS_LISTS
from confusion_explorer.reading.formats.lists.literals import Named
from confusion_explorer.reading.formats.lists.vectors import NumberRows, check_lengths, table_from_columns
from confusion_explorer.reading.formats.matrices.grid import Grid
from confusion_explorer.reading.formats.matrices.margins import without_totals
from confusion_explorer.reading.typed.columns import ArrayColumn

from .damage import refusing_damage

_FORM = "numpy"


def _load(data: bytes, what: str) -> Array:
    file = io.BytesIO(data)
    with refusing_damage("a numpy file"):
        major, _ = np.lib.format.read_magic(file)
        read_header = np.lib.format.read_array_header_1_0 if major == 1 else np.lib.format.read_array_header_2_0
        shape, is_fortran_order, dtype = read_header(file)
        if dtype.hasobject:
            message = f"{what} holds Python objects, which only a pickle can load, and a pickle can run code."
            raise Refusal("not-text", f"{message} Save it again after array.astype(str) or array.astype(float).")
        limits.UNPACKED.check(math.prod(shape) * max(dtype.itemsize, 1))
        # A view of the bytes that are there, so a false header allocates nothing.
        array = np.frombuffer(data, dtype, math.prod(shape), file.tell())
        return array.reshape(shape, order="F" if is_fortran_order else "C")


def _is_numeric(array: Array) -> bool:
    return array.dtype.kind in "iubf"


def _is_whole(array: Array) -> bool:
    return _is_numeric(array) and (array.dtype.kind != "f" or bool((array == np.round(array)).all()))


def _is_square_of_counts(array: Array) -> bool:
    is_square = array.ndim == 2 and array.shape[0] == array.shape[1] > 1
    return is_square and _is_whole(array) and bool((array >= 0).all())


def _grid(name: str, square: Array, classes: list[str]) -> Grid:
    limits.CLASSES.check(len(square))
    labels = classes if len(classes) == len(square) else [str(position) for position in range(len(square))]
    counts = square.astype(float)
    limits.TOTAL.check(counts.sum())
    return without_totals(Grid(labels, labels, counts, _FORM, could_be_rows=True, title=name))


def _without_lone_axes(array: Array) -> Array:
    return np.atleast_1d(array.squeeze()) if array.ndim > 1 else array


def _columns(name: str, array: Array) -> list[Column | NumberRows]:
    """Nothing for an array that can have no role, such as images."""
    if array.dtype.names:
        return [column for field in array.dtype.names for column in _columns(field, _without_lone_axes(array[field]))]
    if array.ndim == 1 and array.dtype.kind in "iubfUSM":
        return [ArrayColumn(name, array)]
    if array.ndim == 2 and _is_numeric(array) and (not name or words.names_a_role(name)):
        limits.COLUMNS.check(array.shape[1])
        return [NumberRows(name, array)]
    return []


def _table(columns: list[Column | NumberRows], classes: list[str]) -> Table:
    if not columns:
        message = "No array here has one label, one score or one row of scores for each case."
        raise Refusal("missing-column", f"{message} Save them with np.savez(file, y_true=…, y_pred=…).")
    return table_from_columns(columns, _FORM, classes)


def _is_one_hot(array: Array) -> bool:
    return _is_numeric(array) and bool(np.isin(array, (0, 1)).all() and (array.sum(axis=1) == 1).all())


def _are_labels_beside_scores(array: Array) -> bool:
    """As np.column_stack([y_true, y_score]) gives. Probabilities that are all 0 or 1 for one class add up to 1."""
    return _is_whole(array[:, 0]) and not np.allclose(array.sum(axis=1), 1, atol=0.02)


def _lone_array(array: Array, layout: str) -> Table | Grid:
    if not array.size:
        raise Refusal("empty", "The array is empty.")
    if layout != "rows" and _is_square_of_counts(array):
        return _grid("", array, [])
    if array.ndim != 2:
        return _table(_columns("", array), [])
    if _is_one_hot(array):
        return _table(_columns("", array), [])
    if len(array) == 2 < array.shape[1] and (not _is_numeric(array) or _is_whole(array[0])):
        array = array.T  # np.array([y_true, y_pred])
    if array.dtype.kind == "f" and not _are_labels_beside_scores(array):
        return _table(_columns("scores", array), [])
    limits.COLUMNS.check(array.shape[1])
    return _table([column for values in array.T for column in _columns("", values)], [])


def read_npy(data: bytes, layout: str) -> Table | Grid:
    return _lone_array(_without_lone_axes(_load(data, "This array")), layout)


def _class_list(arrays: Mapping[str, Array]) -> str | None:
    """The array that names the classes. One called "labels" that is as long as the predictions is the truth."""
    for name, array in arrays.items():
        if not words.is_word(name, CLASS_LISTS) or array.ndim != 1 or len(np.unique(array)) < len(array):
            continue
        others = {other: values for other, values in arrays.items() if other != name}
        has_partner = any(words.names_a_role(other) and len(values) == len(array) for other, values in others.items())
        if any(map(words.actual_strength, others)) or not has_partner:
            return name
    return None


def _named_arrays(arrays: dict[str, Array], classes: list[str]) -> Table:
    # np.savez calls the arrays that it is given without names arr_0, arr_1 and so on.
    titles = {name: "" if name.startswith("arr_") else name for name in arrays}
    columns = {name: found for name, array in arrays.items() if (found := _columns(titles[name], array))}
    with_roles = [name for name in columns if words.names_a_role(titles[name])]
    needed = with_roles if len(with_roles) > 1 else list(columns)
    check_lengths([Named(name, range(len(arrays[name]))) for name in needed])
    kept = [name for name in columns if len(arrays[name]) == len(arrays[needed[0]])]
    table = _table([column for name in kept for column in columns[name]], classes)
    if len(classes) > 1:
        table = replace(table, class_names=_names_of_codes(table, classes))
    if left_out := [name for name in arrays if name not in kept]:
        message = f"Left out, since they do not give a label or scores for each case: {quote_all(left_out)}."
        return replace(table, notices=[*table.notices, Notice("arrays-skipped", message)])
    return table


def _names_of_codes(table: Table, classes: list[str]) -> tuple[tuple[str, str], ...]:
    """A list of words names the codes from 0 up, if those are what the truth holds."""
    pairs = tuple((str(code), name) for code, name in enumerate(classes))
    truth = max(table.columns, key=lambda column: words.actual_strength(column.name))
    holds_codes = truth.coded is not None and set(truth.coded.values) <= {"", *dict(pairs)}
    return pairs if holds_codes and not any(name.isdecimal() for name in classes) else ()


def read_npz(members: Mapping[str, bytes], layout: str) -> list[Table | Grid]:
    loaded = {name: _load(data, f"The array {quote(name)}") for name, data in members.items()}
    arrays = {name: _without_lone_axes(array) for name, array in loaded.items() if array.ndim and array.size}
    classes: list[str] = []
    if len(arrays) > 1 and (class_list := _class_list(arrays)):
        names = ArrayColumn("", arrays.pop(class_list))
        limits.CLASSES.check(len(names))
        classes = names.cells(np.arange(len(names)))
    has_cases = sum(words.names_a_role(name) and "matrix" not in name.casefold() for name in arrays) > 1
    squares = {name: array for name, array in arrays.items() if _is_square_of_counts(array)}
    if squares and not has_cases and layout != "rows":
        return [_grid(name, square, classes) for name, square in squares.items()]
    if len(arrays) == 1 and not any(map(words.names_a_role, arrays)):
        return [_lone_array(array, layout) for array in arrays.values()]
    return [_named_arrays(arrays, classes)]
