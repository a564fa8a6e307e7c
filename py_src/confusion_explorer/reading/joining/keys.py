"""Decide how two files are joined: by one id, by several columns together, or by position."""

import numpy as np

from confusion_explorer.base.problems import Refusal, Remedy, quote, quote_all
from confusion_explorer.base.words import words_of
from confusion_explorer.model.table import Column
from confusion_explorer.reading import vocabulary

from .ids import Ids, Match, best_match, matches
from .parts import Part

_MOST_KEY_COLUMNS = 4


def _by_several_columns(truth: Part, other: Part) -> Match | None:
    """Such as a patient and a slice. The columns that both files have are added until they tell the cases apart."""

    def could_be_key(column: Column) -> bool:
        return not column.is_fractional and not vocabulary.names_a_role(column.name)

    theirs = {words_of(column.name): column for column in other.table.columns if could_be_key(column)}
    shared = [column for column in truth.table.columns if could_be_key(column) and words_of(column.name) in theirs]
    shared = [column for column in shared if not Ids([column], np.arange(len(column))).is_counter]
    for size in range(2, min(len(shared), _MOST_KEY_COLUMNS, len(other.table.columns) - 1) + 1):
        ours = Ids(shared[:size], np.arange(len(truth.table)))
        if len(ours.row_of) >= 0.9 * len(truth.table):
            namesakes = [theirs[words_of(column.name)] for column in shared[:size]]
            match = Match(ours, Ids(namesakes, np.arange(len(other.table))))
            return match if match.share >= 0.5 else None
    return None


def _is_by_row_numbers(match: Match) -> bool:
    return match.ours.is_counter and match.theirs.is_counter and "id" not in words_of(match.ours.name)


def _no_common_id(truth: Part, other: Part, ours: list[Ids], theirs: list[Ids]) -> Refusal:
    first, second = (f"{quote_all(ids[0].values[:2])}" if ids else "no such column" for ids in (ours, theirs))
    is_as_long = len(truth.table) == len(other.table)
    return Refusal(
        "not-joined",
        f"{quote(truth.file_name)} and {quote(other.file_name)} have no id in common: the first has {first} and the "
        f"second {second}.",
        [Remedy("Join them by position", {"id": "none"})] if is_as_long else [],
    )


def match_files(truth: Part, other: Part) -> Match | None:
    """None for a join by position, which is refused where both files plainly have ids."""
    if truth.chosen_ids or other.chosen_ids:
        tried = (best_match(ours, theirs) for ours in truth.ids for theirs in other.ids)
        if (chosen := max(tried, key=lambda match: match.share, default=None)) and chosen.share:
            return chosen
        raise _no_common_id(truth, other, truth.ids, other.ids)
    match = next(matches(truth.ids, other.ids), None)
    if match and match.share >= 0.9 and not _is_by_row_numbers(match):
        return match
    if not truth.declines_ids and (together := _by_several_columns(truth, other)):
        return together
    if match and not _is_by_row_numbers(match):
        return match
    ours, theirs = ([ids for ids in part.ids if ids.is_plainly_id] for part in (truth, other))
    if ours and theirs:
        raise _no_common_id(truth, other, ours, theirs)
    if all(any("id" in words_of(ids.name) for ids in part.ids) for part in (truth, other)):
        raise _no_common_id(truth, other, truth.ids, other.ids)
    if not match and len(truth.table) != len(other.table):
        raise Refusal(
            "length-mismatch",
            f"{quote(truth.file_name)} and {quote(other.file_name)} share no column of unique ids, and they have "
            f"{len(truth.table):,} and {len(other.table):,} rows, so they cannot be joined by position either. Add an "
            "id to both, or look for a missing row.",
        )
    return match
