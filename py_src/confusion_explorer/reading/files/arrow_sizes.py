"""What an Arrow file or stream will unpack to, read from its headers before arro3 allocates it.

Headers that contradict each other are refused here too, since a panic while arro3 reads a batch ends the process.
"""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from confusion_explorer.base import limits

_CONTINUATION = b"\xff\xff\xff\xff"
# Field numbers in Arrow's File.fbs and Message.fbs: of the footer, a message, a dictionary, and a record batch.
_DICTIONARY_BLOCKS, _BATCH_BLOCKS = 2, 3
_HEADER_TYPE, _HEADER, _BODY_SIZE = 1, 2, 3
_DICTIONARY_DATA = 1
_ROWS, _NODES, _BUFFERS, _COMPRESSION, _VIEW_BUFFER_COUNTS = range(5)
_DICTIONARY, _RECORD_BATCH = 2, 3  # types of header
# And in Schema.fbs: of the footer or a schema, and of a field.
_FOOTER_SCHEMA = _FIELDS = 1
_TYPE, _ENCODING, _CHILDREN = 2, 4, 5
_NULL, _INTEGER, _UNION, _RUNS, _VIEWS = 1, 2, 14, 22, (23, 24)
# By type, where it is not two: structs and fixed-size lists have one buffer, and texts and list views three.
_BUFFER_COUNTS = {_NULL: 0, _RUNS: 0} | dict.fromkeys((13, 16), 1) | dict.fromkeys((4, 5, 19, 20, 25, 26), 3)


def _number(data: bytes, layout: str, position: int) -> int:
    return int(struct.unpack_from(f"<{layout}", data, position)[0])


@dataclass(frozen=True)
class _FlatTable:
    """A table in a FlatBuffer."""

    data: bytes
    position: int

    @classmethod
    def pointed_to(cls, data: bytes, pointer: int) -> "_FlatTable":
        return cls(data, pointer + _number(data, "I", pointer))

    def place_of(self, field: int) -> int:
        """Zero for a field that is left out."""
        index = self.position - _number(self.data, "i", self.position)
        entry = 4 + 2 * field
        offset = _number(self.data, "H", index + entry) if entry < _number(self.data, "H", index) else 0
        return self.position + offset if offset else 0

    def number(self, field: int, layout: str) -> int:
        place = self.place_of(field)
        return _number(self.data, layout, place) if place else 0

    def table(self, field: int) -> "_FlatTable":
        return self.pointed_to(self.data, self.place_of(field))

    def tables(self, field: int) -> Iterator["_FlatTable"]:
        if self.place_of(field):
            start = self.table(field).position
            for position in range(_number(self.data, "I", start)):
                yield self.pointed_to(self.data, start + 4 + 4 * position)

    def structs(self, field: int, layout: str) -> Iterator[tuple[int, ...]]:
        if self.place_of(field):
            start = self.table(field).position
            size = _number(self.data, "I", start) * struct.calcsize(layout)
            yield from struct.iter_unpack(layout, self.data[start + 4 : start + 4 + size])


def _message_at(data: bytes, position: int) -> tuple[_FlatTable, int]:
    """A message, and where its body starts."""
    if data.startswith(_CONTINUATION, position):
        position += 4
    message = _FlatTable.pointed_to(data, position + 4)
    body = position + 4 + _number(data, "I", position)
    if body + message.number(_BODY_SIZE, "Q") > len(data):
        raise ValueError("a message that ends after the file")
    return message, body


def _stream_messages(data: bytes) -> Iterator[tuple[_FlatTable, int]]:
    position = 0
    while position < len(data) and not data.startswith((_CONTINUATION + bytes(4), bytes(4)), position):
        message, body = _message_at(data, position)
        yield message, body
        position = body + message.number(_BODY_SIZE, "Q")


def _footer(data: bytes) -> _FlatTable:
    footer_end = len(data) - 4 - len(b"ARROW1")
    footer_size = _number(data, "I", footer_end)
    if not data.endswith(b"ARROW1") or footer_size > footer_end:
        raise ValueError("no footer")
    return _FlatTable.pointed_to(data, footer_end - footer_size)


def _file_messages(data: bytes) -> Iterator[tuple[_FlatTable, int]]:
    footer = _footer(data)
    for field in (_DICTIONARY_BLOCKS, _BATCH_BLOCKS):
        for position, header_size, body_size in footer.structs(field, "<QI4xQ"):
            message, body = _message_at(data, position)
            if (body, message.number(_BODY_SIZE, "Q")) != (position + header_size, body_size):
                raise ValueError("a block that differs from its message")
            yield message, body


def _types(fields: Iterator[_FlatTable]) -> Iterator[int]:
    """In the order of a batch's arrays. A batch holds only the integer keys of a dictionary."""
    for field in fields:
        if field.place_of(_ENCODING):
            yield _INTEGER
        else:
            yield field.number(_TYPE, "B")
            yield from _types(field.tables(_CHILDREN))


def _buffer_sizes(message: _FlatTable, batch: _FlatTable, body: int) -> Iterator[int]:
    for offset, length in batch.structs(_BUFFERS, "<QQ"):
        if offset + length > message.number(_BODY_SIZE, "Q"):
            raise ValueError("a buffer that ends after its message")
        if length and batch.place_of(_COMPRESSION):
            unpacked = _number(batch.data, "q", body + offset)  # or -1, where packing gained nothing
            yield unpacked if unpacked >= 0 else length
        else:
            yield length


def _check_nulls(batch: _FlatTable, types: list[int], sizes: list[int]) -> None:
    """An array with nulls needs a bit for each row in its first buffer."""
    first, view_counts = 0, batch.structs(_VIEW_BUFFER_COUNTS, "<Q")
    for kind, (length, nulls) in zip(types, batch.structs(_NODES, "<QQ"), strict=True):
        if kind == _UNION:  # whose buffers depend on its mode and the format's version
            return
        count = _BUFFER_COUNTS.get(kind, 2) + (next(view_counts)[0] if kind in _VIEWS else 0)
        if count and nulls and 8 * sizes[first] < length:
            raise ValueError("nulls without their bits")
        first += count
    if first > len(sizes):
        raise ValueError("too few buffers")


def check_sizes(data: bytes, is_stream: bool) -> None:
    schema = _message_at(data, 0)[0].table(_HEADER) if is_stream else _footer(data).table(_FOOTER_SCHEMA)
    types = list(islice(_types(schema.tables(_FIELDS)), limits.COLUMNS.most + 1))
    limits.COLUMNS.check(len(types))
    rows = size = 0
    for message, body in _stream_messages(data) if is_stream else _file_messages(data):
        kind = message.number(_HEADER_TYPE, "B")
        if kind == _RECORD_BATCH:
            batch = message.table(_HEADER)
            sizes = list(_buffer_sizes(message, batch, body))
            _check_nulls(batch, types, sizes)
            rows += batch.number(_ROWS, "Q")
            size += sum(sizes)
        elif kind == _DICTIONARY:
            size += sum(_buffer_sizes(message, message.table(_HEADER).table(_DICTIONARY_DATA), body))
        limits.ROWS.check(rows)
        limits.UNPACKED.check(size)
