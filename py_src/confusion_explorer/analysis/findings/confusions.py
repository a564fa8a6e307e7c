"""Findings about where the errors go."""

import numpy as np

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.formatting import count_text, percent
from confusion_explorer.base.problems import Remedy, quote
from confusion_explorer.model.matrix import Matrix

from .finding import Finding, judged_classes
from .observations import Observations
from .opposites import are_opposites

_ENOUGH_ERRORS = 10
_STRICT_P = 0.01  # the errors were searched for a pattern, so an ordinary test would flatter it


def _is_pair(sample: Observations, pairs: Matrix, at: int) -> Array:
    (row, column), one, other = sample.cells, pairs.row[at], pairs.column[at]
    return np.asarray(((row == one) & (column == other)) | ((row == other) & (column == one)))


def _could_merge(evaluation: Evaluation, one: int, other: int) -> bool:
    """Not if that would leave nothing to tell apart, or hide the errors that matter most."""
    labels, is_left = evaluation.matrix.labels, evaluation.matrix.row_totals > 0
    is_left[[one, other]] = False
    is_excluded = one in evaluation.options.excluded_places or other in evaluation.options.excluded_places
    return bool(is_left.any()) and not is_excluded and not are_opposites(labels[one], labels[other])


def dominant_confusion(evaluation: Evaluation) -> Finding | None:
    matrix, wrong, sample = evaluation.matrix, float(evaluation.measures.tally.wrong), Observations(evaluation)
    is_error = matrix.row != matrix.column
    if np.count_nonzero(matrix.row_totals + matrix.column_totals) < 3 or not wrong:
        return None
    sides = np.minimum(matrix.row, matrix.column)[is_error], np.maximum(matrix.row, matrix.column)[is_error]
    pairs = Matrix.from_codes(matrix.labels, *sides, matrix.count[is_error])
    top, *rest = np.argsort(-pairs.count, kind="stable")[:2].tolist()
    count = pairs.count[top]
    if count < 0.25 * wrong or count < 1.75 * pairs.count[rest].sum():
        return None
    in_top = _is_pair(sample, pairs, top)
    in_next = _is_pair(sample, pairs, rest[0]) if rest else np.zeros_like(in_top)
    is_large = count >= 0.03 * matrix.n and sample.units_in(in_top) >= 3
    if not (is_large or sample.p_of_lead(in_top, in_next) <= _STRICT_P):
        return None
    one, other = int(pairs.row[top]), int(pairs.column[top])
    first, second, accuracy = matrix.labels[one], matrix.labels[other], evaluation.value("accuracy")
    evidence, remedies = f"It makes {sample.part_of(count, wrong, 'errors')}.", []
    if _could_merge(evaluation, one, other):
        evidence += (
            " If the difference does not matter to you, merging the two would raise accuracy from "
            f"{percent(accuracy)} to {percent(accuracy + count / matrix.n)}."
        )
        renames = evaluation.classes.renames([one, other], f"{first} + {second}")
        remedies.append(Remedy("Merge them", add={"rename": renames}))
    return Finding(
        "dominant-confusion",
        f"One confusion dominates: {quote(first)} with {quote(second)}.",
        f"{evidence} Check that their labels are consistent, and what could tell them apart.",
        [(one, other), (other, one)],
        remedies,
    )


def lopsided_errors(evaluation: Evaluation) -> Finding | None:
    """With two classes, misses far outnumber false alarms or the reverse."""
    matrix, tally, positive = evaluation.matrix, evaluation.measures.tally, evaluation.positive
    if not (evaluation.is_binary and matrix.row_totals.all() and matrix.column_totals.all()):
        return None
    missed = int(np.argmax(tally.fn))
    taken_for, sample = 1 - missed, Observations(evaluation)
    if tally.fn[missed] < 4 * tally.fn[taken_for]:
        return None
    row, column = sample.cells
    commoner, rarer = (row == missed) & (column == taken_for), (row == taken_for) & (column == missed)
    if sample.units_in(commoner) < _ENOUGH_ERRORS or sample.p_of_lead(commoner, rarer) > _STRICT_P / 2:
        return None
    return Finding(
        "lopsided-errors",
        "Most errors are misses." if missed == positive else "Most errors are false alarms.",
        f"In {sample.part_of(tally.fn[missed], float(tally.wrong), 'errors')}, {quote(matrix.labels[missed])} is "
        f"taken for {quote(matrix.labels[taken_for])}. Check that this is the kind of error that costs you less.",
        [(missed, taken_for)],
    )


def catch_all(evaluation: Evaluation) -> Finding | None:
    """One class that is the model's answer whenever it does not know."""
    matrix, tally, sample = evaluation.matrix, evaluation.measures.tally, Observations(evaluation)
    at, wrong = int(np.argmax(tally.fp)), float(tally.wrong)
    taken = matrix.count[(matrix.column == at) & (matrix.row != at)]
    is_main_error = taken.sum() >= max(0.05 * matrix.n, 0.7 * wrong) and taken.max() <= 0.7 * taken.sum()
    is_indeterminate = evaluation.cases.has_indeterminates and not tally.actual[at]
    if is_indeterminate or not is_main_error or tally.predicted[at] < 1.5 * tally.actual[at]:
        return None
    row, column = sample.cells
    if sample.units_in((column == at) & (row != at)) < _ENOUGH_ERRORS:
        return None
    whole = "weighted total" if sample.is_weighted else "cases"
    return Finding(
        "catch-all",
        f"{quote(matrix.labels[at])} is a catch-all.",
        f"It takes {sample.part_of(taken.sum(), wrong, 'errors')}, from {len(taken):,} classes. It is "
        f"predicted for {percent(tally.predicted[at] / matrix.n)} of the {whole} and is the truth in "
        f"{percent(tally.actual[at] / matrix.n)}. Look for a default answer, or for lopsided training data.",
        [(None, at)],
    )


def spread_errors(evaluation: Evaluation) -> Finding | None:
    matrix, missed, recalls = evaluation.matrix, evaluation.measures.tally.fn, evaluation.measures.values("recall")
    largest, sample = np.zeros(matrix.size), Observations(evaluation)
    np.maximum.at(largest, matrix.row, matrix.count * (matrix.row != matrix.column))
    even_share = max(0.3, 1.3 / (matrix.size - 1))
    spread = judged_classes(evaluation) & (recalls < 0.7) & (largest <= even_share * missed)
    if np.count_nonzero(matrix.row_totals) < 3 or not spread.any():
        return None
    _, effective = sample.class_sizes
    spread &= effective * (1 - recalls) >= _ENOUGH_ERRORS - 1e-9
    if not spread.any():
        return None
    at = int(np.argmin(np.where(spread, recalls, np.inf)))
    others = int(np.count_nonzero((matrix.row == at) & (matrix.column != at)))
    misses = "misses" if sample.is_weighted else f"{count_text(missed[at])} misses"
    return Finding(
        "spread-errors",
        f"The errors of {quote(matrix.labels[at])} are spread evenly.",
        f"Its recall is {percent(recalls[at])}, and its {misses} go to {others} classes, none "
        f"taking over {percent(largest[at] / missed[at])}. That suggests the features do not set it apart.",
        [(at, None)],
    )
