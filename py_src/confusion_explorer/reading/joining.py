"""Which case of one model is which case of another. Cases are paired only where their truths agree."""

import numpy as np

from confusion_explorer.base.problems import quote
from confusion_explorer.model.cases import Cases, Pairing


def _unique_ids(cases: Cases) -> dict[str, list[str]]:
    """The id columns that name each case once."""
    rows = cases.table_rows(np.arange(len(cases)))
    ids = {column.name: column.cells(rows) for column in cases.ids}
    return {name: cells for name, cells in ids.items() if len(set(cells)) == len(rows)}


def _by_row(ours: Cases, theirs: Cases) -> Pairing | None:
    our_rows, their_rows = (cases.table_rows(np.arange(len(cases))) for cases in (ours, theirs))
    if np.array_equal(our_rows, their_rows):
        return Pairing(np.arange(len(ours)), np.arange(len(ours)), "by row")
    _, our_cases, their_cases = np.intersect1d(our_rows, their_rows, assume_unique=True, return_indices=True)
    return Pairing(our_cases, their_cases, "by row") if len(our_cases) else None


def _by_id(name: str, our_ids: list[str], their_ids: list[str]) -> Pairing:
    their_cases = {id: position for position, id in enumerate(their_ids)}
    matched = np.array([their_cases.get(id, -1) for id in our_ids], np.intp)
    return Pairing(np.flatnonzero(matched >= 0), matched[matched >= 0], f"by {quote(name)}")


def _candidates(ours: Cases, theirs: Cases) -> list[Pairing]:
    if not (ours.table and theirs.table):
        return []
    is_one_table = ours.table is theirs.table
    if is_one_table and (by_row := _by_row(ours, theirs)):
        weighted_alike = np.array_equal(ours.design.weights_of(by_row.ours), theirs.design.weights_of(by_row.theirs))
        return [by_row] if weighted_alike else []
    if ours.design.weights is not None or theirs.design.weights is not None:
        return []  # a row that stands for many cases does not say which
    our_ids, their_ids = _unique_ids(ours), _unique_ids(theirs)
    shared = [name for name in our_ids if name in their_ids]
    by_id = [pairing for name in shared if len((pairing := _by_id(name, our_ids[name], their_ids[name])).ours)]
    # Ids that share nothing mean other cases, unless they are the row numbers of one stacked file.
    if by_id or (shared and not is_one_table):
        return by_id
    positions = np.arange(len(ours))
    if len(ours) != len(theirs):
        return []
    lines_up = is_one_table or np.array_equal(ours.table_rows(positions), theirs.table_rows(positions))
    return [Pairing(positions, positions, "by position")] if lines_up else []


def pair(ours: Cases, theirs: Cases) -> Pairing | None:
    """Each of the two holds one model. One of them may have merged classes that the other has not."""
    as_theirs, as_ours = ours.classes.codes_in(theirs.classes), theirs.classes.codes_in(ours.classes)
    for pairing in _candidates(ours, theirs):
        our_truth, their_truth = ours.truth[pairing.ours], theirs.truth[pairing.theirs]
        agree = np.array_equal(as_theirs[our_truth], their_truth) or np.array_equal(as_ours[their_truth], our_truth)
        if agree and 2 * len(pairing.ours) >= min(len(ours), len(theirs)):
            return pairing
    return None
