"""Families of score columns, one column for each class: prob_cat and prob_dog, or xgb_0 and xgb_1."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.numbers import to_number
from confusion_explorer.reading import vocabulary as words

from .profile import Profile

Parts = tuple[str, ...]
Template = tuple[Parts, Parts]  # what stands before and after the class in a column's name
_LOGITS = frozenset({"logit", "logits"})
_ROUNDING = 0.02


@dataclass(frozen=True, eq=False)
class Family:
    columns: dict[str, Profile]  # by class, or by number
    subject: frozenset[str]  # the words that tell it from another model's
    is_numbered: bool = False  # its classes are yet to be matched to the truth's


def sample_scores(columns: Sequence[Profile]) -> Array:
    """A row for each sampled case that has them all."""
    scores = np.array([[to_number(cell) for cell in each.column.sample] for each in columns], float).T
    return np.asarray(scores[~np.isnan(scores).any(axis=1)])


def _add_up(columns: Sequence[Profile]) -> bool:
    totals = sample_scores(columns).sum(axis=1)
    return len(totals) > 0 and any(np.mean(abs(totals / whole - 1) <= _ROUNDING) >= 0.9 for whole in (1, 100))


class ClassFinder:
    """Finds classes in the names of columns, whatever their case and punctuation."""

    def __init__(self, labels: Sequence[str]) -> None:
        self._labels = set(labels)
        self._by_parts: dict[Parts, list[str]] = defaultdict(list)
        for label in labels:
            self._by_parts[words.parts_of(label)].append(label)

    def readings(self, name: str) -> Iterator[tuple[Template, str]]:
        if name in self._labels:
            yield ((), ()), name
            return
        parts = words.parts_of(name)
        for start in range(len(parts) + 1):
            for end in range(start, len(parts) + 1):
                labels = self._by_parts.get(parts[start:end], [])
                if len(labels) > 1 or start == end:  # -1 and 1, A and a, or + and -
                    labels = sorted((label for label in labels if label in name), key=len)[-1:]
                if labels:
                    yield (parts[:start], parts[end:]), labels[0]

    def class_of(self, name: str, model: frozenset[str]) -> str:
        """The class that a lone score is named for, once the words for its model are set aside."""
        for (before, after), label in self.readings(name):
            is_the_model = before[-1:] == ("model",) or (bool(model) and set(words.parts_of(label)) <= model)
            if not is_the_model and words.subject_of(" ".join(before + after)) <= model:
                return label
        return ""


def _leaves_room(columns: Sequence[Profile], extra: Profile) -> bool:
    scores = sample_scores([*columns, extra])
    return extra.column.is_fractional and bool(scores[:, -1].any() and (scores.sum(axis=1) <= 1 + _ROUNDING).all())


def _with_unseen_classes(found: dict[str, Profile], numeric: Sequence[Profile]) -> dict[str, Profile]:
    """A class may have a column and yet never be the truth. Its name is decorated as the others are."""
    label, example = next(iter(found.items()))
    before, seen, after = example.name.rpartition(label)
    if not seen:
        return found
    are_logits = any(not 0 <= value <= 1 for value in example.column.sample_numbers)
    whole, taken = dict(found), set(found.values())
    for column in numeric:
        if column in taken or not (column.name.startswith(before) and column.name.endswith(after)):
            continue
        extra = column.name.removeprefix(before).removesuffix(after)
        is_like_label = extra.isdigit() == label.isdigit() and bool(words.subject_of(extra))
        is_sibling = bool(before or after) and (are_logits or extra.isdigit())
        if is_like_label and (is_sibling or _leaves_room([*whole.values()], column)):
            whole.setdefault(extra, column)
    return whole


def _are_class_scores(columns: dict[str, Profile], decoration: str, model_numbers: set[str]) -> bool:
    """Features and models are numbered too: x0 and x1, or pred1 with prob1 and pred2 with prob2."""
    members = [*columns.values()]
    are_predictions = all(each.prediction_strength and not each.column.is_fractional for each in members)
    if are_predictions or columns.keys() <= model_numbers or words.has_word(decoration, words.MODEL):
        return _add_up(members)
    if not words.subject_of(decoration):
        return True
    return words.has_word(decoration, words.SCORE) or _add_up(members)


def _named_families(truth: Profile, numeric: Sequence[Profile], model_numbers: set[str]) -> Iterator[Family]:
    finder, by_template = ClassFinder(truth.classes), defaultdict[Template, dict[str, Profile]](dict)
    for column in numeric:
        for template, label in finder.readings(column.name):
            by_template[template].setdefault(label, column)
    for (before, after), found in by_template.items():
        if len(set(found.values())) == len(truth.classes):
            columns, decoration = _with_unseen_classes(found, numeric), " ".join(before + after)
            if len(columns) > 1 and _are_class_scores(columns, decoration, model_numbers):
                yield Family(columns, words.subject_of(decoration))


def _numbered_families(truth: Profile, numeric: Sequence[Profile]) -> Iterator[Family]:
    by_stem: dict[Parts, dict[str, Profile]] = defaultdict(dict)
    for column in numeric:
        parts = words.parts_of(column.name)
        if parts and parts[-1].isdecimal() and column.column.is_fractional:
            by_stem[parts[:-1]].setdefault(str(int(parts[-1])), column)
    for stem, found in by_stem.items():
        numbers, decoration = sorted(map(int, found)), " ".join(stem)
        are_consecutive = numbers[0] <= 1 and numbers[-1] - numbers[0] == len(numbers) - 1
        if not are_consecutive or len(numbers) < max(2, len(truth.classes)):
            continue
        if words.has_word(decoration, _LOGITS) or _add_up([*found.values()]):
            columns = {str(number): found[str(number)] for number in numbers}
            yield Family(columns, words.subject_of(decoration), is_numbered=True)


def find_families(truth: Profile, columns: Sequence[Profile]) -> list[Family]:
    """Those that have a column for every true class. No column is in two."""
    if len(columns) < 2 or truth.column.is_fractional:
        return []
    numeric = [column for column in columns if column.holds_numbers]
    if not max(2, len(truth.counts)) <= len(numeric) or not 0 < len(truth.classes) <= len(numeric):
        return []
    predictions = [each for each in columns if each.prediction_strength and not each.could_be_score]
    model_numbers = {word for prediction in predictions for word in prediction.subject}
    families: list[Family] = []
    taken: set[Profile] = set()
    # Where both the model and the class are numbers, the reading in which the scores add up comes first.
    named = [*_named_families(truth, numeric, model_numbers)]
    if len(named) > 1:
        named.sort(key=lambda family: not _add_up([*family.columns.values()]))
    for family in named:
        if taken.isdisjoint(family.columns.values()):
            families.append(family)
            taken.update(family.columns.values())
    return [*families, *_numbered_families(truth, [column for column in numeric if column not in taken])]
