"""An interval, and whether there is to be one."""

import math
from dataclasses import dataclass

from confusion_explorer.base.arrays import Array
from confusion_explorer.model.design import Design
from confusion_explorer.model.options import MeasureOptions

NO_INTERVAL_FOR_UNKNOWN_SIZE = "There are no intervals: for this matrix, the number of independent cases is unknown."


@dataclass(frozen=True)
class Interval:
    low: float
    high: float
    method: str

    @property
    def is_pending(self) -> bool:
        """Whether this only holds the place of an interval that is still being worked out."""
        return math.isnan(self.low)


@dataclass(frozen=True, eq=False)
class Bounds:
    """The intervals of many values at once."""

    low: Array
    high: Array
    method: str
    is_modified: Array | None = None  # where an end was moved outwards, so that the method's name alone would mislead

    def at(self, position: int | tuple[()], value: float) -> Interval:
        """One of them, which rounding must not part from its value."""
        is_modified = self.is_modified is not None and self.is_modified[position]
        method = f"modified {self.method}" if is_modified else self.method
        return Interval(min(float(self.low[position]), value), max(float(self.high[position]), value), method)


def wants_intervals(design: Design, options: MeasureOptions) -> bool:
    return design.allows_inference and options.interval != "none"
