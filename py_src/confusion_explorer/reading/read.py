"""From what was parsed to typed cases. This is the last step that may guess."""

from dataclasses import replace

from confusion_explorer.model.options import ReadOptions
from confusion_explorer.model.schema import Schema
from confusion_explorer.model.table import Table

from .grid_cases import read_grid
from .result import Reading
from .roles.proposal import Proposal, propose_schema
from .source import Parsed
from .table_cases import read_table


def read(parsed: Parsed, options: ReadOptions, stated: Schema | None = None) -> Reading:
    """Typed input states its schema."""
    if parsed.objection and not (options.actual or options.predicted):
        raise parsed.objection.copy()
    content = parsed.content
    if isinstance(content, Table):
        proposal = Proposal(stated) if stated else propose_schema(content, options)
        reading = read_table(content, proposal.schema, options)
        notices = [*content.notices, *proposal.notices, *reading.notices]
    else:
        reading = read_grid(content, options)
        notices = list(reading.notices)
    summary = f"{reading.summary}; from {parsed.sheet}" if len(parsed.sheets) > 1 else reading.summary
    return replace(reading, summary=summary, notices=[*notices, *parsed.notices])
