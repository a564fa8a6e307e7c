"""What was observed. Under sampling weights, the matrix's total says nothing of that."""

import math
from dataclasses import dataclass

import numpy as np

from confusion_explorer.base.problems import counted

from .decision import Decision


@dataclass(frozen=True)
class Sample:
    cases: float  # NaN where it is unknown
    is_weighted: bool = False
    clusters: int | None = None
    strata: int | None = None

    @classmethod
    def of(cls, decision: Decision) -> "Sample":
        design = decision.cases.design
        if design.is_simple:
            return cls(decision.matrix.n if design.allows_inference else math.nan)
        rows = decision.counted_cases()
        rows = rows[design.weights_of(rows) > 0]
        clusters, strata = (
            None if codes is None else int(np.count_nonzero(np.bincount(codes[rows])))
            for codes in (design.clusters, design.strata)
        )
        cases = float(design.counts_of(rows).sum()) if design.allows_inference else math.nan
        return cls(cases, design.sampling_weights is not None, clusters, strata)

    def __str__(self) -> str:
        """Such as "640 cases in 4 strata". Reading knows an export by these words."""
        parts = [counted(self.clusters, "cluster")] if self.clusters else []
        if self.strata:
            parts.append(counted(self.strata, "stratum", "strata"))
        if math.isnan(self.cases):
            return "a sample of unknown size"
        if parts:
            return f"{counted(self.cases, 'case')} in {' and '.join(parts)}"
        return counted(self.cases, "weighted case" if self.is_weighted else "case")
