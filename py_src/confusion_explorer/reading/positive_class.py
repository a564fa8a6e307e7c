"""Which class is the positive one. It goes by identities, so that renaming a class changes nothing."""

import numpy as np

from confusion_explorer.base.arrays import count_by
from confusion_explorer.model.cases import Cases
from confusion_explorer.model.options import ReadOptions

from .class_coding import mapped_names
from .labels import positive_by_name


def _rarest(cases: Cases) -> int:
    support = count_by(cases.truth, len(cases.classes), cases.design.weights)
    if len(support) > 2:
        support[support == 0] = np.inf
    return int(np.flatnonzero(support == support.min())[-1])  # of equals the last, as 1 follows 0


def assumed_class(cases: Cases, options: ReadOptions) -> int:
    """The class that a score points to, and the positive one, where nothing in the input says."""
    given = cases.classes.codes_of(options.assumed)
    if given and len(given) == len(options.assumed) and len(cases.classes) == 2:
        return given[0]
    named = positive_by_name(cases.classes.ids)
    return _rarest(cases) if named is None else named


def positive_class(cases: Cases, options: ReadOptions, assumed: int, scored: str = "") -> int:
    """The user's choice, else a class named for yes, else the one that a score is named for, else the assumed one."""
    if options.positive:
        return cases.classes.find(options.positive)
    ids = cases.classes.ids
    mapped = mapped_names(options, ids)  # a map says what the codes mean, where a rename only changes how they look
    candidates = (
        positive_by_name([mapped.get(each, each) for each in ids]),
        positive_by_name(ids),
        cases.classes.code_of(scored),
    )
    return next((code for code in candidates if code is not None), assumed)
