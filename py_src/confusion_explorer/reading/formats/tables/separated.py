"""Offer a text as a table whose fields are parted by one character."""

from itertools import combinations

from confusion_explorer.base.numbers import to_number
from confusion_explorer.model.table import Table
from confusion_explorer.reading import vocabulary as words
from confusion_explorer.reading.formats.candidate import Candidate, Evidence
from confusion_explorer.reading.formats.sample import Sample

from .delimited import SEPARATORS, Sheet, usual_width
from .layout import table_from_sheet

_COMPARED_COLUMNS = 12


def _share_labels(rows: list[list[str]]) -> bool:
    columns = [set(column) - {""} for column in zip(*(cells[:_COMPARED_COLUMNS] for cells in rows), strict=True)]
    recurring = [labels for labels in columns if 1 < len(labels) < len(rows)]
    classes = [labels for labels in recurring if not any((to_number(label) or 0) % 1 for label in labels)]
    return any(2 * len(one & other) > len(one | other) for one, other in combinations(classes, 2))


def _evidence(sample: Sample, rows: list[list[str]]) -> frozenset[Evidence]:
    """`rows` are those of the sample's head that have the usual width."""
    first, body = (rows[0], rows[1:]) if rows else ([], [])
    is_new_word = [
        to_number(name) is None and all(name != cells[at] for cells in body) for at, name in enumerate(first)
    ]
    holds = {
        Evidence.NAMED_ROLES: sample.is_named_table,
        Evidence.REGULAR_ROWS: sample.table_header is not None,
        Evidence.HEADER: bool(body) and all(is_new_word),
        Evidence.SHARED_LABELS: len(body) >= min(len(first), _COMPARED_COLUMNS) and _share_labels(body),
    }
    return frozenset(evidence for evidence, is_true in holds.items() if is_true)


def _with_score_lists(table: Table) -> Table:
    """A data frame saves a row of probabilities as text in one cell. It is read where nothing else predicts."""
    guesses = [c for c in table.columns if words.names_a_role(c.name) and not words.actual_strength(c.name)]
    if len(guesses) != 1 or not guesses[0].sample[0].startswith("["):
        return table
    from confusion_explorer.reading.formats.lists.vectors import spread_score_lists

    return spread_score_lists(table, guesses[0])


def _load(sample: Sample, separator: str, header: str) -> list[Table]:
    if separator == " ":
        from .printed_tables import printed_sheet

        sheet, form = printed_sheet(sample.text)
    else:
        sheet, form = Sheet.of_table(sample.data, separator), sample.cells_of or f"{SEPARATORS[separator]}-separated"
    return [_with_score_lists(table_from_sheet(sheet, form, header))]


def offer(sample: Sample, separator: str, header: str) -> Candidate:
    width = usual_width(sample.head)
    rows = [cells for cells in sample.head if len(cells) == width > 1]
    share = len(rows) / max(len(sample.head), 1)
    return Candidate(_evidence(sample, rows), share, lambda: _load(sample, separator, header))
