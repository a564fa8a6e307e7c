"""Text as lines of cells, each knowing how many numbers it ends in. Matrices are searched for among these."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.numbers import to_count
from confusion_explorer.reading.formats.tables.delimited import Sheet
from confusion_explorer.reading.refusals import ELLIPSES, truncated

_ZEROS = frozenset({"", "-", "–", "—", ".", "·", "NaN"})
# What stands beside a count in "35 (47%)" or "47% (35)".
_ASIDE = re.compile(r"^[\d.,]+ ?% *\((?=[\d,]+\)$)|(?<=\d)\s*\((?:[\d.,]+ ?%?|[TF][PN])\)$")
_RATIO = re.compile(r"=|=?\d+/\d+|\([\d.,]+/[\d.,]+\)")  # H2O's errors of each row
_R_POSITION = re.compile(r"\[,(\d+)\]|\[(\d+),\]")
_SHARE = re.compile(r"\(?(?:\d*\.\d+ ?%?|\d+(?:,\d+)? ?%)\)?")
_SHARE_NAME = re.compile(r"(?i)%|\b(?:pct|percent)")
_BAR = re.compile(r"(?m)(?<= )\|(?= |$)|(?<=\d)\|(?= |$)")
_QUOTED_WORD = re.compile(r'(?<!\S)"([^"\s]+)"(?!\S)')
_DECORATION = re.compile(r"(?m) \\$|(?<=\d) ?\([\d.]+ ?%\)|^[-=_+ ]++$")


def _count_in(cell: str) -> str:
    bare, asides = _ASIDE.subn("", cell)
    return bare.removesuffix(")") if asides else cell


@lru_cache(2**16)
def _is_numeric(cell: str) -> bool:
    if cell in _ZEROS or cell in ELLIPSES or _RATIO.fullmatch(cell):
        return True
    return to_count(_count_in(cell)) is not None


def joined(cells: Iterable[str]) -> str:
    return " ".join(filter(None, cells))


@dataclass
class Line:
    cells: list[str]
    spaced: str = ""  # the line itself, where it was cut at every space

    def __post_init__(self) -> None:
        self.tail = next((n for n, cell in enumerate(reversed(self.cells)) if not _is_numeric(cell)), len(self.cells))

    @property
    def text(self) -> str:
        return joined(self.cells)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.cells), self.tail

    @property
    def is_indented(self) -> bool:
        return self.spaced.startswith(" ")

    @property
    def ends_in_whole_numbers(self) -> bool:
        return self.tail > 1 and all(cell.isdecimal() for cell in self.cells[-self.tail :] if cell)

    def _stub(self, width: int) -> list[str]:
        cells = [cell for cell in self.cells[: len(self.cells) - width] if cell]
        return [joined(cells)] if self.spaced and cells else cells

    def label(self, width: int) -> str:
        """What stands just before the last `width` cells."""
        return joined(self._stub(width)[-1:]).removesuffix(":")

    def heading(self, width: int) -> str:
        """What stands before the label, as a spreadsheet's merged cell that names the rows does."""
        return joined(self._stub(width)[:-1])

    def counts(self, width: int) -> list[str]:
        cells = self.cells[len(self.cells) - width :]
        if not ELLIPSES.isdisjoint(cells):
            raise truncated("The matrix has “...” in it")
        return ["" if cell in _ZEROS else _count_in(cell) if "(" in cell else cell for cell in cells]


def run_of(lines: list[Line], start: int, most: int, belongs: Callable[[Line], bool]) -> list[Line]:
    """The lines from `start` on that belong together, or none if there are over `most`."""
    end = start
    while end < len(lines) and end - start <= most and belongs(lines[end]):
        end += 1
    return lines[start:end] if end - start <= most else []


def text_around(lines: list[Line], start: int, end: int) -> str:
    """Where a note on the axes of the matrix between two lines would be."""
    return "\n".join(line.text[:300] for line in lines[max(0, start - 3) : start] + lines[end : end + 1])


def _holds_shares(line: Line, counts: Line) -> bool:
    """Whether a line has fractions or percentages of the counts in an earlier one, and no class of its own."""
    stub, numbers = line.cells[: len(line.cells) - line.tail], line.cells[len(line.cells) - line.tail :]
    is_unlabelled = not any(stub) or any(_SHARE_NAME.search(cell) for cell in stub)
    shares = list(filter(None, numbers))
    if not (is_unlabelled and 1 < len(shares) <= counts.tail and all(map(_SHARE.fullmatch, shares))):
        return False
    return not any(map(_SHARE.fullmatch, counts.cells[:3]))


def _without_shares(lines: list[Line]) -> list[Line]:
    """Statistical packages print shares under each row of counts."""
    kept: list[Line] = []
    rows_with_shares = set()
    for line in lines:
        if kept and _holds_shares(line, kept[-1]):
            rows_with_shares.add(len(kept))
        else:
            kept.append(line)
    # Under one row alone, such numbers are more likely further rows, of weights.
    return kept if any(row + 1 in rows_with_shares for row in rows_with_shares) else lines


def _all_lines(text: str, separator: str) -> list[Line]:
    if separator == " ":
        text = _DECORATION.sub("", _R_POSITION.sub(lambda match: match[1] or match[2], text))
        text = _QUOTED_WORD.sub(r"\1", _BAR.sub(" ", text))
        lines = ((line.split(), line.rstrip()) for line in text.split("\n"))
        return [Line(cells, line) for cells, line in lines if 0 < len(cells) <= limits.COLUMNS.most]
    sheet = Sheet(text.encode(errors="replace"), separator)
    narrow = np.flatnonzero(sheet.widths <= limits.COLUMNS.most).tolist()
    rows = [cells for row in narrow if any(cells := sheet.row(row))]
    # Spreadsheets pad every row to the widest, which is often a note's.
    filled = [[at for at, cell in enumerate(cells) if cell] for cells in rows]
    first, last = min((places[0] for places in filled), default=0), max((places[-1] for places in filled), default=0)
    return [Line(cells[first : last + 1]) for cells in rows]


def split_lines(text: str, separator: str) -> list[Line]:
    return _without_shares(_all_lines(text, separator))
