"""A column whose cells are spans of one byte buffer, coded without making a Python object per row."""

import math
from functools import cached_property

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.model.table import Coded, Column

from .short_decimals import ZERO, short_decimals

WORD = 8
_LONGEST_VECTORISED = 12 * WORD
_BLOCK = 2**14  # rows at a time: the work stays in the processor's cache, and memory stays flat
_SLOT_BITS = 18
# For each word of a cell and each length, the bytes that belong to the cell.
_MASKS = np.array([2 ** (8 * kept) - 1 for kept in range(WORD + 1)], np.uint64)[
    (np.arange(_LONGEST_VECTORISED + 1) - np.arange(0, _LONGEST_VECTORISED, WORD)[:, None]).clip(0, WORD)
]
_AS_PLAIN_NUMBER = bytes.maketrans(b',"_', b". ?")  # Python would read 1_0 as ten
_DATABASE_NULL = b"\\N"
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def unquote(raw: bytes) -> str:
    text = raw.decode(errors="replace").strip()
    if len(text) > 1 and text[0] == text[-1] == '"':
        return text[1:-1].replace('""', '"').strip()
    return text


def _fetch(data: bytes, starts: Array, size: int) -> Array:
    """So many bytes from each start, through a view in which an item starts at every byte."""
    first, reach = int(starts[0]), int(starts[-1] - starts[0]) + 1
    if reach * size >= 2**31:  # the browser's numpy refuses such a view, although it takes no memory
        return np.concatenate([_fetch(data, half, size) for half in np.array_split(starts, 2)])
    return np.asarray(np.ndarray(reach, f"V{size}", data, first, (1,))[starts - first])


class SpanColumn(Column):
    def __init__(self, name: str, data: bytes, before: Array, ends: Array) -> None:
        self.name, self.data, self.before, self.ends = name, data, before, ends

    def __len__(self) -> int:
        return len(self.ends)

    def _raw(self, rows: Array) -> list[bytes]:
        spans = zip(self.before[rows].tolist(), self.ends[rows].tolist(), strict=True)
        return [self.data[before + 1 : end] for before, end in spans]

    @cached_property
    def _null_marks(self) -> frozenset[bytes]:
        """R quotes every word, so that among them a bare NA is no word but a missing value."""
        written = set(self._raw(np.arange(0, len(self), len(self) // 100 + 1))) - {b"NA", b""}
        quotes_words = bool(written) and all(raw.startswith(b'"') for raw in written)
        return frozenset({_DATABASE_NULL, b"NA"} if quotes_words else {_DATABASE_NULL})

    def _text(self, raw: bytes) -> str:
        return "" if raw in self._null_marks else unquote(raw)

    def cells(self, rows: Array) -> list[str]:
        raw = self._raw(rows)
        joined = b"\0".join(raw)  # no text has this character
        if b'"' in joined or _DATABASE_NULL in joined or b"NA" in raw or not raw:
            return list(map(self._text, raw))
        return list(map(str.strip, joined.decode(errors="replace").split("\0")))

    def _words(self, first: int, unlike: bytes = b"") -> tuple[list[Array], Array]:
        """A block of cells as zero-filled 8-byte words, and the rows that are too long for that.

        With `unlike`, the words hold the bits in which the cells differ from it.
        """
        starts = self.before[first : first + _BLOCK] + 1
        lengths = self.ends[first : first + _BLOCK] - starts
        long = (lengths > _LONGEST_VECTORISED).nonzero()[0]
        lengths[long] = 0
        data, longest = self.data, int(lengths.max())
        if starts[-1] + longest + WORD > len(data):  # the last words would reach past the end
            data, starts = data[starts[0] :] + bytes(longest + WORD), starts - starts[0]
        count = max(1, math.ceil(longest / WORD))
        whole = _fetch(data, starts, count * WORD).view("<u8").reshape(-1, count)
        for at, pattern in enumerate(np.frombuffer(unlike, "<u8")[:count]):
            whole[:, at] ^= pattern
        return [whole[:, at] & _MASKS[at][lengths] for at in range(count)], long

    def encode(self, most: int) -> Coded | None:
        """Look cells up in a dictionary, behind a vectorised cache.

        A hash only picks a slot. A cell takes the slot's code when all its words equal those of the slot's
        owner, and otherwise goes to the dictionary, so two texts can never be mistaken for one.
        """
        places: dict[bytes, int] = {}
        codes = np.empty(len(self), np.intp)
        bits = min(_SLOT_BITS, len(self).bit_length() + 4)
        slot_code = np.full(2**bits, -1, np.intp)
        slot_words: list[Array] = []

        def look_up(rows: Array) -> list[int]:
            return [places.setdefault(raw, len(places)) for raw in self._raw(rows)]

        for first in range(0, len(self), _BLOCK):
            words, long = self._words(first)
            mixed = words[0] * _MIXER
            for rank, word in enumerate(words[1:], 1):
                mixed += (word ^ (word >> np.uint64(29))) * np.uint64(pow(int(_MIXER), rank + 1, 2**64))
            slots = (mixed >> np.uint64(64 - bits)).astype(np.intp)
            slot_words += [np.zeros(2**bits, np.uint64) for _ in words[len(slot_words) :]]
            words += [np.zeros_like(mixed) for _ in slot_words[len(words) :]]
            found = slot_code[slots]
            if found.min() < 0:
                unowned = np.setdiff1d(np.flatnonzero(found < 0), long, assume_unique=True)
                owner = np.zeros(2**bits, np.intp)
                owner[slots[unowned]] = unowned
                owners = unowned[owner[slots[unowned]] == unowned]
                slot_code[slots[owners]] = look_up(first + owners)
                for owned, word in zip(slot_words, words, strict=True):
                    owned[slots[owners]] = word[owners]
                found = slot_code[slots]
            differs = slot_words[0][slots] ^ words[0]
            for owned, word in zip(slot_words[1:], words[1:], strict=True):
                differs |= owned[slots] ^ word
            differs[long] = 1
            if differs.max():
                misses = np.flatnonzero(differs)
                found[misses] = look_up(first + misses)
            codes[first : first + _BLOCK] = found
            if len(places) > most:
                return None
        return Coded(list(map(self._text, places)), codes)

    def _part(self, rows: Array | slice) -> "SpanColumn":
        return SpanColumn(self.name, self.data, self.before[rows], self.ends[rows])

    def _any_numbers(self) -> Array:
        """Of one block."""
        words, _ = self._words(0)
        cells = np.stack(words, axis=1).tobytes().translate(_AS_PLAIN_NUMBER)
        try:
            numbers = np.frombuffer(cells, f"S{WORD * len(words)}").astype(float)
        except ValueError:  # gaps, words, percent signs or long cells
            return super().parse_numbers()
        return np.where(np.isinf(numbers), np.nan, numbers)

    def parse_numbers(self) -> Array:
        numbers = np.empty(len(self))
        for first in range(0, len(self), _BLOCK):
            block, part = numbers[first : first + _BLOCK], self._part(slice(first, first + _BLOCK))
            lengths = part.ends - part.before - 1
            if lengths.max() > len(ZERO):
                block[:] = part._any_numbers()
                continue
            block[:], is_other = short_decimals(part._words(0, ZERO)[0])
            if len(others := np.flatnonzero(is_other | (lengths == 0))):
                block[others] = part._part(others)._any_numbers()
        return numbers
