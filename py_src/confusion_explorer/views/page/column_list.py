"""The reading panel's list of columns, each with a few values and its role."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from confusion_explorer.base.words import words_of
from confusion_explorer.model.classes import Classes
from confusion_explorer.model.role import DESIGN_KINDS, SCORE_KINDS, Role
from confusion_explorer.model.schema import Schema
from confusion_explorer.model.settings import Settings
from confusion_explorer.model.table import Column, Table

from .paging import Page

Options = Sequence[tuple[str, str]]

ROLE_NAMES = {
    "actual": "Actual",
    "predicted": "Predicted",
    "score": "Score",
    "probability": "Probability",
    "count": "Count",
    "weight": "Sampling weight",
    "cluster": "Cluster",
    "stratum": "Stratum",
    "id": "Id",
    "model": "Model’s name",
    "names": "Class names",
    "feature": "Feature",
}
_PAGE_SIZE = 10
_VALUES_SHOWN = 4
_ROWS_LOOKED_AT = 20
_MOST_CLASSES_LISTED = 50  # past this, a class is typed


@dataclass(frozen=True)
class ColumnEntry:
    number: int
    name: str
    values: Sequence[str]
    role: Role  # with the class and the model that it would have as a probability
    classes: Options  # empty where the class is typed
    models: Options  # empty where there is nothing to choose
    its_truth: str  # of the predictions on show, which swap with it if they become the truth

    @property
    def action(self) -> dict[str, str]:
        """Each control replaces one part of it."""
        role = self.role
        parts = {"kind": role.kind, "label": role.label, "model": role.model}
        return {"type": "role", "column": self.name, "its_truth": self.its_truth, **parts}


def _roles(schema: Schema | None, settings: Settings) -> dict[str, Role]:
    """After a refusal there may be no schema, and an incomplete set of probabilities is in none."""
    stated = {name: Role.parse(text) for name, text in settings.read.role}
    stated |= {settings[kind]: Role(kind) for kind in (*DESIGN_KINDS, "score", "predicted", "actual")}
    if not schema:
        return stated
    probabilities = {name: role for name, role in stated.items() if role.kind == "probability"}
    roles = schema.roles()
    return roles | {
        name: role for name, role in probabilities.items() if roles.get(name, Role("score")).kind == "score"
    }


class ColumnList:
    def __init__(self, table: Table, schema: Schema | None, classes: Classes | None, settings: Settings) -> None:
        self._roles = _roles(schema, settings)
        self._models = schema.models if schema else ()
        self._truth = schema.truth.name if schema else ""
        self._classes: Mapping[str, str] = dict(zip(classes.ids, classes.names, strict=True)) if classes else {}
        self.is_searchable = len(table.columns) > _PAGE_SIZE
        self.search = settings.view.find_column if self.is_searchable else ""
        found = [pair for pair in enumerate(table.columns, 1) if self.search.casefold() in pair[1].name.casefold()]
        self.page = Page("column_page", settings.view.column_page, len(found), _PAGE_SIZE)
        self.entries = [self._entry(number, column) for number, column in found[self.page.rows]]

    def _likely_class(self, name: str) -> str:
        """One that the name ends with, or else one that has no column yet."""
        named = [label for label in self._classes if name.endswith(label)]
        taken = {role.label for role in self._roles.values()}
        lacking = (label for label in self._classes if label not in taken)
        last_word = words_of(name)[-1:] or (name,)
        return max(named, key=len, default="") or next(lacking, "") or next(iter(self._classes), last_word[0])

    def _model_options(self, column: Column, role: Role) -> Options:
        others = [model for model in self._models if model.first_column is not column]
        if role.kind not in SCORE_KINDS or not others:
            return []
        owners = [(model.first_column.name, model.name or model.first_column.name) for model in others]
        return [*owners, (column.name, "a model of its own")]

    def _entry(self, number: int, column: Column) -> ColumnEntry:
        role = self._roles.get(column.name, Role("feature"))
        role = Role(role.kind, role.label or self._likely_class(column.name), role.model)
        cells = column.cells(np.arange(min(len(column), _ROWS_LOOKED_AT)))
        values = [*dict.fromkeys(filter(None, cells))][:_VALUES_SHOWN]
        is_listed = role.kind == "probability" and role.label in self._classes
        classes = [*self._classes.items()] if is_listed and len(self._classes) <= _MOST_CLASSES_LISTED else []
        its_truth = self._truth if self._models and self._models[0].predicted is column else ""
        return ColumnEntry(number, column.name, values, role, classes, self._model_options(column, role), its_truth)
