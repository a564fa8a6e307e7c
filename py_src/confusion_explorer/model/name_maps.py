"""Names for classes that the data gives as codes: id2label, a list, or two columns."""

import ast
import csv
import json
import re
import warnings
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from confusion_explorer.base import limits
from confusion_explorer.base.nesting import check_depth
from confusion_explorer.base.numbers import whole_name
from confusion_explorer.base.problems import quote, quote_all
from confusion_explorer.base.words import words_of

Pairs = tuple[tuple[str, str], ...]  # a code and its name; in a list every code is empty
LONGEST_TEXT = 2**21
_MAP_KEYS = ("id2label", "label2id", "class_to_idx", "class_indices")
_LIST_KEYS = ("names", "classes", "class_names", "labels", "categories")
_CODE_FIRST = re.compile(r"\s*\"?(-?\w*\d)\"?\s*[,;:=|\t]\s*(\S.*)")
_YAML_NAMES = re.compile(r"^names:[ \t]*(\[.*?\]|(?:\n[ \t-][^\n]*)+)", re.MULTILINE | re.DOTALL)
_CODE_LAST = re.compile(r"(\S.*?)\s*[,;:=|\t]\s*(-?\d+)\s*")
_TWO_COLUMNS = re.compile(r"([^,;\t]+)[,;\t](\S[^,;\t]*)")
_CODE_WORDS = frozenset({"id", "idx", "index", "code"})
_HEADER_WORDS = _CODE_WORDS | frozenset({"class", "classes", "label", "labels", "name", "names", "category"})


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


def _from_records(records: list[Mapping[Any, Any]]) -> NameMap:
    """Rows with named fields, of which one is the code and one the name."""
    fields = list(records[0])
    codes = [field for field in fields if all(whole_name(str(record.get(field))) for record in records)]
    names = [field for field in fields if field not in codes]
    if not (codes and names):
        raise ValueError(fields)
    code = max(codes, key=lambda field: (bool(_words(field) & _CODE_WORDS), bool(field)))
    name = max(names, key=lambda field: ("name" in _words(field), bool(_words(field) & _HEADER_WORDS)))
    return NameMap(_pairs((record[code], record.get(name)) for record in records))


def _from_value(value: Any) -> NameMap:
    if not isinstance(value, Mapping):
        items = list(value)
        if items and all(isinstance(item, Mapping) for item in items):
            return _from_records(items)
        are_pairs = all(isinstance(item, list | tuple) and len(item) == 2 for item in items)
        return NameMap(_pairs(items if are_pairs else (("", item) for item in items)))
    for key in (*_MAP_KEYS, *_LIST_KEYS):
        inner = value.get(key)
        if isinstance(inner, Mapping) and key in _MAP_KEYS[1:]:
            inner = {code: name for name, code in inner.items()}
        if isinstance(inner, Mapping | list):
            return NameMap(_from_value(inner).pairs, is_certain=key in _MAP_KEYS)
    return NameMap(_pairs(value.items()))


def _words(text: Any) -> set[str]:
    return set(words_of(str(text)))


def _is_header(line: str) -> bool:
    return _words(line) <= _HEADER_WORDS and bool(_words(line))


def _two_columns(lines: list[str]) -> NameMap | None:
    for pattern in (_CODE_FIRST, _CODE_LAST, _TWO_COLUMNS):
        found = [match for line in lines if (match := pattern.fullmatch(line[: 2 * limits.LABEL.most]))]
        if len(found) == len(lines) > 1:
            return NameMap(_pairs((match[1], match[2]) for match in found))
    # Before a space, only a run of numbers is codes: "20 km/h" is a name.
    codes, _, names = zip(*(line.partition(" ") for line in lines), strict=True)
    is_run = list(codes) in ([str(first + at) for at in range(len(lines))] for first in (0, 1))
    are_codes = is_run or all(re.fullmatch(r"[a-z]\d{5,}", code) for code in codes)
    return NameMap(_pairs(zip(codes, names, strict=True))) if are_codes and all(names) else None


def _from_lines(text: str) -> NameMap:
    if yaml := _YAML_NAMES.search(text):
        return replace(parse_name_map(yaml[1]), is_certain=True)
    lines = [line.removeprefix("- ") for line in map(str.strip, text.splitlines()) if line]
    if len(lines) < 2:
        return _from_value(re.split(r"[,;\t]", text))
    separator = max(",;\t", key=lines[0].count)
    if lines[0].count(separator) > 1 and _words(lines[0]) & _HEADER_WORDS:
        return _from_records(list(csv.DictReader(lines, delimiter=separator)))
    body = lines[1:] if _is_header(lines[0]) else lines
    return _two_columns(body) or _two_columns(lines[1:]) or _from_value(body)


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
        if code[2].startswith("[") and not re.search(r"[\"'{]", code[2]):  # a list of bare words
            return _from_value(code[2][1:-1].split(","))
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
    times = Counter([*names.values(), *(label for label in labels if label.isdecimal() and label not in names)])
    return {code: f"{name} ({code})" if times[name] > 1 else name for code, name in names.items()}


def mismatch(pairs: Pairs, labels: Collection[str]) -> str:
    """In what way a map does not fit some labels, if it does not. A list that is too long may start with a header."""
    named = names_for(pairs, labels)
    unnamed = sorted((label for label in labels if label.isdecimal() and label not in named), key=int)
    if not named:
        return "The class names were not used, since the data has none of their codes."
    if unnamed:
        return f"The class names leave out {quote_all(unnamed)}."
    if not pairs[0][0] and len(pairs) == len(named) + 1 and pairs[-1][1] not in {*named.values(), *labels}:
        first = quote(pairs[0][1])
        return f"The list has one name more than the data has classes. If {first} is a header, take it out."
    return ""
