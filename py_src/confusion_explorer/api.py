"""The explorer from Python."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.problems import Refusal
from confusion_explorer.model.settings import SPECS, strict_settings
from confusion_explorer.model.table import ListColumn, Table
from confusion_explorer.reading.formats.lists.literals import Named
from confusion_explorer.reading.formats.lists.vectors import check_lengths, spelled_like, table_from_lists
from confusion_explorer.reading.labels import spellings
from confusion_explorer.reading.roles.score_columns import class_named_by
from confusion_explorer.reading.source import Parsed
from confusion_explorer.views.data import to_data
from confusion_explorer.views.document import to_html
from confusion_explorer.views.exports import export

from .report import Analysis, Report


def _as_list(values: Any) -> list[Any]:
    """Plain Python values, with None for every library's way of saying missing."""
    if hasattr(values, "isna"):
        values = np.where(values.isna(), np.array(None), np.asarray(values.astype(object)))
    items = list(values.tolist() if hasattr(values, "tolist") else values)
    if set(map(type, items)) <= {str, int, bool}:
        return items
    return [
        _as_list(item) if hasattr(item, "__len__") and not isinstance(item, str | bytes) else _scalar(item)
        for item in items
    ]


def _scalar(item: Any) -> Any:
    if isinstance(item, bytes):
        return item.decode()
    return None if type(item).__name__ in ("NAType", "NaTType") or item != item else item


def _frame_classes(values: Any) -> list[Any]:
    """A data frame's column names, which count only where they are the classes."""
    return list(getattr(values, "columns", ()))


def _check_unambiguous(table: Table, vectors: list[Named], classes: list[Any], scores: Any) -> None:
    """A page can show its guess and offer a remedy. A program would go on with wrong numbers."""
    coded = table.columns[0].coded
    truths = coded.values if coded else []
    widths = [len(each.value[0]) for each in vectors if isinstance(each.value[0], list) and len(each.value[0]) > 1]
    if classes and widths and (set(widths) != {len(classes)} or not spelled_like(truths, classes)):
        raise Refusal("length-mismatch", "classes must name each value of a row, and include every class in y_true.")
    if len(table.columns) - len(vectors) >= max(widths, default=1):
        raise Refusal("not-scores", "Only one model can have a row of scores per case. Give the others’ predictions.")
    labels = list(spellings([truths]).values())
    if isinstance(scores, Mapping) and any(class_named_by(ListColumn(f"score {key}", []), labels) for key in scores):
        message = "A model in scores is named like a class. Rename it, or give one row of class scores per case."
        raise Refusal("not-scores", message)


@dataclass(frozen=True)
class Exploration:
    """A report. It displays in a notebook, prints as text, and can be read like the command's JSON."""

    _report: Report

    @property
    def labels(self) -> list[str]:
        return list(self._report.matrix.labels)

    @property
    def matrix(self) -> Array:
        """Rows are actual and columns predicted, in the order of `labels`."""
        matrix = self._report.matrix
        return matrix.dense().astype("int64" if matrix.is_whole else float)

    def to_dict(self) -> dict[str, Any]:
        return self._report.kept("data", lambda: to_data(self._report))

    def __getitem__(self, key: str) -> Any:
        return self.to_dict()[key]

    def export(self, format: str = "text", part: str = "") -> str:
        return export(replace(self._report, settings=replace(self._report.settings, part=part)), format)

    def __repr__(self) -> str:
        return self.export()

    def _repr_html_(self) -> str:
        return to_html(self._report, fragment=True)


def explore(
    y_true: Any,
    y_pred: Any = None,
    *,
    scores: Any = None,
    sample_weight: Any = None,
    groups: Any = None,
    classes: Any = (),
    **settings: Any,
) -> Exploration:
    """Report on predictions given as lists, numpy arrays or pandas columns, paired by position.

    `y_pred` or `scores` may be a dictionary of several models'; the first is shown and compared with the others. Rows
    of probabilities have one value for each of `classes`, by default the sorted labels. Other keywords are the
    command's settings. Input that cannot be read raises `Refusal`, a `ValueError`, and each notice is a `UserWarning`.
    """
    if unknown := settings.keys() - SPECS.keys():
        raise TypeError(f"explore() has no setting {min(unknown)!r}")
    if y_pred is None and scores is None:
        raise Refusal("missing-column", "Give y_pred, scores or both.")
    given = {"actual": y_true, "predicted": y_pred, "score": scores, "sample_weight": sample_weight}
    vectors = [
        Named(f"{role} {model}".strip(), _as_list(values))
        for role, each in given.items()
        if each is not None
        for model, values in (each.items() if isinstance(each, Mapping) else [("", each)])
    ]
    aside = [] if groups is None else [Named("group", _as_list(groups))]
    check_lengths([*vectors, *aside])
    frame = y_pred if scores is None else scores
    table = table_from_lists(vectors, "Python values", _as_list(classes) or _frame_classes(frame))
    table.aside = [ListColumn(each.name, each.value) for each in aside]
    _check_unambiguous(table, vectors, _as_list(classes), scores)
    names = [column.name for column in table.columns]
    roles = {
        "actual": "actual",
        "predicted": next((name for name in names if name.startswith("predicted")), "none"),
        "count": "none" if sample_weight is None else "sample_weight",
        "group": "" if groups is None else "group",
    }
    settings = {name: list(value.items()) if isinstance(value, Mapping) else value for name, value in settings.items()}
    report = Analysis(Parsed(table)).report(strict_settings(roles | settings))
    for notice in report.notices:  # a program that reads one number would never see them
        warnings.warn(notice.message, stacklevel=2)
    return Exploration(report)
