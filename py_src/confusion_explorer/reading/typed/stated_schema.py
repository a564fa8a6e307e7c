"""From the arguments of `explore` to a table, and the schema that they state."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.problems import Refusal, quote, quote_all
from confusion_explorer.model.options import ReadOptions
from confusion_explorer.model.schema import ModelColumns, Schema
from confusion_explorer.model.table import Column, Table

from .arguments import Arguments, ModelValues, flat, vector_of
from .columns import NumberColumn
from .factors import Factor
from .label_names import LabelNames, in_sorted_order
from .row_classes import RowClasses, one_hot_factor
from .vectors import Rows, as_factor


def _given_labels(arguments: Arguments) -> list[Factor]:
    sides = [arguments.truth, *(model.predicted for model in arguments.models.values())]
    return [side for side in sides if isinstance(side, Factor)]


def label_names_for(arguments: Arguments) -> LabelNames:
    labels = [level for factor in _given_labels(arguments) for level in factor.levels]
    names = LabelNames.for_labels(labels)
    names.check_one_spelling(labels)
    return names


def _declared_classes(classes: Any, names: LabelNames) -> list[Any]:
    if classes is None:
        return []
    listed = list(classes) if isinstance(classes, Mapping) else classes
    factor = as_factor(flat(vector_of(listed, "classes"), "classes"))
    labels = [factor.levels[code] for code in factor.codes.tolist()]
    if len(set(map(names.of, labels)) - {""}) < len(labels):
        raise Refusal("length-mismatch", "classes must list each class once, with no missing value.")
    return labels


def _number_column(name: str, numbers: Array) -> NumberColumn:
    return NumberColumn(name, np.array(numbers, float))  # a copy, since the caller may go on to edit theirs


def _column_name(*words: str) -> str:
    return " ".join(filter(None, words))


class TypedInput:
    """The table and schema of one call."""

    def __init__(self, arguments: Arguments, classes: Any, names: LabelNames, options: ReadOptions) -> None:
        self._names, self._options = names, options
        self._declared = _declared_classes(classes, names)
        factors = _given_labels(arguments)
        order = next((factor.order for factor in factors if factor.order), ())
        seen = self._classes_among(level for factor in factors for level in factor.levels)
        self._rows = RowClasses(names, self._declared, seen, self._classes_among([*seen, *order]))

        truth = self._read_truth(arguments.truth)
        self._columns: list[Column] = [names.column("actual", truth)]
        predictions = {name: self._predicted(name, model) for name, model in arguments.models.items()}
        models = [self._with_scores(name, predictions[name], model) for name, model in arguments.models.items()]
        given = {name: self._add(_number_column(name, numbers)) for name, numbers in arguments.numbers.items()}
        for argument, factor in arguments.factors.items():
            name = "group" if argument == "groups" else argument
            given[argument] = self._add(LabelNames.for_labels(factor.levels).column(name, factor))

        notices = arguments.notices + self._rows.notices
        self.table = Table(self._columns, "Python values", None, lambda row: f"Item {row + 1:,}", notices)
        self.schema = Schema(
            self._columns[0],
            tuple(models),
            count=given.get("counts"),
            weight=given.get("sample_weight"),
            cluster=given.get("cluster"),
            stratum=given.get("stratum"),
            class_order=tuple(filter(None, map(names.of, self._declared or order))),
            declares_classes=bool(self._declared),
        )

    def _add(self, column: Column) -> Column:
        self._columns.append(column)
        return column

    def _classes_among(self, labels: Iterable[Any]) -> list[Any]:
        """Each once, without those that stand for missing."""
        by_name: dict[str, Any] = {}
        for label in labels:
            by_name.setdefault(self._names.of(label), label)
        return [label for name, label in by_name.items() if name and name not in self._options.missing]

    def _read_truth(self, truth: Factor | Rows) -> Factor:
        if isinstance(truth, Rows):
            self._rows.one_hot_truth = self._rows.of(truth, "y_true")
            truth = one_hot_factor(truth, self._rows.one_hot_truth, "y_true")
        self._rows.required = self._classes_among(truth.levels)
        unlisted = set(map(self._names.of, self._rows.required)) - set(map(self._names.of, self._declared))
        if self._declared and unlisted:
            message = f"classes must include every class in y_true, but it lacks {quote_all(sorted(unlisted))}."
            raise Refusal("length-mismatch", message)
        return truth

    def _predicted(self, name: str, model: ModelValues) -> Column | None:
        labels = model.predicted
        if labels is None:
            return None
        if isinstance(labels, Rows):
            labels = one_hot_factor(labels, self._rows.of(labels, "y_pred"), "y_pred")
        return self._add(self._names.column(_column_name("predicted", name), labels))

    def _with_scores(self, name: str, predicted: Column | None, model: ModelValues) -> ModelColumns:
        scores = model.scores
        if scores is None:
            return ModelColumns(name, predicted)
        if isinstance(scores, Rows):
            labels = map(self._names.of, self._rows.of(scores, "the scores"))
            by_label = {
                label: self._add(_number_column(_column_name("score", name, label), scores.numbers[:, at]))
                for at, label in enumerate(labels)
            }
            return ModelColumns(name, predicted, class_scores=by_label)
        if predicted is None and name in map(self._names.of, self._rows.required):
            message = f"The model {quote(name)} is named like a class. Rename it, or give a row of scores per case."
            raise Refusal("not-scores", message)
        column = self._add(_number_column(_column_name("score", name), scores))
        return ModelColumns(name, predicted, column, self._class_of_a_lone_score())

    def _class_of_a_lone_score(self) -> str:
        """As in scikit-learn, the greater of two labels, unless a positive class is chosen."""
        labels = self._rows.required
        if len(labels) < 2:
            labels = self._declared or self._rows.possible
        if len(labels) < 2 and set(labels) <= {0, 1}:
            labels = [0, 1]
        names = list(map(self._names.of, in_sorted_order(labels)))
        renamed = dict(self._options.rename)
        if len({renamed.get(name, name) for name in names}) != 2:
            return ""
        return self._options.positive or names[-1]
