"""The truth and every model's answers in a table, as class codes for all of its rows."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array, look_up
from confusion_explorer.base.problems import Refusal
from confusion_explorer.model.cases import CODE
from confusion_explorer.model.classes import BOOLEANS, MISSING
from confusion_explorer.model.options import ReadOptions
from confusion_explorer.model.schema import ModelColumns, Schema
from confusion_explorer.model.table import Column, Table

from .class_coding import ClassCoding, LabelColumn
from .column_values import labels_in, top_scoring
from .labels import spellings

_YES_AND_NO = (["0", "1"], ["False", "True"])


@dataclass(frozen=True, eq=False)
class Answers:
    """One model's."""

    columns: ModelColumns
    origin: str  # the name under which a choice recodes them
    predicted: Array | None
    class_scores: dict[str, list[Column]]  # by identity, several where merged; empty unless each column has a class
    scored_classes: tuple[str, ...]
    is_merged: bool = False  # two of its answers are now one class


@dataclass(frozen=True, eq=False)
class _Written:
    """One model's labels as the table has them."""

    columns: ModelColumns
    labels: list[str]  # of its predictions, then of its class scores
    positions: Array | None  # each row's prediction, among those

    @property
    def origin(self) -> str:
        predicted = self.columns.predicted
        return predicted.name if predicted else f"scores {self.columns.name}".strip()


def _written(table: Table, columns: ModelColumns) -> _Written:
    scored = list(columns.class_scores)
    if columns.predicted:
        coded = labels_in(table, columns.predicted, are_answers=True)
        return _Written(columns, [*coded.values, *scored], coded.codes)
    return _Written(columns, scored, top_scoring(table, [*columns.class_scores.values()]) if scored else None)


def _readable(table: Table, schema: Schema) -> Iterator[_Written]:
    shown, *rivals = schema.models
    yield _written(table, shown)
    for columns in rivals:
        if schema.is_stated:
            yield _written(table, columns)
            continue
        with suppress(Refusal):  # a column that only looked like another model's
            rival = _written(table, columns)
            limits.LABEL.check(max(map(len, rival.labels), default=0))
            yield rival


def _identities(truths: list[str], models: list[_Written]) -> list[list[str]]:
    """The truth's labels and then each model's, spelled alike. No rival changes how the shown model is read."""
    shown = spellings([truths, models[0].labels])
    spelled = [[shown[text] for text in truths], [shown[text] for text in models[0].labels]]
    for rival in models[1:]:
        own = spellings([truths, rival.labels])
        as_shown = {own[text]: shown[text] for text in truths}
        spelled.append([as_shown.get(own[text], own[text]) for text in rival.labels])
    return spelled


def _are_typed_alike(schema: Schema, truths: list[str]) -> bool:
    """Typed labels have one spelling already, unless one side says True where another says 1."""
    columns = [schema.truth, *(model.predicted for model in schema.models if model.predicted)]
    return all(column.is_typed for column in columns) and not {*truths} <= {"", *BOOLEANS, *BOOLEANS.values()}


def _both_classes(truths: list[str]) -> list[str]:
    """A lone score decides between two classes, of which the truth may show only one."""
    present = set(truths) - {""}
    return next((pair for pair in _YES_AND_NO if present <= set(pair)), [*present])


class CodedTable:
    def __init__(self, table: Table, schema: Schema, options: ReadOptions) -> None:
        coded, models = labels_in(table, schema.truth), list(_readable(table, schema))
        if schema.is_stated or _are_typed_alike(schema, coded.values):
            truths, labels = coded.values, [model.labels for model in models]
        else:
            truths, *labels = _identities(coded.values, models)
        answers = [
            LabelColumn(model.origin, _both_classes(truths) if model.positions is None else own)
            for model, own in zip(models, labels, strict=True)
        ]
        declared = schema.class_order if schema.declares_classes else ()
        unseen = _both_classes(truths) if models[0].positions is None else declared
        self.coding = ClassCoding(LabelColumn(schema.truth.name, [*truths, *unseen]), answers, options)
        self.classes = replace(self.coding.classes, given_order=schema.class_order, is_declared=bool(declared))
        self.truth = look_up(self.coding.of_truth, coded.codes)
        self.answers = [self._answers(*each) for each in zip(models, labels, self.coding.of_answers, strict=True)]

    def _answers(self, model: _Written, identities: list[str], codes: Array) -> Answers:
        ids, columns = self.classes.ids, model.columns
        if model.positions is None:
            known = tuple(ids[code] for code in set(codes.tolist()) - {MISSING})
            return Answers(columns, model.origin, None, {}, known if len(known) == 2 else ())
        # The last entry serves the positions that are themselves MISSING.
        predicted = look_up(np.append(codes, CODE(MISSING)), model.positions)
        scored = zip(codes[len(codes) - len(columns.class_scores) :], columns.class_scores.values(), strict=True)
        class_scores: dict[str, list[Column]] = {}
        for code, column in scored:
            if code != MISSING:
                class_scores.setdefault(ids[code], []).append(column)
        is_whole = sum(map(len, class_scores.values())) == len(columns.class_scores)
        own = set(identities)
        is_merged = any(len(own.intersection(members)) > 1 for members in self.classes.members)
        usable = class_scores if is_whole else {}
        return Answers(columns, model.origin, predicted, usable, tuple(class_scores), is_merged)
