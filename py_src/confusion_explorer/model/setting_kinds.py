"""The kinds of value that a setting can take, and how each is checked."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from confusion_explorer.base.numbers import THOUSANDS, Mistyped, read_typed

from .role import Role


@dataclass(frozen=True)
class Kind:
    """How a setting's value is checked. `parse` raises ValueError for a bad one."""

    parse: Callable[[Any], Any]
    expected: str
    choices: tuple[str, ...] = ()
    repeats: int = 0  # for a list, the number of words in each item


def one_of(*choices: str) -> Kind:
    def parse(value: Any) -> str:
        text = str(value).removesuffix(".0")  # scikit-learn's zero_division is often written 1.0
        return choices[choices.index(text)]

    return Kind(parse, "one of " + ", ".join(choices), choices)


def number(low: float, high: float, cast: type = float) -> Kind:
    def parse(value: Any) -> Any:
        return cast(read_typed(value, low, high, is_whole=cast is int))

    expected = "a whole number" if cast is int else "a number"
    return Kind(parse, f"{expected} from {low:g} to {high:g}" if math.isfinite(high) else expected)


def slug(value: Any) -> str:
    if not (len(value) <= 60 and value.isascii() and value.replace("-", "").replace("_", "").isalnum()):
        raise ValueError(value)
    return str(value)


def _threshold(value: Any) -> str:
    goal, _, level = str(value).partition(":")
    if goal in ("recall", "precision", "specificity"):
        return f"{goal}:{number(0, 1).parse(level):g}"
    if value in ("f1", "youden", "cost"):
        return str(value)
    text = str(value).strip()
    if text[:1].isalpha():
        raise Mistyped(text, f"it must be {THRESHOLD.expected}")
    cut_off = read_typed(text)
    if text.endswith("%"):  # what that is depends on the score's scale
        return f"{100 * cut_off:.15g}%"
    return repr(cut_off).removesuffix(".0")


def _header(value: Any) -> str:
    if value in ("auto", "yes", "no"):
        return str(value)
    try:
        return str(number(1, 1e7, int).parse(value))
    except Mistyped as fault:
        raise Mistyped(fault.text, f"it must be {HEADER.expected}") from None


def _latest(items: Iterable[tuple[Any, ...]]) -> tuple[tuple[Any, ...], ...]:
    """Of items that differ only in their last word, the last one given, in the order in which they were given."""
    latest: dict[tuple[Any, ...], tuple[Any, ...]] = {}
    for item in items:
        latest.pop(item[:-1], None)
        latest[item[:-1]] = item
    return tuple(latest.values())


def _labels(items: Any) -> tuple[str, ...]:
    is_one = isinstance(items, str) or not isinstance(items, Iterable)
    return (str(items),) if is_one else tuple(dict.fromkeys(map(str, items)))


def _pairs(items: Any) -> tuple[tuple[str, str], ...]:
    return tuple((str(first), str(second)) for first, second in items)


def _recodings(items: Any) -> tuple[tuple[str, ...], ...]:
    return _latest((str(column), str(old), str(new)) for column, old, new in items)


def _roles(items: Any) -> tuple[tuple[str, ...], ...]:
    return _latest((column, str(Role.parse(role))) for column, role in _pairs(items))


def _model_thresholds(items: Any) -> tuple[tuple[str, ...], ...]:
    """A blank threshold takes back an earlier one."""
    latest = _latest((str(model), threshold) for model, threshold in items)
    return tuple((model, THRESHOLD.parse(threshold)) for model, threshold in latest if threshold != "")


def _prices(items: Any) -> tuple[tuple[Any, ...], ...]:
    return _latest((str(actual), str(predicted), PRICE.parse(price)) for actual, predicted, price in items)


def _sizes(items: Any) -> tuple[tuple[Any, ...], ...]:
    """A blank size takes back an earlier one."""
    latest = _latest((str(name), size) for name, size in items)
    grouped = [size for _, size in latest if isinstance(size, str) and "," in size]
    if len(grouped) > 1 and all(map(THOUSANDS.fullmatch, grouped)):  # a column settles what one number cannot
        latest = tuple((name, size.replace(",", "") if size in grouped else size) for name, size in latest)
    return tuple((name, SIZE.parse(size)) for name, size in latest if size != "")


def _name_map(given: Any) -> tuple[tuple[str, str], ...]:
    from .name_maps import parse_name_map  # seldom needed, so kept out of start-up

    return parse_name_map(given).pairs


def _switch(value: Any) -> bool:
    return value if isinstance(value, bool) else ("0", "1").index(str(value)) == 1


PRICE = number(0, 1e12)
SIZE = number(0, 1e15)
TEXT = Kind(str, "text")
NAME = Kind(slug, "a name made of letters, digits and hyphens")
NAMES = Kind(lambda value: ",".join(map(slug, str(value).split(","))), "names with commas between")
THRESHOLD = Kind(_threshold, "a number, f1, youden, cost, or a goal such as recall:0.9")
MODEL_THRESHOLDS = Kind(_model_thresholds, f"a model and {THRESHOLD.expected}", repeats=2)
HEADER = Kind(_header, "auto, yes, no or the number of a line")
TEXTS = Kind(_labels, "a list of labels", repeats=1)
PAIRS = Kind(_pairs, "pairs of labels", repeats=2)
RENAMES = Kind(lambda items: _latest(_pairs(items)), "pairs of labels", repeats=2)
NAME_MAP = Kind(_name_map, "class names: id2label, a list, or two columns of codes and names")
RECODINGS = Kind(_recodings, "a column and two labels", repeats=3)
ROLES = Kind(_roles, "a column and a role, such as predicted, score@MODEL, probability:CLASS or feature", repeats=2)
PRICES = Kind(_prices, "an actual class, a predicted class and a cost", repeats=3)
SIZES = Kind(_sizes, "a stratum and its size, a number of 0 or more", repeats=2)
SWITCH = Kind(_switch, "0 or 1")
