"""Which class each of prob_0, prob_1, … is for, where the classes have names."""

from collections.abc import Sequence

import numpy as np

from confusion_explorer.base.matching import best_matching, completed
from confusion_explorer.base.problems import Notice, quote
from confusion_explorer.base.words import natural_key
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.reading.labels import spellings

from .class_scores import Family
from .profile import Profile

_NEARLY_ALL = 0.9
# The best of many matchings flatters a model, so against the truth it must be far better than the sorted order.
_CLEAR_GAIN = 0.2


def _meetings(guide: Profile, labels: list[str], columns: Sequence[Profile]) -> Matrix:
    """How often each label meets each column as the one with the top score."""
    assert guide.column.coded
    best, top = np.zeros(len(guide.column), np.intp), np.full(len(guide.column), -np.inf)
    for position, column in enumerate(columns):
        best[column.column.numbers > top] = position
        top = np.fmax(top, column.column.numbers)
    values, places = guide.column.coded.values, {label: place for place, label in enumerate(labels)}
    spelled = spellings([values])
    codes = np.array([places.get(spelled[value], -1) for value in values])[guide.column.coded.codes]
    return Matrix.from_codes(labels, codes[codes >= 0], best[codes >= 0], None)


def match_classes(family: Family, truth: Profile, predicted: Profile | None) -> tuple[dict[str, Profile], list[Notice]]:
    """By the model's own predictions, or else in sorted order as in scikit-learn, unless the truth belies it."""
    columns = [*family.columns.values()]
    labels = truth.classes
    if predicted and len(labels) < len(columns):
        labels = sorted({*labels, *predicted.classes}, key=natural_key)
    if len(labels) != len(columns):
        return {}, []
    guide = predicted if predicted and set(predicted.classes) & set(labels) else truth
    meetings, in_order = _meetings(guide, labels, columns), list(range(len(labels)))
    label_of, matched = best_matching(meetings.row, meetings.column, meetings.count)
    matched_in_order = meetings.count[meetings.row == meetings.column].sum()
    least_gain = _CLEAR_GAIN * meetings.n if guide is truth else 0
    is_sorted = matched - matched_in_order <= least_gain
    label_of = dict(enumerate(in_order)) if is_sorted else completed(label_of, in_order, in_order)
    by_class = {labels[label_of[position]]: column for position, column in enumerate(columns)}
    if guide is predicted and matched >= _NEARLY_ALL * meetings.n:
        return by_class, []
    how = "in sorted order" if is_sorted else f"by how they agree with {quote(guide.name)}"
    examples = ", ".join(f"{quote(column.name)} is {quote(label)}" for label, column in [*by_class.items()][:3])
    return by_class, [Notice("classes-assumed", f"Numbered scores were matched to the classes {how}: {examples}.")]
