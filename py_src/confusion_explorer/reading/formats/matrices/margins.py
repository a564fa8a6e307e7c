"""Tell a printed matrix's classes from its totals and rates."""

from dataclasses import replace

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.numbers import to_count
from confusion_explorer.base.problems import Notice
from confusion_explorer.base.words import words_of
from confusion_explorer.reading import vocabulary as words

from .grid import Grid

_RATES = frozenset(
    "recall precision sensitivity specificity accuracy acc error errors err rate support percent percentage pct "  # noqa: SIM905
    "correct f1 ppv npv tpr fpr omission commission kappa".split()
)


def is_margin_name(label: str) -> bool:
    return not label or "%" in label or words.has_word(label, words.TOTAL | _RATES)


def _is_total(numbers: Array, at: int, others: list[int]) -> bool:
    return len(others) > 0 and bool(np.allclose(numbers[at], numbers[others].sum(axis=0), equal_nan=True, rtol=1e-9))


def class_positions(labels: list[str], others: list[str], cells: list[list[str]]) -> list[int]:
    """The rows that are classes. A name such as "all" or "error" on both axes is a class unless it adds up the rest."""
    suspects = {at for at, label in enumerate(labels) if is_margin_name(label)}
    plain = [at for at in range(len(labels)) if at not in suspects]
    if not suspects:
        return plain
    columns = [at for at, label in enumerate(others) if not is_margin_name(label)]
    numbers = np.array([[to_count(row[at] or "0") for at in columns] for row in cells], float)
    kept = list(plain)
    for at in sorted(suspects):
        label, counts = labels[at], numbers[at]
        is_count = bool((counts == np.round(counts)).all()) and not any("%" in cells[at][column] for column in columns)
        only_a_margin = set(words_of(label)) <= words.TOTAL | _RATES | {"class", "row", "column", "col", "grand"}
        # Beside a single class, a class named "total" equals the sum by chance too easily.
        could_be_sum = words.has_word(label, words.TOTAL) and (label not in others or (len(kept) > 1 and counts.any()))
        is_sum = could_be_sum and _is_total(numbers, at, kept)
        if is_sum and at > max(plain, default=at):  # only rates follow the totals
            break
        if label and not is_sum and (label in others or (is_count and not only_a_margin)):
            kept.append(at)
    return sorted(kept)


def _ends_in_total(counts: Array) -> bool:
    return len(counts) > 2 and bool(counts[-1].any()) and _is_total(counts, -1, list(range(len(counts) - 1)))


def without_totals(grid: Grid) -> Grid:
    """A last row and column that add up the others are totals, whatever their name. So is either, if it is no class."""
    rows, columns = grid.row_labels, grid.column_labels
    row_adds_up, column_adds_up = _ends_in_total(grid.counts), _ends_in_total(grid.counts.T)
    if row_adds_up and column_adds_up:
        rows, columns, what = rows[:-1], columns[:-1], "row and column add up the others, so they were"
    elif row_adds_up and len(rows) > len(columns) and rows[-1] not in columns:
        rows, what = rows[:-1], "row adds up the others, so it was"
    elif column_adds_up and len(columns) > len(rows) and columns[-1] not in rows:
        columns, what = columns[:-1], "column adds up the others, so it was"
    else:
        return grid
    notices = [*grid.notices, Notice("totals-dropped", f"The last {what} left out as totals.")]
    counts = grid.counts[: len(rows), : len(columns)]
    return replace(grid, row_labels=rows, column_labels=columns, counts=counts, notices=notices)
