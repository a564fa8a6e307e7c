"""Find the lists and dictionaries in pasted code or output, each with its name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from confusion_explorer.base.problems import Refusal, shorten
from confusion_explorer.reading.vocabulary import names_a_role

from .literal_syntax import CONTAINERS, NotALiteral, parse_literal

_START = re.compile(
    rf"(?<![\w\]).])(?:[\[{{]|(?:\w++\.){{0,3}}(?:{CONTAINERS})\()|(?<=[=:] )\(|(?<==)\(|^\(", re.MULTILINE
)
_NUMPY_SCALAR = re.compile(r"\b(?:np|numpy)\.(?:(?:u?int|float)\d+\(([^()]*)\)|(True|False)_)")
_TENSORFLOW_REPR = re.compile(r"<tf\.Tensor: shape=\([\d, ]*\), dtype=\w+, numpy=\s*")
_HARMLESS_METHODS = re.compile(r"(?:\.(?:astype|tolist|to|cpu|cuda|numpy|long|float|int|detach)\([^()\n]*\))*")
_OPERATOR_AFTER = re.compile(r" *[*+/%>=] *[\d\[(]|\[|\.[^\W\d]")
_OPERATOR_BEFORE = re.compile(r"=.*[-*+(]\s*$")
_SHOWING_CALL = re.compile(r"(?:print|confusion_matrix|_score|_report)\($")
_UNPACKING = re.compile(r"\s*(\w+(?:, *\w+)+) *= *$")
_ASIDES = frozenset({"shape", "dtype", "size", "levels", "device", "index"})
_NEARBY = 200
_MOST_FAILURES = 20_000


@dataclass(frozen=True)
class Named:
    name: str
    value: Any  # a list of texts or of lists, or a dictionary
    characters: int = 0
    start: int = 0
    context: str = ""  # the text around it


def without_numpy_scalars(text: str) -> str:
    return _NUMPY_SCALAR.sub(lambda match: match[1] or match[2] or "", text) if "p." in text or "py." in text else text


def name_before(text: str, start: int, earliest: int = 0) -> str:
    """What a value is called: the words before it, or the line above."""
    lines = [line for line in text[max(earliest, start - _NEARBY) : start].split("\n") if re.search(r"\w", line)]
    lines = [line for line in lines if not re.match(r"\s*Out ?\[\d*\]:?\s*$", line)]
    if not lines:
        return ""
    words = re.sub(r"^.*?(?:>>>|In ?\[\d*\]:|^>)|\bprint\(|\bprint\b", "", lines[-1])
    return re.sub(r"^\W+|\W+$", "", re.sub(r"^.*[,(]\s*(?=\w+\s*=\s*$)", "", words))[-60:]


def _whole_literal(text: str, start: int, before: str) -> tuple[Any, int]:
    """A literal that is not just a part of some computation."""
    value, end = parse_literal(text, start)
    methods = _HARMLESS_METHODS.match(text, end)
    is_operand = _OPERATOR_AFTER.match(text, methods.end() if methods else end) or _OPERATOR_BEFORE.search(before)
    if is_operand and not _SHOWING_CALL.search(before):
        raise NotALiteral(end)
    return value, end


def _check_not_needed(text: str, start: int, before: str) -> None:
    """Code that would compute the truth or the predictions cannot be passed over."""
    target, *assigned = re.split("=|<-", before)
    if assigned and names_a_role(name := name_before(target, len(target))):
        line = text.count("\n", 0, start) + 1
        raise Refusal(
            "not-a-list",
            f"Line {line:,} ({shorten(name)}) is not a plain, closed list, and pasted code is never run. "
            "Run it yourself, and paste the printed list.",
            line=line,
        )


def _is_data(name: str, value: Any, before: str) -> bool:
    is_commented_out = before.lstrip().startswith(("# ", "% ", "// ")) and "=" in before
    if name in _ASIDES or is_commented_out or not isinstance(value, list | dict):
        return False
    # One word in brackets, such as [INFO], is no list.
    is_lone_word = isinstance(value, list) and len(value) < 2 and all(isinstance(item, str | None) for item in value)
    return not is_lone_word or names_a_role(name)


def find_literals(text: str) -> Iterator[Named]:
    """Brackets that hold something else are passed over."""
    if not any(bracket in text for bracket in "[({"):
        return
    text = _TENSORFLOW_REPR.sub("", without_numpy_scalars(text))
    position = last_end = failures = 0
    patience = 4 * len(text) + 10_000  # characters that may be read in vain, which keeps the search linear
    unpacked: list[str] = []  # the names still to come in "a, b = [...], [...]"
    while patience > 0 and failures < _MOST_FAILURES and (match := _START.search(text, position)):
        start = match.start()
        before = text[max(0, start - _NEARBY) : start].rpartition("\n")[2]
        try:
            value, position = _whole_literal(text, start, before)
        except NotALiteral as failure:
            _check_not_needed(text, start, before)
            position, patience, failures = match.end(), patience - (failure.args[0] - start), failures + 1
            continue
        if names := _UNPACKING.match(before):
            unpacked = re.findall(r"\w+", names[1])
        elif unpacked and text[last_end:start].strip() != ",":
            unpacked = []
        name = unpacked.pop(0) if unpacked else name_before(text, start, last_end)
        if _is_data(name, value, before):
            context = text[max(last_end, start - _NEARBY) : start] + text[position : position + _NEARBY // 2]
            yield Named(name, value, position - start, start, context)
            last_end = position
