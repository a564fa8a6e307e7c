"""Say how an input was read."""

from dataclasses import replace

from confusion_explorer.base.problems import Refusal
from confusion_explorer.model.account import Account
from confusion_explorer.model.options import ReadOptions
from confusion_explorer.model.schema import Schema
from confusion_explorer.model.table import Table

from .files.decoding import OFFERED
from .result import Reading
from .roles.proposal import propose_schema
from .source import Parsed


def _refused_schema(parsed: Parsed, options: ReadOptions) -> Schema | None:
    """The roles that led to a refusal, so that the user can see which one is wrong."""
    try:
        return propose_schema(parsed.content, options).schema if isinstance(parsed.content, Table) else None
    except Refusal:
        return None


def account_of(parsed: Parsed, options: ReadOptions, reading: Reading | None) -> Account:
    content = parsed.content
    other_forms = [(form.id, form.name) for form in parsed.other_forms]
    account = Account(
        form=content.form,
        has_fixed_layout=content.form in ("typed counts", "four counts", "two lists"),
        table=content if isinstance(content, Table) else None,
        preview=parsed.preview,
        sheets=parsed.sheets,
        sheet=parsed.sheet,
        encodings=() if parsed.encoding in ("", "ascii") else OFFERED,
        encoding=parsed.encoding,
        forms=[(parsed.form_id, content.form), *other_forms] if parsed.form_id else (),
    )
    if not reading:
        return replace(account, schema=_refused_schema(parsed, options))
    return replace(
        account,
        schema=reading.schema,
        stacked_models=reading.stacked_models,
        rows_are=reading.rows_are,
        strata=reading.strata,
    )
