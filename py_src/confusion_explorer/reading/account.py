"""Say how an input was read."""

from dataclasses import replace

from confusion_explorer.model.account import Account
from confusion_explorer.model.table import Table

from .files.decoding import OFFERED
from .result import Reading
from .source import Parsed


def account_of(parsed: Parsed, reading: Reading | None) -> Account:
    content = parsed.content
    account = Account(
        form=content.form,
        has_fixed_layout=content.form in ("typed counts", "four counts", "two lists"),
        table=content if isinstance(content, Table) else None,
        preview=parsed.preview,
        sheets=parsed.sheets,
        sheet=parsed.sheet,
        encodings=() if parsed.encoding in ("", "ascii") else OFFERED,
        encoding=parsed.encoding,
    )
    if not reading:
        return account
    return replace(account, schema=reading.schema, stacked_models=reading.stacked_models, rows_are=reading.rows_are)
