"""The kinds of value that a setting can take, and how each is checked."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Kind:
    """How a setting's value is checked. `parse` raises ValueError for a bad one."""

    parse: Callable[[Any], Any]
    expected: str
    choices: tuple[str, ...] = ()
    repeats: int = 0  # for a list, the number of words in each item


def one_of(*choices: str) -> Kind:
    return Kind(lambda value: choices[choices.index(str(value))], "one of " + ", ".join(choices), choices)


def _decimal(value: Any) -> float:
    text = str(value).strip().replace(",", ".")
    return float(f"{text.rstrip('% ')}e-2") if text.endswith("%") else float(text)


def number(low: float, high: float, cast: type = float) -> Kind:
    def parse(value: Any) -> Any:
        parsed = cast(value) if cast is int else _decimal(value)
        if not (math.isfinite(parsed) and low <= parsed <= high):
            raise ValueError(value)
        return parsed

    return Kind(parse, f"a {'whole ' * (cast is int)}number" + f" from {low:g} to {high:g}" * math.isfinite(high))


def slug(value: Any) -> str:
    if not (len(value) <= 60 and value.isascii() and value.replace("-", "").replace("_", "").isalnum()):
        raise ValueError(value)
    return str(value)


def cut_off(value: Any) -> str:
    goal, _, level = str(value).partition(":")
    if goal in ("recall", "precision", "specificity"):
        return f"{goal}:{number(0, 1).parse(level):g}"
    return (
        goal if value in ("f1", "youden", "cost") else repr(number(-math.inf, math.inf).parse(value)).removesuffix(".0")
    )


def prices(items: Any) -> tuple[tuple[str, str, float], ...]:
    latest = {(str(actual), str(predicted)): PRICE.parse(price) for actual, predicted, price in items}
    return tuple((*cell, price) for cell, price in latest.items())


PRICE = number(0, 1e12)
TEXT = Kind(str, "text")
NAME = Kind(slug, "a name made of letters, digits and hyphens")
NAMES = Kind(lambda value: ",".join(map(slug, str(value).split(","))), "names with commas between")
TEXTS = Kind(
    lambda items: (items,) if isinstance(items, str) else tuple(map(str, items)), "a list of labels", repeats=1
)
PAIRS = Kind(lambda items: tuple((str(old), str(new)) for old, new in items), "pairs of labels", repeats=2)
SWITCH = Kind(lambda value: value if isinstance(value, bool) else ("0", "1").index(str(value)) == 1, "0 or 1")
