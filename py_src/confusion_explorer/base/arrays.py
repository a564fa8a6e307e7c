"""Array helpers that several layers share."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]


def divide(above: Any, below: Any) -> Array:
    """Divide, with NaN (undefined) wherever the denominator is zero."""
    return np.asarray(above / np.where(np.equal(below, 0), np.nan, below))


def sum_by(groups: Array, values: Array, size: int) -> Array:
    """Add up the last axis of `values` by group, keeping any leading axes."""
    batches = int(np.prod(values.shape[:-1]))
    slots = (np.arange(batches)[:, None] * size + groups).ravel()
    return np.bincount(slots, values.ravel(), batches * size).reshape(*values.shape[:-1], size)


def descending(values: Array) -> Array:
    """Positions from the largest value to the smallest: ties keep their order and NaN comes last."""
    return np.argsort(-values, kind="stable")
