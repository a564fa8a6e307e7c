"""Scores such as 0.8125, read eight characters at a time. In the browser that is four times as quick as numpy."""

import numpy as np

from confusion_explorer.base.arrays import Array

ZERO = b"0.00000000000000"  # the longest form whose digits a float holds exactly
_TOP_BITS = np.uint64(0x8080808080808080)
# Added to a byte, these set its top bit unless it is a digit or, in second place, the point.
_LIMITS = np.frombuffer(b"\x76\x7f" + b"\x76" * 14, "<u8")


def _eight_digits(word: Array) -> Array:
    """Join neighbours into twos, fours and then eight."""
    for digits, kept in ((1, 0x00FF00FF00FF00FF), (2, 0x0000FFFF0000FFFF), (4, 0xFFFFFFFF)):
        word = word * np.uint64(1 + (10**digits << 8 * digits))
        word >>= np.uint64(8 * digits)
        word &= np.uint64(kept)
    return word.astype(np.int32)


def short_decimals(words: list[Array]) -> tuple[Array, Array]:
    """From cells as one or two words of their difference from ZERO: the values, and where they are not valid."""
    faults = [(word + limit) | word for word, limit in zip(words, _LIMITS, strict=False)]
    first = words[0] & np.uint64(0xFF)
    whole = _eight_digits(words[0] + first * np.uint64(255)).astype(float)  # the first digit moves onto the point
    if len(words) == 2:
        whole = whole * 1e8 + _eight_digits(words[1])
    # One division of two exact numbers rounds just as reading the text does.
    return whole / 10.0 ** (8 * len(words) - 2), ((faults[0] | faults[-1]) & _TOP_BITS).astype(bool)
