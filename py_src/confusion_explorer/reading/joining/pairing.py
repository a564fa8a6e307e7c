"""Which case of one model is which case of another. Cases are paired only where their truths agree."""

from collections.abc import Iterator

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.problems import quote
from confusion_explorer.model.cases import Cases, Pairing
from confusion_explorer.model.classes import MISSING
from confusion_explorer.model.design import Design

from .ids import Ids, are_namesakes, are_the_same_cases, id_candidates, matches

_BY_POSITION = "by position"


def _rows(cases: Cases) -> Array:
    return cases.table_rows(np.arange(len(cases)))


def _on_shared_rows(ours: Cases, theirs: Cases, how: str) -> Pairing:
    if np.array_equal(_rows(ours), _rows(theirs)):
        return Pairing(np.arange(len(ours)), np.arange(len(ours)), how)
    _, our_cases, their_cases = np.intersect1d(_rows(ours), _rows(theirs), assume_unique=True, return_indices=True)
    return Pairing(our_cases, their_cases, how)


def _ids(cases: Cases) -> list[Ids]:
    assert cases.table
    named = [Ids([column], _rows(cases)) for column in cases.ids]
    others = id_candidates([column for column in cases.table.columns if column not in cases.ids], _rows(cases))
    return [ids for ids in named if ids.looks_unique] + others


def _name_other_cases(ours: list[Ids], theirs: list[Ids]) -> bool:
    """Of ids that have no match."""
    return any(are_namesakes(one, other) and one.is_plainly_id for one in ours for other in theirs)


def _have_the_same_strata(ours: Design, theirs: Design) -> bool:
    if not (ours.has_stratum_sizes and theirs.has_stratum_sizes):
        return False
    one, other = (np.bincount(np.asarray(design.strata), design.weights) for design in (ours, theirs))
    return len(one) == len(other) and bool(np.allclose(one, other, atol=0))


def _weigh_the_same(ours: Cases, theirs: Cases, pairing: Pairing) -> bool:
    if ours.design.weights is None and theirs.design.weights is None:
        return True
    one, other = ours.design.take(pairing.ours), theirs.design.take(pairing.theirs)
    pairs = np.arange(len(pairing.ours))
    if not np.array_equal(one.counts_of(pairs), other.counts_of(pairs)):
        return False
    if _have_the_same_strata(ours.design, theirs.design):  # then the weights differ only by the rows that each left out
        return np.array_equal(np.asarray(one.strata), np.asarray(other.strata))
    our_weights, their_weights = one.weights_of(pairs), other.weights_of(pairs)
    return bool(np.allclose(our_weights * their_weights.sum(), their_weights * our_weights.sum(), rtol=1e-6, atol=0))


def _candidates(ours: Cases, theirs: Cases) -> Iterator[Pairing]:
    if not (ours.table and theirs.table):
        return
    is_one_table = ours.table is theirs.table
    if is_one_table and len((by_row := _on_shared_rows(ours, theirs, "by row")).ours):
        yield by_row
        return
    if ours.design.counts is not None or theirs.design.counts is not None:
        return  # a row that stands for many cases does not say which
    our_ids, their_ids, has_match = _ids(ours), _ids(theirs), False
    for match in matches(our_ids, their_ids):
        has_match |= match.ours.is_named or bool(match.share >= 0.5)
        found = np.flatnonzero(match.rows != MISSING)
        yield Pairing(found, match.rows[found], f"by {quote(match.ours.name)}")
    if has_match:
        return
    if is_one_table:  # ids that share nothing are then the row numbers of one stacked file
        if len(ours) == len(theirs):
            yield Pairing(np.arange(len(ours)), np.arange(len(ours)), _BY_POSITION)
    elif len(ours.table) == len(theirs.table) and not _name_other_cases(our_ids, their_ids):
        yield _on_shared_rows(ours, theirs, _BY_POSITION)


def pair(ours: Cases, theirs: Cases) -> Pairing | None:
    """Each of the two holds one model. A case whose truth was corrected in between is left out."""
    as_theirs = ours.classes.codes_in(theirs.classes)
    for pairing in _candidates(ours, theirs):
        if 2 * len(pairing.ours) < min(len(ours), len(theirs)) or not _weigh_the_same(ours, theirs, pairing):
            continue
        truths = ours.truth[pairing.ours]
        agree = as_theirs[truths] == theirs.truth[pairing.theirs]
        if agree.all():
            return pairing
        if are_the_same_cases(agree, truths, by_id=pairing.how != _BY_POSITION):
            return Pairing(pairing.ours[agree], pairing.theirs[agree], pairing.how, int(np.count_nonzero(~agree)))
    return None
