"""Each column's role. Reading proposes a schema, the user can change it, and typed input states it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .table import Column


@dataclass(frozen=True, eq=False)
class ModelColumns:
    """Where one model's answers stand."""

    name: str
    predicted: Column | None = None
    score: Column | None = None
    score_class: str = ""  # the label that the score is named for, if any
    class_scores: Mapping[str, Column] = field(default_factory=dict)  # by label; the first wins a tie


@dataclass(frozen=True, eq=False)
class Schema:
    """Any column that is not named here is a feature."""

    truth: Column
    models: tuple[ModelColumns, ...]  # the first is the one on show
    count: Column | None = None
    stacked_by: Column | None = None  # it names the model that each row belongs to
    ids: tuple[Column, ...] = ()
    is_stated: bool = False  # given by a program, so no name was read for a role
    class_order: tuple[str, ...] = ()  # where typed input gives one
    declares_classes: bool = False  # whether a class in that order stays even with no case
