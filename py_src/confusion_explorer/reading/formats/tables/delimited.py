"""Delimited text, cut into fields by array operations. The one reader for three rows and for ten million."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array
from confusion_explorer.reading.vocabulary import role_count

from .spans import SpanColumn, unquote

SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "space"}
# A comma is often a decimal comma, and a space is often part of a label.
_TRUST = {"\t": 1, ";": 0.98, "|": 0.96, ",": 0.94, " ": 0.42}
_TITLE_COST = 0.1  # of a line above the table, where an irregular row inside it costs 1
_ROLE_WORTH = 0.4  # of a role that the header names, where wholly regular rows are worth 1
HEAD_ROWS = 60
_NEWLINE, _QUOTE = b'\n"'
_BLOCK = 2**17


def _marks(data: bytes, wanted: bytes) -> tuple[Array, Array]:
    """Where some characters are, and which each is. A newline at -1 stands before the first field."""
    is_wanted = bytes(character in wanted for character in range(256))
    # These grow in place, where joining the blocks' arrays would need the memory twice.
    places, characters = bytearray(np.array([-1], np.int32).data), bytearray(b"\n")
    for first in range(0, len(data), _BLOCK):
        block = data[first : first + _BLOCK]
        found = np.frombuffer(block.translate(is_wanted), bool).nonzero()[0]
        characters += np.frombuffer(block, np.uint8)[found].data
        places += (found.astype(np.int32, copy=False) + first).data
    return np.frombuffer(places, np.int32), np.frombuffer(characters, np.uint8)


def _outside_quotes(data: bytes, marks: Array, is_quote: Array, separator: bytes) -> Array:
    buffer, quotes = np.frombuffer(data, np.uint8), marks[is_quote]
    is_edge = np.zeros(256, bool)
    is_edge[[separator[0], _NEWLINE, _QUOTE]] = True
    if len(quotes) % 2 == 0 and is_edge[buffer[quotes[::2] - 1]].all() and is_edge[buffer[quotes[1::2] + 1]].all():
        return np.asarray(~(np.logical_xor.accumulate(is_quote) | is_quote))
    # Some quote stands inside a field (5" disk), so only quotes that wrap a whole field count.
    edge = re.escape(separator) + rb"\n"
    escapes_with_backslash = re.search(rb'\\"[^"%b]' % edge, data)
    escape = rb"\\." if escapes_with_backslash else rb"\\"
    field = re.compile(rb'(?<![^%b]) ?"(?:[^"\\]++|""|%b)*+" *(?=[%b])' % (edge, escape, edge), re.DOTALL)
    bounds = np.fromiter((bound for match in field.finditer(data) for bound in match.span()), np.int32)
    return np.asarray(~is_quote & (np.searchsorted(bounds, marks, side="right") % 2 == 0))


def _is_unbroken(rows: Array) -> bool:
    return bool(len(rows) and rows[-1] - rows[0] + 1 == len(rows))


class Sheet:
    """Rows of fields, not yet given a meaning. Rows may differ in width."""

    def __init__(self, data: bytes, separator: str, *, has_quoting: bool = True) -> None:
        if separator == " " and (b"  " in data or b" \n" in data or b"\n " in data or b"\t" in data):
            data = b"\n".join(b" ".join(line.split()) for line in data.split(b"\n"))
        self.separator = separator
        self.data = data if data.endswith(b"\n") else data + b"\n"
        self.has_quoting = has_quoting
        self.cuts, characters = _marks(self.data, separator.encode() + (b'\n"' if has_quoting else b"\n"))
        if (is_quote := characters == _QUOTE).any():
            is_cut = _outside_quotes(self.data, self.cuts, is_quote, separator.encode())
            self.cuts, characters = self.cuts[is_cut], characters[is_cut]
        line_ends = (characters == _NEWLINE).nonzero()[0]
        del characters, is_quote
        self.first_field = line_ends[:-1]
        self.widths = np.diff(line_ends)
        self.is_blank = np.diff(self.cuts[line_ends]) == self.widths

    @classmethod
    def of_table(cls, data: bytes, separator: str) -> "Sheet":
        """Quotes that would swallow lines which are whole rows by themselves are a part of the text."""
        sheet = cls(data, separator)
        if b'"' not in data or len(sheet) == sheet.data.count(b"\n"):
            return sheet
        width, lines = int(sheet.widths[0]), len(re.findall(rb"[^\n]\n", sheet.data))
        # Of two columns, a line of quoted prose has the one comma by chance too easily.
        is_telling = width > 2 or separator == "\t"
        if not is_telling or data.count(separator.encode()) != (width - 1) * lines:
            return sheet
        unquoted = cls(data, separator, has_quoting=False)
        return unquoted if (unquoted.widths[~unquoted.is_blank] == width).all() else sheet

    def __len__(self) -> int:
        return len(self.widths)

    def row(self, row: int) -> list[str]:
        """Of a row that is past the limit, only enough to show that it is."""
        first = self.first_field[row]
        cuts = self.cuts[first : first + min(self.widths[row], limits.COLUMNS.most + 1) + 1].tolist()
        return [unquote(self.data[before + 1 : end]) for before, end in pairwise(cuts)]

    def head(self, start: int = 0) -> dict[int, list[str]]:
        """The first rows that hold anything, by position."""
        rows = (start + np.flatnonzero(~self.is_blank[start : start + 50 * HEAD_ROWS])[:HEAD_ROWS]).tolist()
        return {row: cells for row in rows if any(cells := self.row(row))}

    def text_of(self, row: int) -> str:
        return self.separator.join(self.row(row))

    def line_of(self, row: int) -> int:
        return self.data.count(b"\n", 0, self.cuts[self.first_field[row]] + 1) + 1

    def widths_of(self, rows: Array) -> Array:
        return np.asarray(self.widths[slice(rows[0], rows[-1] + 1) if _is_unbroken(rows) else rows])

    def columns(self, names: list[str], rows: Array) -> list[SpanColumn]:
        width = len(names)
        if _is_unbroken(rows) and (self.widths_of(rows) == width).all():
            first = self.first_field[rows[0]]
            cuts = self.cuts[first : first + len(rows) * width + 1]
            return [
                SpanColumn(name, self.data, cuts[at:-1:width], cuts[at + 1 :: width]) for at, name in enumerate(names)
            ]
        first, widths = self.first_field[rows], self.widths[rows]
        columns = []
        for at, name in enumerate(names):
            ends = self.cuts[first + np.minimum(at + 1, widths)]
            before = np.where(at < widths, self.cuts[first + np.minimum(at, widths)], ends - 1)
            columns.append(SpanColumn(name, self.data, before, ends))
        return columns


def usual_width(rows: list[list[str]]) -> int:
    """The commonest number of fields among rows that have several; later rows win a tie, as titles come first."""
    widths = Counter(len(cells) for cells in reversed(rows) if len(cells) > 1)
    return widths.most_common(1)[0][0] if widths else 1


def first_lines(data: bytes, size: int = 2**15) -> bytes:
    """Whole lines from the start, and at least a few of them however long they are."""
    end = size
    for _ in range(3):
        end = data.find(b"\n", end) + 1 or len(data)
    return data[:end]


def _separator_merit(sample: bytes, separator: str) -> float:
    rows = list(Sheet(sample, separator).head().values()) if separator.encode() in sample else []
    width = usual_width(rows)
    if width == 1:
        return 0
    titles = next(at for at, cells in enumerate(rows) if len(cells) == width)
    regularity = sum(len(cells) == width for cells in rows) / (len(rows) - titles + _TITLE_COST * titles)
    headers = [cells[:200] + cells[200:][-50:] for cells in rows[: titles + 1] if len(cells) > 1]
    named_roles = min(max(map(role_count, headers)), 2)
    return (regularity + _ROLE_WORTH * named_roles) * _TRUST[separator]


def guess_separator(data: bytes) -> str:
    """The separator that gives rows of one width and, better still, a header that names roles."""
    sample = first_lines(data, 2**13)
    return max(SEPARATORS, key=lambda separator: _separator_merit(sample, separator))


def as_delimited(rows: Iterable[Sequence[Any]]) -> bytes:
    """Rows from any other format become tab-separated text, so that one reader finds the table in them."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in rows:
        writer.writerow(() if len(row) == 1 and row[0] == "" else row)
        limits.BYTES.check(text.tell())
    return text.getvalue().encode(errors="replace")
