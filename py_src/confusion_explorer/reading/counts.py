"""Counts as typed or printed, checked before they weight anything."""

from collections.abc import Callable, Sequence

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.numbers import DOTTED_THOUSANDS, NUMBER, THOUSANDS, to_count, to_number
from confusion_explorer.base.problems import Refusal, quote


def parse_counts(texts: Sequence[str], place_of: Callable[[int], str]) -> Array:
    """Refuse anything but numbers of zero or more. `place_of` names the place of a text for the message."""
    values, distinct = {}, dict.fromkeys(texts)
    # Beside 0,75 the comma in 1,125 is a decimal one too.
    has_decimal_commas = any(
        "," in text and NUMBER.fullmatch(text) and not THOUSANDS.fullmatch(text) for text in distinct
    )
    for text in distinct:
        value = to_number(text) if has_decimal_commas and NUMBER.fullmatch(text) else to_count(text)
        if value is None or value < 0 or "%" in text:
            fault = "is not a number" if value is None else "is negative" if value < 0 else "is a share"
            message = (
                f"{place_of(texts.index(text))} has {quote(text)}, which {fault}. Give a count: 0, 1, 2 and so on."
            )
            raise Refusal("not-counts", message, cell=texts.index(text))
        values[text] = value
    dotted = [text for text in values if "." in text]
    undotted = any(value > 0 and "." not in text for text, value in values.items())
    if dotted and undotted and all(text.count(".") == 1 and DOTTED_THOUSANDS.fullmatch(text) for text in dotted):
        raise Refusal(
            "not-counts",
            f"{place_of(texts.index(dotted[0]))} has {quote(dotted[0])}, which could be thousands or a fraction. "
            f"Write {dotted[0].replace('.', '')} or {dotted[0]}0.",
            cell=texts.index(dotted[0]),
        )
    return np.fromiter(map(values.__getitem__, texts), float, len(texts))


def check_weights(weights: Array) -> None:
    if not weights.any():
        raise Refusal("empty", "Every weight is zero. At least one case is needed.")
    if weights.max() > limits.TOTAL.most or not limits.LEAST_TOTAL <= weights.sum() <= limits.TOTAL.most:
        message = "The weights must add up to between 10⁻⁹ and 10¹⁵. Rescale them, which changes no rate."
        raise Refusal("too-large" if weights.max() > 1 else "not-counts", message)


def check_total(counts: Array) -> None:
    limits.TOTAL.check(counts.max(initial=0))  # first, so that the sum cannot overflow
    limits.TOTAL.check(counts.sum())
    if counts.sum() < limits.LEAST_TOTAL:
        raise Refusal("empty", "Every count is zero. At least one case is needed.")
