"""The typed cases in which reading ends: the truth and any number of models' answers, as arrays of class codes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from confusion_explorer.base.arrays import Array, count_by

from .classes import Classes
from .design import Design
from .matrix import Matrix
from .scores import Scores
from .table import Column, Table

CODE = np.int16  # ten million cases then take 20 MB a column


@dataclass(frozen=True, eq=False)
class Model:
    name: str
    predicted: Array | None  # None where there is only a score
    column: str = ""  # where the predictions stand in the input, for a choice to recode them
    is_recoded: bool = False
    answered: Array | None = None  # which of the cases are this model's; None for all
    scored_classes: tuple[str, ...] = ()  # those that it has a score for, even if no case has them
    # For every row of the table. They are parsed on first use, since a first answer seldom needs them.
    load_scores: Callable[[], Scores | None] | None = None

    def take(self, cases: Array) -> "Model":
        predicted, answered = (None if side is None else side[cases] for side in (self.predicted, self.answered))
        return replace(self, predicted=predicted, answered=answered)


@dataclass(frozen=True, eq=False)
class Cases:
    """One entry per case in each array. From a ready-made matrix, one per cell, counted by the design."""

    classes: Classes
    truth: Array  # MISSING only in cases that no model has answered
    models: tuple[Model, ...]  # the first is the one on show
    design: Design
    positive_class: str = ""  # an identity; with more than two classes, the one that is set against the rest
    table: Table | None = None  # every column of the input, features included
    rows: Array | None = None  # the cases' rows in the table; None for all of them
    ids: tuple[Column, ...] = ()  # the columns that may name each case
    has_indeterminates: bool = False  # then two classes are real, and any other is a result that is neither

    def __len__(self) -> int:
        return len(self.truth)

    @property
    def model(self) -> Model:
        return self.models[0]

    @cached_property
    def positive(self) -> int:
        code = self.classes.code_of(self.positive_class)
        return len(self.classes) - 1 if code is None else code  # a rival may never meet it

    @cached_property
    def matrix(self) -> Matrix:
        """Of one model's given predictions."""
        assert self.model.predicted is not None
        return Matrix.from_codes(list(self.classes.names), self.truth, self.model.predicted, self.design.weights)

    @cached_property
    def scores(self) -> Scores | None:
        scores = self.model.load_scores() if self.model.load_scores else None
        return scores.take(self.rows) if scores and self.rows is not None else scores

    def table_rows(self, cases: Array) -> Array:
        return cases if self.rows is None else np.asarray(self.rows[cases])

    def take(self, cases: Array) -> "Cases":
        """Some of the cases, by position, with all the classes."""
        return replace(
            self,
            truth=self.truth[cases],
            models=tuple(model.take(cases) for model in self.models),
            design=self.design.take(cases),
            rows=self.table_rows(cases),
        )

    def of_model(self, position: int) -> "Cases":
        """One model alone: the cases that it answered, and the classes that they or it have."""
        model = self.models[position]
        own = replace(self, models=(replace(model, answered=None),))
        if model.answered is not None:
            answered = np.flatnonzero(model.answered)
            own = replace(own.take(answered), design=self.design.of_answered(answered))
        is_everything = len(self.models) == 1 and own.rows is None
        return own if is_everything or self.classes.is_declared else own._without_unused_classes()

    def _without_unused_classes(self) -> "Cases":
        model, size = self.model, len(self.classes)
        is_used = count_by(self.truth, size) > 0
        if model.predicted is not None:
            is_used |= count_by(model.predicted, size) > 0
        is_used[self.classes.codes_of(model.scored_classes)] = True
        if is_used.all():
            return self
        new_code = (np.cumsum(is_used) - 1).astype(CODE)
        if model.predicted is not None:
            model = replace(model, predicted=new_code[model.predicted])
        classes = self.classes.take(np.flatnonzero(is_used).tolist())
        return replace(self, classes=classes, truth=new_code[self.truth], models=(model,))


@dataclass(frozen=True, eq=False)
class Pairing:
    """Which of one model's cases are which of another's, as positions in each."""

    ours: Array
    theirs: Array
    how: str
    disputed: int = 0  # cases left out because their truths differ
