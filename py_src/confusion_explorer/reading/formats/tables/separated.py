"""Offer a text as a table whose fields are parted by one character."""

from confusion_explorer.model.table import Table
from confusion_explorer.reading import vocabulary as words
from confusion_explorer.reading.formats.candidate import Candidate, Evidence
from confusion_explorer.reading.formats.sample import Sample

from .delimited import SEPARATORS, Sheet
from .layout import table_from_sheet


def _evidence(sample: Sample) -> frozenset[Evidence]:
    holds = {
        Evidence.NAMED_ROLES: sample.is_named_table,
        Evidence.REGULAR_ROWS: sample.table_header is not None,
        Evidence.HEADER: sample.starts_with_names,
        Evidence.SHARED_LABELS: sample.has_shared_labels,
        Evidence.ROWS_OF_CASES: sample.is_table_of_cases,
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
    share = len(sample.even_rows) / max(len(sample.head), 1)
    return Candidate(_evidence(sample), share, lambda: _load(sample, separator, header))
