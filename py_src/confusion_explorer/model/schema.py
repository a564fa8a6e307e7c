"""Each column's role. Reading proposes a schema, the user can change it, and typed input states it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .role import Role
from .table import Column


@dataclass(frozen=True, eq=False)
class ModelColumns:
    """Where one model's answers stand."""

    name: str
    predicted: Column | None = None
    score: Column | None = None
    score_class: str = ""  # the label that the score is named for, if any
    class_scores: Mapping[str, Column] = field(default_factory=dict)  # by label; the first wins a tie

    @property
    def first_column(self) -> Column:
        """The one by which a role refers to this model."""
        return self.predicted or self.score or next(iter(self.class_scores.values()))


@dataclass(frozen=True, eq=False)
class Schema:
    """Any column that is not named here is a feature."""

    truth: Column
    models: tuple[ModelColumns, ...]  # the first is the one on show
    count: Column | None = None
    weight: Column | None = None
    cluster: Column | None = None  # this and the stratum may have another role too
    stratum: Column | None = None
    first_given: ModelColumns | None = None  # where another model was chosen; its predictions are the default strata
    stacked_by: Column | None = None  # it names the model that each row belongs to
    ids: tuple[Column, ...] = ()
    name_columns: tuple[Column, ...] = ()  # they name the classes for which the truth or the predictions have codes
    class_names: Mapping[str, str] = field(default_factory=dict)  # by code, as those columns give them
    is_stated: bool = False  # given by a program, so no name was read for a role
    class_order: tuple[str, ...] = ()  # where typed input gives one
    declares_classes: bool = False  # whether a class in that order stays even with no case

    @property
    def design_columns(self) -> dict[str, Column | None]:
        return {"count": self.count, "weight": self.weight, "cluster": self.cluster, "stratum": self.stratum}

    def roles(self) -> dict[str, Role]:
        """By the name of each column that is no feature."""
        roles = {column.name: Role("id") for column in self.ids}
        roles |= {column.name: Role("names") for column in self.name_columns}
        roles |= {column.name: Role(kind) for kind, column in self.design_columns.items() if column}
        for model in self.models:
            owner = model.first_column.name
            roles |= {column.name: Role("probability", label, owner) for label, column in model.class_scores.items()}
            if model.score:
                roles[model.score.name] = Role("score", model=owner)
            if model.predicted:
                roles[model.predicted.name] = Role("predicted")
        single = {"model": self.stacked_by, "actual": self.truth}
        return roles | {column.name: Role(kind) for kind, column in single.items() if column}
