"""How the input was read, the pickers that change it, and the choices made so far."""

from confusion_explorer.base.problems import Remedy, shorten
from confusion_explorer.model.account import Account
from confusion_explorer.model.settings import SPECS, Settings
from confusion_explorer.model.table import Table
from confusion_explorer.views.results import Results
from confusion_explorer.views.templating import render

from .choices import take_backs
from .column_list import ROLE_NAMES, ColumnList, Options
from .sampling import MOST_STRATA_LISTED, design_columns, listed_strata

_MOST_COLUMNS_OFFERED = 200  # any other gets its role in the list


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
        return Remedy(label, {"actual": predicted.name, "predicted": account.schema.truth.name, **_unshown(account)})
    return None


def _unshown(account: Account | None) -> dict[str, str]:
    """Choosing the predictions' column replaces a choice among a wide table's models."""
    return {} if account and account.stacked_models else {"model": ""}


def _models(account: Account | None) -> list[str]:
    if not account or not account.schema or account.stacked_models:
        return list(account.stacked_models) if account else []
    return sorted(model.name for model in account.schema.models if model.name)


def _offered_columns(table: Table, chosen: dict[str, str]) -> list[str]:
    later = [column.name for column in table.columns[_MOST_COLUMNS_OFFERED:] if column.name in chosen.values()]
    return [column.name for column in table.columns[:_MOST_COLUMNS_OFFERED]] + later


def _header_picker(table: Table) -> tuple[Options, str]:
    """Its options, and the chosen one."""
    numbered = [(str(number), f"Line {number}: {shorten(text, 30)}") for number, text in table.first_lines]
    chosen = str(table.header_line) if table.has_header else "no"
    if table.has_header and chosen not in dict(numbered):
        chosen = "yes"
    return [("yes", "First row"), ("no", "None"), *numbered], chosen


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
    classes = results.evaluation.classes if results else None
    schema, chosen = account.schema if account else None, _columns_by_role(account, settings)
    design = design_columns(account, settings) if account else {}
    return render(
        "reading.html",
        account=account,
        results=results,
        table=table,
        columns=ColumnList(table, schema, classes, settings) if table else None,
        role_names=ROLE_NAMES,
        names=_offered_columns(table, chosen | design) if table else [],
        chosen=chosen,
        design=design,
        strata=listed_strata(account, results.evaluation if results else None) if account else (),
        most_strata=MOST_STRATA_LISTED,
        models=_models(account),
        shown_model=(results and results.stacked_model) or (schema and schema.models[0].name),
        unshown=_unshown(account),
        header=_header_picker(table) if table and table.has_header is not None else None,
        id_choices=table.id_choices[:_MOST_COLUMNS_OFFERED] if table else (),
        joined_by=settings["id"],
        swap=_swap(account) if account else None,
        choices=list(take_backs(choices, classes)),
        can_undo=can_undo,
        is_pinned=is_pinned,
    )
