"""Which case of one model is which case of the other. Cases are paired only where their truths agree."""

from dataclasses import dataclass

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.problems import quote
from confusion_explorer.reading import vocabulary
from confusion_explorer.reading.result import Reading


@dataclass(frozen=True)
class Pairing:
    ours: Array  # positions in each reading
    theirs: Array
    how: str


def _ids(reading: Reading) -> dict[str, list[str]]:
    """The columns that name each case once."""
    assert reading.table
    rows = reading.table_rows(np.arange(len(reading.actual)))
    named = (column for column in reading.table.columns if vocabulary.has_word(column.name, vocabulary.ID))
    return {column.name: cells for column in named if len(set(cells := column.cells(rows))) == len(rows)}


def _candidates(ours: Reading, theirs: Reading) -> list[Pairing]:
    if not (ours.table and theirs.table):
        return []
    positions = [np.arange(len(reading.actual)) for reading in (ours, theirs)]
    if ours.table is theirs.table and ours.model == theirs.model:
        rows = ours.table_rows(positions[0]), theirs.table_rows(positions[1])
        _, mine, other = np.intersect1d(*rows, assume_unique=True, return_indices=True)
        return [Pairing(mine, other, "by row")] if _weighted_alike(ours, theirs) else []
    if ours.weights is not None or theirs.weights is not None:
        return []  # a row that stands for many cases does not say which
    our_ids, their_ids = _ids(ours), _ids(theirs)
    by_id = []
    for name in (name for name in our_ids if name in their_ids):
        place = dict(zip(their_ids[name], positions[1].tolist(), strict=True))
        matched = np.array([place.get(id, -1) for id in our_ids[name]], np.intp)
        by_id.append(Pairing(np.flatnonzero(matched >= 0), matched[matched >= 0], f"by {quote(name)}"))
    by_id = [pairing for pairing in by_id if len(pairing.ours)]
    # Ids that share nothing mean other cases, unless they are the row numbers of one stacked file.
    if by_id or (our_ids.keys() & their_ids.keys() and ours.table is not theirs.table):
        return by_id
    if len(ours.actual) != len(theirs.actual) or (ours.table is not theirs.table and not _same_rows(ours, theirs)):
        return []
    return [Pairing(positions[0], positions[1], "by position")]


def _weighted_alike(ours: Reading, theirs: Reading) -> bool:
    assert ours.roles and theirs.roles
    return ours.roles.count is theirs.roles.count


def _same_rows(ours: Reading, theirs: Reading) -> bool:
    everything = np.arange(len(ours.actual))
    return bool(np.array_equal(ours.table_rows(everything), theirs.table_rows(everything)))


def their_codes(ours: list[str], theirs: list[str]) -> Array:
    """Each of our classes' position among theirs, or -1."""
    place = {label: at for at, label in enumerate(theirs)}
    return np.array([place.get(label, -1) for label in ours], np.intp)


def pair(ours: Reading, theirs: Reading) -> Pairing | None:
    translated = their_codes(ours.labels, theirs.labels)
    for pairing in _candidates(ours, theirs):
        covers_most = 2 * len(pairing.ours) >= min(len(ours.actual), len(theirs.actual))
        if covers_most and np.array_equal(translated[ours.actual[pairing.ours]], theirs.actual[pairing.theirs]):
            return pairing
    return None
