"""Numbers as people write them."""

import math
import re
from decimal import Decimal

NUMBER = re.compile(r"[-+−]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]{1,3})?")
THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([,' ’_\u00a0\u202f])[0-9]{3}(?:\1[0-9]{3})*(?:\.[0-9]+)?")
DOTTED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+")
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
