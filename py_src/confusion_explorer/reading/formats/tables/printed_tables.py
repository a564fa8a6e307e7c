"""Data frames as pandas and R print them: lined up with spaces, and often cut short."""

import re
from itertools import pairwise

from confusion_explorer.model.table import Table
from confusion_explorer.reading.formats.lists.vectors import table_from_rows
from confusion_explorer.reading.refusals import truncated

_CUT_SHORT = re.compile(
    r"^#.{0,12}?[\d,]+ more rows?\b|reached .{0,30}max\.print.*|omitted \d+ (?:rows|entries)|only showing top \d+ rows?"
    r"|^[ \t|│┆,]*+(?:(?:\.{2,3}|…|⋮)(?:[ \t|│┆,]++|$)){2,}+$|^ *+--- *+\n(?= *\d+:)|^\.{3}$",
    re.MULTILINE,
)
_FURNITURE = re.compile(
    r"^(?:# A (?:tibble|data frame).*|# Groups:.*|(?:[ \t]*+<\w+>)++[ \t]*|\[\d+ rows x \d+ columns\]|shape: \(.*\)"
    r"|(?=.*?[-=]{3})[-= ]++|>>>.*|> \S+|(?:In |Out)\[\d*\]:.*)$",
    re.MULTILINE,
)
# pandas prints the name of the index on a line of its own, below the header.
_INDEX_NAME = re.compile(r"\A(\n*+ {2}.*\n)\S++ *+$", re.MULTILINE)
_COUNTED_PAIRS = re.compile(r"^(\S+ {2,})(\S+) *\n((?:.*\d\n)+)(?:Name: \w+, )?dtype: int\d+\s*\Z")
_ENDS = 20_000
_WIDEST = 2000


def check_complete(text: str) -> None:
    """Prints are short or say so at the end, so a long text's middle need not be searched."""
    for offset in (0, len(text) - _ENDS) if len(text) > _ENDS else (0,):
        if match := _CUT_SHORT.search(text, offset, offset + _ENDS):
            line = text.count("\n", 0, match.end()) + 1
            raise truncated(f"Line {line:,} has “{' '.join(match[0].split())[:40]}”")


def without_furniture(text: str) -> str:
    return _INDEX_NAME.sub(r"\1", _FURNITURE.sub("", text)) if len(text) < 50 * _ENDS else text


def counted_pairs(text: str) -> list[Table]:
    """The print of value_counts() or groupby().size(), which leaves out a first label that repeats."""
    match = _COUNTED_PAIRS.match(without_furniture(text).lstrip("\n")) if "dtype: int" in text[-40:] else None
    if not match or match[1].strip().isdigit() or "dtype" in match[3]:
        return []
    check_complete(text)
    edge, first, rows = len(match[1]), "", []
    for line in match[3].splitlines():
        first = line[:edge].strip() or first
        second, _, count = line[edge:].rpartition(" ")
        rows.append([first, second.strip(), count])
    return [table_from_rows(rows, "printed counts", [match[1].strip(), match[2], "count"])] if rows[0][1] else []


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


def aligned_rows(text: str) -> list[list[str]]:
    """Rows whose labels hold spaces, cut by how they line up. Nothing where cutting at every space will do."""
    sample = [line for line in text[:_ENDS].split("\n")[:-1] or [text] if line.strip()]
    widths = [len(line.split()) for line in sample]
    if "  " not in text[:_ENDS] or '"' in text[:_ENDS] or len(sample) < 2:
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
