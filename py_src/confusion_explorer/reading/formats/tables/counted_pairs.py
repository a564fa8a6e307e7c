"""The print of value_counts() or groupby().size(), which leaves out a first label that repeats."""

import re

from confusion_explorer.reading.formats.candidate import Candidate, Evidence, found
from confusion_explorer.reading.formats.lists.vectors import table_from_rows
from confusion_explorer.reading.formats.sample import Sample
from confusion_explorer.reading.refusals import check_complete

from .printed_tables import without_furniture

_PRINT = re.compile(r"(?P<outer>\S+ {2,})(?P<inner>\S+) *\n(?P<body>(?:.*\d\n)+)(?:Name: \w+, )?dtype: int\d+\s*\Z")


def offer(sample: Sample) -> Candidate | None:
    match = _PRINT.match(without_furniture(sample.text).lstrip("\n"))
    if not match or match["outer"].strip().isdigit() or "dtype" in match["body"]:
        return None
    check_complete(sample.text)
    edge, outer, rows = len(match["outer"]), "", []
    for line in match["body"].splitlines():
        outer = line[:edge].strip() or outer
        inner, _, count = line[edge:].rpartition(" ")
        rows.append([outer, inner.strip(), count])
    if not rows[0][1]:
        return None
    table = table_from_rows(rows, "printed counts", [match["outer"].strip(), match["inner"], "count"])
    return found([table], 1, Evidence.SIGNATURE)
