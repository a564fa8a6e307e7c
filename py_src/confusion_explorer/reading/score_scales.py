"""What the numbers in a model's class columns are. Each function takes a row per class and a column per case."""

from collections.abc import Iterable

import numpy as np

from confusion_explorer.base.arrays import Array

from . import vocabulary

_LOG_WORDS = frozenset({"logit", "logits", "logprob", "logprobs", "logproba", "logp", "log"})
_ROUNDING = 0.02


def _add_up(table: Array) -> bool:
    """To 1 or to 100, as far as rounding each to a whole percent allows."""
    totals, slack = table.sum(axis=0), min(max(_ROUNDING, 0.005 * len(table)), 0.1)
    return any(np.mean(abs(totals / whole - 1) <= slack) >= 0.9 for whole in (1, 100))


def are_logits(table: Array, names: Iterable[str]) -> bool:
    """Or log-probabilities. Probabilities, percentages, votes and sigmoids are never below zero."""
    lowest = table.min()
    is_negative = lowest < -1e-6
    if all(vocabulary.has_word(name, _LOG_WORDS) for name in names):
        return bool(is_negative) or not _add_up(table)
    if not is_negative or _add_up(table):
        return False
    is_code_for_missing = lowest % 1 == 0 and table.max() <= 1 and (table[table < 0] == lowest).all()
    return not is_code_for_missing


def are_shares(table: Array) -> bool:
    """Whether the classes divide one whole between them, as with probabilities and votes, so that they can be added."""
    totals = table.sum(axis=0)
    return bool(table.min() >= -1e-6) and (_add_up(table) or bool(np.ptp(totals) <= _ROUNDING * totals.max()))


def softmax(table: Array) -> Array:
    with np.errstate(over="ignore"):
        powers = np.exp(table - table.max(axis=0))
    return np.asarray(powers / powers.sum(axis=0))
