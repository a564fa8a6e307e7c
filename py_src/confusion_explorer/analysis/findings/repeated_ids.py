"""Cases that share a patient, a document or the like are not independent, as the default intervals assume."""

from collections import Counter

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.numbers import is_absent
from confusion_explorer.base.problems import Remedy, quote
from confusion_explorer.base.words import words_of
from confusion_explorer.model.cases import Cases
from confusion_explorer.model.table import Column, sampled_rows

from .finding import Finding

_UNITS = frozenset(
    "patient subject participant person user customer respondent document doc speaker author session "  # noqa: SIM905
    "conversation study slide video recording household cluster animal".split()
)
_IDS = frozenset({"id", "uid", "uuid"})
_NUMBERING = _IDS | {"no", "nr", "num", "number", "name", "code", "key"}
_NOT_UNITS = frozenset(
    "class label category intent model run experiment fold split seed true pred type group".split()  # noqa: SIM905
)
_ROWS_LOOKED_AT = 5000  # of a million rows in pairs, about twelve pairs are among so many
_MOST_COLUMNS = 5
_FEWEST_UNITS = 5  # fewer values are the levels of a feature


def _names_units(name: str) -> bool:
    words = words_of(name)
    if "".join(words).removesuffix("id") in _UNITS or (set(words) <= _UNITS | _NUMBERING and set(words) & _UNITS):
        return True
    return bool(words) and words[-1] in _IDS and _NOT_UNITS.isdisjoint(words)


def _recurs(column: Column, cases: Cases) -> bool:
    """Only the shown model's rows count, so the ids of stacked models do not."""
    sampled = sampled_rows(len(cases), _ROWS_LOOKED_AT)
    cells = column.cells(cases.table_rows(sampled))
    rows_of = Counter(cell for cell in cells if not is_absent(cell))
    if not _FEWEST_UNITS <= len(rows_of) < rows_of.total():
        return False
    sides = [side for side in (cases.truth, cases.model.predicted) if side is not None]
    is_a_class_code = any(
        len(set(zip(cells, side[sampled].tolist(), strict=True))) == len(rows_of) == len(set(side[sampled].tolist()))
        for side in sides
    )
    return not is_a_class_code


def repeated_ids(evaluation: Evaluation) -> Finding | None:
    cases = evaluation.cases
    if not cases.table or cases.design.clusters is not None or not evaluation.has_intervals:
        return None
    named = [column for column in cases.table.columns if _names_units(column.name)]
    column = next((column for column in named[:_MOST_COLUMNS] if _recurs(column, cases)), None)
    if not column:
        return None
    name = quote(column.name)
    return Finding(
        "repeated-ids",
        f"Several rows share a value of {name}.",
        "The intervals and tests treat every case as independent, so they may be too narrow if such rows are alike.",
        cells=(),
        remedies=[Remedy(f"Cluster by {name}", {"cluster": column.name})],
    )
