"""A small line, bar or interval chart, laid out for chart.html."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from confusion_explorer.analysis.vocabulary import Vocabulary
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.formatting import typed

WIDTH, RIGHT, TOP, BOTTOM = 360, 14, 30, 40
BLUE, ORANGE, GREEN, GREY, INK = "blue", "orange", "green", "grey", "ink"
_MOST_POINTS = 240
_PLOT_HEIGHT, _ROW_HEIGHT, _LETTER_WIDTH = 200, 18, 6.5

Values = Array | Sequence[float]


def ticks(low: float, high: float, most: int = 5) -> list[float]:
    rough = (high - low) / most
    power = 10 ** math.floor(math.log10(rough))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough * 0.999)
    return [at * step for at in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def thinned(*coordinates: Array) -> Array:
    """Points about evenly spaced along a curve in the unit square, with both ends of every long jump."""
    if len(coordinates[0]) <= _MOST_POINTS:
        return np.arange(len(coordinates[0]))
    travelled = np.cumsum(np.fmax(sum(abs(np.diff(values)) for values in coordinates), 0))  # fmax drops NaN
    after = np.searchsorted(travelled, np.linspace(0, travelled[-1], _MOST_POINTS))
    jumps = after[np.diff(travelled[np.stack([after - 1, after]).clip(0)], axis=0)[0] > travelled[-1] / _MOST_POINTS]
    return np.unique(np.concatenate([[0, len(travelled)], after + 1, jumps]))


class Mark(NamedTuple):
    path: str
    colour: str
    kind: str = "line"  # or dashed, dotted, area, dashed-area, dots
    name: str = ""  # in the legend


@dataclass(frozen=True)
class Chart:
    id: str
    title: str
    x_name: str
    y_name: str
    x_range: tuple[float, float] = (0, 1)
    y_range: tuple[float, float] = (0, 1)
    row_names: Sequence[str] = ()  # in place of numbers down the side
    marks: tuple[Mark, ...] = ()
    stops: str = ""  # "x,y,threshold" for each place that dragging can reach; no y where only x matters

    width: ClassVar[int] = WIDTH
    top: ClassVar[int] = TOP
    right: ClassVar[int] = WIDTH - RIGHT

    @cached_property
    def left(self) -> float:
        return 14 + _LETTER_WIDTH * max(map(len, self.row_names)) if self.row_names else 48

    @property
    def bottom(self) -> int:
        return TOP + (_ROW_HEIGHT * len(self.row_names) if self.row_names else _PLOT_HEIGHT)

    @property
    def height(self) -> int:
        return self.bottom + BOTTOM

    def reworded(self, vocabulary: Vocabulary) -> "Chart":
        title, x_name, y_name = map(vocabulary.reworded, (self.title, self.x_name, self.y_name))
        marks = tuple(mark._replace(name=vocabulary.reworded(mark.name)) for mark in self.marks)
        return replace(self, title=title, x_name=x_name, y_name=y_name, marks=marks)

    @cached_property
    def x_ticks(self) -> list[tuple[str, str]]:
        return [(f"{float(self.x(at)):.1f}", f"{at:.6g}") for at in ticks(*self.x_range)]

    @cached_property
    def y_ticks(self) -> list[tuple[str, str]]:
        side = enumerate(self.row_names) if self.row_names else ((at, f"{at:.3g}") for at in ticks(*self.y_range))
        return [(f"{float(self.y(at)):.1f}", text) for at, text in side]

    def x(self, values: Array | float) -> Array:
        low, high = self.x_range
        share = (np.clip(values, low, high) - low) / (high - low)
        return np.asarray(self.left + share * (self.right - self.left))

    def y(self, values: Array | float) -> Array:
        low, high = self.y_range
        share = (np.asarray(values) - low) / (high - low)
        return np.asarray(self.bottom - share.clip(0, 1) * (self.bottom - self.top))

    def mark(self, xs: Values, ys: Values, colour: str, kind: str = "line", name: str = "") -> Mark:
        places = zip(self.x(np.asarray(xs)).tolist(), self.y(np.asarray(ys)).tolist(), strict=True)
        points = [f"{x:.1f} {y:.1f}" for x, y in places if not math.isnan(x + y)]
        if kind == "dots":
            return Mark("".join(f"M{point}h0" for point in points), colour, kind, name)
        return Mark("M" + "L".join(points) if points else "", colour, kind, name)

    def with_marks(self, *marks: Mark) -> "Chart":
        return replace(self, marks=(*self.marks, *marks))

    def with_stops(self, thresholds: Sequence[float], xs: Array, ys: Array | None = None) -> "Chart":
        heights = [""] * len(xs) if ys is None else [f"{y:.0f}" for y in self.y(ys).tolist()]
        places = zip(self.x(xs).tolist(), heights, thresholds, strict=True)
        stops = (f"{x:.1f},{y},{typed(at)}" for x, y, at in places if not math.isnan(x) and y != "nan")
        return replace(self, stops=" ".join(stops))
