"""How the cases were sampled."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from confusion_explorer.base.arrays import Array


@dataclass(frozen=True, eq=False)
class Design:
    weights: Array | None = None  # what each case adds to the matrix; None for one each

    @cached_property
    def allows_inference(self) -> bool:
        """Whether the number of independent cases is known, as every interval and test needs."""
        return self.weights is None or bool((self.weights == np.round(self.weights)).all())

    def weights_of(self, cases: Array) -> Array:
        return np.ones(len(cases)) if self.weights is None else np.asarray(self.weights[cases])

    def total(self, is_chosen: Array) -> float:
        return float(np.count_nonzero(is_chosen) if self.weights is None else self.weights[is_chosen].sum())

    def take(self, cases: Array) -> "Design":
        return self if self.weights is None else Design(self.weights[cases])
