"""What is declared about a metric."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from confusion_explorer.base.arrays import Array, divide

Function = Callable[[Any], Any]  # of Outcomes for a class's metric, of a Tally for the whole matrix's


@dataclass(frozen=True)
class Formula:
    """A fraction, or just its top. Each {term} is a tally's attribute or another metric's id."""

    above: str
    below: str = ""


@dataclass(frozen=True, kw_only=True)
class Metric:
    id: str
    name: str
    aliases: tuple[str, ...] = ()
    group: str
    meaning: str  # for a class's metric, {c} stands for the class
    formula: Formula
    two_class_formula: Formula | None = None
    function: Function
    range: tuple[float, float] = (0, 1)
    better: Literal["higher", "lower", ""] = "higher"
    unit: Literal["share", "index", "p"] = "share"
    undefined: str = ""  # why, when it is
    remark: Callable[[Any], str] | None = None  # a word on a value that is only a convention

    needs_counts: bool = False  # fractional weights are not cases to be counted

    per_class: bool = False
    averaged: bool = False  # whether its macro, weighted and micro averages mean anything
    average_of: "tuple[str, Metric] | None" = None

    # How it gets an interval: as successes out of trials (perhaps rescaled), by its logarithm, or else by bootstrap.
    proportion: Function | None = None
    dispersion: Function | None = None  # the proportion's variance as a multiple of a binomial one, if not 1
    rescale: Callable[[Array, Any], Array] | None = None
    log_variance: Function | None = None
    needs_dense: bool = False  # a thinly filled matrix inflates it by more than a bootstrap can tell

    @property
    def short_name(self) -> str:
        """The name as it stands inside a sentence."""
        is_named_for_someone = self.name.endswith("index") or ("’" in self.name and not self.name.endswith("accuracy"))
        is_plain_word = self.name[1:2].islower() and not is_named_for_someone
        return self.name[0].lower() + self.name[1:] if is_plain_word else self.name

    @property
    def range_text(self) -> str:
        low, high = ("∞" if math.isinf(end) else f"{end:g}".replace("-", "−") for end in self.range)
        span = f"{'−∞' if low == '∞' else low} to {high}"
        return f"{span}; {self.better} is better" if self.better else span


def share(parts: Function, **declared: Any) -> Metric:
    """A metric that is a count of successes out of a count of trials."""
    return Metric(function=lambda tally: divide(*parts(tally)), proportion=parts, **declared)
