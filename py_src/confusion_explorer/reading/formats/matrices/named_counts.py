"""TP, FP, FN and TN, named in a line, a list, a small table or a log."""

import re
from itertools import islice

from confusion_explorer.base.problems import Refusal
from confusion_explorer.reading.formats.candidate import Candidate, Evidence, found
from confusion_explorer.reading.formats.lists.literals import without_numpy_scalars
from confusion_explorer.reading.formats.sample import Sample

from .grid import Grid, four_counts

_NAMES = ("tp", "fp", "fn", "tn")
_NAME = (
    r"(?<![^\W_])(?P<name>[tf][pn]s?|(?:true|false)[ _-]?(?:pos(?:itive)?|neg(?:ative)?)s?)(?![^\W_])(?![ _]rate)"
    r"(?:_?count)?(?: ?\((?:[tf][pn]|type[^)]*)\))?"
)
_NUMBER = r"(?<![\w.])(?P<number>[-−]?\d{1,3}(?:,\d{3})+(?!\d)|[-−]?\d+(?:\.\d+)?(?:e[-+]?\d+)?%?)"
# From the least ambiguous wording to the most: in "35 TP, 7 FP" the 7 must not go to TP.
_WORDINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_NAME}[\"'*]*[ \t]*(?:[:=]|<-|\()[ \t\"*]*(?:np\.\w+\(|tensor\()?{_NUMBER}",
        rf"(?m:^)[| \t\"*]*{_NAME}[\"* \t]{{0,80}}[ \t,;|][ \t\"]*{_NUMBER}(?m:[\"| \t,;]*$)",
        rf"{_NAME}[ \t]+{_NUMBER}",
        rf"{_NUMBER} *\(?{_NAME}",
        rf"{_NAME}\)?[\s\"*:=,;|-]+?{_NUMBER}",
    )
]
_ANY_NAME = re.compile(_NAME, re.IGNORECASE)


def _short(name: str) -> str:
    name = name.casefold()
    return name[:2] if len(name) <= 3 else name[0] + ("p" if "pos" in name else "n")


def _bare(cell: str) -> str:
    """Without the brackets of a tuple, but with those of "True positives (TP)"."""
    cell = cell.strip(' "*>').lstrip("(")
    return cell if "(" in cell else cell.rstrip(') "')


def _under_a_header(text: str) -> list[dict[str, str]]:
    """The four names in one line, and their counts in the same places on later ones."""
    lines = [line for line in re.split("[=:\n]", text) if re.search(r"\w", line)]
    for at, line in enumerate(lines):
        if len(_ANY_NAME.findall(line)) != len(_NAMES):
            continue
        separator = next((mark for mark in "\t;|,/" if mark in line), None)
        header = [_ANY_NAME.fullmatch(_bare(cell)) for cell in line.split(separator)]
        places = {_short(match["name"]): place for place, match in enumerate(header) if match}
        sets = []
        for row in islice(lines, at + 1, None) if len(places) == len(_NAMES) else ():
            cells = [cell.strip(' "()[]') for cell in row.split(separator)][-len(header) :]
            if len(cells) < len(header) or not all(
                re.match(r"[-−]?\d[^()\[\]]*$", cells[place]) for place in places.values()
            ):
                break
            sets.append({name: cells[place] for name, place in places.items()})
        if sets:
            return sets
    return []


def _find_counts(text: str) -> list[Grid]:
    if len({_short(name) for name in _ANY_NAME.findall(text)}) < 3:
        return []
    if sets := _under_a_header(without_numpy_scalars(text)):
        return [four_counts(counts) for counts in sets]
    missing = set()
    for wording in _WORDINGS:
        numbers: dict[str, list[str]] = {name: [] for name in _NAMES}
        for match in wording.finditer(text):
            numbers[_short(match["name"])].append(match["number"])
        times = [len(found) for found in numbers.values()]
        if times[0] and len(set(times)) == 1:
            return [
                four_counts(dict(zip(_NAMES, counts, strict=True))) for counts in zip(*numbers.values(), strict=True)
            ]
        if sorted(times) == [0, 1, 1, 1]:
            missing.add(_NAMES[times.index(0)].upper())
    if missing:
        raise Refusal("not-counts", f"{min(missing)} has no count. All four are needed: TP, FP, FN and TN.")
    return []


def offer(sample: Sample) -> Candidate | None:
    text = sample.short_print
    lines = sum(1 for line in text.split("\n") if _ANY_NAME.search(line))
    grids = _find_counts(text)
    return found(grids, sample.share_of_lines(lines + len(grids)), Evidence.NAMED_COUNTS, Evidence.SQUARE)
