"""What the first lines of a text suggest, before any reader is tried on all of it."""

import re

from confusion_explorer.reading import vocabulary as words
from confusion_explorer.reading.formats.tables.delimited import HEAD_ROWS, Sheet, sample_of

_OPENS_LIST = re.compile(r"[\[({]|.*(?:=|<-) *(?:\S*\(|\[)")
_SPEAKS_OF_MATRIX = re.compile(r"(?i)confusion|\[\[|\bTP\b|dtype")
_LONGEST_LOG = 2**22


class Glance:
    def __init__(self, data: bytes, separator: str) -> None:
        self.separator = separator
        self.head = list(Sheet(sample_of(data), separator).head().values())
        self.has_roles = any(map(words.names_both_roles, self.head[:30]))

    @property
    def is_named_table(self) -> bool:
        """A header names the truth and a guess. Any sentence has spaces, so with those it must also be regular."""
        if not self.has_roles or self.separator != " ":
            return self.has_roles
        return words.names_both_roles(self.head[0]) and len(self.head) > 3 and len(set(map(len, self.head[1:]))) == 1

    def is_plainly_rows(self, text: str) -> bool:
        """Many more rows than columns, all alike: no need to search it for anything else."""
        widths = {len(cells) for cells in self.head[5:-1]}
        if len(self.head) < HEAD_ROWS or len(widths) > 1 or max(widths) == 1:
            return False
        if max(widths) >= HEAD_ROWS - 10:
            return self.is_named_table and not _could_be_square(self.head)
        if self.separator == " " and len(text) < _LONGEST_LOG and _could_be_square(self.head):
            return False
        if self.has_roles:
            return True
        if any(_OPENS_LIST.match(cells[0][:200]) for cells in self.head):
            return False
        return self.separator != " " or len(text) > _LONGEST_LOG or not _SPEAKS_OF_MATRIX.search(text)


def _could_be_square(head: list[list[str]]) -> bool:
    """Whether the rows start with names that the header has too, as those of a large matrix do."""
    stubs = {cells[0].rpartition(" ")[2] for cells in head}
    headers = ({cell.rpartition(" ")[2] for cell in cells[1:]} for cells in head[:5])
    return len(stubs) > HEAD_ROWS // 4 and any(len(stubs & names) > 1 for names in headers)
