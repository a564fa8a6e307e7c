"""What the page offers beside a refusal: the line or cell that it names, or to use a list of names as such."""

from typing import Any

from confusion_explorer.base.problems import Refusal, shorten
from confusion_explorer.model.name_maps import NameMap
from confusion_explorer.model.options import ParseOptions
from confusion_explorer.reading.formats.matrices.grid import FOUR_CELLS
from confusion_explorer.reading.source import File, FourCounts, Source, TypedGrid
from confusion_explorer.reading.source_text import name_map_in, text_of

_LONGEST_EDITABLE = 100_000  # as in the page's text box
_LINES_AROUND = 2


def names_to_use(source: Source) -> NameMap | None:
    """Class names that were dropped, or that say what they are. A pasted list could as well be a slip."""
    found = name_map_in(source)
    has_codes = found and (found.is_certain or found.pairs[0][0].isdecimal())
    return found if has_codes or isinstance(source, File) else None


def _lines_around(text: bytes, line: int) -> list[tuple[int, str]]:
    first = max(line - _LINES_AROUND, 1)
    rest = text.split(b"\n", first - 1)[-1][:20_000]
    lines = rest.decode(errors="replace").split("\n")[: line - first + _LINES_AROUND + 1]
    return [(number, shorten(each, 200)) for number, each in enumerate(lines, first) if each or number == line]


def _refused_field(source: Source, refusal: Refusal) -> dict[str, dict[str, str]]:
    """The typed count at fault, by its field's id."""
    if refusal.cell is None or not isinstance(source, FourCounts | TypedGrid):
        return {}
    if isinstance(source, FourCounts):
        return {FOUR_CELLS[refusal.cell]: {"message": refusal.message}}
    row, column = divmod(refusal.cell, len(source.labels))
    return {f"grid-{row}-{column}": {"message": refusal.message}}


def refused_text(source: Source, options: ParseOptions, refusal: Refusal) -> dict[str, Any]:
    """A refused file's text, whole if it is short enough to mend in the page, and the lines at fault."""
    text = text_of(source, options)
    is_whole = len(text) <= _LONGEST_EDITABLE
    return {
        "text": text.decode(errors="replace") if is_whole else f"{text[:2000].decode(errors='ignore')}…",
        "is_whole": is_whole and bool(text),
        "line": refusal.line,
        "fields": _refused_field(source, refusal),
        "excerpt": _lines_around(text, refusal.line) if refusal.line and text else [],
    }
