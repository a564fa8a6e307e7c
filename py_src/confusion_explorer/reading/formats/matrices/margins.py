"""Tell a printed matrix's classes from its totals and rates."""

import re
from dataclasses import replace

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.numbers import to_count
from confusion_explorer.base.problems import Notice, quote, quote_all
from confusion_explorer.base.words import words_of
from confusion_explorer.reading import vocabulary as words

from .grid import Grid

Cells = list[list[str]]
_ERRORS = frozenset({"error", "errors", "err"})
_RATES = _ERRORS | frozenset(
    "recall precision sensitivity specificity accuracy acc rate support percent percentage pct "  # noqa: SIM905
    "correct f1 ppv npv tpr fpr omission commission kappa".split()
)
_STATED_SIZE = re.compile(r"\b[nN] ?= ?(\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?)")


def is_margin_name(label: str) -> bool:
    return not label or "%" in label or words.has_word(label, words.TOTAL | _RATES)


def _numbers(cells: Cells, columns: list[int]) -> Array:
    return np.array([[to_count(row[at] or "0") for at in columns] for row in cells], float)


def _are_counts(row: list[str], columns: list[int]) -> bool:
    return bool((_numbers([row], columns) % 1 == 0).all()) and not any("%" in row[at] for at in columns)


def _is_total(numbers: Array, at: int, others: list[int]) -> bool:
    return len(others) > 0 and bool(np.allclose(numbers[at], numbers[others].sum(axis=0), equal_nan=True, rtol=1e-9))


def adds_up_to_stated_size(cells: Cells, text: str) -> bool:
    """Totals would count cases twice, so "n = …" can show that there are none."""
    sizes = [to_count(size) or 0 for size in _STATED_SIZE.findall(text)]
    if not sizes or any("%" in cell for row in cells for cell in row):
        return False
    return bool(np.isclose(sizes, _numbers(cells, list(range(len(cells[0])))).sum(), rtol=1e-9).any())


def _sums_up_errors(row: Array, block: Array, is_diagonal: Array) -> bool:
    """As counts or as rounded percentages."""
    errors = np.where(is_diagonal, 0, block).sum(axis=0)
    percentages = 100 * errors / np.maximum(block.sum(axis=0), 1)
    return bool(np.array_equal(row, errors) or np.allclose(row, percentages, atol=0.5))


def _unnamed_rates(labels: list[str], others: list[str], cells: Cells) -> set[int]:
    """Rows of fractions that are no column's class, beside classes whose counts are whole."""
    shared = {label for label in set(labels) & set(others) if not is_margin_name(label)}
    if len(shared) < 2 or shared.issuperset(labels):
        return set()
    columns = [at for at, label in enumerate(others) if label in shared]
    fractional = {at for at, row in enumerate(cells) if not _are_counts(row, columns)}
    return set() if any(labels[at] in shared for at in fractional) else fractional


def _margins(labels: list[str], others: list[str], cells: Cells) -> set[int]:
    return {at for at, label in enumerate(labels) if is_margin_name(label)} | _unnamed_rates(labels, others, cells)


def transposed(cells: Cells) -> Cells:
    return [list(column) for column in zip(*cells, strict=True)]


def class_positions(labels: list[str], others: list[str], cells: Cells) -> list[int]:
    """The rows that are classes. A name such as "all" or "error" on both axes is a class unless it adds up the rest."""
    suspects = _margins(labels, others, cells)
    plain = [at for at in range(len(labels)) if at not in suspects]
    if not suspects:
        return plain
    columns = sorted(set(range(len(others))) - _margins(others, labels, transposed(cells)))
    numbers = _numbers(cells, columns)
    kept = list(plain)
    for at in sorted(suspects):
        label = labels[at]
        only_a_margin = set(words_of(label)) <= words.TOTAL | _RATES | {"class", "row", "column", "col", "grand"}
        if plain and words.is_word(label, _ERRORS):  # it may as well be the answer of a model that failed
            is_diagonal = np.array([[labels[row] == others[column] for column in columns] for row in plain], bool)
            only_a_margin = not is_diagonal.any() or _sums_up_errors(numbers[at], numbers[plain], is_diagonal)
        # Beside a single class, a class named "total" equals the sum by chance too easily.
        is_telling = label not in others or (len(kept) > 1 and numbers[at].any())
        is_sum = words.has_word(label, words.TOTAL) and is_telling and _is_total(numbers, at, kept)
        # Totals with a slip in them are still nowhere less than a class, as a class's own errors would be.
        if words.is_word(label, words.TOTAL) and is_telling and len(kept) > 1 and at > max(kept):
            is_sum = is_sum or bool((numbers[at] >= numbers[kept].max(axis=0)).all())
        if is_sum and at > max(plain, default=at):  # only rates follow the totals
            break
        if label and not is_sum and (label in others or (not only_a_margin and _are_counts(cells[at], columns))):
            kept.append(at)
    return sorted(kept)


def unexplained_counts(labels: list[str], cells: Cells, kept: list[int], columns: list[int], axis: str) -> list[Notice]:
    """Counts that have no name, or a total's name, but are not the sums of the classes."""
    notices = []
    for at in sorted(set(range(len(labels))) - set(kept)):
        claims_total = not labels[at] or words.is_word(labels[at], words.TOTAL - {"overall"})
        if claims_total and _are_counts(cells[at], columns):
            numbers = _numbers(cells, columns)
            if numbers[at].any() and not _is_total(numbers, at, kept):
                name = quote(labels[at]) if labels[at] else "without a name"
                message = f"The {axis} {name} was left out, but it is not the sum of the others. Is a class missing?"
                notices.append(Notice("counts-skipped", message))
    return notices


def _adds_up_the_others(counts: Array, at: int) -> bool:
    others = [row for row in range(len(counts)) if row != at]
    return len(others) > 1 and bool(counts[at].any()) and _is_total(counts, at, others)


def _ends_in_margin(name: str, counts: Array) -> bool:
    block = counts[:-1, :-1]
    if words.is_word(name, _ERRORS) and len(block) > 1:
        errors = block.sum(axis=0) - block.diagonal()
        if np.array_equal(counts[-1], [*errors, errors.sum()]):
            return True
    return _adds_up_the_others(counts, len(counts) - 1)


def _place_of_totals(grid: Grid) -> int | None:
    """Where a row and a column add up those before them. Only rates, each on one axis, may follow."""
    rows, columns = grid.row_labels, grid.column_labels
    shared = set(rows) & set(columns)
    last_shared = max((at for at, label in enumerate(rows) if label in shared), default=0)
    for at in (last_shared, last_shared + 1, len(rows) - 1):
        block = grid.counts[: at + 1, : at + 1]
        is_square = block.shape == (at + 1, at + 1) and shared.isdisjoint(columns[at + 1 :])
        if is_square and _ends_in_margin(rows[at], block) and _ends_in_margin(columns[at], block.T):
            return at
    return None


def _lone_total(labels: list[str], others: list[str], counts: Array) -> int | None:
    spare = [at for at in {0, len(labels) - 1} if len(labels) > len(others) and labels[at] not in others]
    return next((at for at in spare if _adds_up_the_others(counts, at)), None)


def without_totals(grid: Grid) -> Grid:
    """A last row and column that add up the others are totals, whatever their name. So is either, if it is no class."""
    rows, columns, counts = list(grid.row_labels), list(grid.column_labels), grid.counts
    if (at := _place_of_totals(grid)) is not None:
        what = "last row and column add up the others, so they were"
        if rates := rows[at + 1 :] + columns[at + 1 :]:
            what = f"row and column {quote(rows[at])} add up those before, so they and {quote_all(rates)} were"
        rows, columns, counts = rows[:at], columns[:at], counts[:at, :at]
    elif (at := _lone_total(rows, columns, counts)) is not None:
        counts, what = np.delete(counts, at, axis=0), f"row {quote(rows.pop(at))} adds up the others, so it was"
    elif (at := _lone_total(columns, rows, counts.T)) is not None:
        counts, what = np.delete(counts, at, axis=1), f"column {quote(columns.pop(at))} adds up the others, so it was"
    else:
        return grid
    notices = [*grid.notices, Notice("totals-dropped", f"The {what} left out as totals.")]
    return replace(grid, row_labels=rows, column_labels=columns, counts=counts, notices=notices)
