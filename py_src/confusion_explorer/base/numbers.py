"""Numbers as people write them."""

import math
import re
from decimal import Decimal

NUMBER = re.compile(r"[-+−]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]{1,3})?")
THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([,' ’_\u00a0\u202f])[0-9]{3}(?:\1[0-9]{3})*(?:\.[0-9]+)?")
DOTTED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+")
_GROUPED_WITH_DECIMAL_COMMA = re.compile(r"[1-9][0-9]{0,2}([.' ’\u00a0\u202f])[0-9]{3}(?:\1[0-9]{3})*,[0-9]+")
# Missing among numbers, but possible classes among words.
NOT_AVAILABLE = frozenset({"nan", "na", "n/a", "<na>", "#n/a", "null", "none"})


def _plain(text: str) -> str:
    return text.replace("−", "-").replace(",", ".")


def to_number(text: str) -> float | None:
    """A score or label: a comma is a decimal comma, and 85% is 0.85."""
    digits = text.removesuffix("%").rstrip()
    if not NUMBER.fullmatch(digits):
        return None
    value = float(_plain(digits)) if digits == text else float(Decimal(_plain(digits)) / 100)
    return value if math.isfinite(value) else None


def to_count(text: str) -> float | None:
    """A count: 1,204 is a thousand and more."""
    if match := THOUSANDS.fullmatch(text):
        text = text.replace(match[1], "")
    elif text.count(".") > 1 and DOTTED_THOUSANDS.fullmatch(text):
        text = text.replace(".", "")
    return to_number(text)


def whole_name(text: str) -> str | None:
    """The one spelling of a whole number (1, 1.0 and 1e+00 are all "1"), exact however long it is."""
    if not NUMBER.fullmatch(text):
        return None
    if text.isdigit():
        return text.lstrip("0") or "0"
    value = Decimal(_plain(text))
    return str(int(value)) if value == value.to_integral_value() else None


def is_absent(text: str) -> bool:
    return not text or text.casefold() in NOT_AVAILABLE


class Mistyped(ValueError):
    """A value that a field, flag or link cannot take."""

    def __init__(self, text: str, reason: str) -> None:
        super().__init__(reason)
        self.text, self.reason = text, reason


def _readings(text: str, *, is_amount: bool) -> list[float]:
    """What a number that stands alone could mean, the likelier first."""
    if match := _GROUPED_WITH_DECIMAL_COMMA.fullmatch(text):
        text = text.replace(match[1], "")
    grouped, decimal = to_count(text), to_number(text)
    if grouped is None:
        return []
    # Nobody pads a typed decimal to three places, so a last zero points to thousands: 10,000 or 2.500.
    is_padded = text.endswith("0")
    if decimal is not None and decimal != grouped and not is_padded:
        return [grouped, decimal]
    if is_amount and is_padded and decimal is not None and DOTTED_THOUSANDS.fullmatch(text):
        return [float(text.replace(".", "")), decimal]
    return [grouped]


def _range_in_words(low: float, high: float, *, is_whole: bool) -> str:
    kind = "a whole number" if is_whole else "a number"
    if low == -math.inf:
        return kind
    if 0 < low < high < 1 and high - low > 0.99:
        return f"{kind} between 0 and 1, such as 0.35 or 35%"
    return f"{kind} of {low:g} or more" if high == math.inf else f"{kind} from {low:g} to {high:,.16g}"


def read_typed(given: object, low: float = -math.inf, high: float = math.inf, *, is_whole: bool = False) -> float:
    """A number from a field, flag or link. Of two readings, the range or wholeness must leave just one."""
    text = str(given).strip()
    sign, digits = (-1, text[1:]) if text.startswith(("-", "−")) else (1, text.removeprefix("+"))
    readings = [] if digits.startswith(("-", "−", "+")) else _readings(digits, is_amount=low >= 0)
    readings = [sign * value + 0.0 for value in readings]
    fitting = [value for value in readings if low <= value <= high and (value.is_integer() or not is_whole)]
    if len(fitting) > 1:
        one, other = (f"{value:.15g}" for value in fitting)
        raise Mistyped(text, f"it could mean {one} or {other}, so write one of those")
    if not fitting:
        is_negative = low == 0 and any(value < 0 for value in readings)
        shown_high = high if readings or high < 1e9 else math.inf  # a far limit is no help with a word
        wanted = "zero or more" if is_negative else _range_in_words(low, shown_high, is_whole=is_whole)
        raise Mistyped(text, f"it must be {wanted}")
    return fitting[0]
