"""Logs with a line for each case, such as "sample 3: true=cat pred=dog"."""

import re
from dataclasses import replace

from confusion_explorer.base.problems import Notice, counted
from confusion_explorer.model.table import Table
from confusion_explorer.reading import vocabulary as words
from confusion_explorer.reading.formats.candidate import Candidate, Evidence
from confusion_explorer.reading.formats.lists.literals import Named
from confusion_explorer.reading.formats.lists.vectors import table_from_lists
from confusion_explorer.reading.formats.sample import Sample

_KEY = re.compile(r"(?<![\w'\"])((?i:ground )?[^\W\d]\w{0,40}(?i: label| class)?) ?[:=] ?")
_VALUE_END = re.compile(r"[,;]\s|[,;]$|\t| \| | \(| -+>? |  ")
_LONGEST_LINE = 2000


def _fields(line: str) -> dict[str, str]:
    parts = _KEY.split(line)[1:] if len(line) < _LONGEST_LINE else []
    pairs = zip(parts[::2], parts[1::2], strict=True)
    fields = {key: _VALUE_END.split(value.strip())[0] for key, value in pairs if words.names_a_role(key)}
    return {key: value.strip("'\" ") for key, value in fields.items()}


def _is_case(fields: dict[str, str]) -> bool:
    truths = sum(words.actual_strength(key) >= words.LIKELY for key in fields)
    are_several = any(re.search(r"[\[{,;]|(?<!tensor)\(", value) for value in fields.values())
    return truths > 0 and len(fields) > 1 and any(fields.values()) and not are_several


def _load(text: str, keys: list[str]) -> list[Table]:
    truth = max(keys, key=words.actual_strength)
    lines = text.split("\n")
    # A line with the truth alone is a case too: it counts as unanswered.
    cases = {at: fields for at, line in enumerate(lines) if truth in line and truth in (fields := _fields(line))}
    table = table_from_lists([Named(key, [case.get(key) for case in cases.values()]) for key in keys], "log lines")
    first, last = min(cases), max(cases)
    others = [at for at, line in enumerate(lines) if at not in cases and line.strip()]
    if skipped := [at for at in others if first < at < last or not _fields(lines[at]).keys().isdisjoint(keys)]:
        message = (
            f"Left out for having no “{truth}”: {counted(len(skipped), 'line')}, first on line {skipped[0] + 1:,}."
        )
        notice = Notice("lines-skipped", message, left_out=f"{counted(len(skipped), 'line')} with no actual class")
        table = replace(table, notices=[*table.notices, notice])
    return [table]


def offer(sample: Sample) -> Candidate | None:
    lines = [line for line in sample.start.split("\n") if line.strip()]
    cases = [fields for fields in map(_fields, lines) if _is_case(fields)]
    if len(cases) < 3 or cases[0].keys() != cases[1].keys():
        return None
    share = len(cases) / len(lines)
    return Candidate(frozenset({Evidence.NAMED_ROLES}), share, lambda: _load(sample.text, list(cases[0])))
