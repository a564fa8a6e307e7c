"""Several files as one source."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.problems import Refusal, quote, quote_all
from confusion_explorer.model.name_maps import NameMap
from confusion_explorer.model.options import ParseOptions
from confusion_explorer.model.table import Table
from confusion_explorer.reading.source import Parsed, Source, Text
from confusion_explorer.reading.source_text import name_map_in, text_of

from .ids import Ids
from .join import join
from .parts import Part

_MOST_FILES = 9


def _line_count(source: Source) -> int:
    return text_of(source, ParseOptions()).count(b"\n")


def _name_map(files: Sequence[tuple[str, Source]]) -> tuple[int, NameMap] | None:
    """A file of class names among the others. A short list could be labels too, but is not as long as they are."""
    maps = {position: found for position, (_, source) in enumerate(files) if (found := name_map_in(source))}
    for position, name_map in maps.items():
        others = [source for at, (_, source) in enumerate(files) if at != position]
        is_as_long = any(abs(_line_count(other) - len(name_map.pairs)) <= 1 for other in others)
        if name_map.is_certain or (len(maps) < len(files) and not is_as_long):
            return position, name_map
    return None


def parse_files(files: Sequence[tuple[str, Source]], options: ParseOptions) -> Parsed:
    if len(files) > _MOST_FILES:
        raise Refusal("too-large", f"There are over {_MOST_FILES} files. Give the truth and up to eight models.")
    rest, names = list(files), None
    if found := _name_map(files):
        position, names = found
        del rest[position]
    if len(rest) == 1:
        parsed = rest[0][1].parse(options)
    else:
        parts = [Part(name, source, options) for name, source in rest]
        if options.id not in ("", "none") and not any(part.chosen_ids for part in parts):
            columns = quote_all(dict.fromkeys(column.name for part in parts for column in part.table.columns), 12)
            raise Refusal("unknown-id", f"There is no column {quote(options.id)}. The columns are {columns}.")
        limits.COLUMNS.check(sum(len(part.table.columns) for part in parts))
        table, joined = join(parts)
        preview = "\n".join(
            f"{part.file_name}: {len(part.table):,} rows of {quote_all(column.name for column in part.table.columns)}"
            for part in parts
        )
        parsed = Parsed(table, preview=preview, joined=joined)
    return replace(parsed, given_names=names.pairs) if names else parsed


def holds_a_table(text: str) -> bool:
    """Whether one of the two boxes holds a whole file, and not a list of labels or of rows of scores."""
    start = text if text.lstrip().startswith(("[", "{")) else "\n".join(text[:50_000].split("\n")[:200])
    try:
        content = Text(start).parse(ParseOptions(layout="rows")).content
    except Refusal:
        return False
    if not isinstance(content, Table) or len(content) < 2 or content.form == "lists":
        return False
    first = Ids(content.columns[:1], np.arange(len(content)))
    has_ids = len(first.row_of) == len(content) > 3 and not first.is_fractional and all(content.columns[-1].sample)
    if content.form in ("space-separated", "printed table"):  # as a printed column is, beside its index
        return has_ids and (first.is_named or (first.is_plainly_id and not first.columns[0].sample_numbers))
    return content.has_header is not False or has_ids
