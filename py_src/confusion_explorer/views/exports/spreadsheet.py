"""CSV that a spreadsheet opens as text, never as a formula."""

import csv
import io
from collections.abc import Iterable, Sequence

from confusion_explorer.base.numbers import NUMBER


def _guarded(cell: object) -> object:
    """An apostrophe keeps a cell as text. A plain number such as -1 is harmless, and stays as it is."""
    is_risky = isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "'", "\t", "\r"))
    return f"'{cell}" if is_risky and not NUMBER.fullmatch(str(cell)) else cell


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    # Quoting all text also keeps it in one cell where a spreadsheet splits at semicolons.
    csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC).writerows(map(_guarded, row) for row in rows)
    return text.getvalue()
