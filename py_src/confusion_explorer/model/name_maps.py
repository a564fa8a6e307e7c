"""Names for classes that the data gives as codes: id2label, a list, or two columns."""

import ast
import json
import re
import warnings
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from confusion_explorer.base import limits
from confusion_explorer.base.nesting import check_depth
from confusion_explorer.base.numbers import whole_name

Pairs = tuple[tuple[str, str], ...]  # a code and its name; in a list every code is empty
LONGEST_TEXT = 2**21
_MAP_KEYS = ("id2label", "label2id", "class_to_idx", "class_indices")
_LIST_KEYS = ("names", "classes", "class_names", "labels")
_CODE_FIRST = re.compile(r"\s*\"?(-?\w*\d)\"?\s*[,;:=|\t ]\s*(\S.*)")
_CODE_LAST = re.compile(r"(\S.*?)\s*[,;:=|\t]\s*(-?\d+)\s*")
_TWO_COLUMNS = re.compile(r"([^,;\t]+)[,;\t](\S[^,;\t]*)")
_HEADER_WORDS = frozenset({"id", "index", "code", "class", "classes", "label", "labels", "name", "names", "category"})


@dataclass(frozen=True)
class NameMap:
    pairs: Pairs
    is_certain: bool = False  # it says what it is, as id2label does


def _text(value: Any) -> str:
    if isinstance(value, list | tuple) and value:  # such as ["n01440764", "tench"]
        value = value[-1]
    if not isinstance(value, str | int | float):
        raise ValueError(value)
    return str(value).strip().strip("'\"")


def _pairs(items: Iterable[tuple[Any, Any]]) -> Pairs:
    pairs = [(_text(code), _text(name)) for code, name in items]
    if all(whole_name(name) for _, name in pairs) and not all(whole_name(code) for code, _ in pairs if code):
        pairs = [(code, name) for name, code in pairs]
    if not 0 < len(pairs) <= 20 * limits.CLASSES.most or not all(
        0 < len(name) <= limits.LABEL.most for _, name in pairs
    ):
        raise ValueError(pairs)
    return tuple((whole_name(code) or code, name) for code, name in pairs)


def _from_value(value: Any) -> NameMap:
    if not isinstance(value, Mapping):
        items = list(value)
        are_pairs = all(isinstance(item, list | tuple) and len(item) == 2 for item in items)
        return NameMap(_pairs(items if are_pairs else (("", item) for item in items)))
    for key in (*_MAP_KEYS, *_LIST_KEYS):
        if isinstance(value.get(key), Mapping | list):
            return NameMap(_from_value(value[key]).pairs, is_certain=key in _MAP_KEYS)
    return NameMap(_pairs(value.items()))


def _is_header(line: str) -> bool:
    words = set(re.findall(r"[^\W_]+", line.casefold()))
    return words <= _HEADER_WORDS and not words.isdisjoint(_HEADER_WORDS)


def _from_lines(text: str) -> NameMap:
    lines = [line.removeprefix("- ") for line in map(str.strip, text.splitlines()) if line]
    if len(lines) == 1:
        return _from_value(re.split(r"[,;\t]", lines[0]))
    for body in (lines, lines[1:]):
        for pattern in (_CODE_FIRST, _CODE_LAST, _TWO_COLUMNS):
            found = [pattern.fullmatch(line[: 2 * limits.LABEL.most]) for line in body]
            if len(body) > 1 and all(found) and not _is_header(body[0]):
                return NameMap(_pairs((match[1], match[2]) for match in found if match))
    return _from_value(lines[1:] if lines and _is_header(lines[0]) else lines)


def _literal(text: str) -> Any:
    check_depth(text.encode(errors="replace"))
    try:
        return json.loads(text)
    except ValueError:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(text)


def parse_name_map(given: Any) -> NameMap:
    """From a text, a dictionary or a list. Raises ValueError for what is none of these."""
    if not isinstance(given, str):
        return _from_value(given)
    code = re.fullmatch(r"\s*(?:\"?(\w+)\"?\s*[=:]\s*)?([\[{].*[\]}])[,;]?\s*", given, re.DOTALL)
    if len(given) > LONGEST_TEXT:
        raise ValueError("too long")
    if not code:
        return _from_lines(given)
    try:
        return _from_value({code[1]: _literal(code[2])} if code[1] in _MAP_KEYS else _literal(code[2]))
    except (SyntaxError, TypeError, RecursionError, MemoryError) as error:
        raise ValueError("not a literal") from error


def names_for(pairs: Pairs, labels: Collection[str]) -> dict[str, str]:
    """The names of those labels that are codes. A list counts from 0, or from 1 where the labels plainly do."""
    if pairs and not pairs[0][0]:
        first = 1 if "0" not in labels and str(len(pairs)) in labels else 0
        pairs = tuple((str(code), name) for code, (_, name) in enumerate(pairs, first))
    names = {code: name for code, name in pairs if code in labels}
    # Two classes may share a name, as the bird and the machine “crane” do, and are still two.
    times = Counter(names.values())
    return {code: f"{name} ({code})" if times[name] > 1 else name for code, name in names.items()}
