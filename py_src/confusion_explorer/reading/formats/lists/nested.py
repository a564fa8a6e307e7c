"""Find the cases or the matrix in a value from JSON or Python, however it is wrapped."""

from collections import deque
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


def _named_matrix(holder: dict[str, Any], form: str) -> Grid | None:
    square, labels = _entry(holder, _MATRIX_NAMES), _entry(holder, CLASS_LISTS)
    if isinstance(holder.get("index"), list) and holder["index"] == holder.get("columns"):  # pandas' "split"
        square, labels = holder.get("data"), holder["index"]
    rows_are = holder["rows"] if holder.get("rows") in ("actual", "predicted") else ""
    is_one_class = (
        bool(rows_are) and isinstance(square, list) and [isinstance(r, list) and len(r) for r in square] == [1]
    )
    if not (is_square(square) or is_one_class):
        return None
    grid = grid_from_square(square, labels if isinstance(labels, list) else None, form, rows_are)
    grid.positive = cell_text(holder.get("positive"))
    return grid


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
    is_tall = 1 < len(objects) < min(map(len, objects.values()), default=0)
    if words.role_count(objects) > 1 or (is_tall and not strict):
        keys = list(dict.fromkeys(key for item in objects.values() for key in item))
        return table_from_lists([Named(name, [item.get(key) for key in keys]) for name, item in objects.items()], form)
    records = list(objects.values())
    if len(records) == len(holder) > 1 and not any(isinstance(item, list) for item in records[0].values()):
        return _from_records(records, form, strict)
    return None


def _content_of(value: Any, form: str, strict: bool) -> Table | Grid | None:
    """What a value is by itself. If `strict`, a table's fields must name two roles."""
    if isinstance(value, list):
        return _from_records(value, form, strict)
    grid = _named_matrix(value, form) or _counts_by_class(value, form)
    return grid or _from_lists(value, form, strict) or _from_objects(value, form, strict)


def content_from_value(root: Any, form: str) -> list[Table | Grid]:
    """Search from the outside in: first for cases or a matrix that say what they are, then for any table."""
    for strict in (True, False):
        found: list[Table | Grid] = []
        waiting = deque([(root, "")])
        while waiting and len(found) < _MOST_PARTS:
            value, name = waiting.popleft()
            if content := _content_of(value, form, strict):
                content.title = name
                found.append(content)
            else:
                items = value.items() if isinstance(value, dict) else enumerate(value[:_MOST_PARTS], 1)
                waiting += [(item, f"{name} {key}".strip()) for key, item in items if isinstance(item, dict | list)]
        if found:
            return found if strict else [max(found, key=lambda each: len(each) if isinstance(each, Table) else 0)]
    return []
