"""How the input was read, the pickers that change it, and the choices made so far."""

from collections.abc import Iterator

import numpy as np

from confusion_explorer.base.problems import Remedy, quote
from confusion_explorer.model.settings import SPECS, Settings
from confusion_explorer.model.table import Table
from confusion_explorer.reading.files.decoding import OFFERED
from confusion_explorer.reading.source import Parsed
from confusion_explorer.report import Report

from .templating import render

_PREVIEW_ROWS = 5
_WORDING = {
    "rename": "{} → {}",
    "recode": "predicted {} → {}",
    "missing": "{} is missing",
    "gather": "unseen predictions gathered",
    "pool": "models pooled",
    "rows": "rows are {}",
    "layout": "read as {}",
    "score_for": "a high score means {}",
    "positive": "positive class {}",
    "place": "classes ordered by hand",
    "focus": "focus on {}",
    "cost": "cost of {} as {}: {}",
}
_MOST_ITEMS = 8


def choices(report: Report | None, settings: Settings) -> Iterator[Remedy]:
    """Each choice about this data, as the button that takes it back."""
    for name, value in settings.changed().items():
        idle = name == "score_for" and report and not report.reading.score_column
        if SPECS[name].link or SPECS[name].page_only or name in ("cell", "versus", "changed_rows") or idle:
            continue
        wording = _WORDING.get(name, f"{name} = {{}}")
        if not isinstance(value, tuple) or "{}" not in wording:
            yield Remedy(wording.format(quote(str(value))), {name: ""})
        elif len(value) > _MOST_ITEMS:
            yield Remedy(f"{name}: {len(value):,} labels", {name: ""})
        else:
            for item in value:
                words = (quote(str(word)) for word in (item if isinstance(item, tuple) else [item]))
                yield Remedy(wording.format(*words), {name: [other for other in value if other != item]})


def reading_panel(parsed: Parsed | None, report: Report | None, settings: Settings) -> str:
    table = parsed.content if parsed and isinstance(parsed.content, Table) else None
    roles = report.reading.roles if report else None
    chosen = {role: getattr(settings, role) for role in ("actual", "predicted", "score", "count", "group")}
    if roles:
        chosen |= {
            role: getattr(getattr(roles, role), "name", "none") for role in ("actual", "predicted", "score", "count")
        }
    return render(
        "reading.html",
        parsed=parsed,
        reading=report.reading if report else None,
        summary=report.summary if report else "Choose how to read it",
        settings=settings,
        table=table,
        preview=table.rows(np.arange(min(len(table), _PREVIEW_ROWS))) if table else [],
        chosen=chosen,
        encodings=OFFERED,
        choices=list(choices(report, settings)),
    )
