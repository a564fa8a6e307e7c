"""The roles that the user has given to columns. They are never guessed at, and outrank every guess."""

from collections.abc import Iterator, Sequence

from confusion_explorer.base.problems import Notice, Refusal, quote, quote_all
from confusion_explorer.model.classes import Classes
from confusion_explorer.model.options import ReadOptions
from confusion_explorer.model.role import DESIGN_KINDS, SCORE_KINDS, Role
from confusion_explorer.model.table import Table

from .models import Draft
from .profile import Profile

_FOR_ONE_COLUMN = ("actual", "count", "weight", "cluster", "stratum", "model")


def chosen_name(table: Table, reference: str) -> str:
    """The column that a setting such as `score` refers to, if any."""
    is_declined = reference == "none" and all(column.name != "none" for column in table.columns)
    return "" if is_declined or not reference else table.find(reference).name


def stated_roles(table: Table, options: ReadOptions) -> dict[str, Role]:
    """By column. The settings that name one column each outrank `role`, and a later `role` an earlier one."""
    stated = [(table.find(column).name, Role.parse(text)) for column, text in options.role]
    for kind in ("actual", *DESIGN_KINDS):
        if len(names := {name: None for name, role in stated if role.kind == kind}) > 1:
            raise Refusal("missing-column", f"Only one column can be {kind}, but {quote_all(names)} are. Choose one.")
    for kind in ("count", "weight", "score", "predicted", "actual"):
        if name := chosen_name(table, getattr(options, kind)):
            stated.append((name, Role(kind)))
    roles: dict[str, Role] = {}
    for name, role in stated:
        if role.kind in _FOR_ONE_COLUMN:
            roles = {other: earlier for other, earlier in roles.items() if earlier.kind != role.kind}
        roles[name] = role
    return roles


def grouping_name(table: Table, options: ReadOptions, kind: str) -> str:
    """The column of clusters or of strata. As a setting, this takes no other role from the column."""
    if reference := getattr(options, kind):
        return chosen_name(table, reference)
    return next((table.find(column).name for column, role in options.role if role == kind), "")


def _release(column: Profile, models: Sequence[Draft]) -> None:
    for model in models:
        if model.score is column:
            model.score, model.score_class = None, ""
        model.class_scores = {label: each for label, each in model.class_scores.items() if each is not column}


def _model_for(column: Profile, role: Role, models: Sequence[Draft], table: Table) -> Draft | None:
    """None for a model of its own."""
    if not role.model:
        shown = models[0]
        is_second_marker = role.kind == "score" and not shown.predicted and column not in shown.columns
        return None if is_second_marker else shown
    name = table.find(role.model).name
    owner = next((model for model in models if name in (each.name for each in model.columns)), None)
    if name == column.name:
        is_alone = owner and not owner.predicted and (role.kind == "probability" or owner.score is column)
        return owner if is_alone else None
    return owner


def _class_in(truth: Profile, label: str) -> str:
    """As the truth spells it. A class that is never the truth may have a probability too."""
    code = Classes(tuple(truth.classes), tuple((each,) for each in truth.classes)).code_of(label)
    return label if code is None else truth.classes[code]


def _give(model: Draft, column: Profile, role: Role, truth: Profile) -> None:
    model.notices = []
    if role.kind == "score":
        model.score, model.score_class, model.class_scores = column, "", {}
    else:
        model.score, model.score_class = None, ""
        model.class_scores[_class_in(truth, role.label)] = column


def place_stated_scores(stated: dict[Profile, Role], models: list[Draft], truth: Profile, table: Table) -> None:
    # A model of its own comes first, since other columns may join it.
    for column, role in sorted(stated.items(), key=lambda item: item[1].model != item[0].name):
        if role.kind not in SCORE_KINDS:
            continue
        model = _model_for(column, role, models, table)
        _release(column, models)
        if model is None:
            models.append(model := Draft(column.name, column.subject))
        _give(model, column, role, truth)
    models[:] = [model for model in models if model.columns]


def settle_partial_families(models: list[Draft], truth: Profile) -> Iterator[Notice]:
    """Of two classes, one probability is enough. Of more, each needs its own, or the top one would mean nothing."""
    for model in list(models):
        lacking = [label for label in truth.classes if label not in model.class_scores] if model.class_scores else []
        if not lacking:
            continue
        (label, column), *rest = model.class_scores.items()
        model.class_scores = {}
        if not rest and len(truth.classes) == 2 and label in truth.classes:
            model.score, model.score_class = column, label
            continue
        message = f"Beside {quote(column.name)}, there is no probability for {quote_all(lacking)}. Choose the columns."
        if model is models[0] and not model.predicted:
            raise Refusal("missing-column", message)
        if not model.predicted:
            models.remove(model)
        yield Notice("scores-incomplete", message)
