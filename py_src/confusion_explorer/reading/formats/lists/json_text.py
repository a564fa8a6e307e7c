"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from confusion_explorer.base.nesting import check_depth
from confusion_explorer.base.problems import Refusal
from confusion_explorer.reading.formats.candidate import Candidate, Contents, Evidence, found, refused
from confusion_explorer.reading.formats.sample import Sample
from confusion_explorer.reading.formats.tables.records import table_from_records

from .lists import content_from_lists
from .literals import Named
from .nested import content_from_value

_BATCH_BYTES = 2**20
# A record on a line of its own and the start of the next, after three lines of title at most.
_LINES = re.compile(rb'\s*+(?:[^{\["\n]*+\n\s*+){0,3}\{ *".*\},?[ \t]*+\n\s*+\{')
_DOCUMENT = re.compile(rb'\s*[\[{]\s*["\[{]')
_RECORDS = re.compile(rb'[\s\[]*\{\s*"')


def _bad_json(error: ValueError, first_line: int = 1) -> Refusal:
    line, cause = (error.lineno, error.msg) if isinstance(error, json.JSONDecodeError) else (1, "a number is too long")
    line += first_line - 1
    return Refusal("bad-json", f"Line {line:,} is not valid JSON ({cause}). Was the file cut short?", line=line)


def _line_batches(data: bytes) -> Iterator[list[Any]]:
    start = 0
    while start < len(data):
        end = data.find(b"\n", start + _BATCH_BYTES) + 1 or len(data)
        lines = data[start:end].split(b"\n")
        try:
            yield json.loads(b"[%b]" % b",".join(filter(None, (line.strip(b" \t,") for line in lines))))
        except ValueError:
            for number, line in enumerate(lines, data.count(b"\n", 0, start) + 1):
                try:
                    json.loads(line.strip(b" \t,") or b"0")
                except ValueError as error:
                    raise _bad_json(error, number) from None
            raise Refusal("bad-json", "These lines are not valid JSON.") from None
        start = end


def _load_lines(data: bytes) -> Contents:
    check_depth(data)
    title_end = data.index(b"{")
    untitled = b"\n" * data.count(b"\n", 0, title_end) + data[title_end:]
    return [table_from_records(_line_batches(untitled), "JSON Lines")]


def _load_document(value: Any, layout: str) -> Contents:
    if isinstance(value, list) and not isinstance(value[0], dict):
        return content_from_lists([Named("", value)], "JSON", layout)
    return content_from_value(value, "JSON")


def offer(sample: Sample, layout: str) -> Candidate | None:
    """What is not valid JSON may be a literal of another language, so the refusal of it is a weak offer."""
    data = sample.data
    if _LINES.match(data, 0, _BATCH_BYTES):
        return Candidate(frozenset({Evidence.VALID_JSON}), 1, lambda: _load_lines(data))
    if not _DOCUMENT.match(data, 0, 1000):
        return None
    starts_as_records = _RECORDS.match(data, 0, 1000)
    fault = Refusal("bad-json", "This JSON holds no predictions and no matrix.")
    try:
        check_depth(data)
        contents = _load_document(json.loads(data), layout)
    except Refusal as refusal:
        return refused(refusal, 1, Evidence.VALID_JSON)
    except ValueError as error:
        contents, fault = [], _bad_json(error)
        if starts_as_records and len(data) > _BATCH_BYTES:  # too long to be a pasted literal
            return refused(fault, 1, Evidence.VALID_JSON)
    if contents or not starts_as_records:
        return found(contents, 1, Evidence.VALID_JSON)
    return refused(fault, 0.5, Evidence.KNOWN_FAULT)
