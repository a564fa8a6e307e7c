"""From what was parsed to typed cases. This is the last step that may guess."""

from dataclasses import replace
from functools import partial

from confusion_explorer.base.problems import Notice, Remedy
from confusion_explorer.model.options import ReadOptions
from confusion_explorer.model.schema import Schema
from confusion_explorer.model.table import Table

from .formats.matrices.grid import Grid
from .grid_cases import read_grid
from .indeterminate import with_indeterminates_noticed, without_indeterminates
from .result import Reading
from .roles.proposal import Proposal, propose_schema
from .source import Parsed
from .table_cases import read_table


def _proposal(parsed: Parsed, table: Table, options: ReadOptions) -> Proposal:
    if not parsed.joined:
        return propose_schema(table, options)
    from .joining.joined_schema import propose_joined

    return propose_joined(table, parsed.joined, options)


def _with_first_given(parsed: Parsed, table: Table, schema: Schema, options: ReadOptions) -> Schema:
    """Showing another model does not change how the sample was drawn."""
    if not (options.model and options.stratum_size) or schema.is_stated:
        return schema
    return replace(schema, first_given=_proposal(parsed, table, replace(options, model="")).schema.models[0])


def _about_names(options: ReadOptions, reading: Reading) -> list[Notice]:
    from confusion_explorer.model.name_maps import mismatch

    message = mismatch(options.names, reading.labels)
    return [Notice("names-unmatched", message)] if message else []


def _read_table(table: Table, schema: Schema, options: ReadOptions) -> Reading:
    if not options.indeterminate:
        return with_indeterminates_noticed(read_table(table, schema, options), options)
    first = schema.models[0]
    # A lone score has no indeterminate result, and cannot be read beside three true classes. The truth stands in.
    is_lone_score = not (first.predicted or first.class_scores)
    labelled = replace(schema, models=(replace(first, predicted=schema.truth),)) if is_lone_score else schema
    return without_indeterminates(read_table(table, labelled, options), options, partial(read_table, table, schema))


def _read_grid(grid: Grid, options: ReadOptions) -> Reading:
    whole = read_grid(grid, options)
    if not options.indeterminate:
        return with_indeterminates_noticed(whole, options)
    return without_indeterminates(whole, options, partial(read_grid, grid))


def read(parsed: Parsed, options: ReadOptions, stated: Schema | None = None) -> Reading:
    """Typed input states its schema."""
    if parsed.objection and not (options.actual or options.predicted):
        raise parsed.objection.copy()
    content = parsed.content
    own_names = content.class_names if isinstance(content, Table) else ()
    options = replace(options, names=options.names or parsed.given_names or own_names)
    if isinstance(content, Table):
        proposal = Proposal(stated) if stated else _proposal(parsed, content, options)
        reading = _read_table(content, _with_first_given(parsed, content, proposal.schema, options), options)
        notices = [*content.notices, *proposal.notices, *reading.notices]
    else:
        reading = _read_grid(content, options)
        notices = list(reading.notices)
    if options.names and options.names != own_names:
        notices += _about_names(options, reading)
    if problem := reading.strata.problem:
        forget = [Remedy("Forget the sizes", {"stratum_size": ""})] if options.stratum_size else []
        notices.append(Notice("stratum-sizes", f"{problem} Until then the results are not adjusted for size.", forget))
    summary = f"{reading.summary}; from {parsed.sheet}" if len(parsed.sheets) > 1 else reading.summary
    if parsed.joined:
        summary += f"; {content.form}"
    return replace(reading, summary=summary, notices=[*notices, *parsed.notices])
