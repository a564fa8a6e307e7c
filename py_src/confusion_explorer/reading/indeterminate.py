"""Results that are neither positive nor negative: recognising them, and setting them aside."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.problems import Notice, Refusal, Remedy, counted, quote, quote_all
from confusion_explorer.model.cases import CODE, Cases, Model
from confusion_explorer.model.classes import MISSING
from confusion_explorer.model.indeterminates import Indeterminates, subset
from confusion_explorer.model.options import ReadOptions

from .labels import means_indeterminate
from .positive_class import assumed_class, positive_class
from .result import Reading

_CODE = "indeterminate-results"
_MOST_LABELS = 6  # beside the two classes


def _observed(cases: Cases, is_chosen: Array) -> float:
    return float(cases.design.counts_of(np.flatnonzero(is_chosen)).sum())


def _indeterminates(cases: Cases, codes: list[int], positive: str, *, are_left_out: bool) -> Indeterminates | None:
    """None unless two classes remain."""
    others = [code for code in range(len(cases.classes)) if code not in codes]
    if len(others) != 2 or cases.model.predicted is None:
        return None
    new_code = np.full(len(cases.classes), MISSING, CODE)
    new_code[others] = 0, 1
    truth, predicted = new_code[cases.truth], new_code[cases.model.predicted]
    recoded = Cases(cases.classes.take(others), truth, (Model("", predicted),), cases.design, positive)
    has_reference = truth != MISSING
    labels = tuple(cases.classes.names[code] for code in codes)
    is_indeterminate = predicted[has_reference] == MISSING
    return Indeterminates(labels, subset(recoded, has_reference), is_indeterminate, are_left_out)


def with_indeterminates_noticed(reading: Reading, options: ReadOptions) -> Reading:
    """Where labels say that they are indeterminate. The matrix keeps every case until the user says otherwise."""
    cases, classes = reading.shown, reading.shown.classes
    if not 2 < len(classes) <= 2 + _MOST_LABELS or cases.model.predicted is None:
        return reading
    codes = [code for code, name in enumerate(classes.names) if means_indeterminate(name)]
    if len(classes) - len(codes) != 2 or cases.matrix.row_totals[codes].any() or cases.positive in codes:
        return reading
    found = _indeterminates(cases, codes, cases.positive_class, are_left_out=False)
    assert found
    if not found.is_indeterminate.any():
        return reading
    # Only between two classes does "no cancer" show that "cancer" is the positive one.
    positive = positive_class(found.cases, options, assumed_class(found.cases, options))
    found = replace(found, cases=replace(found.cases, positive_class=found.cases.classes.ids[positive]))
    results = counted(_observed(found.cases, found.is_indeterminate), "indeterminate result")
    message = (
        f"The matrix counts {results} ({quote_all(found.labels)}) as wrong, in a class apart. The table of "
        "indeterminate results also gives sensitivity and specificity with them left out, and counted as positive."
    )
    remedy = Remedy("Leave them out of the matrix", add={"indeterminate": [classes.ids[code] for code in codes]})
    notices = [notice for notice in reading.notices if notice.code != "unseen-predictions"]
    notices.append(Notice(_CODE, message, [remedy]))
    return replace(reading, shown=replace(cases, has_indeterminates=True), notices=notices, indeterminates=found)


def _left_out_notice(cases: Cases, codes: list[int], labels: list[str]) -> Notice:
    assert cases.model.predicted is not None
    lacks_reference = np.isin(cases.truth, codes)
    counts = {
        "an indeterminate result": _observed(cases, np.isin(cases.model.predicted, codes) & ~lacks_reference),
        "an indeterminate reference standard": _observed(cases, lacks_reference),
    }
    parts = [f"{counted(count, 'case')} with {what}" for what, count in counts.items() if count]
    message = f"Left out of the matrix and its metrics: {' and '.join(parts) or 'no case'} ({quote_all(labels)})."
    return Notice(_CODE, message, [Remedy("Put them back", {"indeterminate": ""})], left_out=" and ".join(parts))


def _weighted_as(whole: Reading, reading: Reading, codes: list[int]) -> Reading:
    """A stratum's size covers its indeterminate cases too, so the rest are a group within the whole sample."""
    cases, predicted = whole.shown, whole.shown.model.predicted
    assert predicted is not None
    is_determinate = ~np.isin(cases.truth, codes) & ~np.isin(predicted, codes)
    shown = replace(reading.shown, design=cases.design.of_group(np.flatnonzero(is_determinate)))
    of_all_models = shown
    if cases.table:
        of_all_models = replace(reading.cases, design=whole.cases.design.of_group(np.arange(len(whole.cases))))
    return replace(reading, cases=of_all_models, shown=shown, strata=whole.strata)


def without_indeterminates(whole: Reading, options: ReadOptions, read: Callable[[ReadOptions], Reading]) -> Reading:
    """The input is read again without them, so that the positive class, scores and rivals are those of two classes."""
    known, cases = whole.cases.classes, whole.shown
    for reference in options.indeterminate:
        if known.code_of(reference) is None:
            message = f"There is no label {quote(reference)} to treat as indeterminate. The labels are "
            raise Refusal("unknown-indeterminate", f"{message}{quote_all(known.names, 10)}.")
    chosen = known.take(known.codes_of(options.indeterminate))
    identities = [member for members in chosen.members for member in members]
    codes = cases.classes.codes_of(identities)
    if len(cases.classes) - len(codes) < 2:
        message = f"With {quote_all(chosen.names)} as indeterminate, fewer than two classes are left."
        raise Refusal("invalid-setting", message, [Remedy("Put them back", {"indeterminate": ""})])
    reading = read(replace(options, missing=(*options.missing, *identities)))
    if cases.design.strata is not None and reading.shown.model.predicted is not None:
        reading = _weighted_as(whole, reading, codes)
    positive = (reading.shown if len(reading.shown.classes) == 2 else cases).positive_class
    notices = [
        *(notice for notice in whole.notices if notice.code == "missing-values"),
        _left_out_notice(cases, codes, list(chosen.names)),
        *(notice for notice in reading.notices if notice.code != "missing-values"),
    ]
    if reading.shown.model.predicted is None:
        unscored = int(np.count_nonzero(~np.isin(cases.truth, codes))) - len(reading.shown)
        if unscored:
            rows = counted(unscored, "row")
            message = f"Left out for a missing score: {rows}."
            notices.insert(0, Notice("missing-values", message, left_out=f"{rows} with a missing score"))
    found = _indeterminates(cases, codes, positive, are_left_out=True)
    return replace(reading, notices=notices, indeterminates=found if found and found.is_indeterminate.any() else None)
