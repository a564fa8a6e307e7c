"""How the input was read, the pickers that change it, and the choices made so far."""

import numpy as np

from confusion_explorer.base.problems import Remedy
from confusion_explorer.model.account import Account
from confusion_explorer.model.settings import SPECS, Settings
from confusion_explorer.views.results import Results
from confusion_explorer.views.templating import render

from .choices import take_backs

_PREVIEW_ROWS = 5


def _columns_by_role(account: Account | None, settings: Settings) -> dict[str, str]:
    chosen = {role: settings[role] for role in ("actual", "predicted", "score", "count", "group")}
    if schema := account.schema if account else None:
        model = schema.models[0]
        found = {"actual": schema.truth, "predicted": model.predicted, "score": model.score, "count": schema.count}
        chosen |= {role: column.name if column else "none" for role, column in found.items()}
    return chosen


def _swap(account: Account) -> Remedy | None:
    label = "Swap actual and predicted"
    if account.rows_are:
        return Remedy(label, {"rows": "predicted" if account.rows_are == "actual" else "actual"})
    if account.schema and (predicted := account.schema.models[0].predicted):
        return Remedy(label, {"actual": predicted.name, "predicted": account.schema.truth.name})
    return None


def reading_panel(
    account: Account | None, results: Results | None, settings: Settings, *, can_undo: bool, is_pinned: bool
) -> str:
    table = account.table if account else None
    # What may enter a link has a control of its own that shows it.
    choices = {
        name: value
        for name, value in settings.changed().items()
        if not (SPECS[name].link or SPECS[name].is_browsing or name == "assumed")
    }
    return render(
        "reading.html",
        account=account,
        results=results,
        table=table,
        preview=table.rows(np.arange(min(len(table), _PREVIEW_ROWS))) if table else [],
        chosen=_columns_by_role(account, settings),
        swap=_swap(account) if account else None,
        choices=list(take_backs(choices, results.evaluation.classes if results else None)),
        can_undo=can_undo,
        is_pinned=is_pinned,
    )
