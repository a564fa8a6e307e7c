"""A small line, bar or interval chart, laid out for chart.html."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.formatting import typed

WIDTH, RIGHT, TOP, BOTTOM = 360, 14, 30, 40
BLUE, ORANGE, GREEN, GREY = "blue", "orange", "green", "grey"
_MOST_POINTS = 240


def ticks(low: float, high: float, most: int = 5) -> list[float]:
    rough = (high - low) / most
    step = next(
        size for factor in (1, 2, 5, 10) if (size := factor * 10 ** math.floor(math.log10(rough))) >= rough * 0.999
    )
    return [at * step for at in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def thinned(*coordinates: Array) -> Array:
    """Points about evenly spaced along a curve in the unit square, with both ends of every long jump."""
    if len(coordinates[0]) <= _MOST_POINTS:
        return np.arange(len(coordinates[0]))
    travelled = np.cumsum(np.fmax(sum(abs(np.diff(values)) for values in coordinates), 0))  # fmax drops NaN
    after = np.searchsorted(travelled, np.linspace(0, travelled[-1], _MOST_POINTS))
    jumps = after[np.diff(travelled[np.stack([after - 1, after]).clip(0)], axis=0)[0] > travelled[-1] / _MOST_POINTS]
    return np.unique(np.concatenate([[0, len(travelled)], after + 1, jumps]))


@dataclass(frozen=True)
class Mark:
    path: str
    colour: str
    kind: str = "line"  # or dashed, dotted, area, dots
    name: str = ""  # in the legend


@dataclass
class Chart:
    id: str
    title: str
    x_name: str
    y_name: str
    x_range: tuple[float, float] = (0, 1)
    y_range: tuple[float, float] = (0, 1)
    row_names: Sequence[str] = ()  # in place of numbers down the side
    marks: list[Mark] = field(default_factory=list)
    stops: str = ""  # "x,y,threshold" for each place that dragging can reach; no y where only x matters

    def __post_init__(self) -> None:
        self.width, self.top, self.right = WIDTH, TOP, WIDTH - RIGHT
        self.left = 14 + 6.5 * max(map(len, self.row_names)) if self.row_names else 48
        self.bottom = TOP + (18 * len(self.row_names) if self.row_names else 200)
        self.height = self.bottom + BOTTOM
        self.x_ticks = [(f"{float(self.x(at)):.1f}", f"{at:.6g}") for at in ticks(*self.x_range)]
        side = enumerate(self.row_names) if self.row_names else ((at, f"{at:.3g}") for at in ticks(*self.y_range))
        self.y_ticks = [(f"{float(self.y(at)):.1f}", text) for at, text in side]

    def x(self, values: Array | float) -> Array:
        share = (np.clip(values, *self.x_range) - self.x_range[0]) / (self.x_range[1] - self.x_range[0])
        return np.asarray(self.left + share * (self.right - self.left))

    def y(self, values: Array | float) -> Array:
        share = (np.asarray(values) - self.y_range[0]) / (self.y_range[1] - self.y_range[0])
        return np.asarray(self.bottom - share.clip(0, 1) * (self.bottom - self.top))

    def mark(
        self, xs: Array | Sequence[float], ys: Array | Sequence[float], colour: str, kind: str = "line", name: str = ""
    ) -> Mark:
        places = zip(self.x(np.asarray(xs)).tolist(), self.y(np.asarray(ys)).tolist(), strict=True)
        points = [f"{x:.1f} {y:.1f}" for x, y in places if not math.isnan(x + y)]
        path = "".join(f"M{point}h0" for point in points) if kind == "dots" else "M" * bool(points) + "L".join(points)
        return Mark(path, colour, kind, name)

    def add(
        self, xs: Array | Sequence[float], ys: Array | Sequence[float], colour: str, kind: str = "line", name: str = ""
    ) -> None:
        self.marks.append(self.mark(xs, ys, colour, kind, name))

    def set_stops(self, thresholds: Sequence[float], xs: Array, ys: Array | None = None) -> None:
        heights = [""] * len(xs) if ys is None else [f"{y:.0f}" for y in self.y(ys).tolist()]
        places = zip(self.x(xs).tolist(), heights, thresholds, strict=True)
        self.stops = " ".join(f"{x:.1f},{y},{typed(at)}" for x, y, at in places if not math.isnan(x) and y != "nan")
