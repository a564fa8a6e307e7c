"""Every form of text that can be read. A cheap look stands before each reader, which is imported only if it passes."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from confusion_explorer.model.options import ParseOptions

from .candidate import Candidate
from .sample import Sample
from .tables import separated

_JSON = re.compile(rb'\s*+(?:[^{\["\n]*+\n\s*+){0,3}[\[{]\s*["\[{]')
_TWO_KEYS = re.compile(r"^[^:=\n]*+[:=][^:=\n]*+[:=]", re.MULTILINE)
_COUNT_NAME = re.compile(r"(?i)(?<![a-z])(?:f[pn]s?(?![a-z])|false[ _-]?(?:pos|neg))")
_SIGNATURE = re.compile(r"lassified as|\d \| *+\w++ = |\(row = reference|Row labels: Actual")
_SUMMARIES = ("f1-score", "1.0e+")
_LATEX_ROW = re.compile(r"\\begin\{|&[^&\n]*\\\\\s*(?:\\hline\s*)?$", re.MULTILINE)
_HTML_ROW = re.compile(r"(?is)\s*+<[a-z!?].*?<tr\b")
_MARKUP_REACH = 200_000

Rows = list[list[str]]


@dataclass(frozen=True)
class Form:
    id: str  # the value of the setting read_as
    name: str


@dataclass(frozen=True)
class Reader:
    form: Form
    offer: Callable[[Sample, ParseOptions], Candidate | None]
    layouts: tuple[str, ...]  # what it can yield
    reads_cells: bool = False  # whether it also reads the cells of a workbook or of markup


@dataclass(frozen=True)
class Markup:
    """A way to mark out cells. What they hold, a table or a matrix, is for the readers to say."""

    form: Form
    rows: Callable[[Sample], Rows]


def _is_searched(sample: Sample, options: ParseOptions) -> bool:
    return bool(options.read_as) or options.layout == "matrix" or not sample.is_long_table


def _could_be_print(sample: Sample, options: ParseOptions) -> bool:
    """The cells of a table of cases may hold anything, and are not searched for other forms."""
    is_table = sample.is_named_table or sample.is_table_of_cases
    return bool(options.read_as) or (not is_table and _is_searched(sample, options))


def _json(sample: Sample, options: ParseOptions) -> Candidate | None:
    if not _JSON.match(sample.data, 0, 2**16):
        return None
    from .lists import json_text

    return json_text.offer(sample, options.layout)


def _counted_pairs(sample: Sample, options: ParseOptions) -> Candidate | None:
    if b"dtype: int" not in sample.data[-40:]:
        return None
    from .tables import counted_pairs

    return counted_pairs.offer(sample)


def _keyed_lines(sample: Sample, options: ParseOptions) -> Candidate | None:
    is_plain_table = sample.named_header and sample.separator not in "| " and not options.read_as
    if is_plain_table or not _TWO_KEYS.search(sample.start):
        return None
    from .tables import keyed_lines

    return keyed_lines.offer(sample)


def _signed_matrices(sample: Sample, options: ParseOptions) -> Candidate | None:
    if not (_could_be_print(sample, options) and _SIGNATURE.search(sample.short_print)):
        return None
    from .matrices import tool_prints

    return tool_prints.offer(sample)


def _named_counts(sample: Sample, options: ParseOptions) -> Candidate | None:
    if not (_could_be_print(sample, options) and _COUNT_NAME.search(sample.short_print)):
        return None
    from .matrices import named_counts

    return named_counts.offer(sample)


def _lists(sample: Sample, options: ParseOptions) -> Candidate | None:
    if not _could_be_print(sample, options):
        return None
    from .lists import pasted_lists

    return pasted_lists.offer(sample, options.layout)


def _matrices(sample: Sample, options: ParseOptions) -> Candidate | None:
    if not (_is_searched(sample, options) and re.search(r"\d", sample.searchable)):
        return None
    from .matrices import matrices

    return matrices.offer(sample, insist=options.layout == "matrix" or options.read_as == "matrix")


def _summary(sample: Sample, options: ParseOptions) -> Candidate | None:
    if not (_is_searched(sample, options) and any(sign in sample.short_print for sign in _SUMMARIES)):
        return None
    from .matrices import summaries

    return summaries.offer(sample)


def _separated(id: str, name: str, separator: str) -> Reader:
    def offer(sample: Sample, options: ParseOptions) -> Candidate | None:
        if options.read_as != id and separator != sample.separator_under(options.header):
            return None
        return separated.offer(sample, separator, options.header)

    return Reader(Form(id, name), offer, ("rows",), reads_cells=separator == "\t")


def _marked_up(sample: Sample) -> str:
    return sample.data[:_MARKUP_REACH].decode(errors="replace")


def _html_rows(sample: Sample) -> Rows:
    if not _HTML_ROW.match(_marked_up(sample)):
        return []
    from .tables.html_tables import html_rows

    return html_rows(sample.text)


def _drawn_rows(sample: Sample) -> Rows:
    start = _marked_up(sample)
    if not any(bar in start for bar in "|│┃║") and "-+-" not in start:
        return []
    from .tables.markup import drawn_rows, is_drawn

    return drawn_rows(sample.text) if is_drawn(start) else []


def _latex_rows(sample: Sample) -> Rows:
    start = _marked_up(sample)
    if "\\\\" not in start or not _LATEX_ROW.search(start):
        return []
    from .tables.markup import latex_rows

    return latex_rows(sample.text)


_ROWS, _MATRIX, _EITHER = ("rows",), ("matrix",), ("rows", "matrix")
# The order only breaks ties, and lets an offer that is beyond doubt spare the later readers their work.
READERS = (
    Reader(Form("json", "JSON"), _json, _EITHER),
    Reader(Form("value-counts", "printed counts of pairs"), _counted_pairs, _ROWS),
    Reader(Form("tool-print", "a Weka, NLTK or H2O matrix"), _signed_matrices, _MATRIX, reads_cells=True),
    Reader(Form("counts", "TP, FP, FN and TN"), _named_counts, _MATRIX, reads_cells=True),
    Reader(Form("lists", "lists"), _lists, _EITHER),
    Reader(Form("matrix", "a matrix"), _matrices, _MATRIX, reads_cells=True),
    Reader(Form("summary", "a summary of a matrix"), _summary, _MATRIX, reads_cells=True),
    _separated("csv", "comma-separated", ","),
    _separated("tsv", "tab-separated", "\t"),
    _separated("semicolons", "semicolon-separated", ";"),
    _separated("bars", "bar-separated", "|"),
    _separated("spaces", "space-separated", " "),
    Reader(Form("log", "log lines"), _keyed_lines, _ROWS),
)
MARKUPS = (
    Markup(Form("html", "HTML table"), _html_rows),
    Markup(Form("markdown", "Markdown or drawn table"), _drawn_rows),
    Markup(Form("latex", "LaTeX table"), _latex_rows),
)
# A summary is only ever refused, so it is no choice.
_EVERY_FORM = [reader.form for reader in READERS] + [markup.form for markup in MARKUPS]
FORMS = {form.id: form for form in _EVERY_FORM if form.id != "summary"}
