"""Tests: could chance alone have given this?"""

from functools import partial

import numpy as np

from confusion_explorer.base.arrays import Array, divide
from confusion_explorer.stats.uncertainty.distributions import binomial_at_least, two_sided_normal

from .metric import Formula, Metric

_NO_ERRORS = "there is no false positive and no false negative for {c}"
_test = partial(Metric, group="Tests", unit="p", better="", needs_counts=True)


def mcnemar_exact(one: Array, other: Array) -> Array:
    """The two-sided p-value for two counts of opposite disagreements."""
    return np.asarray(np.minimum(1, 2 * binomial_at_least(np.maximum(one, other), one + other, np.array(0.5))))


def mcnemar_corrected(one: Array, other: Array) -> Array:
    """χ² with Edwards' continuity correction. As in R, equal counts get no correction."""
    return divide(np.maximum(abs(one - other) - 1, 0) ** 2, one + other)


TESTS = [
    _test(
        id="no_information_p",
        name="Accuracy against the no-information rate",
        aliases=("P-Value [Acc > NIR]", "binomial test"),
        meaning="The p-value for beating the commonest class. Small means that luck is an unlikely explanation.",
        formula=Formula("P(at least {correct} right of {n}, each with chance {no_information_rate})"),
        function=lambda t: binomial_at_least(t.correct, t.n, t.commonest / t.n),
        better="lower",
    ),
    _test(
        id="mcnemar_p",
        name="McNemar’s test",
        aliases=("McNemar chi-squared",),
        meaning="The p-value for {c} being missed and falsely predicted equally often. Small means a lopsided model.",
        formula=Formula("P(χ² ≥ max(|{fp} − {fn}| − 1, 0)² / ({fp} + {fn}))"),
        function=lambda o: two_sided_normal(np.sqrt(mcnemar_corrected(o.fp, o.fn))),
        per_class=True,
        undefined=_NO_ERRORS,
    ),
    _test(
        id="mcnemar_exact_p",
        name="McNemar’s exact test",
        meaning="The same question for {c} with no approximation: the one to quote when errors are few.",
        formula=Formula("2 × P(at least max({fp}, {fn}) heads in {fp} + {fn} coin tosses)"),
        function=lambda o: np.where(o.fp + o.fn > 0, mcnemar_exact(o.fp, o.fn), np.nan),
        per_class=True,
        undefined=_NO_ERRORS,
    ),
]
