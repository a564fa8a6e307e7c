"""The explorer from Python."""

import warnings
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from confusion_explorer.app.pipeline import Pipeline
from confusion_explorer.base.arrays import Array
from confusion_explorer.model.settings import SPECS, strict_settings
from confusion_explorer.reading.typed.arguments import read_arguments
from confusion_explorer.reading.typed.keywords import with_chosen_columns, with_labels_named
from confusion_explorer.reading.typed.label_names import LabelNames
from confusion_explorer.reading.typed.stated_schema import TypedInput, label_names_for
from confusion_explorer.views.exports.data import data_entry, to_data
from confusion_explorer.views.exports.document import to_html
from confusion_explorer.views.exports.formats import export
from confusion_explorer.views.results import Results

# The page records in these what a user did by hand. A program has `recode`, `positive` and `classes` for that.
_PAGE_STATE = {"recode_column", "assumed", "arranged"}
# The schema answers these, so no later stage looks them up again.
_COLUMN_CHOICES = {"actual": "", "predicted": "", "score": "", "count": "", "weight": "", "model": ""}


@dataclass(frozen=True)
class Exploration:
    """A report. It displays in a notebook, prints as text, and can be read like the command's JSON."""

    _results: Results

    @property
    def labels(self) -> list[str]:
        return list(self._results.evaluation.matrix.labels)

    @property
    def matrix(self) -> Array:
        """Rows are actual and columns predicted, in the order of `labels`."""
        matrix = self._results.evaluation.matrix
        return matrix.dense().astype("int64" if matrix.is_whole else float)

    def to_dict(self) -> dict[str, Any]:
        return deepcopy(to_data(self._results))

    def __getitem__(self, key: str) -> Any:
        return deepcopy(data_entry(self._results, key))

    def export(self, format: str = "text", part: str = "") -> str:
        return export(replace(self._results, view=replace(self._results.view, part=part)), format)

    def __repr__(self) -> str:
        return self.export()

    def _repr_html_(self) -> str:
        return to_html(self._results, fragment=True)


def explore(
    y_true: Any,
    y_pred: Any = None,
    *,
    scores: Any = None,
    sample_weight: Any = None,
    counts: Any = None,
    cluster: Any = None,
    stratum: Any = None,
    groups: Any = None,
    classes: Any = (),
    **settings: Any,
) -> Exploration:
    """Report on predictions given as lists, numpy, pandas, Polars or Arrow columns, or tensors, paired by position.

    `y_pred` or `scores` may be a dictionary of several models'; the first is shown and compared with the others. Rows
    of probabilities have one value for each of `classes`, by default the sorted labels. A lone score is for `positive`,
    by default the greater label.

    `counts` says how many cases each item stands for, while `sample_weight` adds no cases. `cluster` and `stratum`
    have a label for each item, and `stratum_size` maps each stratum, by default each predicted class, to its size.

    Other keywords are the command's settings. Input that cannot be read raises `Refusal`, a `ValueError`, and each
    notice is a `UserWarning`.
    """
    if unknown := settings.keys() - (SPECS.keys() - _PAGE_STATE):
        raise TypeError(f"explore() has no setting {min(unknown)!r}")
    arguments = read_arguments(
        y_true,
        y_pred,
        scores,
        sample_weight=sample_weight,
        counts=counts,
        cluster=cluster,
        stratum=stratum,
        groups=groups,
    )
    names = label_names_for(arguments)
    options = {name: with_labels_named(name, value, names) for name, value in settings.items()}
    if stratum is not None:
        stratum_names = LabelNames.for_labels(arguments.factors["stratum"].levels)
        options["stratum_size"] = with_labels_named("stratum_size", settings.get("stratum_size"), stratum_names)
    if groups is not None:
        options.setdefault("group", "group")
    checked = strict_settings(options)
    typed = TypedInput(arguments, classes, names, checked.read)
    schema = with_chosen_columns(typed.table, typed.schema, checked.read)
    results = Pipeline.of_typed(typed.table, schema).strict_results(checked.updated(_COLUMN_CHOICES))
    for notice in results.notices:  # a program that reads one number would never see them
        warnings.warn(notice.message, stacklevel=2)
    return Exploration(results)
