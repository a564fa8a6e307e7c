"""Check a reading before it is shown: would its columns give a result, and one that makes sense?"""

from dataclasses import dataclass
from enum import IntEnum

from confusion_explorer.base.problems import Refusal, quote
from confusion_explorer.model.settings import Settings
from confusion_explorer.model.table import Column, Table
from confusion_explorer.reading.roles.proposal import assign_roles
from confusion_explorer.reading.vocabulary import names_a_role

from .matrices.grid import Grid

_LEAST_LARGE_COUNT = 10  # smaller numbers could as well be labels


class Fit(IntEnum):
    CLEAR = 0
    DOUBTFUL = 1
    UNUSABLE = 2


@dataclass(frozen=True)
class Verdict:
    fit: Fit
    objection: Refusal | None = None  # given where a result could be computed, but would be absurd


def _is_block_of_counts(table: Table) -> bool:
    width = len(table.columns)
    if width < 3 or not 1 < len(table) <= width + 1:
        return False
    are_whole = all(cell.isdecimal() for column in table.columns for cell in column.sample)
    large = [column for column in table.columns if max(column.sample_numbers, default=0) >= _LEAST_LARGE_COUNT]
    return are_whole and 2 * len(large) >= min(width, len(table))


def _absurdity(table: Table, actual: Column, predicted: Column | None) -> str:
    """Why columns that no name vouches for cannot be the truth and the prediction."""
    if predicted is None or names_a_role(actual.name) or names_a_role(predicted.name):
        return ""
    if _is_block_of_counts(table):
        shape = f"{len(table):,} rows and {len(table.columns):,} columns"
        return f"This looks like a matrix of counts, but it has {shape}. Give a row and a column for each class"
    if len(table.columns) <= 2 or len(table) < 2:
        return ""
    for column in (actual, predicted):
        if len(set(column.sample)) == 1 and not column.sample_numbers:
            return f"Every line has {quote(column.sample[0])} where a class should be. Give one case per line"
    return ""


def judge(content: Table | Grid) -> Verdict:
    if isinstance(content, Grid):
        return Verdict(Fit.CLEAR if content.is_whole else Fit.DOUBTFUL)
    try:
        roles = assign_roles(content, Settings())
    except Refusal:
        return Verdict(Fit.UNUSABLE)
    if cause := _absurdity(content, roles.actual, roles.predicted):
        return Verdict(Fit.UNUSABLE, Refusal("missing-column", f"{cause}, or choose the columns."))
    if all(notice.code != "columns-assumed" for notice in roles.notices):
        return Verdict(Fit.CLEAR)
    return Verdict(Fit.UNUSABLE if roles.actual.is_fractional else Fit.DOUBTFUL)
