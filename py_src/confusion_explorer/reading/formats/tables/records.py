"""Records, from JSON or from dictionaries written in Python, as a table."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from confusion_explorer.base import limits
from confusion_explorer.base.problems import Refusal
from confusion_explorer.model.table import Table
from confusion_explorer.reading.formats.lists.literals import Named
from confusion_explorer.reading.formats.lists.vectors import table_from_lists

_MOST_FIELDS = 300


def fields_of(records: list[Any], prefix: str = "") -> Iterator[tuple[str, list[Any]]]:
    """Each field's values. A nested object gives fields named like scores.cat."""
    names = Counter(name for record in records[:200] + records[200::50] for name in record)
    names.update(dict.fromkeys(set().union(*records) - names.keys(), 0))
    for name in list(names) if len(names) <= _MOST_FIELDS else dict(names.most_common(_MOST_FIELDS)):
        values = [record.get(name) for record in records]
        if prefix.count(".") < 2 and isinstance(next(filter(None, values), None), dict):
            yield from fields_of([value if isinstance(value, dict) else {} for value in values], f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", values


def table_from_records(batches: Iterable[list[Any]], form: str) -> Table:
    """Records come in batches, so that only their values are ever held all at once."""
    columns: dict[str, list[Any]] = {}
    rows = 0
    for records in batches:
        if not all(isinstance(record, dict) for record in records):
            raise Refusal("bad-json", "Some items are not records. Each must be an object, as the first is.")
        for name, values in fields_of(records):
            if set(map(type, values)) == {str}:
                values = list(map({}.setdefault, values, values))  # one object for each label, not each row
            if name in columns or len(columns) < _MOST_FIELDS:
                column = columns.setdefault(name, [])
                column += [None] * (rows - len(column)) + values
        rows += len(records)
        limits.ROWS.check(rows)
    table = table_from_lists(
        [Named(name, values + [None] * (rows - len(values))) for name, values in columns.items()], form
    )
    are_tokens = len(table) != rows
    return table if are_tokens else replace(table, place_of=lambda row: f"Record {row + 1:,}")
