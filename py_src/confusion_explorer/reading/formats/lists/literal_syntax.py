"""The value of one list, dictionary or call as Python, R and MATLAB write it. It is parsed, never run."""

import ast
import re
import warnings
from dataclasses import dataclass, field
from typing import Any

from confusion_explorer.base import limits
from confusion_explorer.reading.refusals import ELLIPSES, truncated

_STRING = r"""[bu]?(?:'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+"|[‘“][^‘“’”\n]*+[’”])"""
_TOKEN = re.compile(
    rf"(?P<string>(?<!\w){_STRING})|(?P<keyword>[^\W\d][\w.]*+\s*=(?!=))|(?P<open>(?:[^\W\d][\w.]*+)?\(|[\[{{])"
    r"|(?P<close>[\])}])|(?P<mark>[;:])|(?P<comment>#\s[^\n]*+)"
    # A run of plain items is one token, so that a long list of numbers costs one match.
    r"""|(?P<plain>(?:[^\w\[\](){}'"‘“;:#]++|\d[\w.]*+|[^\W\d][\w.]*+(?:['#][\w.]*+)?(?!\(|\s*=)(?<!\b[bu]'))++|.)""",
    re.DOTALL,
)
CONTAINERS = (
    "array|asarray|Array|tensor|Tensor|LongTensor|FloatTensor|constant|Series|Index|Categorical|categorical|DataFrame"
    r"|data\.frame|tibble|dict|list|tuple|c|(?:as\.)?factor|as\.(?:integer|numeric|character)|logical|matrix|structure"
)
_CALLS = re.compile(rf"(?:\w+\.)*(?:{CONTAINERS}|(?:u?int|float|str|bool)\d*_?)\(")
_R_INTEGER = re.compile(r"(?<=\d)L\b")
_COMPUTED = re.compile(r"\*|\d\s++[-+]\s|\bfor [\w, ]{1,40} in\b")
# Unquoted, these are the languages' own words for a missing value.
_NOTHING = frozenset({"None", "nan", "NaN", "NA", "null", "np.nan", "<NA>"})


class NotALiteral(Exception):
    """Its argument, if any, is how far the text was read."""


class QuotedDigits(str):
    """Digits that were written in quotes. Every other item is text too, so this is all that tells '10' from 10."""


def _string(token: str) -> str:
    token = token.lstrip("bu")
    if token[1:-1].isdigit():
        return QuotedDigits(token[1:-1])
    if "\\" not in token:
        return token[1:-1]
    try:
        with warnings.catch_warnings(action="ignore"):
            return str(ast.literal_eval(token))
    except (SyntaxError, ValueError):
        return token[1:-1]


def _plain_items(run: str, in_r: bool) -> list[str | None]:
    if "..." in run or "…" in run:
        if "...," not in run and "\n ...\n" not in run:
            run = re.sub(r"\.\.\. *\n(?= *\S)", " ", run)  # MATLAB's way to go on in the next line
        if ELLIPSES & set(run.replace(",", " ").split()):
            raise truncated("A list has “...” in it")
    if _COMPUTED.search(run):
        raise NotALiteral
    run = _R_INTEGER.sub("", run) if in_r else run
    has_phrases = "," in run and re.search(r"[^\W\d] +\w", run)
    items = [item.strip() for item in run.split(",")] if has_phrases else run.replace(",", " ").split()
    return [None if item in _NOTHING else item for item in items if item]


def _translated(values: Any, old: Any, new: Any) -> list[Any]:
    """An R factor's values under their labels."""
    if not all(isinstance(each, list) for each in (values, old, new)) or len(old) != len(new):
        raise NotALiteral
    names = dict(zip(map(str, old), new, strict=True))
    return [names.get(str(value)) for value in values]


def _r_matrix(values: Any, named: dict[str, Any]) -> list[list[Any]]:
    """R fills a matrix column by column, unless told otherwise. Only a square one can hold a confusion matrix."""
    size = str(named.get("nrow") or named.get("ncol"))
    if not isinstance(values, list) or "dimnames" in named or size != str(round(len(values) ** 0.5)):
        raise NotALiteral
    step = int(size)
    if named.get("byrow") in ("TRUE", "T"):
        return [values[at : at + step] for at in range(0, len(values), step)]
    return [values[at::step] for at in range(step)]


@dataclass
class _Bracket:
    """Parser frame for an unclosed bracket."""

    opener: str
    rows: list[list[Any]] = field(default_factory=lambda: [[]])  # MATLAB's semicolons start new ones
    named: dict[str, Any] = field(default_factory=dict)
    pairs: list[list[Any]] = field(default_factory=list)  # the entries of a dictionary whose keys are tuples
    key: str | list[Any] | None = None  # the name of the next value

    def add(self, values: list[Any]) -> None:
        if self.key is not None and values:
            if isinstance(self.key, list):
                self.pairs.append([*self.key, values.pop(0)])
            else:
                self.named[self.key] = values.pop(0)
            self.key = None
        self.rows[-1] += values

    def colon(self) -> None:
        if self.opener == "{" and self.rows[-1]:
            key = self.rows[-1].pop()
            self.key = key if isinstance(key, list) else str(key)
        elif self.key is None and not self.named:  # a slice or a range
            raise NotALiteral

    def value(self) -> Any:
        items = self.rows[0] if len(self.rows) == 1 else [row for row in self.rows if row]
        call, named = self.opener[:-1].rpartition(".")[2], self.named
        if not items:
            return self.pairs or named or items
        if call == "c":
            return [item for part in items for item in (part if isinstance(part, list) else [part])]
        if call == "factor" and "labels" in named:
            return _translated(items[0], named.get("levels"), named["labels"])
        if call == "structure" and (levels := named.get("levels") or named.get("Label")):
            levels = levels if isinstance(levels, list) else [levels]
            return _translated(items[0], list(range(1, len(levels) + 1)), levels)
        if call == "matrix" and {"nrow", "ncol"} & named.keys():
            return _r_matrix(items[0], named)
        if call == "DataFrame" and "columns" in named:
            return {"data": items[0]} | named
        return items[0] if call else items


def parse_literal(text: str, start: int) -> tuple[Any, int]:
    """The literal that opens at `start`, and where it ends."""
    stack = [_Bracket("")]
    reached = start
    try:
        for match in _TOKEN.finditer(text, start):
            kind, token, bracket, reached = match.lastgroup, match[0], stack[-1], match.end()
            if kind == "plain" and token not in (", ", ",", " "):
                bracket.add(_plain_items(token, bracket.opener == "c("))
            elif kind == "string":
                bracket.add([_string(token)])
            elif kind == "open":
                if len(token) > 1 and bracket.key is None and not _CALLS.fullmatch(token):
                    break
                limits.DEPTH.check(len(stack))
                stack.append(_Bracket(token))
            elif kind == "close":
                if bracket.opener[-1:] + token not in ("()", "[]", "{}"):  # an interval, such as (0, 5]
                    break
                if len(stack) <= 2:
                    return bracket.value(), reached
                stack[-2].add([stack.pop().value()])
            elif kind == "keyword":
                bracket.key = token.rstrip("= \t\n")
            elif token == ";":
                bracket.rows.append([])
            elif token == ":":
                bracket.colon()
    except NotALiteral:
        pass
    raise NotALiteral(reached)
