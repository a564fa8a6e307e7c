"""HTML tables as rows of cells."""

from dataclasses import dataclass
from html.parser import HTMLParser

from confusion_explorer.base import limits
from confusion_explorer.base.problems import Refusal

_WIDEST_SPAN = 1000  # as in the HTML standard
_UNSEEN = ("script", "style", "sup")  # a superscript is a footnote's mark


@dataclass
class _Cell:
    rows: int  # how many it has yet to cover
    columns: int
    text: str = ""


def _span(value: str | None) -> int:
    return max(1, min(int(value[:9]), _WIDEST_SPAN)) if value and value.isdecimal() else 1


class _CellCollector(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[_Cell]] = []
        self.open_cell: _Cell | None = None
        self.is_unseen = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("table", "tr"):  # an empty row parts one table from the next
            self.rows.append([])
            self.open_cell = None
        elif tag in ("td", "th") and self.rows:
            attributes = dict(attrs)
            self.open_cell = _Cell(_span(attributes.get("rowspan")), _span(attributes.get("colspan")))
            self.rows[-1].append(self.open_cell)
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")
        elif tag in _UNSEEN:
            self.is_unseen = True

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table"):
            self.open_cell = None
        if tag in ("td", "th", *_UNSEEN):
            self.is_unseen = False

    def handle_data(self, data: str) -> None:
        if self.open_cell and not self.is_unseen:
            self.open_cell.text += data


def html_rows(text: str) -> list[list[str]]:
    """A cell that spans rows is repeated in each. One that spans columns is followed by empty cells."""
    collector = _CellCollector()
    try:
        collector.feed(text)
        collector.close()
    except AssertionError:  # how the parser reports a malformed declaration
        raise Refusal("not-text", "This HTML is damaged. Copy the table from the page instead.") from None
    rows: list[list[str]] = []
    spanning: dict[int, _Cell] = {}  # by the column in which they start
    area = 0
    for cells in collector.rows[1:] if collector.rows and not collector.rows[0] else collector.rows:
        row: list[str] = []
        own, above, spanning = iter(cells), spanning, {}
        while cell := above.get(len(row)) or next(own, None):
            cell.rows -= 1
            if cell.rows:
                spanning[len(row)] = cell
            row += [" ".join(cell.text.split()), *[""] * (cell.columns - 1)]
            area += cell.columns
            limits.CELLS.check(area)
        rows.append(row)
    return rows
