"""How numbers are written."""

import math
from dataclasses import dataclass

UNDEFINED = "—"


def count_text(count: float) -> str:
    if count == round(count):
        return f"{count:,.0f}"
    if abs(count) >= 1000:
        return f"{count:,.0f}"
    return f"{count:.3g}" if abs(count) < 1 else f"{count:,.2f}"


def typed(value: float) -> str:
    """The shortest text that reads back as the same number. A rounded threshold could split the cases differently."""
    return repr(float(value)).removesuffix(".0")


def exact(value: float) -> int | float | None:
    """A value for machines: whole where it is whole, and None where it is undefined."""
    return (
        None
        if not math.isfinite(value)
        else int(value)
        if value == round(value) and abs(value) < 2**53
        else float(value)
    )


@dataclass(frozen=True)
class Style:
    decimals: int = 3
    percent: bool = False

    def __call__(self, value: float, unit: str = "share") -> str:
        """Rounding never turns an imperfect score into 1, nor a small one into 0."""
        value = float(value)
        if not math.isfinite(value):
            return UNDEFINED if math.isnan(value) else "∞" if value > 0 else "−∞"
        scale, places, sign = (
            (100, max(self.decimals - 2, 0), "%") if self.percent and unit == "share" else (1, self.decimals, "")
        )
        step = 10.0**-places
        size, shown = abs(value) * scale, round(abs(value) * scale, places)
        bound = ""
        if shown == 0 and (size > 1e-15 or unit == "p"):
            shown, bound = step, "<" if value >= 0 else ">"
        elif shown == scale and size < scale * (1 - 1e-15):
            shown, bound = scale - step, ">" if value > 0 else "<"
        return f"{bound}{'−' * (value < 0 < shown)}{shown:,.{places}f}{sign}"


percent = Style(3, percent=True)
