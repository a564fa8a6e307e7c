"""The ways in: what the user gave, and how it is parsed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol

from confusion_explorer.base import limits
from confusion_explorer.base.problems import Notice, Refusal, Remedy, quote, quote_all, shorten
from confusion_explorer.model.options import ParseOptions
from confusion_explorer.model.table import Table

from .arbiter import Ruling, arbitrate
from .files.decoding import encoding_notices, to_utf8
from .files.signatures import NOT_TEXT
from .formats.cleaning import plain_bytes
from .formats.forms import Form
from .formats.matrices.grid import Grid, four_counts, typed_grid
from .formats.sample import Sample

if TYPE_CHECKING:
    from .joining.joined_schema import Joined

_PREVIEW = 2000
_MANY_COLUMNS = re.compile(r"\s*+(?:\[\s*\{|(?![\[(])[^\n,;\t ]*+[,;\t ].*+\n.*+\n)")


@dataclass(frozen=True)
class Parsed:
    content: Table | Grid
    sheets: Sequence[str] = ()  # where the input has several parts to choose from
    sheet: str = ""
    encoding: str = ""
    preview: str = ""  # the start of a file's text
    form_id: str = ""  # the value of read_as that gives this reading, where there is a choice
    other_forms: Sequence[Form] = ()  # that the text might be, likeliest first
    notices: Sequence[Notice] = ()  # on the choice of form and sheet; the content has its own
    objection: Refusal | None = None  # to be raised unless the user has chosen a column
    joined: "Joined | None" = None  # where the table was made of several files
    given_names: tuple[tuple[str, str], ...] = ()  # from a file of class names that came with the data

    def parse(self, options: ParseOptions) -> "Parsed":
        """What is already parsed is a source too."""
        return self


class Source(Protocol):
    def parse(self, options: ParseOptions) -> Parsed: ...


def other_sheets(names: Sequence[str], shown: str) -> list[Remedy]:
    return [Remedy(f"Read {quote(name)}", {"sheet": name}) for name in names[:8] if name != shown]


def named_sheet(names: Sequence[str], wanted: str) -> str:
    numbered = {str(position): name for position, name in enumerate(names, 1)}
    if wanted not in names and wanted not in numbered:
        message = f"There is no sheet {quote(wanted)}. There are {quote_all(names, 10)}."
        raise Refusal("unknown-sheet", message, [Remedy("Choose for me", {"sheet": ""})])
    return wanted if wanted in names else numbered[wanted]


def parsed_as(ruling: Ruling, content: Table | Grid) -> Parsed:
    return Parsed(
        content,
        form_id=ruling.form.id,
        other_forms=ruling.other_forms,
        notices=ruling.notices,
        objection=ruling.objection,
    )


def as_sheet(parsed: Parsed, names: Sequence[str], name: str, options: ParseOptions) -> Parsed:
    notices = list(parsed.notices)
    if len(names) > 1 and not options.sheet:
        message = f"The input has {len(names)} parts. This is {quote(name)}."
        notices.append(Notice("several-sheets", message, other_sheets(names, name)))
    return replace(parsed, sheets=names, sheet=name, notices=notices)


def _chosen_part(ruling: Ruling, options: ParseOptions) -> Parsed:
    """Of several matrices in a log, the last one of counts is most likely the result."""
    contents = ruling.contents
    if len(contents) == 1:
        return parsed_as(ruling, contents[0])
    counted = [each for each in contents if isinstance(each, Table) or each.is_whole] or contents
    parts = {each.title or f"matrix {position}": each for position, each in enumerate(counted, 1)}
    names = list(parts)
    name = named_sheet(names, options.sheet) if options.sheet else names[-1]
    return as_sheet(parsed_as(ruling, parts[name]), names, name, options)


def preview_of(data: bytes) -> str:
    return shorten(data[: 5 * _PREVIEW].decode("utf-8-sig", "ignore"), _PREVIEW)


@dataclass(frozen=True)
class Text:
    text: str | bytes  # bytes are UTF-8

    def parse(self, options: ParseOptions) -> Parsed:
        return _chosen_part(arbitrate(Sample(plain_bytes(self.text)), options), options)


@dataclass(frozen=True)
class File:
    data: bytes
    size: int = 0  # given where the file was too large to be handed over

    def parse(self, options: ParseOptions) -> Parsed:
        limits.BYTES.check(max(len(self.data), self.size))
        if self.data.startswith(NOT_TEXT):
            from .files.opening import open_file

            return open_file(self.data, options)
        return parse_text_file(self.data, options)


def parse_text_file(data: bytes, options: ParseOptions) -> Parsed:
    text, encoding = to_utf8(data, options.encoding)
    parsed = Text(text).parse(options)
    guessed = [] if options.encoding else encoding_notices(text, encoding)
    return replace(parsed, encoding=encoding, preview=preview_of(text), notices=[*parsed.notices, *guessed])


@dataclass(frozen=True)
class Files:
    files: Sequence[tuple[str, Source]]  # each with its name

    def parse(self, options: ParseOptions) -> Parsed:
        from .joining.several_files import parse_files

        return parse_files(self.files, options)


@dataclass(frozen=True)
class TwoLists:
    actual: str
    predicted: str

    def parse(self, options: ParseOptions) -> Parsed:
        from .formats.lists.lone_vector import table_from_boxes

        limits.BYTES.check(len(self.actual) + len(self.predicted))
        if not (self.actual.strip() and self.predicted.strip()):
            raise Refusal("empty", "Fill both boxes: one label per line, or a list such as [0, 1, 1].")
        if any(map(_MANY_COLUMNS.match, (self.actual, self.predicted))):
            from .joining.several_files import holds_a_table

            if any(map(holds_a_table, (self.actual, self.predicted))):
                return Files([("actual", Text(self.actual)), ("predicted", Text(self.predicted))]).parse(options)
        return Parsed(table_from_boxes(self.actual, self.predicted, options.header))


@dataclass(frozen=True)
class FourCounts:
    counts: Mapping[str, str]

    def parse(self, options: ParseOptions) -> Parsed:
        return Parsed(four_counts(self.counts))


@dataclass(frozen=True)
class TypedGrid:
    labels: Sequence[str]
    cells: Sequence[Sequence[str]]

    def parse(self, options: ParseOptions) -> Parsed:
        return Parsed(typed_grid(self.labels, self.cells))
