"""Columns that change what a row stands for: a count of cases, or the model that the row belongs to."""

import numpy as np

from confusion_explorer.base.numbers import to_count
from confusion_explorer.base.problems import Notice, Remedy, quote
from confusion_explorer.base.words import words_of
from confusion_explorer.model.table import Column
from confusion_explorer.reading import vocabulary as words

from .truth_and_guess import is_identifier

_MOST_MODELS = 50
_COMPARED = 2000  # rows of each model
_NEAR = 2_500  # rows searched for a repeat of the first id
_SURE_COUNTS = frozenset({"count", "counts", "freq", "frequency", "cnt"})
_COUNTED = words.COUNT | {"number", "of", "no", "samples", "rows", "records", "items", "patients", "total", "support"}
_CASE_NAMES = words.ID | {"text", "question", "prompt", "input", "image", "sample", "case", "item", "patient"}
_MODEL_DETAILS = words.MODEL | {"name", "id", "version", "type", "llm", "checkpoint"}


def _has_counts(column: Column) -> bool:
    """A stray word must not hide a count column: it is refused later, by its line."""
    counts = sum(to_count(cell) is not None for cell in column.sample)
    return counts > 0 and 2 * counts >= sum(map(bool, column.sample))


def _is_tally(column: Column, keys: list[Column]) -> bool:
    """Whole numbers beside pairs of classes that each occur once, as a GROUP BY gives them."""
    pairs = set(zip(*(key.sample for key in keys), strict=True))
    if len(pairs) < max(3, len(column.sample)) or not column.sample_numbers or column.is_fractional:
        return False
    return min(column.sample_numbers) >= 0 and max(column.sample_numbers) > 1


def _use(column: Column) -> tuple[Column, list[Notice]]:
    remedy = Remedy("Count each row once", {"count": "none"})
    return column, [Notice("count-assumed", f"Rows are weighted by {quote(column.name)}.", [remedy])]


def _ignore(column: Column) -> tuple[None, list[Notice]]:
    remedy = Remedy("Weight rows by it", {"count": column.name})
    return None, [Notice("count-ignored", f"{quote(column.name)} was not used as a weight.", [remedy])]


def find_count(free: list[Column], pair: list[Column], last: Column) -> tuple[Column | None, list[Notice]]:
    for column in free:
        if not words.is_word(column.name, words.COUNT | words.WEIGHT) or not _has_counts(column):
            continue
        others = [other for other in free if other is not column and not is_identifier(other)]
        is_sure = words.is_word(column.name, _SURE_COUNTS)
        if len(words_of(column.name)) > 1 or (is_sure and not others):
            return column, []
        # Beside other measurements, "weight" or "n" may well be one of them.
        return _use(column) if is_sure or not any(other.sample_numbers for other in others) else _ignore(column)
    for column in free:
        name = words_of(column.name)
        is_unnamed = name == ("0",) or (name[:1] == ("column",) and name[-1].isdigit())
        says_count = bool(name) and set(name) <= _COUNTED
        is_other = words.has_word(column.name, words.ID) or words.names_a_role(column.name)
        could_be_count = says_count or (column is last and not is_other)
        if could_be_count and _is_tally(column, pair):
            return _use(column) if says_count or is_unnamed else _ignore(column)
    return None, []


def _could_name_models(column: Column) -> bool:
    if len(set(column.sample)) > _MOST_MODELS:
        return False
    return column.coded is not None and 1 < len(column.coded.values) <= _MOST_MODELS


def _first_id_recurs(ids: Column) -> bool:
    """Looks only where a second model would start, so that a large table of one model costs no pass."""
    rows = np.union1d(np.arange(min(len(ids), _NEAR)), len(ids) // np.arange(2, _MOST_MODELS + 1))
    first, *later = ids.cells(rows)
    return first in later


def _repeats_cases(column: Column, ids: Column, actual: Column) -> bool:
    """Whether two of a column's values have the same cases, each once and with the same truth."""
    assert column.coded
    cases = []
    for code in (0, 1):
        rows = np.flatnonzero(column.coded.codes == code)[:_COMPARED]
        cases.append(set(zip(ids.cells(rows), actual.cells(rows), strict=True)))
        if len({id for id, _ in cases[-1]}) < max(len(rows), 3):
            return False
    return len(cases[0] & cases[1]) >= 0.9 * min(map(len, cases))


def find_model(free: list[Column], actual: Column) -> Column | None:
    for column in free:
        says_model = words.has_word(column.name, words.MODEL) and set(words_of(column.name)) <= _MODEL_DETAILS
        if says_model and _could_name_models(column):
            return column
    for ids in [column for column in free if words.has_word(column.name, _CASE_NAMES)][:3]:
        for column in free[:40] if _first_id_recurs(ids) else ():
            if column is not ids and _could_name_models(column) and _repeats_cases(column, ids, actual):
                return column
    return None
