"""One of several files, and what it has to give: the truth, a model's answers, or both."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import PurePath

import numpy as np

from confusion_explorer.base.problems import Refusal, quote
from confusion_explorer.model.options import ParseOptions, ReadOptions
from confusion_explorer.model.table import Coded, Column, ListColumn, Table
from confusion_explorer.reading import vocabulary as words
from confusion_explorer.reading.formats.lists.literals import Named
from confusion_explorer.reading.formats.lists.lone_vector import items_of
from confusion_explorer.reading.formats.lists.vectors import table_from_lists
from confusion_explorer.reading.roles.proposal import propose_schema
from confusion_explorer.reading.source import Source
from confusion_explorer.reading.source_text import text_of
from confusion_explorer.reading.typed.columns import CodedColumn

from .ids import Ids, id_candidates

_TRUTH_FILES = words.ACTUAL | {"solution", "solutions", "labels", "answers", "targets", "annotations"}
_ANSWER_FILES = words.PREDICTED | words.SCORE | words.MODEL | {"submission", "results"}


def _labels_by_id(text: bytes) -> Table | None:
    """{"a.jpg": "cat", "b.jpg": "dog"}"""
    if not text[:100].lstrip().startswith(b"{") or text.count(b"{") > 1 or b"[" in text:
        return None
    with suppress(ValueError):
        labels = json.loads(text)
        return Table([ListColumn("id", list(labels)), ListColumn("label", list(labels.values()))], "JSON")
    return None


def _is_one_column(text: bytes) -> bool:
    start = text[:5000].decode(errors="ignore").strip()
    lines = start.split("\n")[:-1] or [start]
    if start.startswith("{") or any(mark in line for line in lines for mark in ",;\t|"):
        return False
    widths = {len(line.split()) for line in lines if line.strip()}
    return len(widths) > 1 or widths == {1}


def _one_column(text: bytes) -> Table:
    header, items = items_of(text.decode(errors="replace"))
    is_wide = bool(items) and isinstance(items[0], list)
    return table_from_lists([Named(header or ("score" if is_wide else "label"), items)], "one list")


def _table_in(source: Source, options: ParseOptions) -> Table:
    text = text_of(source, options)
    if table := _labels_by_id(text):
        return table
    if text and _is_one_column(text):
        return _one_column(text)
    try:
        parsed = source.parse(replace(options, layout="rows", sheet=""))
    except Refusal as refusal:
        if not text or refusal.code != "missing-column":  # which is said of a single list
            raise
        return _one_column(text)
    content = parsed.content
    if not isinstance(content, Table):
        raise Refusal("not-joined", "It holds a matrix of counts, which has no cases to match.")
    return replace(content, notices=[*content.notices, *parsed.notices])


def _with_one_hot_read(table: Table) -> Table:
    """A solution may give the truth as a column of 0 and 1 for each class."""
    bits = [column for column in table.columns if {*column.sample} <= {"0", "1"}]
    if len(bits) < 2 or len(table.columns) - len(bits) > 1 or any(words.names_a_role(each.name) for each in bits):
        return table
    hot = np.stack([column.numbers == 1 for column in bits])
    if not (hot.sum(axis=0) == 1).all():
        return table
    labels = CodedColumn("label", Coded([column.name for column in bits], hot.argmax(axis=0)))
    return replace(table, columns=[*(column for column in table.columns if column not in bits), labels])


class Part:
    def __init__(self, file_name: str, source: Source, options: ParseOptions) -> None:
        self.file_name, self.name = file_name, PurePath(file_name).name.removesuffix(".gz").rsplit(".", 1)[0]
        try:
            self.table = _with_one_hot_read(_table_in(source, options))
        except Refusal as refusal:
            raise Refusal(refusal.code, f"{quote(file_name)}: {refusal.message}") from None
        self._chosen_id, self.declines_ids = options.id, options.id == "none"

    @cached_property
    def chosen_ids(self) -> list[Ids]:
        with suppress(Refusal):
            return [Ids([self.table.find(self._chosen_id)], np.arange(len(self.table)))] if self._chosen_id else []
        return []

    @cached_property
    def ids(self) -> list[Ids]:
        if self.chosen_ids or self.declines_ids or len(self.table.columns) < 2:
            return self.chosen_ids
        return id_candidates(self.table.columns, np.arange(len(self.table)))

    @cached_property
    def _without_ids(self) -> list[Column]:
        """An id may well be named like an answer, as test_id is."""
        ids = [each.columns[0] for each in self.ids if self.chosen_ids or each.is_named or each.is_plainly_id]
        return [column for column in self.table.columns if column not in ids] or self.table.columns

    @cached_property
    def own_truth(self) -> Column | None:
        """Where the file is a whole run, with both the truth and answers."""
        with suppress(Refusal):
            proposal = propose_schema(replace(self.table, columns=self._without_ids), ReadOptions())
            if all(notice.code != "columns-assumed" for notice in proposal.notices):
                return proposal.schema.truth
        return None

    @property
    def claim_to_truth(self) -> tuple[bool, bool, float, bool]:
        """Of several files, the one with the greatest claim holds the truth."""
        names = [column.name for column in self._without_ids]
        has_answers = any(
            words.predicted_strength(name) >= words.SURE or words.has_word(name, words.SCORE) for name in names
        )
        is_named_for_answers = words.has_word(self.name, _ANSWER_FILES)
        return (
            bool(self.own_truth) or not (has_answers or is_named_for_answers),
            words.has_word(self.name, _TRUTH_FILES),
            max(map(words.actual_strength, names)),
            not self.own_truth,
        )
