"""Take off what terminals, notebooks and loggers put around the data."""

import re
from codecs import BOM_UTF8
from os.path import commonprefix

from confusion_explorer.base import limits
from confusion_explorer.base.problems import Refusal

from .sample import Sample

_START = 2000
_LONGEST_PASTE = 2**22  # longer texts are files, which no terminal has decorated
_LONGEST_SCRIPT = 2**16
_CONTINUED = "  \\\n"
_COLOUR = re.compile(rb"\x1b\[[\d;]*[mK]")
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_MARK = r"^[ \t]*+(?:##|#>|#'|#|//|%|>|--|\*)(?: |(?=[\t\[])|$)"
_COMMENT_MARK = re.compile(_MARK, re.MULTILINE)
_COMMENT_BLOCK = re.compile(rf"(?:{_MARK}.*+\n?){{2,}}", re.MULTILINE)
_ENDS_IN_NUMBERS = re.compile(r"\d[ \t,]++\d++[\]) ,]*+$", re.MULTILINE)
_SPEAKER = re.compile(r"[^\W\d][\w.-]*+ ++\|")
_STAMP = r"\[?(?:\d{4}[-/]\d\d[-/]\d\d[ T]|\d\d/\d\d/\d{4} )?\d\d:\d\d:\d\d(?:[.,]\d+)?Z?\]?"
_LEVEL = r"\[?(?:INFO|DEBUG|WARNING)\]?"
_LOGGER = r"\[?[\w.:<>]{1,60}\]?"
_LOG_PREFIX = re.compile(
    rf"^(?:{_STAMP}(?: - {_LOGGER})?[ |:-]{{0,5}}{_LEVEL}(?: {{1,6}}[-|] {_LOGGER} -(?= )| [-|]|:)? ?"
    rf"|{_STAMP}(?: [-|]|:)? |{_LEVEL}:(?:[\w.]+:| )|\[INFO\] )",
    re.MULTILINE,
)


def _uncommented_if_counts(block: re.Match[str]) -> str:
    is_matrix = len(_ENDS_IN_NUMBERS.findall(block[0])) > 1 and "=" not in block[0]
    return _COMMENT_MARK.sub("", block[0]) if is_matrix else block[0]


def _without_comment_marks(text: str) -> str:
    """A print that is knitted, quoted or kept in code has a mark before each line."""
    lines = [line for line in text[:_START].split("\n") if line.strip()]
    marked = [line for line in lines if _COMMENT_MARK.match(line)]
    if 2 * len(marked) > len(lines):
        return _COMMENT_MARK.sub("", text)
    # Beside other numbers, those in a comment were put there to be left out.
    if len(text) < _LONGEST_SCRIPT and not _ENDS_IN_NUMBERS.search(_COMMENT_BLOCK.sub("", text)):
        return _COMMENT_BLOCK.sub(_uncommented_if_counts, text)
    return text


def _index_width(first: list[str], later: list[str]) -> int:
    """How much two blocks of a print have in common at the start of every line, up to a gap."""
    width = min(len(commonprefix(pair)) for pair in zip(first, later, strict=True))  # noqa: RUF071 (not paths)
    while width and any(line[width - 1] != " " for line in later):
        width -= 1
    return width


def _with_blocks_joined(text: str) -> str:
    """pandas prints a wide frame in blocks of columns, and ends the header of all but the last in a backslash."""
    start = text.rfind("\n", 0, text.find(_CONTINUED)) + 1
    first, *later = (block.split("\n") for block in text[start:].split("\n\n"))
    rows = [[line] for line in first]
    for taken, block in enumerate(later, 1):
        if len(block) < len(first):
            break
        width = _index_width(first, block[: len(first)])
        for row, line in zip(rows, block, strict=False):
            row.append(line[width:])
        if not block[0].endswith("\\"):
            sizes = [max(map(len, parts)) for parts in zip(*rows, strict=True)]
            lines = [
                "  ".join(part.removesuffix("\\").ljust(size) for part, size in zip(row, sizes, strict=True))
                for row in rows
            ]
            rest = "\n\n".join(map("\n".join, [lines + block[len(first) :], *later[taken:]]))
            return text[:start] + rest
    return text


def _shared_prefix(text: str) -> str:
    """A name and a bar before every line, as a supervisor of several programs writes them."""
    lines = [line for line in text[:_START].split("\n")[:-1] if line]
    match = _SPEAKER.match(commonprefix(lines))  # noqa: RUF071 (not paths)
    return match[0] if match and len(lines) > 2 else ""


def without_decoration(text: str) -> str:
    if _FENCE.match(text[:_START].lstrip()):
        text = _FENCE.sub("", text)
    if prefix := _shared_prefix(text):
        text = re.sub(rf"(?m)^{re.escape(prefix)} ?", "", text)
    text = _LOG_PREFIX.sub("", _without_comment_marks(text))
    return _with_blocks_joined(text) if len(text) < _LONGEST_PASTE and _CONTINUED in text else text


def undecorated(sample: Sample) -> Sample | None:
    """Another version of a text for the readers to consider, if it has any decoration."""
    if sample.cells_of:
        return None
    if (header := sample.table_header) and not _shared_prefix(sample.start):
        # What stands before the rows of a well-formed table, but not before its header, is a part of their cells.
        line = next((line for line in sample.start.split("\n") if all(name in line for name in header[:20])), "")
        if without_decoration(line) == line and not _FENCE.match(sample.start.lstrip()):
            return None
    is_file = len(sample.data) > _LONGEST_PASTE or sample.is_long_table
    if is_file and without_decoration(sample.start) == sample.start:
        return None
    text = without_decoration(sample.text)
    return None if text == sample.text else Sample(text.encode())


def plain_bytes(given: str | bytes) -> bytes:
    """A text in UTF-8, with one kind of line end and no control codes for colour."""
    limits.BYTES.check(len(given))
    # Lines are mended in the bytes, since one emoji makes every copy of a string four times as large.
    data = (given.encode(errors="replace") if isinstance(given, str) else given).removeprefix(BOM_UTF8)
    limits.BYTES.check(len(data))
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if b"\0" in data:
        raise Refusal("not-text", "This is a binary file, not text. Save the predictions as CSV, JSON or xlsx.")
    return _COLOUR.sub(b"", data) if b"\x1b" in data else data
