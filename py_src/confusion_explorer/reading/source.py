"""The ways in: what the user gave, and how it is parsed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from confusion_explorer.base import limits
from confusion_explorer.base.problems import Refusal, Remedy, quote, quote_all, shorten
from confusion_explorer.model.options import ParseOptions as Settings
from confusion_explorer.model.options import ReadOptions
from confusion_explorer.model.table import Table
from confusion_explorer.reading.files.decoding import to_utf8
from confusion_explorer.reading.files.workbook import Workbook, is_workbook
from confusion_explorer.reading.formats.lists.lone_vector import two_vectors
from confusion_explorer.reading.formats.lists.vectors import check_lengths, table_from_lists
from confusion_explorer.reading.formats.matrices.grid import Grid, four_counts, typed_grid
from confusion_explorer.reading.roles.proposal import propose_schema

from .arbiter import Contents, as_delimited, parse_text

_PREVIEW = 2000


@dataclass(frozen=True)
class Parsed:
    content: Table | Grid
    sheets: Sequence[str] = ()  # where the input has several parts to choose from
    sheet: str = ""
    encoding: str = ""
    preview: str = ""  # the start of a file's text

    def parse(self, settings: Settings) -> "Parsed":
        """What is already parsed is a source too."""
        return self


class Source(Protocol):
    def parse(self, settings: Settings) -> Parsed: ...


def _other_sheets(names: Sequence[str], shown: str) -> list[Remedy]:
    return [
        Remedy(f"Read {quote(name)}", {"sheet": name, "actual": "", "predicted": ""})
        for name in names[:8]
        if name != shown
    ]


def _named_sheet(names: Sequence[str], wanted: str) -> str:
    numbered = {str(position): name for position, name in enumerate(names, 1)}
    if wanted not in names and wanted not in numbered:
        message = f"There is no sheet {quote(wanted)}. There are {quote_all(names, 10)}."
        raise Refusal("unknown-sheet", message, [Remedy("Choose for me", {"sheet": ""})])
    return wanted if wanted in names else numbered[wanted]


def _one_of(contents: Contents, wanted: str) -> Parsed:
    """Of several matrices in a log, the last one of counts is most likely the result."""
    if len(contents) == 1:
        return Parsed(contents[0])
    counted = [each for each in contents if isinstance(each, Table) or not (each.counts % 1).any()] or contents
    parts = {each.title or f"matrix {position}": each for position, each in enumerate(counted, 1)}
    name = _named_sheet(list(parts), wanted) if wanted else list(parts)[-1]
    return Parsed(parts[name], list(parts), name)


@dataclass(frozen=True)
class Text:
    text: str | bytes  # bytes are UTF-8

    def parse(self, settings: Settings) -> Parsed:
        return _one_of(parse_text(self.text, settings), settings.sheet)


@dataclass(frozen=True)
class File:
    data: bytes
    size: int = 0  # given where the file was too large to be handed over

    def parse(self, settings: Settings) -> Parsed:
        limits.BYTES.check(max(len(self.data), self.size))
        if is_workbook(self.data):
            return _parse_workbook(Workbook(self.data), settings)
        data, encoding = to_utf8(self.data, settings.encoding)
        preview = shorten(data[: 5 * _PREVIEW].decode("utf-8-sig", "ignore"), _PREVIEW)
        return replace(Text(data).parse(settings), encoding=encoding, preview=preview)


def _parse_workbook(book: Workbook, settings: Settings) -> Parsed:
    """The chosen sheet, or else the first that reads with no doubt about its columns, or else the first that reads."""
    doubtful, refusals = [], []
    for name in [_named_sheet(book.names, settings.sheet)] if settings.sheet else book.names:
        text = as_delimited(book.rows(name))
        try:
            content = parse_text(text, settings, "workbook")[-1]
            parsed = Parsed(content, book.names, name, preview=shorten(text, _PREVIEW))
            if settings.sheet or len(book.names) == 1:
                return parsed
            if not isinstance(content, Table) or all(
                notice.code != "columns-assumed" for notice in propose_schema(content, ReadOptions()).notices
            ):
                return parsed
            doubtful.append(parsed)
        except Refusal as refusal:
            refusals.append(Refusal(refusal.code, f"Sheet {quote(name)}: {refusal}", _other_sheets(book.names, name)))
    if doubtful:
        return doubtful[0]
    raise min(refusals, key=lambda refusal: refusal.code == "empty", default=Refusal("empty", "The workbook is empty."))


@dataclass(frozen=True)
class TwoLists:
    actual: str
    predicted: str

    def parse(self, settings: Settings) -> Parsed:
        limits.BYTES.check(len(self.actual) + len(self.predicted))
        if not (self.actual.strip() and self.predicted.strip()):
            raise Refusal("empty", "Fill both boxes: one label per line, or a list such as [0, 1, 1].")
        vectors = two_vectors(self.actual, self.predicted)
        check_lengths(vectors)
        return Parsed(table_from_lists(vectors, "two lists"))


@dataclass(frozen=True)
class FourCounts:
    counts: Mapping[str, str]

    def parse(self, settings: Settings) -> Parsed:
        return Parsed(four_counts(self.counts))


@dataclass(frozen=True)
class TypedGrid:
    labels: Sequence[str]
    cells: Sequence[Sequence[str]]

    def parse(self, settings: Settings) -> Parsed:
        return Parsed(typed_grid(self.labels, self.cells))
