"""Find the cases or the matrix in a value from JSON or Python, however it is wrapped."""

from collections import deque
from dataclasses import replace
from itertools import islice
from typing import Any

from confusion_explorer.base import limits
from confusion_explorer.base.numbers import to_count
from confusion_explorer.model.table import Table, cell_text
from confusion_explorer.reading import vocabulary as words
from confusion_explorer.reading.formats.matrices.grid import Grid, grid_from_texts
from confusion_explorer.reading.formats.tables.records import fields_of, table_from_records

from .lists import CLASS_LISTS, content_from_lists, grid_from_square, is_square
from .literals import Named
from .vectors import table_from_lists, table_from_rows

_MATRIX_NAMES = frozenset({"matrix", "confusionmatrix", "confusion", "cm", "counts", "confmat", "confmatrix"})
_MOST_PARTS = 50


def _entry(holder: dict[str, Any], names: frozenset[str]) -> Any:
    return next((value for name, value in holder.items() if words.is_word(name, names)), None)


def _could_be_classes(name: str, value: Any) -> bool:
    """Distinct words or consecutive codes. Other numbers, such as each class's support, name nothing."""
    if not isinstance(value, list) or not 1 < len(value) <= limits.CLASSES.most or words.names_a_role(name):
        return False
    texts = list(map(cell_text, value))
    if all(text.isdecimal() and len(text) < 10 for text in texts):
        return [int(text) - int(texts[0]) for text in texts] == list(range(len(texts)))
    are_words = all(isinstance(item, str) and to_count(item) is None for item in value)
    return are_words and len(set(texts)) == len(texts)


def _class_names(holder: dict[str, Any]) -> list[Any] | None:
    if isinstance(named := _entry(holder, CLASS_LISTS), list):
        return named
    lists = [value for name, value in holder.items() if _could_be_classes(name, value)]
    return lists[0] if len(lists) == 1 else None


def _is_matrix(name: str, value: Any) -> bool:
    """A square under a name that says so, or under any name if it holds counts that could not be rows of labels."""
    if words.has_word(name, _MATRIX_NAMES):
        return is_square(value)
    is_role = max(words.actual_strength(name), words.predicted_strength(name)) >= words.SURE
    if is_role or words.has_word(name, words.SCORE) or name == "data" or not is_square(value):
        return False
    cells = {cell_text(cell) for row in value for cell in row}
    return all(map(str.isdecimal, cells)) and not cells <= {"0", "1"}


def _matrices(holder: dict[str, Any], labels: list[Any] | None, form: str) -> list[Grid]:
    rows_are = holder["rows"] if holder.get("rows") in ("actual", "predicted") else ""
    main = _entry(holder, _MATRIX_NAMES)
    if isinstance(holder.get("index"), list) and holder["index"] == holder.get("columns"):  # pandas' "split"
        main, labels = holder.get("data"), holder["index"]
    is_one_cell = isinstance(main, list) and len(main) == 1 and isinstance(main[0], list) and len(main[0]) == 1
    squares = {name: value for name, value in holder.items() if _is_matrix(name, value)}
    if is_square(main) or (rows_are and is_one_cell):
        squares = {name: value for name, value in squares.items() if words.has_word(name, _MATRIX_NAMES)}
        if len(squares) < 2:
            squares = {"": main}
    elif words.role_count(name for name in holder if isinstance(holder[name], list) and name not in squares) > 1:
        return []  # the cases themselves say more
    positive = cell_text(holder.get("positive"))
    is_sampled = isinstance(holder.get("sampling"), dict) and "cases" in holder  # as in our own export
    return [
        replace(
            grid_from_square(square, labels, form, rows_are),
            positive=positive,
            title=name,
            is_sample_unknown=is_sampled,
        )
        for name, square in squares.items()
    ]


def _counts_by_class(holder: dict[str, Any], form: str) -> Grid | None:
    """{"cat": {"cat": 2, "dog": 1}, "dog": {...}}"""
    rows = list(holder.values())
    if not 1 < len(rows) <= limits.CLASSES.most or not all(isinstance(row, dict) for row in rows):
        return None
    inner = list(dict.fromkeys(name for row in rows for name in row))
    if 2 * len(holder.keys() & inner) <= len(inner):
        return None
    cells = [[cell_text(row.get(name)) for name in inner] for row in rows]
    are_counts = all(to_count(cell or "0") is not None for row in cells for cell in row)
    return grid_from_texts(list(holder), inner, cells, form) if are_counts else None


def _from_records(records: list[Any], form: str, strict: bool) -> Table | None:
    if not records or not isinstance(records[0], dict):
        return None
    # A lone record whose fields are lists is a wrapper around columns.
    names = [name for name, values in fields_of(records[:1]) if len(records) > 1 or not isinstance(values[0], list)]
    return None if strict and words.role_count(names) < 2 else table_from_records([records], form)


def _from_lists(holder: dict[str, Any], form: str, strict: bool) -> Table | None:
    names, rows = holder.get("columns"), holder.get("data")
    if isinstance(names, list) and isinstance(rows, list) and rows and isinstance(rows[0], list):
        return table_from_rows(rows, form, names)
    lists = [Named(name, item) for name, item in holder.items() if isinstance(item, list) and item]
    lists = [each for each in lists if not isinstance(each.value[0], dict)]
    if len(lists) < 2 or (strict and words.role_count(each.name for each in lists) < 2):
        return None
    content = content_from_lists(lists, form, "rows")[0]
    return content if isinstance(content, Table) else None


def _from_objects(holder: dict[str, Any], form: str, strict: bool) -> Table | None:
    """Columns that are keyed by row, or records that are keyed by id."""
    objects = {name: item for name, item in holder.items() if isinstance(item, dict)}
    if any(_is_matrix(*entry) for item in objects.values() for entry in islice(item.items(), _MOST_PARTS)):
        return None
    is_tall = 1 < len(objects) < min(map(len, objects.values()), default=0)
    if words.role_count(objects) > 1 or (is_tall and not strict):
        keys = list(dict.fromkeys(key for item in objects.values() for key in item))
        return table_from_lists([Named(name, [item.get(key) for key in keys]) for name, item in objects.items()], form)
    records = list(objects.values())
    if len(records) == len(holder) > 1 and not any(isinstance(item, list) for item in records[0].values()):
        return _from_records(records, form, strict)
    return None


def _contents_of(value: Any, labels: list[Any] | None, form: str, strict: bool) -> list[Table | Grid]:
    """What a value is by itself. If `strict`, a table's fields must name two roles."""
    if isinstance(value, list):
        content: Table | Grid | None = _from_records(value, form, strict)
    elif grids := _matrices(value, labels, form):
        return [*grids]
    else:
        content = (
            _counts_by_class(value, form) or _from_lists(value, form, strict) or _from_objects(value, form, strict)
        )
    return [content] if content else []


def content_from_value(root: Any, form: str) -> list[Table | Grid]:
    """Search from the outside in: first for cases or a matrix that say what they are, then for any table."""
    for strict in (True, False):
        parts: list[Table | Grid] = []
        waiting: deque[tuple[Any, str, list[Any] | None]] = deque([(root, "", None)])
        while waiting and len(parts) < _MOST_PARTS:
            value, path, labels = waiting.popleft()
            if isinstance(value, dict):
                labels = _class_names(value) or labels  # the names hold for whatever lies inside
            contents = _contents_of(value, labels, form, strict)
            parts += [replace(each, title=f"{path} {each.title}".strip()) for each in contents]
            if any(not each.title for each in contents):  # it is the whole of this value, not one entry
                continue
            items = value.items() if isinstance(value, dict) else enumerate(value[:_MOST_PARTS], 1)
            waiting += [(item, f"{path} {key}".strip(), labels) for key, item in items if isinstance(item, dict | list)]
        if parts:
            parts.sort(key=lambda each: isinstance(each, Table))  # the last part is the one shown
            return parts if strict else [max(parts, key=lambda each: len(each) if isinstance(each, Table) else 0)]
    return []
