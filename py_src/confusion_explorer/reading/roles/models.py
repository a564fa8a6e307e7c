"""The models in a wide table, each with its own predictions, score or class scores."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from confusion_explorer.base.problems import Notice
from confusion_explorer.base.words import natural_key
from confusion_explorer.model.schema import ModelColumns
from confusion_explorer.reading import vocabulary as words
from confusion_explorer.reading.labels import spellings

from .class_scores import ClassFinder, Family
from .likeness import could_share_by_accident, is_copy, is_unrelated_measurement, share_labels
from .numbered_classes import match_classes
from .profile import Profile

_MOST_RIVALS = 8


@dataclass(eq=False)
class Draft:
    """One model, while its columns are being gathered."""

    name: str
    subject: frozenset[str]  # the words that tell its columns from another model's
    predicted: Profile | None = None
    score: Profile | None = None
    score_class: str = ""
    class_scores: dict[str, Profile] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)

    @classmethod
    def of_predictions(cls, column: Profile) -> "Draft":
        return cls(column.name, column.subject, predicted=column)

    @classmethod
    def of_score(cls, column: Profile) -> "Draft":
        return cls(column.name, column.subject, score=column)

    @classmethod
    def of_family(cls, family: Family, truth: Profile) -> "Draft":
        first = next(iter(family.columns.values())).name
        name = " ".join(part for part in words.parts_of(first) if part in family.subject)
        model = cls(name or first, family.subject)
        model.take_family(family, truth)
        return model

    @property
    def columns(self) -> list[Profile]:
        return [column for column in (self.predicted, self.score, *self.class_scores.values()) if column]

    def take_family(self, family: Family, truth: Profile) -> None:
        self.class_scores = dict(family.columns)
        if family.is_numbered:
            self.class_scores, self.notices = match_classes(family, truth, self.predicted)

    def _class_of_score(self, truth: Profile, has_rivals: bool) -> str:
        if self.score_class or not self.score:
            return self.score_class
        sides = [coded.values for side in (truth, self.predicted) if side and (coded := side.column.coded)]
        labels = sorted(set(spellings(sides).values()) - {""}, key=natural_key)
        # Beside pred1 and pred2, prob1 is named for its model and not for the class 1.
        own_words = self.subject if self.predicted and has_rivals else frozenset()
        return ClassFinder(labels).class_of(self.score.name, own_words)

    def finished(self, truth: Profile, *, has_rivals: bool) -> ModelColumns:
        # As in scikit-learn, the first class wins a tie.
        in_order = {label: self.class_scores[label].column for label in sorted(self.class_scores, key=natural_key)}
        return ModelColumns(
            self.name if has_rivals else "",
            self.predicted.column if self.predicted else None,
            self.score.column if self.score else None,
            next(iter(self.class_scores), "") or self._class_of_score(truth, has_rivals),
            in_order,
        )


def _is_rival(column: Profile, truth: Profile, shown: Profile) -> bool:
    is_something_else = column.is_identifier or column.could_be_score or column.is_bookkeeping
    if is_something_else or column.truth_strength >= words.LIKELY or not share_labels(truth, column):
        return False
    if column.prediction_strength:
        return True
    # Many a yes-or-no feature agrees with the truth, so it passes for a model only beside one as nameless as itself.
    if column.holds_bits and shown.prediction_strength >= words.LIKELY:
        return False
    return not could_share_by_accident(truth, column) and not is_copy(truth, column)


def rival_predictions(truth: Profile, shown: Profile, others: Sequence[Profile]) -> list[Draft]:
    rivals = [column for column in others if not column.stated_kind and _is_rival(column, truth, shown)]
    return [Draft.of_predictions(column) for column in rivals[:_MOST_RIVALS]]


def rival_scores(shown: Profile, free: Sequence[Profile]) -> list[Draft]:
    """Beside a score whose name says nothing, any other measurement is as good a marker."""
    rivals = [each for each in free if each.is_named_score or (not shown.says_guess and each.could_be_score)]
    return [Draft.of_score(column) for column in rivals if not column.stated_kind][:_MOST_RIVALS]


def _affinity(subject: frozenset[str], model: Draft) -> tuple[bool, int]:
    return subject == model.subject, len(subject & model.subject)


def _owner(subject: frozenset[str], models: Sequence[Draft]) -> Draft:
    """prob_b goes with pred_b, and prob with pred. A score that names no model goes with the one on show."""
    return max(models, key=lambda model: _affinity(subject, model))


def share_out_families(families: Sequence[Family], models: Sequence[Draft], truth: Profile) -> list[Draft]:
    """Returns a further model for each family that belongs to none of these."""
    further = []
    for family in sorted(
        families, key=lambda each: _affinity(each.subject, _owner(each.subject, models)), reverse=True
    ):
        owner = _owner(family.subject, models)
        names_another = bool(family.subject and owner.subject) and not family.subject & owner.subject
        if owner.predicted and not owner.class_scores and not (names_another and len(models) > 1):
            owner.take_family(family, truth)
        elif family.subject != owner.subject:  # and not its logits beside its probabilities
            further.append(Draft.of_family(family, truth))
    return [model for model in further if model.class_scores][:_MOST_RIVALS]


def share_out_scores(free: Sequence[Profile], models: Sequence[Draft]) -> None:
    scores = [column for column in free if column.is_named_score]
    for model in models:
        if not model.predicted or model.score or model.class_scores:
            continue
        own = [score for score in scores if _owner(score.subject, models) is model]
        own = [score for score in own if not is_unrelated_measurement(score, model.predicted)]
        model.score = max(own, key=lambda score: len(score.subject & model.subject), default=None)
