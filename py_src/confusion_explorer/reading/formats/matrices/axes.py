"""What the words around a matrix say about its axes. A side is "actual", "predicted" or "" for unknown."""

import re
from collections.abc import Iterable

from confusion_explorer.base.words import words_of
from confusion_explorer.reading import vocabulary as words

OPPOSITE = {"actual": "predicted", "predicted": "actual", "": ""}
_ACTUAL = words.ACTUAL | {"actually", "truly", "target", "disease", "condition", "was"}
_PREDICTED = words.PREDICTED | {"said", "detected", "response"}
# In a corner such as "Map\Reference" or "t/p", where the other axis is named beside them.
_IN_CORNER = dict.fromkeys(["t", "a", "act", "gt"], "actual") | dict.fromkeys(["p", "map", "model"], "predicted")
_TESTS = frozenset({"test", "t", "screen"})  # beside a label, these speak of a diagnostic test
_PHRASES = {"(?:index |screening )?test(?: result)?", "screen", "ground[ _]truth", "y[ _]?(?:true|pred|test)"}
_WORD = "|".join(sorted(_ACTUAL | _PREDICTED | _PHRASES, key=lambda word: (-len(word), word)))
AXIS_PREFIX = rf"(?i:(?:{_WORD})(?:[ _](?:class|label|value|as|standard)(?!_\d))?(?:[\s_:=.]++|-(?=\D)|(?=[-+(\d])))"
_GLUED = re.compile(
    rf"(?P<axis>{AXIS_PREFIX}|[DT](?= ?[-+−]$))(?:\((?P<bracketed>.+)\)|(?P<label>.+))"
    rf"|(?P<first>.*?[^\s_])[\s_]++\(?(?P<last>(?i:{_WORD}))\)?"
)


def side_of(name: str) -> str:
    predicted = words.has_word(name, _PREDICTED)
    actual = words.has_word(name, _ACTUAL)
    if predicted == actual:
        is_about_both = words.is_word(name, frozenset({"class"})) or "labels" in words_of(name)
        if not actual and words.is_word(name, frozenset({"test", "testresult", "indextest"})):
            return "predicted"
        return "actual" if not actual and words.actual_strength(name) >= words.LIKELY and not is_about_both else ""
    return "predicted" if predicted else "actual"


def unglue(labels: list[str], others: list[str]) -> tuple[list[str], str]:
    """Take the axis words off labels such as "Pred cat". A label that the other axis has too is a class as it is."""
    shared, bare, sides = set(others), [], set()
    for initial in ("T_", "A_", "P_"):
        if len(labels) > 1 and shared.isdisjoint(labels) and all(label.startswith(initial) for label in labels):
            return [label.removeprefix(initial) for label in labels], _IN_CORNER[initial[0].lower()]
    for label in labels:
        match = None if label in shared or len(label) > 200 else _GLUED.fullmatch(label)
        bare.append((match["bracketed"] or match["label"] or match["first"]).strip() if match else label)
        if match:
            axis = match["axis"] or match["last"]
            is_test = words.has_word(axis, _TESTS) and not words.is_word(axis, words.ACTUAL)
            sides.add("predicted" if is_test else "actual" if axis == "D" else side_of(axis))
    return bare, sides.pop() if len(sides) == 1 else ""


def stated_side(text: str) -> str:
    """The rows' side, from a phrase such as "rows = actual" or "predicted in columns"."""
    for axis, flip in (("rows?|vertical", False), ("col(?:umn)?s?|across|horizontal", True)):
        after = re.search(rf"\b(?:{axis})\b(?: labels)?(?: are| is| show)?(?: the)?[ :=]+(\w+)", text, re.IGNORECASE)
        before = re.search(rf"\b(\w++)(?: \w++)? (?:\(|in |on |as )(?:the )?(?:{axis})\b", text, re.IGNORECASE)
        for match in filter(None, (after, before) if after and re.search("[:=]", after[0]) else (before, after)):
            if side := side_of(match[1]):
                return OPPOSITE[side] if flip else side
    return ""


def side_from_corner(corner: str) -> str:
    """The rows' side, where the corner names both axes or points along one."""
    for part in re.findall(r"[^/\\|↓→]+[↓→]" if corner.rstrip().endswith(("↓", "→")) else r"[↓→][^/\\|↓→]+", corner):
        if side := side_of(part):
            return side if "↓" in part else OPPOSITE[side]
    corner = re.sub(r"(?<=\w)_(?=prediction$)", "/", corner)  # a crosstab named for both of its columns
    parts = [part.strip() for part in re.split(r"[/\\|]| vs\.? ", corner)]
    if len(parts) == 2 and all(parts):
        rows, columns = (side_of(part) or _IN_CORNER.get(part.casefold(), "") for part in parts)
        if side := agreed([rows, OPPOSITE[columns]]):
            return side
    sides = [side for side in map(side_of, parts) if side]
    if len(sides) < 2:
        sides = [side for word in words_of(corner) if word in _ACTUAL | _PREDICTED and (side := side_of(word))]
    return sides[0] if len(set(sides)) == 2 else ""


def agreed(clues: Iterable[str]) -> str:
    sides = set(clues) - {""}
    return sides.pop() if len(sides) == 1 else ""


def rows_side(corner: str, line_above: str, line_below: str, nearby: str) -> str:
    """`line_below` is the line on which pandas names the rows; R names them in the corner, and the columns above."""
    corner = corner[-200:]
    if side := stated_side(f"{corner} {nearby}") or side_from_corner(corner):
        return side
    if "(Act/Pred)" in nearby:  # H2O
        return "actual"
    if corner.endswith(":") and side_of(corner) and not line_below:  # it introduces the names beside it
        return OPPOSITE[side_of(corner)]
    if line_below:
        return agreed([side_of(line_below), OPPOSITE[side_of(corner) or side_of(line_above)]])
    names_columns = 0 < len(words_of(line_above)) <= 3 and "matri" not in line_above.casefold()
    above = side_of(line_above) if names_columns else ""
    # Alone in the corner, "predicted" may as well title the columns beside it.
    is_doubtful = words.has_word(corner, _PREDICTED) and not names_columns
    return agreed([OPPOSITE[above], "" if is_doubtful else side_of(corner)])
