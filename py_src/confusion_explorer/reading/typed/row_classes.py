"""Which class each column stands for, in rows of scores and in one-hot rows."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from confusion_explorer.base.problems import Notice, Refusal, counted, quote_all
from confusion_explorer.reading.refusals import multi_label

from .factors import Factor, factor_of_categories, plain
from .label_names import LabelNames, in_sorted_order, is_number, number_spelled_by
from .vectors import Rows

_WAY_OUT = "Pass classes, in the order of the columns."


def is_zeros_and_ones(rows: Rows) -> bool:
    return bool(((rows.numbers == 0) | (rows.numbers == 1) | np.isnan(rows.numbers)).all())


def one_hot_factor(rows: Rows, labels: list[Any], argument: str) -> Factor:
    """A row with no 1 in it is missing."""
    is_hot = rows.numbers == 1
    hot = is_hot.sum(axis=1)
    if (hot > 1).any():
        raise multi_label(f"Row {int(np.argmax(hot > 1)) + 1:,} of {argument}")
    return factor_of_categories(labels, np.where(hot == 1, is_hot.argmax(axis=1), -1))


@dataclass(eq=False)
class RowClasses:
    names: LabelNames
    declared: list[Any]  # the argument `classes`
    required: list[Any]  # the labels that must each have a column
    possible: list[Any]  # those, and the others that the predictions or an ordered categorical have
    one_hot_truth: list[Any] = field(default_factory=list)  # its columns' labels
    notices: list[Notice] = field(default_factory=list)

    def of(self, rows: Rows, argument: str) -> list[Any]:
        if self.declared:
            if len(self.declared) != rows.width:
                message = f"The rows of {argument} have {rows.width} values each, but classes has {len(self.declared)}."
                raise Refusal("length-mismatch", f"{message} It must name each value of a row.")
            return self.declared
        if labels := self._named_by_headers(rows, argument):
            return labels
        if len(self.one_hot_truth) == rows.width:
            return self.one_hot_truth
        labels = self._by_convention(rows.width, argument)
        if rows.headers:
            self._assume(f"by position to {quote_all(map(self.names.of, labels))}, as no column is named for a class")
        return labels

    def _named_by_headers(self, rows: Rows, argument: str) -> list[Any]:
        labels = list(map(self._label_in_header, rows.headers))
        named, required = set(map(self.names.of, labels)), set(map(self.names.of, self.required))
        if len(named) == rows.width and required <= named:
            return labels
        if named & required:
            message = f"The columns of {argument} are named for some classes, but not once for each of "
            raise Refusal("length-mismatch", f"{message}{quote_all(sorted(required))}. {_WAY_OUT}")
        return []

    def _label_in_header(self, header: Any) -> Any:
        """Polars and Arrow can name a column only with text, even for a class that is a number."""
        is_text = isinstance(header, str) and header not in map(self.names.of, self.required)
        if is_text and any(map(is_number, self.required)) and (number := number_spelled_by(header)) is not None:
            return number
        return plain(header)

    def _by_convention(self, width: int, argument: str) -> list[Any]:
        positions = list(range(width))
        labels = next((in_sorted_order(each) for each in (self.required, self.possible) if len(each) == width), None)
        if labels is None:
            if not set(self.required) <= set(positions):
                found = counted(len(self.required), "class", "classes")
                message = f"The rows of {argument} have {width} values each, but the labels have {found}."
                raise Refusal("length-mismatch", f"{message} {_WAY_OUT}")
            if self.required and 0 not in self.possible and width > 2:  # the classes might be counted from 1
                self._assume(f"to the classes 0 to {width - 1}, though no case has class 0")
            return positions
        texts = list(map(self.names.of, labels))
        if texts != list(map(self.names.of, positions)):
            self._assume(f"to the classes in scikit-learn’s sorted order: {quote_all(texts)}")
        return labels

    def _assume(self, how: str) -> None:
        message = f"Each row’s values were matched {how}. For another order, pass classes."
        self.notices[:] = [Notice("classes-assumed", message)]
