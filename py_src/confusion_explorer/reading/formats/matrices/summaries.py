"""Prints that look like a matrix but cannot give one."""

import re

from confusion_explorer.base.problems import Refusal
from confusion_explorer.reading.formats.candidate import Candidate, Evidence, refused
from confusion_explorer.reading.formats.sample import Sample

_COMMON_FACTOR = re.compile(r"^ *+1\.0e\+\d+ \*$", re.MULTILINE)
_CLASS_REPORT = re.compile(r"precision\W+recall\W+f1-score\W+support")


def offer(sample: Sample) -> Candidate | None:
    if _COMMON_FACTOR.search(sample.short_print):
        message = "MATLAB has scaled and rounded these numbers. Paste the output of mat2str(C) instead."
    elif _CLASS_REPORT.search(sample.short_print):
        message = (
            "This is a classification report, whose rounded rates do not say which classes were confused. "
            "Paste confusion_matrix(y_true, y_pred), or the two lists."
        )
    else:
        return None
    return refused(Refusal("not-counts", message), 1, Evidence.SUMMARY)
