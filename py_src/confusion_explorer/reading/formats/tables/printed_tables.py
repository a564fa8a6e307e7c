"""Data frames as pandas and R print them: lined up with spaces, and often cut short."""

import re
from itertools import pairwise

from confusion_explorer.reading.refusals import check_complete

from .delimited import Sheet, as_delimited

_FURNITURE = re.compile(
    r"^(?:# A (?:tibble|data frame).*|# Groups:.*|(?:[ \t]*+<\w+>)++[ \t]*|\[\d+ rows x \d+ columns\]|shape: \(.*\)"
    r"|(?=.*?[-=]{3})[-= ]++|>>>.*|> \S+|(?:In |Out)\[\d*\]:.*)$",
    re.MULTILINE,
)
# pandas prints the name of the index on a line of its own, below the header.
_INDEX_NAME = re.compile(r"\A(\n*+ {2}.*\n)\S++ *+$", re.MULTILINE)
_SAMPLE = 20_000
_LONGEST_PRINT = 10**6
_WIDEST = 2000


def without_furniture(text: str) -> str:
    return _INDEX_NAME.sub(r"\1", _FURNITURE.sub("", text)) if len(text) < _LONGEST_PRINT else text


def _cuts(header: str, body: list[str]) -> list[int] | None:
    """Where to cut every line: at the names' ends if the values end there too, or else at their starts."""
    names = [match.span() for match in re.finditer(r"\S+", header)]

    def is_gap(place: int) -> bool:
        return all(line[place : place + 1] in ("", " ") for line in body)

    def is_edge(place: int, gap: int) -> bool:
        return is_gap(gap) and all(line[place : place + 1].strip() for line in body)

    ends = [end for _, end in names if is_edge(end - 1, end)]
    starts = [start for start, _ in names if start and is_edge(start, start - 1)]
    if len(ends) > 1 and len(ends) > len(starts):
        index = max(len(line) - len(line.lstrip()) + len(line.split()[0]) for line in body)
        return [index, *ends[:-1]] if index <= names[0][0] and is_gap(index) else ends[:-1]
    return starts or None


def _aligned_rows(text: str) -> list[list[str]]:
    """Rows whose labels hold spaces, cut by how they line up. Nothing where cutting at every space will do."""
    sample = [line for line in text[:_SAMPLE].split("\n")[:-1] or [text] if line.strip()]
    widths = [len(line.split()) for line in sample]
    if "  " not in text[:_SAMPLE] or '"' in text[:_SAMPLE] or len(sample) < 2:
        return []
    if len(set(widths[1:])) == 1 and widths[1] - widths[0] in (0, 1) and not re.search(r"\S \S+  +\S", sample[0]):
        return []
    lines = text.split("\n")
    rows = [re.split(r" {2,}", line.strip()) if line.strip() else [] for line in lines]
    header, *body = filter(None, rows)
    if len({len(row) for row in body}) == 1 and len(body[0]) - len(header) in (0, 1) and len(header) > 1:
        return rows
    header_line, *body_lines = (line for line in lines if line.strip())
    cuts = _cuts(header_line, body_lines) if len(header_line) < _WIDEST else None
    if not cuts:
        return []
    return [[line[start:end].strip() for start, end in pairwise([0, *cuts, len(line)])] for line in lines]


def printed_sheet(text: str) -> tuple[Sheet, str]:
    """The fields of a text that is parted by spaces, and the name of its form."""
    check_complete(text)
    text = without_furniture(text)
    if rows := _aligned_rows(text):
        return Sheet(as_delimited(rows), "\t"), "printed table"
    return Sheet(text.encode(errors="replace"), " "), "space-separated"
