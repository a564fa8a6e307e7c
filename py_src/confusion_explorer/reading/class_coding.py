"""From the labels in some columns to classes, with the user's choices about labels applied."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.words import natural_key
from confusion_explorer.model.cases import CODE
from confusion_explorer.model.classes import MISSING, Classes
from confusion_explorer.model.options import ReadOptions

from .labels import clean, likeness


@dataclass(frozen=True)
class LabelColumn:
    """The distinct labels of one column, already spelled as identities. An empty one is missing."""

    name: str
    labels: Sequence[str]


def mapped_names(options: ReadOptions, labels: Collection[str]) -> dict[str, str]:
    if not options.names:
        return {}
    from confusion_explorer.model.name_maps import names_for  # kept out of start-up

    return {code: clean(name) for code, name in names_for(options.names, labels).items()}


class ClassCoding:
    """The first of the `answers` is that of the model on show."""

    def __init__(self, truth: LabelColumn, answers: Sequence[LabelColumn], options: ReadOptions) -> None:
        self._options, self._shown_column = options, answers[0].name
        self._renames = {identity: name for identity, new in options.rename if (name := clean(new))}
        self._mapped = mapped_names(options, {*truth.labels}.union(*(column.labels for column in answers)))
        truths = self._kept(truth)
        predictions = [self._gathered(self._kept(column), truths) for column in answers]
        self.classes = self._classes({*truths}.union(*predictions) - {""})
        self.of_truth, self.of_answers = self._codes(truths), list(map(self._codes, predictions))
        self.labels = frozenset(truth.labels).union(*(column.labels for column in answers))
        if options.gather:
            self.labels |= {self._other(truths)}

    def recodings(self, column: str) -> dict[str, str]:
        of_predictions = dict(self._options.recode) if column == self._shown_column else {}
        return of_predictions | {old: new for name, old, new in self._options.recode_column if name == column}

    def _name(self, identity: str) -> str:
        return self._renames.get(identity) or self._mapped.get(identity, identity)

    def _kept(self, column: LabelColumn) -> list[str]:
        recodings, missing = self.recodings(column.name), set(self._options.missing)
        identities = (recodings.get(label, label) for label in column.labels)
        return ["" if each in missing or self._name(each) in missing else each for each in identities]

    @staticmethod
    def _other(truths: list[str]) -> str:
        return "other (predicted only)" if "other" in truths else "other"

    def _gathered(self, identities: list[str], truths: list[str]) -> list[str]:
        if not self._options.gather:
            return identities
        # A look-alike is left for the notice that offers to merge it.
        known = {"", *(likeness(self._name(each)) for each in truths)}
        other = self._other(truths)
        return [each if likeness(self._name(each)) in known else other for each in identities]

    def _classes(self, identities: set[str]) -> Classes:
        """Identities with one name are one class. The one that had the name first stands for it."""
        # A code stands before the name that a map gives it, so that the classes keep the map's order.
        renamed_at = dict.fromkeys(self._mapped, -2) | {identity: at for at, identity in enumerate(self._renames)}
        members: dict[str, list[str]] = {}
        for identity in sorted(identities, key=lambda each: renamed_at.get(each, -1)):
            members.setdefault(self._name(identity), []).append(identity)
        limits.CLASSES.check(len(members) / 4)  # rivals may bring more; each model's own are counted later
        names = sorted(members, key=lambda name: natural_key(members[name][0]))
        return Classes(tuple(names), tuple(tuple(members[name]) for name in names))

    def _codes(self, identities: list[str]) -> Array:
        return np.array([self.classes.find(each) if each else MISSING for each in identities], CODE)
