"""The sampling design as the user knows it: by the names of its strata, and not as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Stratum:
    identity: str  # its label in the input, which no rename or merge changes
    name: str
    cases: float  # how many were observed
    size: float | None = None


@dataclass(frozen=True)
class Strata:
    source: str = ""  # a column, or a ready-made matrix's "actual" or "predicted"; empty for the predicted classes
    each: Sequence[Stratum] = ()
    problem: str = ""  # why the sizes that were given cannot be used
