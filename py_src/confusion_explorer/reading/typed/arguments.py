"""The arguments of `explore` as vectors of one length, each known to hold labels or scores."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array, blocks
from confusion_explorer.base.problems import Notice, Refusal, counted, quote
from confusion_explorer.reading.refusals import multi_label

from .factors import Factor
from .row_classes import is_zeros_and_ones
from .vectors import NotAVector, Rows, UnevenRows, Vector, as_factor, as_numbers, as_vector, library_of

_MOST_FRACTIONAL_CLASSES = 50  # ratings in half stars or tenths are classes, and more are measurements


@dataclass(eq=False)
class ModelValues:
    predicted: Factor | Rows | None = None  # rows are one-hot
    scores: Array | Rows | None = None


@dataclass(eq=False)
class Arguments:
    truth: Factor | Rows  # rows are one-hot
    models: dict[str, ModelValues] = field(default_factory=dict)
    numbers: dict[str, Array] = field(default_factory=dict)  # counts and sample_weight, by argument
    factors: dict[str, Factor] = field(default_factory=dict)  # groups, cluster and stratum, by argument
    notices: list[Notice] = field(default_factory=list)


def vector_of(values: Any, argument: str) -> Vector:
    try:
        vector = as_vector(values)
    except NotAVector:
        message = f"{argument} must be a list, an array or a column, not {type(values).__name__}."
        raise Refusal("not-classes", message) from None
    except UnevenRows:
        if argument.startswith(("y_true", "y_pred")):
            raise multi_label(argument) from None
        message = f"{argument} has several values for a case, and they are not rows of numbers of one length."
        raise Refusal("length-mismatch", message) from None
    limits.ROWS.check(len(vector))
    return vector


def flat(vector: Vector, argument: str) -> Array | Factor:
    if isinstance(vector, Rows):
        raise Refusal("length-mismatch", f"{argument} must be flat, but it has {vector.width} values in each row.")
    return vector


def _has_fractions(vector: Vector) -> bool:
    if isinstance(vector, Factor):
        return any(isinstance(level, float) and not level.is_integer() for level in vector.levels)
    numbers = vector.numbers if isinstance(vector, Rows) else vector
    if numbers.dtype.kind != "f":
        return False
    parts = (numbers[block] for block in blocks(len(numbers)))
    return any((np.isinf(part) | (np.floor(part) < part)).any() for part in parts)


def _measurements(argument: str) -> Refusal:
    return Refusal(
        "not-classes",
        f"{argument} holds measurements, not classes. For a regression, use an error such as MAE, or put the values "
        "into bins first. Scores go in y_pred or scores.",
    )


def _labels(vector: Vector, argument: str) -> Factor | Rows:
    if isinstance(vector, Rows):
        if not is_zeros_and_ones(vector):
            raise multi_label(f"Each row of {argument}")
        return vector
    if _has_fractions(vector) and (numbers := as_numbers(vector)) is not None:
        distinct = np.unique(numbers)
        if np.isinf(distinct).any() or len(distinct) > _MOST_FRACTIONAL_CLASSES:
            raise _measurements(argument)
    return as_factor(vector)


def _finite(vector: Array | Factor, argument: str, code: str) -> Array:
    numbers = as_numbers(vector)
    if numbers is None:
        raise Refusal(code, f"{argument} must hold numbers, but it has text or other objects.")
    if (is_infinite := np.isinf(numbers)).any():
        row = int(np.argwhere(is_infinite)[0, 0])
        raise Refusal(code, f"Item {row + 1:,} of {argument} is infinite. Give a finite number.")
    return numbers


def _scores(vector: Vector, argument: str) -> Array | Rows:
    if isinstance(vector, Rows):
        return Rows(_finite(vector.numbers, argument, "not-scores"), vector.headers)
    return _finite(vector, argument, "not-scores")


def _prediction(vector: Vector, truth: Factor | Rows, argument: str) -> ModelValues:
    """Fractions are scores, unless the truth has fractions too, as ratings in half stars do."""
    if isinstance(truth, Factor) and _has_fractions(truth) and not isinstance(vector, Rows):
        labels = _labels(vector, argument)
        assert isinstance(labels, Factor)
        predicted = set(labels.levels) - {None}
        if 2 * len(predicted & set(truth.levels)) < len(predicted):
            raise _measurements("y_true")
        return ModelValues(predicted=labels)
    is_categorical = isinstance(vector, Factor) and (bool(vector.order) or not vector.is_numeric)
    if _has_fractions(vector) and not is_categorical:
        return ModelValues(scores=_scores(vector, argument))
    return ModelValues(predicted=_labels(vector, argument))


def _by_model(values: Any, argument: str) -> dict[str, tuple[str, Any]]:
    """Each model's name, with how a message refers to its values, and those values."""
    if values is None:
        return {}
    if not isinstance(values, Mapping):
        return {"": (argument, values)}
    models = {str(key): (f"{argument}[{key!r}]", each) for key, each in values.items()}
    if len(models) < len(values):
        raise Refusal("unknown-model", f"Two models in {argument} have the same name. Rename one.")
    return models


def _check_lengths(vectors: dict[str, Vector]) -> None:
    cases = len(vectors["y_true"])
    for argument, vector in vectors.items():
        if len(vector) != cases:
            raise Refusal(
                "length-mismatch",
                f"y_true has {counted(cases, 'value')} and {argument} has {len(vector):,}. "
                "They must pair up one to one, so look for a missing or extra value.",
            )
    if not cases:
        raise Refusal("empty", "y_true is empty. Give one actual class for each case.")


def _index_notices(given: dict[str, Any]) -> list[Notice]:
    """pandas itself would pair these by index, so whoever gave them may expect that."""
    indexes = {
        argument: values.index
        for argument, values in given.items()
        if library_of(values) == "pandas" and hasattr(values, "iloc")
    }
    for (first, ours), (second, theirs) in combinations(indexes.items(), 2):
        if not ours.equals(theirs) and ours.isin(theirs).all() and theirs.isin(ours).all():
            message = (
                f"{first} and {second} have the same index in another order, and were paired by position. To pair them "
                f"by index, pass {second}.reindex({first}.index). If position is right, pass {second}.to_numpy()."
            )
            return [Notice("index-order", message)]
    return []


def _share_the_first_name(predictions: dict[str, Any], scores: dict[str, Any]) -> list[Notice]:
    """Values given alone, beside a dictionary, are its first model's."""
    for alone, named, argument in ((predictions, scores, "y_pred"), (scores, predictions, "scores")):
        if list(alone) == [""] and named and "" not in named:
            first = next(iter(named))
            alone[first] = alone.pop("")
            if len(named) > 1:
                message = (
                    f"{argument} was taken to be of the first model, {quote(first)}. Give it as a dictionary to say."
                )
                return [Notice("model-assumed", message)]
    return []


def read_arguments(y_true: Any, y_pred: Any, scores: Any, **optional: Any) -> Arguments:
    predictions, scored = _by_model(y_pred, "y_pred"), _by_model(scores, "scores")
    if not predictions and not scored:
        raise Refusal("missing-column", "Give y_pred, scores or both.")
    given = dict([("y_true", y_true), *predictions.values(), *scored.values()])
    given |= {argument: values for argument, values in optional.items() if values is not None}
    vectors = {argument: vector_of(values, argument) for argument, values in given.items()}
    _check_lengths(vectors)

    read = Arguments(_labels(vectors["y_true"], "y_true"))
    read.notices = _index_notices(given) + _share_the_first_name(predictions, scored)
    for name, (argument, _) in predictions.items():
        read.models[name] = _prediction(vectors[argument], read.truth, argument)
    for name, (argument, _) in scored.items():
        model = read.models.setdefault(name, ModelValues())
        if model.scores is not None:
            message = (
                f"{predictions[name][0]} holds scores, and so does {argument}. Give one, or name them as two models."
            )
            raise Refusal("not-classes", message)
        model.scores = _scores(vectors[argument], argument)
    for argument in filter(vectors.__contains__, optional):
        values = flat(vectors[argument], argument)
        if argument in ("counts", "sample_weight"):
            read.numbers[argument] = _finite(values, argument, "not-counts")
        else:
            read.factors[argument] = as_factor(values)
    return read
