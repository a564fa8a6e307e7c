"""A value as it is shown, with its interval. Blocks are named tuples, which cost less at start-up than dataclasses."""

from collections.abc import Mapping
from typing import NamedTuple

from confusion_explorer.base.formatting import Style, count_text
from confusion_explorer.model.options import MeasureOptions, ViewOptions
from confusion_explorer.stats.uncertainty.interval import Interval

PENDING = "…"


class ShownInterval(NamedTuple):
    low: float
    high: float
    low_text: str
    high_text: str
    level: str
    method: str
    is_pending: bool

    @property
    def compact(self) -> str:
        return PENDING if self.is_pending else f"{self.low_text}–{self.high_text}"

    @property
    def ends(self) -> str:
        return PENDING if self.is_pending else f"{self.low_text} to {self.high_text}"

    @property
    def in_full(self) -> str:
        return f"{self.level} {self.method}: {self.ends}"


class Number(NamedTuple):
    value: float
    text: str
    interval: ShownInterval | None = None
    caveat: str = ""  # a word or two, drawn in place of the interval
    remark: str = ""  # a sentence, shown on pointing
    attributes: Mapping[str, str] | None = None  # what marks it in HTML

    def __str__(self) -> str:
        return self.text


def style_of(view: ViewOptions) -> Style:
    return Style(view.decimals, view.style == "percent")


def level_text(options: MeasureOptions) -> str:
    return f"{100 * options.level:g}%"


def count_number(count: float) -> Number:
    return Number(count, count_text(count))


class NumberFormat:
    """Writes values and their intervals in the user's style."""

    def __init__(self, view: ViewOptions, options: MeasureOptions) -> None:
        self.style, self.level = style_of(view), level_text(options)

    def number(self, value: float, interval: Interval | None = None, unit: str = "share") -> Number:
        shown = None
        if interval:
            low, high = self.style(interval.low, unit), self.style(interval.high, unit)
            shown = ShownInterval(
                interval.low, interval.high, low, high, self.level, interval.method, interval.is_pending
            )
        return Number(value, self.style(value, unit), shown)
