"""The confusion matrix."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from confusion_explorer.base.arrays import Array, blocks


@dataclass(frozen=True, eq=False)
class Matrix:
    """Rows are actual and columns predicted. Only non-zero cells are held, so thousands of classes stay cheap."""

    labels: list[str]
    row: Array
    column: Array
    count: Array

    @classmethod
    def from_codes(cls, labels: list[str], actual: Array, predicted: Array, weights: Array | None = None) -> "Matrix":
        size = len(labels)

        def cells_of(cases: slice) -> Array:
            cells = actual[cases].astype(np.intp) * size
            cells += predicted[cases]
            return cells

        if size * size <= max(4 * len(actual), 4096):
            cells = np.arange(size * size)
            count: Array = np.zeros(size * size)
            for block in blocks(len(actual), max(2**16, size * size)):
                count += np.bincount(cells_of(block), None if weights is None else weights[block], size * size)
        else:
            cells, inverse = np.unique(cells_of(slice(None)), return_inverse=True)
            count = np.bincount(inverse, weights)
        filled = np.flatnonzero(count)
        return cls(labels, cells[filled] // size, cells[filled] % size, count[filled].astype(float))

    @classmethod
    def from_dense(cls, labels: list[str], counts: Array) -> "Matrix":
        row, column = np.nonzero(counts)
        return cls(labels, row, column, counts[row, column].astype(float))

    @property
    def size(self) -> int:
        return len(self.labels)

    @cached_property
    def n(self) -> float:
        return float(self.count.sum())

    @cached_property
    def is_whole(self) -> bool:
        return bool((self.count == np.round(self.count)).all())

    @cached_property
    def row_totals(self) -> Array:
        return np.bincount(self.row, self.count, self.size)

    @cached_property
    def column_totals(self) -> Array:
        return np.bincount(self.column, self.count, self.size)

    def recoded(self, labels: list[str], new_code: Array) -> "Matrix":
        """The same cases with each class moved to a new position; classes that share one are merged."""
        return Matrix.from_codes(labels, new_code[self.row], new_code[self.column], self.count)

    def transposed(self) -> "Matrix":
        """Only for drawing: its rows are the predictions."""
        return Matrix.from_codes(self.labels, self.column, self.row, self.count)

    def dense(self, classes: Array | None = None) -> Array:
        """The full square of counts, or the part of it among some classes."""
        classes = np.arange(self.size) if classes is None else classes
        place = np.full(self.size, -1)
        place[classes] = np.arange(len(classes))
        row, column = place[self.row], place[self.column]
        inside = (row >= 0) & (column >= 0)
        square = np.zeros((len(classes), len(classes)))
        square[row[inside], column[inside]] = self.count[inside]
        return square

    def rows(self) -> Iterator[list[float]]:
        """Each row in full, in whole numbers where all are. The square of thousands of classes is never held."""
        counts = (self.count.astype(np.int64) if self.is_whole else self.count).tolist()
        columns, starts = self.column.tolist(), np.searchsorted(self.row, np.arange(self.size + 1)).tolist()
        for start, end in pairwise(starts):
            row = [0 if self.is_whole else 0.0] * self.size
            for at in range(start, end):
                row[columns[at]] = counts[at]
            yield row

    def denominators(self, normalize: str, row: Array, column: Array) -> Array:
        """What the given cells are divided by under one of scikit-learn's normalisations."""
        if normalize == "true":
            return np.asarray(self.row_totals[row])
        if normalize == "pred":
            return np.asarray(self.column_totals[column])
        return np.asarray(self.n)
