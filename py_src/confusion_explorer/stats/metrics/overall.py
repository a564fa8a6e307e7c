"""How often the whole classifier is right."""

from functools import partial

import numpy as np

from confusion_explorer.base.arrays import Array, divide

from .metric import Formula, Metric, share
from .tally import Tally

_GROUP = "Overall"
_overall = partial(Metric, group=_GROUP)


def _balanced_accuracy(t: Tally) -> Array:
    return divide(np.nansum(divide(t.tp, t.actual), -1), t.present)


ACCURACY = share(
    lambda t: (t.correct, t.n),
    id="accuracy",
    name="Accuracy",
    aliases=("observed agreement", "fraction correct"),
    group=_GROUP,
    meaning="The share of all cases that were predicted correctly.",
    formula=Formula("{correct}", "{n}"),
)

OVERALL = [
    ACCURACY,
    _overall(
        id="balanced_accuracy",
        name="Balanced accuracy",
        aliases=("unweighted average recall", "UAR", "mean per-class accuracy"),
        meaning="The mean recall of the classes that occur, so a rare class counts as much as a common one.",
        formula=Formula("{recalls}", "{present}"),
        function=_balanced_accuracy,
    ),
    share(
        lambda t: (t.wrong, t.n),
        id="error_rate",
        name="Error rate",
        aliases=("misclassification rate", "zero-one loss", "Hamming loss"),
        group=_GROUP,
        meaning="The share of all cases that were predicted wrongly.",
        formula=Formula("{wrong}", "{n}"),
        better="lower",
    ),
    _overall(
        id="balanced_accuracy_adjusted",
        name="Adjusted balanced accuracy",
        meaning="Balanced accuracy rescaled so that guessing scores 0.",
        formula=Formula("{balanced_accuracy} − 1/{present}", "1 − 1/{present}"),
        function=lambda t: divide(_balanced_accuracy(t) - 1 / t.present, 1 - 1 / t.present),
        range=(-1, 1),
        unit="index",
        undefined="only one class occurs",
    ),
    share(
        lambda t: (t.commonest, t.n),
        id="no_information_rate",
        name="No-information rate",
        aliases=("NIR", "majority baseline", "null accuracy"),
        group=_GROUP,
        meaning="The accuracy of always answering the commonest class: the score to beat.",
        formula=Formula("{commonest}", "{n}"),
        better="",
    ),
]
