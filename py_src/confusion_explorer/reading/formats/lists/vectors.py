"""From lists of values, however they were written, to a table."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.numbers import to_count
from confusion_explorer.base.problems import Notice, Refusal, counted, quote, quote_all
from confusion_explorer.base.words import natural_key
from confusion_explorer.model.table import Column, ListColumn, Table, cell_text
from confusion_explorer.reading import vocabulary as words
from confusion_explorer.reading.labels import spellings
from confusion_explorer.reading.refusals import multi_label
from confusion_explorer.reading.typed.columns import ArrayColumn, CodedColumn, coded_texts
from confusion_explorer.reading.typed.factors import distinct_and_codes

from .literal_syntax import QuotedDigits
from .literals import Named
from .sequences import as_tokens

_SCORE_LIST = re.compile(r"\[[-+\d\s,e]*+\.[-+\d\s,.e]*+\]")


@dataclass(frozen=True, eq=False)
class NumberRows:
    """Several numbers for each case: one-hot rows, probabilities or logits. A missing row is NaN."""

    name: str
    numbers: Array

    @classmethod
    def with_gaps(cls, name: str, numbers: Array, is_present: Array) -> "NumberRows":
        if is_present.all():
            return cls(name, numbers)
        limits.UNPACKED.check(len(is_present) * numbers[0].nbytes)
        every = np.full((len(is_present), numbers.shape[1]), np.nan, numbers.dtype)
        every[is_present] = numbers
        return cls(name, every)


def _is_nested(values: Sequence[Any]) -> bool:
    return len(values) > 0 and isinstance(values[0], list)


def _numbers(rows: Sequence[Any]) -> Array | None:
    """Rows of one length that hold only numbers, as an array."""
    try:
        numbers = np.array(rows, float)
    except (ValueError, TypeError, OverflowError):
        return None
    return numbers if numbers.ndim == 2 else None


def spelled_like(truths: Sequence[str], classes: Sequence[Any]) -> list[str]:
    """The classes in the truths' spelling (1.0 may be 1 or True), or nothing unless they include every truth."""
    texts = list(map(cell_text, classes))
    alone, together = spellings([truths]), spellings([truths, texts])
    own = {together[text]: name for text, name in alone.items() if name}
    names = [own.get(together[text], together[text]) for text in texts]
    return names if set(own.values()) <= set(names) else []


def _holds_text(column: Column | None, form: str) -> bool:
    """Whether labels were written as strings, which scikit-learn sorts as text even if they are digits."""
    if column and column.is_typed:
        return not isinstance(column, ArrayColumn) or column.values.dtype.kind in "US"
    text_type = str if form.startswith("JSON") else QuotedDigits
    return isinstance(column, ListColumn) and any(isinstance(value, text_type) for value in column.values[:20])


def _column_classes(
    width: int, truth: Column | None, given: Sequence[Any], form: str, notices: list[Notice]
) -> list[str]:
    """Which class each column of one-hot or probability rows stands for."""
    positions = [str(at) for at in range(width)]
    truths = truth.coded.values if truth and truth.coded else []
    seen = set(spellings([truths]).values()) - {""}
    if len(given) == width and (names := spelled_like(truths, given)):
        return names
    is_text = _holds_text(truth, form)
    if seen <= set(positions):
        if not is_text or sorted(positions) == positions:
            return positions
        seen = set(positions)
    if len(seen) != width:
        message = f"The rows have {width} values each, but there are {counted(len(seen), 'class', 'classes')}."
        raise Refusal("length-mismatch", f"{message} Add a list named classes, in the order of the columns.")
    are_numbers = not is_text and all(to_count(label) is not None for label in seen)
    ordered = sorted(seen, key=natural_key) if are_numbers else sorted(seen)
    message = f"Each row’s values were matched to the classes in scikit-learn’s sorted order: {quote_all(ordered)}."
    message += " For another order, add a list named classes."
    notices.append(Notice("classes-assumed", message))
    return ordered


def _likeliest_truth(columns: Iterable[Column]) -> Column | None:
    unguessed = [column for column in columns if not words.predicted_strength(column.name)]
    truths = [column for column in unguessed if not column.name or words.actual_strength(column.name)]
    return max(truths, key=lambda column: words.actual_strength(column.name), default=None)


def _spread(name: str, numbers: Array, labels: list[str], is_truth: bool) -> list[Column]:
    """One-hot rows become a class, and other rows of numbers a score column for each class."""
    are_scores = not is_truth and words.has_word(name, words.SCORE)  # a tree's probabilities can be all 0 and 1
    if not are_scores and ((numbers == 0) | (numbers == 1) | np.isnan(numbers).all(axis=1, keepdims=True)).all():
        hot = numbers.sum(axis=1)
        if (hot > 1).any():
            raise multi_label(f"Row {int(np.argmax(hot > 1)) + 1:,} of {quote(name or 'the list')}")
        picks, codes = distinct_and_codes(np.where(hot == 1, numbers.argmax(axis=1), len(labels)))
        texts = [*labels, ""]
        return [CodedColumn(name, coded_texts([texts[pick] for pick in picks], codes))]
    if is_truth or (not are_scores and (numbers == np.round(numbers)).all()):
        raise multi_label(f"Each row of {quote(name or 'the first list')}")
    return [ArrayColumn(f"score {label}", numbers[:, at]) for at, label in enumerate(labels)]


def _check_guess_is_flat(vectors: Sequence[Named]) -> None:
    guesses = [each for each in vectors if words.predicted_strength(each.name) >= words.SURE]
    if len(guesses) == 1 and _is_nested(rows := guesses[0].value) and len(rows[0]) > 1 and _is_nested(rows[0]):
        raise multi_label(f"Each row of {quote(guesses[0].name)}")


def table_from_lists(vectors: Sequence[Named], form: str, classes: Sequence[Any] = ()) -> Table:
    """One column per list, or several where its items are rows of numbers."""
    vectors = as_tokens(vectors) or vectors
    _check_guess_is_flat(vectors)
    columns: list[Column | NumberRows] = []
    for vector in vectors:
        values = vector.value
        limits.ROWS.check(len(values))
        if _is_nested(values) and all(isinstance(row, list) and len(row) <= 1 for row in values):
            values = [row[0] if row else None for row in values]
        could_have_role = not vector.name or words.names_a_role(vector.name)
        if could_have_role and _is_nested(values) and (numbers := _numbers(values)) is not None:
            columns.append(NumberRows(vector.name, numbers))
        else:
            columns.append(ListColumn(vector.name, values))
    return replace(table_from_columns(columns, form, classes), place_of=lambda row: f"Item {row + 1:,}")


def table_from_columns(columns: Sequence[Column | NumberRows], form: str, classes: Sequence[Any] = ()) -> Table:
    """Rows of numbers become a class, or a score column for each class."""
    truth = _likeliest_truth(column for column in columns if isinstance(column, Column))
    flat: list[Column] = []
    notices: list[Notice] = []
    for at, column in enumerate(columns):
        if isinstance(column, Column):
            flat.append(column)
            continue
        name, numbers = column.name, column.numbers
        is_truth = words.actual_strength(name) > 0 and not (truth and truth.name) if name else at == 0
        flat += _spread(name, numbers, _column_classes(numbers.shape[1], truth, classes, form, notices), is_truth)
    return Table(flat, form, notices=notices[:1])


def check_lengths(vectors: Sequence[Named]) -> None:
    for at, vector in enumerate(vectors[1:], 2):
        if len(vector.value) != len(vectors[0].value):
            first, other = quote(vectors[0].name or "list 1"), quote(vector.name or f"list {at}")
            raise Refusal(
                "length-mismatch",
                f"{first} has {counted(len(vectors[0].value), 'value')} and {other} has {len(vector.value):,}. "
                "They must pair up one to one, so look for a missing or extra value.",
            )


def table_from_rows(rows: list[list[Any]], form: str, names: Sequence[Any] = ()) -> Table:
    """Lists that are the rows of a table, such as (actual, predicted) pairs."""
    if not names and words.role_count(set(map(cell_text, rows[0]))) > 1:
        names, rows = rows[0], rows[1:]
    width = len(names) or len(rows[0])
    for at, row in enumerate(rows, 1):
        if not isinstance(row, list) or len(row) != width:
            raise Refusal("length-mismatch", f"Row {at:,} of the list does not have {width} values like the first.")
    titles = list(map(cell_text, names)) or [""] * width
    return table_from_lists([Named(title, [row[at] for row in rows]) for at, title in enumerate(titles)], form)


def unwrapped(value: list[Any]) -> list[Any]:
    while len(value) == 1 and isinstance(value[0], list):
        value = value[0]
    return value


def spread_score_lists(table: Table, scores: Column) -> Table:
    """A column whose cells are printed lists of probabilities becomes a column for each class."""
    if not _SCORE_LIST.fullmatch(scores.cells(np.arange(1))[0]):
        return table
    vectors = []
    for column in table.columns:
        cells: list[Any] = column.cells(np.arange(len(table)))
        if column is scores:
            cells = [cell.strip("[]").replace(",", " ").split() for cell in cells]
        vectors.append(Named(column.name, cells))
    spread = table_from_lists(vectors, table.form)
    return replace(table, columns=spread.columns, notices=[*table.notices, *spread.notices])
