"""Vectors printed without brackets: by R, pandas and MATLAB, or typed after a name."""

import csv
import re
from collections.abc import Iterator

from confusion_explorer.base import limits
from confusion_explorer.base.problems import Refusal
from confusion_explorer.reading import vocabulary as words
from confusion_explorer.reading.refusals import ELLIPSES, truncated

from .literals import Named, name_before

_R_LINES = re.compile(r"^ *\[1\] .*(?:\n *\[(?!1\])\d+\] .*)*(?:\n(?:\d+ )?Levels: (.*))?", re.MULTILINE)
_R_NAMED = re.compile(r"^((?: *+\d++(?: ++\d++)*+ *+\n.*+\n)++)(?:(?:\d+ )?(Levels): .*)?", re.MULTILINE)
_SERIES = re.compile(r"((?:^\S++ {2,}+\S.*+\n)++)(?:(?:Name: (.*?), )?(Length: \d+, )?(dtype): .*)?", re.MULTILINE)
_BLOCK = re.compile(r"^([^\W\d][\w .]{0,30}):?\n((?:[^\n,;\t]++(?:\n|\Z))++)", re.MULTILINE)
_MATLAB = re.compile(r"^(\w+) = *+\n((?:(?:[-+\d.e \t]*+| *Columns? \d+.*| *\d+[×x]\d+ .*)(?:\n|\Z))+)", re.MULTILINE)
_NAMED_LINE = re.compile(r"^([^\W\d][\w .]{0,30}?) *(?:[:=\t,;]|<-| (?=[\d ]))[ \t]*(\S.*)$", re.MULTILINE)


def split_items(line: str) -> list[str]:
    """One line of labels, parted by the first kind of separator that it has."""
    line = line.strip()
    separator = next((mark for mark in "\t;," if mark in line), " ")
    if separator == " " and "  " in line and re.search(r"[^\W\d] [^\W\d]", line):  # aligned labels with spaces
        line, separator = re.sub(" {2,}", "\t", line), "\t"
    quote = "'" if line.startswith("'") and line.rstrip(",").endswith("'") else '"'
    try:
        rows = csv.reader([line.removesuffix(separator)], delimiter=separator, quotechar=quote, skipinitialspace=True)
        items = [item.strip() for item in next(rows, [])]
    except csv.Error:  # a field past the module's own limit, which is far above ours
        raise Refusal("too-large", limits.LABEL.message) from None
    if not ELLIPSES.isdisjoint(items):
        raise truncated("A list has “...” in it")
    return items


def _r_items(match: re.Match[str]) -> list[str | None]:
    items: list[str | None] = []
    lines = re.findall(r"^ *\[(\d+)\] (.*)", match[0], re.MULTILINE)
    for position, line in lines:
        # R numbers each line's first item, which shows whether labels with spaces were cut rightly.
        if int(position) != len(items) + 1:
            raise Refusal("not-a-list", "This R print cannot be split into its labels. Paste dput(as.character(x)).")
        found = re.findall(r'"((?:[^"\\]|\\.)*)"|(\S+)', line)
        items += [None if bare in ("NA", "<NA>") else bare or quoted for quoted, bare in found]
    if match[1] and "..." not in match[1] and len(set(levels := match[1].replace(" < ", " ").split())) < len(levels):
        raise Refusal("not-a-list", "This R factor has labels with spaces. Paste dput(as.character(x)) instead.")
    return items


def _series_items(match: re.Match[str]) -> list[str | None]:
    if match[3]:
        raise truncated(f"A series says “{match[3].rstrip(', ')}”")
    values = [line.split(maxsplit=1)[1].strip() for line in match[1].splitlines()]
    return [None if value in ("NaN", "<NA>") else value for value in values]


def _matlab_value(body: str) -> list[str] | list[list[str]]:
    blocks = [
        [line.split() for line in block.splitlines() if line.strip() and not re.match(r" *\d+[×x]", line)]
        for block in re.split(r" *Columns? \d+.*", body)
    ]
    rows = [[item for part in parts for item in part] for parts in zip(*filter(None, blocks), strict=False)]
    return rows[0] if len(rows) == 1 else rows


def _r_name(text: str, start: int) -> str:
    name = name_before(text, start)
    return "" if re.match(r"Levels|\d+\] ", name) else name


def _r_vectors(text: str) -> Iterator[Named]:
    for match in _R_LINES.finditer(text):
        yield Named(_r_name(text, match.start()), _r_items(match), len(match[0]), match.start())
    # predict() names its values by row, and R prints each line of names above its line of values.
    for match in _R_NAMED.finditer(text) if "Levels: " in text else ():
        lines = match[1].splitlines()
        names, values = (" ".join(lines[first::2]).split() for first in (0, 1))
        if match[2] and len(names) == len(values):
            items = [None if value == "<NA>" else value for value in values]
            yield Named(_r_name(text, match.start()), items, len(match[0]), match.start())


def _series(text: str) -> Iterator[Named]:
    for match in _SERIES.finditer(text):
        if match[4]:
            before = name_before(text, match.start())
            name = before if words.names_a_role(before) and "dtype" not in before else match[2] or ""
            yield Named(name, _series_items(match), len(match[0]), match.start())


def _with_roles(vectors: list[Named]) -> list[Named]:
    """The vectors named as the truth and as guesses, or nothing unless both are there."""
    truths = [each for each in vectors if words.actual_strength(each.name) >= words.LIKELY]
    guesses = [each for each in vectors if words.predicted_strength(each.name) == words.PLAIN]
    guesses += [each for each in vectors if words.has_word(each.name, words.SCORE) and each not in truths]
    are_distinct = len({each.name for each in vectors}) == len(vectors)
    return truths + guesses if len(truths) == 1 and guesses and are_distinct else []


def _named_lines(text: str) -> list[Named]:
    """A few long lines that each start with their role, as in a table that lies on its side."""
    if text.strip().count("\n") > 8 or re.search(r"[\[({]", text):
        return []
    lines = _with_roles([Named(match[1], split_items(match[2]), len(text)) for match in _NAMED_LINE.finditer(text)])
    is_header = any(len(set(line.value)) == len(line.value) and words.role_count(line.value) for line in lines)
    return [] if is_header else lines


def _named_blocks(text: str) -> list[Named]:
    """Columns pasted one below the other, each under its role."""
    blocks = [_BLOCK.fullmatch(block.strip()) for block in text.strip().split("\n\n", 4)]
    if len(blocks) < 2 or not all(blocks) or re.search(r"[\[({]", text):
        return []
    return _with_roles([Named(block[1], block[2].split("\n"), len(text)) for block in blocks if block])


def find_printed(text: str) -> list[Named]:
    found = []
    if "[1] " in text or "Levels: " in text:
        found = sorted(_r_vectors(text), key=lambda each: each.start)
    elif "dtype: " in text:
        found = list(_series(text))
    elif re.search(r" = *+\n", text):
        found = [Named(m[1], _matlab_value(m[2]), len(m[0]), m.start()) for m in _MATLAB.finditer(text)]
    return [each for each in found if len(each.value) > 1] or _named_lines(text) or _named_blocks(text)
