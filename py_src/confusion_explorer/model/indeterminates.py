"""A two-class test's results, some of which were neither positive nor negative."""

from dataclasses import dataclass, replace

import numpy as np

from confusion_explorer.base.arrays import Array

from .cases import Cases


@dataclass(frozen=True, eq=False)
class Indeterminates:
    labels: tuple[str, ...]  # as shown
    cases: Cases  # all that have a reference result, in the two classes; an indeterminate prediction is MISSING
    is_indeterminate: Array
    are_left_out: bool  # of the main matrix; otherwise it has them as errors


def subset(cases: Cases, is_kept: Array) -> Cases:
    """Which cases are indeterminate is itself chance, so what remains is a group of the sample."""
    if is_kept.all():
        return cases
    kept = np.flatnonzero(is_kept)
    return replace(cases.take(kept), design=cases.design.of_group(kept))
