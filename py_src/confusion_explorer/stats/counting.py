"""The confusion matrix alone, with scikit-learn's arguments."""

from typing import Any

import numpy as np

from confusion_explorer.base.arrays import Array, divide
from confusion_explorer.base.foreign_arrays import to_numpy
from confusion_explorer.model.matrix import Matrix


def _labels(values: Any, name: str) -> Array:
    array = to_numpy(values)
    array = array[:, 0] if array.ndim == 2 and array.shape[1] == 1 else array
    if array.ndim != 1 or not len(array):
        raise ValueError(f"{name} must be a flat, non-empty list of labels.")
    if array.dtype.kind == "O":
        if len({isinstance(value, str) for value in set(array.tolist())}) > 1 or None in array.tolist():
            raise ValueError(f"{name} has missing values, or mixes text with numbers.")
        array = np.array(array.tolist())
    if array.dtype.kind == "f" and not (array == np.round(array)).all():
        raise ValueError(f"{name} holds fractions or NaN, not classes. Turn scores into classes first.")
    return array


def confusion_matrix(
    y_true: Any, y_pred: Any, *, labels: Any = None, sample_weight: Any = None, normalize: str | None = None
) -> Array:
    """Count the cases: row i, column j holds those that are class i and were predicted to be class j.

    `labels` chooses and orders the classes, which are otherwise sorted. `normalize` is "true", "pred" or "all", to
    divide by the row, the column or the total. As in scikit-learn, a share of nothing is 0.
    """
    sides = [_labels(y_true, "y_true"), _labels(y_pred, "y_pred")]
    weights = None if sample_weight is None else to_numpy(sample_weight)
    if len({len(each) for each in (*sides, *([] if weights is None else [weights]))}) > 1:
        raise ValueError("y_true, y_pred and sample_weight must be of one length.")
    if len({side.dtype.kind in "US" for side in sides}) > 1:
        raise ValueError("One side has text labels and the other has numbers.")
    if normalize not in (None, "true", "pred", "all"):
        raise ValueError('normalize must be "true", "pred", "all" or None.')
    seen = [np.unique(side) for side in sides]
    classes = (np.union1d(*seen) if labels is None else _labels(labels, "labels")).tolist()
    place = {label: at for at, label in enumerate(classes)}
    if len(place) < len(classes) or place.keys().isdisjoint(seen[0].tolist()):
        raise ValueError("labels must be distinct, and at least one of them must be in y_true.")
    actual, predicted = (
        np.array([place.get(label, -1) for label in distinct.tolist()])[np.searchsorted(distinct, side)]
        for distinct, side in zip(seen, sides, strict=True)
    )
    kept = (actual >= 0) & (predicted >= 0)
    matrix = Matrix.from_codes(classes, actual[kept], predicted[kept], None if weights is None else weights[kept])
    if normalize:
        every = np.arange(matrix.size)
        return np.asarray(np.nan_to_num(divide(matrix.dense(), matrix.denominators(normalize, every[:, None], every))))
    return matrix.dense().astype(np.int64 if weights is None or weights.dtype.kind in "iub" else float)
