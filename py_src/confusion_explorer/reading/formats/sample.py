"""A text, and bounded views of it. Readers look at these before any of them reads it all."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from confusion_explorer.base.numbers import to_number
from confusion_explorer.reading import vocabulary as words

from .tables.delimited import HEAD_ROWS, Sheet, first_lines, guess_separator, usual_width
from .tables.first_row import MOST_TITLE_LINES, roles_named

_OPENS_LIST = re.compile(r"[\[({]|.*(?:=|<-) *(?:\S*\(|\[)")
_SIGNS_OF_A_MATRIX = (b"onfusion", b"ONFUSION", b"[[", b"TP", b"tp:", b"tp=", b"dtype")
_LONGEST_LOG_BYTES = 2**22
_LONGEST_LOG_LINES = 6000
_LONGEST_PRINT = 2**20
_COMPARED_COLUMNS = 12
_LINES_OF_A_MATRIX = 2  # at the least
_MOST_MARGINS = 10  # the titles, totals and rates by which a printed matrix is taller than wide


@dataclass(frozen=True, eq=False)
class Sample:
    data: bytes  # the whole text, in UTF-8
    cells_of: str = ""  # what the text was made from, if it is the tab-separated cells of a workbook or of markup

    @cached_property
    def text(self) -> str:
        """All of it. A large table is never decoded."""
        return self.data.decode(errors="replace")

    @cached_property
    def start(self) -> str:
        return first_lines(self.data).decode(errors="replace")

    @cached_property
    def separator(self) -> str:
        return "\t" if self.cells_of else guess_separator(self.data)

    def separator_under(self, header: str) -> str:
        """What stands above a header that is chosen by its line has no say."""
        if self.cells_of or not header.isdecimal():
            return self.separator
        return guess_separator(self.data.split(b"\n", int(header) - 1)[-1])

    @cached_property
    def head(self) -> list[list[str]]:
        """The cells of the first rows."""
        return list(Sheet(first_lines(self.data), self.separator).head().values())

    @cached_property
    def named_header(self) -> list[str] | None:
        """The row that names the truth and a guess."""
        headers = filter(words.names_both_roles, self.head[:MOST_TITLE_LINES])
        return next((cells for cells in headers if roles_named(cells, self.head)), None)

    @cached_property
    def even_rows(self) -> list[list[str]]:
        """The rows of the head that have its usual width."""
        width = usual_width(self.head)
        return [cells for cells in self.head if len(cells) == width > 1]

    @cached_property
    def starts_with_names(self) -> bool:
        if len(self.even_rows) < 2:
            return False
        columns = zip(*self.even_rows, strict=True)
        return all(to_number(name) is None and name not in cells for name, *cells in columns)

    @cached_property
    def has_shared_labels(self) -> bool:
        """Whether two columns repeat much the same labels. The counts of a matrix may too, so it must be taller."""
        rows = [cells[:_COMPARED_COLUMNS] for cells in self.even_rows[1:]]
        if not rows or len(rows) < len(self.even_rows[0]):
            return False
        columns = [set(column) - {""} for column in zip(*rows, strict=True)]
        recurring = [labels for labels in columns if 1 < len(labels) < len(rows)]
        classes = [labels for labels in recurring if not any((to_number(label) or 0) % 1 for label in labels)]
        return any(2 * len(one & other) > len(one | other) for one, other in combinations(classes, 2))

    @property
    def is_table_of_cases(self) -> bool:
        is_even = self.separator != " " and len(self.even_rows) == len(self.head)
        return is_even and self.starts_with_names and self.has_shared_labels

    @cached_property
    def is_named_table(self) -> bool:
        """Any sentence has spaces, so a table parted by those must also start with its header and be regular."""
        if self.named_header and self.separator == " ":
            widths = {len(cells) for cells in self.head[1:]}
            return self.named_header is self.head[0] and len(self.head) > 3 and len(widths) == 1
        return bool(self.named_header)

    @cached_property
    def is_long_table(self) -> bool:
        """Whether there are many rows, all alike, and so no need to search the text for anything else."""
        widths = {len(cells) for cells in self.head[5:-1]}
        if len(widths) != 1 or widths == {1}:
            return False
        width = widths.pop()
        is_cut_by_size = len(first_lines(self.data)) < len(self.data)
        if len(self.head) < HEAD_ROWS and not is_cut_by_size:
            return False
        could_be_log = len(self.data) < _LONGEST_LOG_BYTES
        if width + _MOST_MARGINS >= len(self.head) and self.data.count(b"\n") <= width + HEAD_ROWS:
            return self.is_named_table and not self._stubs_are_in_header()
        if self.separator == " " and could_be_log and self._stubs_are_in_header():  # a matrix in blocks of columns
            return False
        if self.named_header:
            return True
        if any(_OPENS_LIST.match(cells[0][:200]) for cells in self.head):
            return False
        return not (could_be_log and self._could_hide_a_matrix(width))

    def _could_hide_a_matrix(self, width: int) -> bool:
        if any(sign in self.data for sign in _SIGNS_OF_A_MATRIX):
            return True
        sheet = Sheet(self.data, self.separator)
        return int((sheet.widths[~sheet.is_blank] != width).sum()) >= _LINES_OF_A_MATRIX

    def _stubs_are_in_header(self) -> bool:
        """Whether the rows start with names that the header has too, as those of a large matrix do."""
        stubs = {cells[0].rpartition(" ")[2] for cells in self.head}
        headers = ({cell.rpartition(" ")[2] for cell in cells[1:]} for cells in self.head[:5])
        return len(stubs) > len(self.head) // 4 and any(len(stubs & names) > 1 for names in headers)

    @cached_property
    def table_header(self) -> list[str] | None:
        """The first row of a well-formed table: one with a real separator, and with named roles or even rows."""
        if self.separator == " " or not self.head:
            return None
        is_even = len(self.even_rows) == len(self.head)
        return self.named_header or (self.head[0] if is_even else None)

    @cached_property
    def searchable(self) -> str:
        """Where a matrix is sought: everywhere, or in a very long log from where it last speaks of one."""
        if self.data.count(b"\n") <= 2 * _LONGEST_LOG_LINES:
            return self.text
        start = max(self.data.rfind(word) for word in (b"onfusion", b"ONFUSION"))
        if start < 0:
            return ""
        lines = self.data[start:].split(b"\n", _LONGEST_LOG_LINES)[:_LONGEST_LOG_LINES]
        return b"\n".join(lines).decode(errors="replace")

    @property
    def short_print(self) -> str:
        """Where forms that are always short are sought."""
        return self.searchable if len(self.searchable) < _LONGEST_PRINT else ""

    def share_of_lines(self, lines: int) -> float:
        filled = sum(1 for line in self.searchable.split("\n") if re.search(r"\w", line))
        return min(1, lines / max(filled, 1))
