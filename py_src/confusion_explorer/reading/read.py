"""From what was parsed to typed cases. This is the last step that may guess."""

from dataclasses import replace

from confusion_explorer.base.problems import Notice, quote
from confusion_explorer.model.options import ReadOptions
from confusion_explorer.model.schema import Schema
from confusion_explorer.model.table import Table

from .grid_cases import read_grid
from .result import Reading
from .roles.proposal import Proposal, propose_schema
from .source import Parsed, _other_sheets
from .table_cases import read_table


def read(parsed: Parsed, options: ReadOptions, stated: Schema | None = None, *, chose_sheet: bool = False) -> Reading:
    """Typed input states its schema."""
    content = parsed.content
    if isinstance(content, Table):
        proposal = Proposal(stated) if stated else propose_schema(content, options)
        reading = read_table(content, proposal.schema, options)
        reading = replace(reading, notices=[*content.notices, *proposal.notices, *reading.notices])
    else:
        reading = read_grid(content, options)
    if len(parsed.sheets) < 2:
        return reading
    notices = list(reading.notices)
    if not chose_sheet:
        message = f"The input has {len(parsed.sheets)} parts. This is {quote(parsed.sheet)}."
        notices.append(Notice("several-sheets", message, _other_sheets(parsed.sheets, parsed.sheet)))
    return replace(reading, summary=f"{reading.summary}; from {parsed.sheet}", notices=notices)
