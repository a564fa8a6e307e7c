"""Stratum sizes that stand beside a matrix, as the mapped areas do in an accuracy assessment."""

import math
import re
from dataclasses import dataclass, field
from typing import TypeVar

from confusion_explorer.base.numbers import to_count
from confusion_explorer.base.problems import Notice, quote
from confusion_explorer.reading.counts import parse_counts

from .margins import Cells, class_positions, is_margin_name, transposed

_SIZES = frozenset({"area", "areas", "size", "sizes", "pixels", "pixel", "ha", "hectares", "km", "acres", "nh", "am"})
_SHARES = frozenset({"wi", "wh", "w", "weight", "weights", "proportion"})
_BESIDE = frozenset({"map", "mapped", "stratum", "strata", "class", "total", "of", "in", "count", "sq", "m", "i", "h"})


Item = TypeVar("Item")


@dataclass(frozen=True)
class Sizes:
    places: frozenset[int] = frozenset()  # of the lines that are no classes
    by_label: dict[str, float] = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()


def _words(label: str) -> set[str]:
    return set(re.findall(r"[^\W\d_²]+", label.casefold()))


def _is_share(label: str) -> bool:
    return "%" in label or not _words(label).isdisjoint(_SHARES)


def _names_sizes(label: str) -> bool:
    return not _words(label) <= _BESIDE and _words(label) <= _SIZES | _SHARES | _BESIDE


def find_sizes(labels: list[str], others: list[str], cells: Cells) -> Sizes:
    """Among the rows. A name that the other axis has too is a class."""
    other_names = {other.casefold() for other in others}
    classes = {label for label in labels if label.casefold() in other_names}
    found = [at for at, label in enumerate(labels) if label not in classes and _names_sizes(label)]
    if not found or len(classes) < 2:
        return Sizes()
    at = min(found, key=lambda row: _is_share(labels[row]))  # shares are rounded, and give no areas
    name, places = quote(labels[at]), frozenset(found)
    columns = [column for column in _class_columns(labels, others, cells, places) if cells[at][column]]
    class_rows = [
        row for label, row in zip(labels, cells, strict=True) if label in classes and not is_margin_name(label)
    ]
    texts = [cells[at][column].rstrip("% ") for column in columns]
    sizes = parse_counts(texts, lambda place: f"{name} of {quote(others[columns[place]])}").tolist()
    if _is_share(labels[at]) and not any(math.isclose(sum(sizes), whole, rel_tol=0.02) for whole in (1, 100)):
        message = f"{name} was left out: as the strata’s shares it would add up to 1 or 100. Give their sizes."
        return Sizes(places, notices=(Notice("sizes-ignored", message),))
    totals = [sum(to_count(row[column]) or 0 for row in class_rows) for column in columns]
    if sizes == totals:  # a class's size in the sample
        return Sizes(places)
    return Sizes(places, {others[column]: size for column, size in zip(columns, sizes, strict=True)})


def _class_columns(labels: list[str], others: list[str], cells: Cells, size_rows: frozenset[int]) -> list[int]:
    names, counts = without(labels, size_rows), without(cells, size_rows)
    return [
        at
        for at in class_positions(others, names, transposed(counts))
        if others[at].casefold() in map(str.casefold, names) or not _names_sizes(others[at])
    ]


def without(items: list[Item], places: frozenset[int]) -> list[Item]:
    return [item for at, item in enumerate(items) if at not in places]
