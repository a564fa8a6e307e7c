"""A model's scores, as reading has understood them. NaN stands for a missing score."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.problems import Notice


@dataclass(frozen=True, eq=False, kw_only=True)
class _Understood:
    remark: str = ""  # what was done to the input's numbers, to be said beside the results
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True, eq=False)
class BinaryScore(_Understood):
    """One score that parts two classes."""

    name: str
    values: Array
    for_class: str  # the identity of the class that a high score points to
    is_one_of_a_pair: bool = False  # the other class has a column too, so the direction is beyond doubt

    def take(self, rows: Array) -> "BinaryScore":
        return replace(self, values=self.values[rows])


@dataclass(frozen=True, eq=False)
class Confidence(_Understood):
    """How sure the model was of its own answer."""

    name: str
    values: Array

    def take(self, rows: Array) -> "Confidence":
        return replace(self, values=self.values[rows])


@dataclass(frozen=True, eq=False)
class ClassScores(_Understood):
    """A score for each of more than two classes."""

    by_class: Mapping[str, Array]  # by identity

    def take(self, rows: Array) -> "ClassScores":
        return replace(self, by_class={identity: values[rows] for identity, values in self.by_class.items()})


Scores = BinaryScore | Confidence | ClassScores
