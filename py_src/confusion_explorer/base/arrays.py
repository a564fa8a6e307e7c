"""Array helpers that several layers share."""

from collections.abc import Iterator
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


def blocks(length: int, size: int = 2**16) -> Iterator[slice]:
    """Parts of a long array, small enough that work on one stays in the processor's cache and memory stays flat."""
    return (slice(first, first + size) for first in range(0, length, size))


def count_by(codes: Array, size: int, weights: Array | None = None) -> Array:
    """How many cases, or how much weight, each code has."""
    counts = np.zeros(size)
    for block in blocks(len(codes)):
        counts += np.bincount(codes[block], None if weights is None else weights[block], size)
    return counts


def look_up(values: Array, codes: Array) -> Array:
    """values[codes], without numpy's copy of all the codes as wide integers."""
    found = np.empty(len(codes), values.dtype)
    for block in blocks(len(codes)):
        np.take(values, codes[block], out=found[block], mode="wrap")
    return found


def descending(values: Array) -> Array:
    """Positions from the largest value to the smallest: ties keep their order and NaN comes last."""
    return np.argsort(-values, kind="stable")


def distinct(keys: Array) -> tuple[Array, Array]:
    """The sorted values among whole numbers from 0, and each key's place in them. A short range needs no sort."""
    if not len(keys) or keys.max() > 4 * len(keys):
        return np.unique(keys, return_inverse=True)
    keys = keys.astype(np.intp)
    is_used = np.bincount(keys) > 0
    return np.flatnonzero(is_used), (np.cumsum(is_used) - 1)[keys]
