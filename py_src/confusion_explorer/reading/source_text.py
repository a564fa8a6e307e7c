"""A source's own text, for what needs it beside the parsed table: class names, and the line that a refusal names."""

import re
from contextlib import suppress

from confusion_explorer.base.problems import Refusal
from confusion_explorer.model.name_maps import LONGEST_TEXT, NameMap, parse_name_map
from confusion_explorer.model.options import ParseOptions

from .files.decoding import to_utf8
from .files.signatures import NOT_TEXT
from .formats.cleaning import plain_bytes
from .source import File, Source, Text

_SEPARATOR = re.compile(r"[,;|]\S|\t")  # which would make it a table's row


def text_of(source: Source, options: ParseOptions) -> bytes:
    """As UTF-8, and empty where the source is not text."""
    with suppress(Refusal):
        if isinstance(source, Text):
            return plain_bytes(source.text)
        if isinstance(source, File) and not source.data.startswith(NOT_TEXT):
            return plain_bytes(to_utf8(source.data, options.encoding)[0])
    return b""


def name_map_in(source: Source) -> NameMap | None:
    """Predictions repeat their labels. Class names do not, and are not numbers."""
    size = len(source.data) if isinstance(source, File) else len(source.text) if isinstance(source, Text) else 0
    if not 0 < size <= LONGEST_TEXT:
        return None
    try:
        found = parse_name_map(text_of(source, ParseOptions()).decode(errors="replace"))
    except ValueError:
        return None
    names = [name for _, name in found.pairs]
    are_distinct = len(names) > 1 and len(set(names)) > 0.9 * len(names)
    are_words = all(any(map(str.isalpha, name)) and not _SEPARATOR.search(name) for name in names)
    return found if found.is_certain or (are_distinct and are_words) else None
