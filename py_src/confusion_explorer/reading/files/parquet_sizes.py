"""What a Parquet file will unpack to, read from its headers. arro3 has no way to ask before it allocates."""

from typing import Any

from confusion_explorer.base import limits

Struct = dict[int, Any]  # a Thrift structure, by field number

# Thrift's compact types.
_TRUE, _FALSE, _BYTE, _I16, _I32, _I64, _DOUBLE, _BINARY, _LIST, _SET, _MAP, _STRUCT = range(1, 13)
_LONG_LIST = 15
# Field numbers in parquet.thrift: of the file, a row group, a column chunk, its metadata, and a page.
_FILE_ROWS, _ROW_GROUPS = 3, 4
_CHUNKS, _GROUP_ROWS = 1, 3
_METADATA = 3
_TYPE, _VALUES, _PACKED_SIZE, _DATA_OFFSET, _DICTIONARY_OFFSET = 1, 5, 7, 9, 11
_PAGE_SIZE, _PAGE_PACKED_SIZE, _DICTIONARY_HEADER = 2, 3, 7
_BYTE_ARRAYS = (6, 7)
_LEAST_VALUE_BYTES = {0: 1, 1: 4, 2: 8, 3: 8, 4: 4, 5: 8, 6: 4, 7: 1}  # in memory, by physical type


class _Thrift:
    def __init__(self, data: bytes, position: int) -> None:
        self._data, self.position = data, position

    def _byte(self) -> int:
        self.position += 1
        return self._data[self.position - 1]

    def _unsigned(self) -> int:
        number = 0
        for shift in range(0, 70, 7):
            byte = self._byte()
            number |= (byte & 0x7F) << shift
            if byte < 0x80:
                return number
        raise ValueError("an endless number")

    def _signed(self) -> int:
        number = self._unsigned()
        return (number >> 1) ^ -(number & 1)

    def _value(self, kind: int) -> Any:
        if kind in (_I16, _I32, _I64):
            return self._signed()
        if kind in (_TRUE, _FALSE, _BYTE):
            return self._byte()
        if kind in (_DOUBLE, _BINARY):
            skipped = 8 if kind == _DOUBLE else self._unsigned()
            self.position += skipped
            return self._data[self.position - 1]  # not needed, but it must lie within the file
        if kind in (_LIST, _SET):
            length, item_kind = divmod(self._byte(), 16)
            return [self._value(item_kind) for _ in range(self._unsigned() if length == _LONG_LIST else length)]
        if kind == _STRUCT:
            return self.struct()
        raise ValueError("a type that Parquet does not use")

    def struct(self) -> Struct:
        fields: Struct = {}
        number = 0
        while header := self._byte():
            step, kind = divmod(header, 16)
            number = number + step if step else self._signed()
            fields[number] = kind == _TRUE if kind in (_TRUE, _FALSE) else self._value(kind)
        return fields


def _pages(data: bytes, chunk: Struct) -> list[Struct]:
    position = chunk.get(_DICTIONARY_OFFSET) or chunk[_DATA_OFFSET]
    end, pages = position + chunk[_PACKED_SIZE], []
    if not 0 <= position <= end <= len(data) or chunk[_DATA_OFFSET] < 0:
        raise ValueError("a column that lies outside the file")
    while position < end:
        reader = _Thrift(data, position)
        pages.append(page := reader.struct())
        if min(page[_PAGE_SIZE], page[_PAGE_PACKED_SIZE]) < 0:
            raise ValueError("a negative size")
        position = reader.position + page[_PAGE_PACKED_SIZE]
    return pages


def safe_batch_size(data: bytes) -> int:
    """Refuses a file that states too much. Otherwise, how many rows can be decoded at once within the limit."""
    footer_size = int.from_bytes(data[-8:-4], "little")
    if not data.endswith(b"PAR1") or footer_size > len(data) - 12:
        raise ValueError("no footer")
    footer = _Thrift(data, len(data) - 8 - footer_size).struct()
    groups = footer[_ROW_GROUPS]
    limits.ROWS.check(max(footer[_FILE_ROWS], sum(group[_GROUP_ROWS] for group in groups)))
    size, longest_row = 0, 1
    for group in groups:
        limits.COLUMNS.check(len(group[_CHUNKS]))
        dictionaries = 0
        for chunk in (each[_METADATA] for each in group[_CHUNKS] if group[_GROUP_ROWS]):
            pages = _pages(data, chunk)
            # The pages' own sizes are what is allocated, whatever the footer says.
            size += max(sum(page[_PAGE_SIZE] for page in pages), chunk[_VALUES] * _LEAST_VALUE_BYTES[chunk[_TYPE]])
            limits.UNPACKED.check(size)
            if chunk[_TYPE] in _BYTE_ARRAYS:  # every row could repeat one text that fills the dictionary
                dictionaries += sum(page[_PAGE_SIZE] for page in pages if _DICTIONARY_HEADER in page)
        longest_row = max(longest_row, dictionaries)
    return max(1, min(footer[_FILE_ROWS], limits.UNPACKED.most // longest_row))
