"""The ways in: what the user gave, and how it is parsed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from confusion_explorer.base import limits
from confusion_explorer.base.problems import Notice, Refusal, Remedy, quote, quote_all, shorten
from confusion_explorer.model.options import ParseOptions
from confusion_explorer.model.table import Table

from .arbiter import Ruling, arbitrate
from .files.decoding import to_utf8
from .formats.cleaning import plain_bytes
from .formats.forms import Form
from .formats.matrices.grid import Grid, four_counts, typed_grid
from .formats.plausibility import Fit, judge
from .formats.sample import Sample
from .formats.tables.delimited import as_delimited

_PREVIEW = 2000
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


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

    def parse(self, options: ParseOptions) -> "Parsed":
        """What is already parsed is a source too."""
        return self


class Source(Protocol):
    def parse(self, options: ParseOptions) -> Parsed: ...


def _other_sheets(names: Sequence[str], shown: str) -> list[Remedy]:
    return [Remedy(f"Read {quote(name)}", {"sheet": name}) for name in names[:8] if name != shown]


def _named_sheet(names: Sequence[str], wanted: str) -> str:
    numbered = {str(position): name for position, name in enumerate(names, 1)}
    if wanted not in names and wanted not in numbered:
        message = f"There is no sheet {quote(wanted)}. There are {quote_all(names, 10)}."
        raise Refusal("unknown-sheet", message, [Remedy("Choose for me", {"sheet": ""})])
    return wanted if wanted in names else numbered[wanted]


def _parsed(ruling: Ruling, content: Table | Grid) -> Parsed:
    return Parsed(
        content,
        form_id=ruling.form.id,
        other_forms=ruling.other_forms,
        notices=ruling.notices,
        objection=ruling.objection,
    )


def _as_sheet(parsed: Parsed, names: Sequence[str], name: str, options: ParseOptions) -> Parsed:
    notices = list(parsed.notices)
    if len(names) > 1 and not options.sheet:
        message = f"The input has {len(names)} parts. This is {quote(name)}."
        notices.append(Notice("several-sheets", message, _other_sheets(names, name)))
    return replace(parsed, sheets=names, sheet=name, notices=notices)


def _chosen_part(ruling: Ruling, options: ParseOptions) -> Parsed:
    """Of several matrices in a log, the last one of counts is most likely the result."""
    contents = ruling.contents
    if len(contents) == 1:
        return _parsed(ruling, contents[0])
    counted = [each for each in contents if isinstance(each, Table) or each.is_whole] or contents
    parts = {each.title or f"matrix {position}": each for position, each in enumerate(counted, 1)}
    names = list(parts)
    name = _named_sheet(names, options.sheet) if options.sheet else names[-1]
    return _as_sheet(_parsed(ruling, parts[name]), names, name, options)


def _preview(data: bytes) -> str:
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
        if self.data.startswith(_WORKBOOK_SIGNATURES):
            return _parse_workbook(self.data, options)
        data, encoding = to_utf8(self.data, options.encoding)
        return replace(Text(data).parse(options), encoding=encoding, preview=_preview(data))


def _parse_workbook(data: bytes, options: ParseOptions) -> Parsed:
    """The chosen sheet, or else the first of those that fit best."""
    from .files.workbook import Workbook

    book = Workbook(data)
    names = [_named_sheet(book.names, options.sheet)] if options.sheet else book.names
    first_by_fit: dict[Fit, Parsed] = {}
    refusals = []
    for name in names:
        cells = plain_bytes(as_delimited(book.rows(name)))
        try:
            ruling = arbitrate(Sample(cells, "workbook"), options)
        except Refusal as refusal:
            refusals.append(Refusal(refusal.code, f"Sheet {quote(name)}: {refusal}", _other_sheets(book.names, name)))
            continue
        parsed = replace(_parsed(ruling, ruling.contents[-1]), preview=_preview(cells))
        fit = judge(parsed.content).fit if len(names) > 1 else Fit.CLEAR
        first_by_fit.setdefault(fit, _as_sheet(parsed, book.names, name, options))
        if fit is Fit.CLEAR:
            break
    if first_by_fit:
        return first_by_fit[min(first_by_fit)]
    raise min(refusals, key=lambda refusal: refusal.code == "empty", default=Refusal("empty", "The workbook is empty."))


@dataclass(frozen=True)
class TwoLists:
    actual: str
    predicted: str

    def parse(self, options: ParseOptions) -> Parsed:
        from .formats.lists.lone_vector import table_from_boxes

        limits.BYTES.check(len(self.actual) + len(self.predicted))
        if not (self.actual.strip() and self.predicted.strip()):
            raise Refusal("empty", "Fill both boxes: one label per line, or a list such as [0, 1, 1].")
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
