"""Check a reading before it is shown: would its columns give a result, and one that makes sense?"""

from dataclasses import dataclass
from enum import IntEnum

from confusion_explorer.base.problems import Refusal, quote
from confusion_explorer.model.options import ReadOptions
from confusion_explorer.model.table import Column, Table
from confusion_explorer.reading.roles.proposal import propose_schema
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


def _is_one_word(column: Column) -> bool:
    return len(set(column.sample)) == 1 and not column.sample_numbers


def _absurdity(table: Table, actual: Column, predicted: Column, is_counted: bool) -> str:
    """Why two columns cannot be the truth and the prediction, unless their names vouch for them."""
    if len(table) < 2 or names_a_role(actual.name) or names_a_role(predicted.name):
        return ""
    if _is_block_of_counts(table):
        shape = f"{len(table):,} rows and {len(table.columns):,} columns"
        return f"This looks like a matrix of counts, but it has {shape}. Give a row and a column for each class"
    rows = len(actual.sample)
    truths, guesses = set(actual.sample), set(predicted.sample)
    pairs = set(zip(actual.sample, predicted.sample, strict=True))
    nothing_recurs = len(truths) == len(guesses) == rows and 2 * len(truths & guesses) < rows
    if nothing_recurs and all(truth != guess for truth, guess in pairs) and not actual.is_fractional:
        return "No two columns were found that hold the same classes. Give an actual and a predicted class per line"
    fixed_words = [column for column in table.columns if _is_one_word(column)]
    if table.form != "space-separated" or table.has_header or len(table.columns) <= 2:
        return ""
    for column in (actual, predicted):
        if column in fixed_words and (len(fixed_words) > 1 or truths.isdisjoint(guesses)):
            return f"Every line has {quote(column.sample[0])} where a class should be. Give one case per line"
    if len(fixed_words) > 1 and len(pairs) == rows and not is_counted:
        return "These lines are sentences, one for each pair of classes. Give the columns actual, predicted and count"
    return ""


def judge(content: Table | Grid) -> Verdict:
    if isinstance(content, Grid):
        return Verdict(Fit.CLEAR if content.is_whole else Fit.DOUBTFUL)
    try:
        proposal = propose_schema(content, ReadOptions())
    except Refusal:
        return Verdict(Fit.UNUSABLE)
    schema = proposal.schema
    predicted = schema.models[0].predicted
    if predicted and (cause := _absurdity(content, schema.truth, predicted, bool(schema.count or schema.weight))):
        return Verdict(Fit.UNUSABLE, Refusal("missing-column", f"{cause}, or choose the columns."))
    if all(notice.code != "columns-assumed" for notice in proposal.notices):
        return Verdict(Fit.CLEAR)
    return Verdict(Fit.UNUSABLE if schema.truth.is_fractional else Fit.DOUBTFUL)
