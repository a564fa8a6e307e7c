"""What the user can do. Each action turns one project into the next."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from confusion_explorer.base.problems import quote
from confusion_explorer.model.classes import Classes
from confusion_explorer.model.options import Scope
from confusion_explorer.model.role import DESIGN_KINDS, Role
from confusion_explorer.model.settings import DEFAULTS, SPECS, check_settings, fault_message, is_blank

from .project import Input, Json, Project, Values

ShownClasses = Callable[[Project], Classes | None]
# A list that is sorted, searched or replaced starts again at its first page.
_PAGE_OF_LIST = {"sort": "class_page", "find": "class_page", "find_column": "column_page", "group": "group_page"}


def _as_json(value: Any) -> Any:
    return list(map(_as_json, value)) if isinstance(value, tuple) else value


def _current(project: Project, name: str) -> list[Any]:
    return list(project.input.choices.get(name, ()))


def _still_mistyped(project: Project, values: Values, field: Json | None) -> Json:
    """A field's refusal ends when it is typed in again, or when another control sets its value."""

    def is_over(id: str, setting: str) -> bool:
        if field and id == field["id"]:
            return True
        is_another_item = field is not None and SPECS[setting].kind.repeats > 0
        return setting in values and not is_another_item

    return {id: entry for id, entry in project.mistyped.items() if not is_over(id, entry["setting"])}


def _set(project: Project, values: Values, field: Json | None = None) -> Project:
    """A value that is not valid changes nothing. `field` is the id and text of the one that it was typed in."""
    settings, faults = check_settings(values)
    project = replace(project, mistyped=_still_mistyped(project, values, field))
    if faults:
        name, fault = next(iter(faults.items()))
        if not field:
            return replace(project, rejected=fault_message(name, fault))
        message = f"{quote(fault.text)} is not used: {fault.reason}. The last good value still applies."
        entry = {"text": field["text"], "setting": name, "message": message}
        return replace(project, mistyped={**project.mistyped, field["id"]: entry})
    preferences, choices = dict(project.preferences), dict(project.input.choices)
    for name, value in values.items():
        preferences.pop(name, None)
        choices.pop(name, None)
        if not is_blank(value) and settings[name] != DEFAULTS[name]:
            holder = preferences if SPECS[name].scope is Scope.PROJECT else choices
            holder[name] = _as_json(settings[name])
    is_other_sheet = choices.get("sheet") != project.input.choices.get("sheet")
    input = replace(project.input, choices=choices, is_new=project.input.is_new or is_other_sheet)
    return replace(project.with_input(input), preferences=preferences)


def _without_renames(renames: list[list[str]], identities: Iterable[str]) -> list[list[str]]:
    """A class that gets its own name back must not merge with one that has taken that name meanwhile."""
    restored = set(identities)
    rest = [item for item in renames if item[0] not in restored]
    displaced = [identity for identity, name in rest if name in restored]
    return _without_renames(rest, displaced) if displaced else rest


def _change(project: Project, action: Json) -> Project:
    values = dict(action.get("set", {}))
    values = {_PAGE_OF_LIST[name]: "" for name in values if name in _PAGE_OF_LIST} | values
    for name, items in action.get("remove", {}).items():
        if name == "rename":
            values[name] = _without_renames(_current(project, name), (identity for identity, _ in items))
        else:
            values[name] = [item for item in _current(project, name) if item not in items]
    for name, items in action.get("add", {}).items():
        values[name] = [*values.get(name, _current(project, name)), *items]
    if "threshold" in values and (own := values.get("model_threshold", _current(project, "model_threshold"))):
        values["model_threshold"] = [item for item in own if item[0] != project.input.model]
    return _set(project, values, action.get("field"))


def _rename(project: Project, members: Sequence[str], name: str) -> Project:
    others = [item for item in _current(project, "rename") if item[0] not in members]
    own = [] if list(members) == [name] else [[member, name] for member in members]
    return _set(project, {"rename": others + own})


def _give_role(project: Project, column: str, role: Role) -> Project:
    """It replaces the column's earlier role, whichever setting gave that."""
    choices = project.input.choices
    values: dict[str, Any] = {
        name: "" for name in ("actual", "predicted", "score", *DESIGN_KINDS) if choices.get(name) == column
    }
    values["role"] = [item for item in _current(project, "role") if item[0] != column]
    if role.kind in ("actual", *DESIGN_KINDS):
        values[role.kind] = column
    else:
        values["role"].append([column, str(role)])
    return _set(project, values)


def _move(project: Project, classes: Classes | None, identity: str, places: int) -> Project:
    place = classes.code_of(identity) if classes else None
    if not classes or place is None:
        return project
    order = list(classes.members)
    order.insert(max(place + places, 0), order.pop(place))
    return _set(project, {"arranged": [member for members in order for member in members], "place": ""})


def _new_source(project: Project, action: Json) -> Project:
    way = action["way"]
    earlier = project.inputs.get(way, Input(action["source"]))
    is_new = not action.get("is_start") and (earlier.is_new or action.get("replaces", False))
    choices = {name: value for name, value in earlier.choices.items() if name not in ("example", "assumed")}
    if is_new:
        choices = {name: value for name, value in choices.items() if not SPECS[name].is_browsing}
    # The same two classes keep their positive one, and a score its direction, even if the other is now the rarer.
    if earlier.assumed and not (action.get("example") or action.get("is_start")):
        choices["assumed"] = earlier.assumed
    if action.get("example"):
        choices["example"] = action["example"]
    return project.with_input(replace(earlier, source=action["source"], choices=choices, is_new=is_new), way)


def _show(project: Project, way: str, source: int) -> Project:
    return replace(project, way=way, inputs={way: Input(source), **project.inputs})


def _pin(project: Project, is_wanted: bool) -> Project:
    alone = Project({project.way: project.input}, project.way, project.preferences)
    return replace(project, pinned=alone if is_wanted else None)


def _start_over(project: Project, query: str, settings: Values) -> Project:
    """For a lesson's step: its data under its own settings and the link's, and no others."""
    fresh = Project.from_link(query).with_input(Input(project.input.source))
    return _set(fresh, settings)


def is_browsing(action: Json) -> bool:
    """Whether an action only changes what is looked at, as turning a page does."""
    if action["type"] != "change":
        return bool(action["type"] == "show")
    return all(SPECS[name].is_browsing for part in ("set", "add", "remove") for name in action.get(part, {}))


def apply(project: Project, action: Json, shown_classes: ShownClasses) -> Project:
    if project.rejected or project.carried_over:
        keeps_line = action["type"] == "change" and is_browsing(action)
        project = replace(project, rejected="", carried_over=project.carried_over if keeps_line else "")
    if action["type"] == "show" or action.get("replaces"):
        project = replace(project, mistyped={})
    match action["type"]:
        case "change":
            return _change(project, action)
        case "rename":
            return _rename(project, action["members"], action["name"])
        case "role" if action["kind"] == "actual" and action.get("its_truth"):
            swapped = _give_role(project, action["column"], Role("actual"))
            return _set(swapped, {"predicted": action["its_truth"], "model": ""})
        case "role":
            return _give_role(project, action["column"], Role(action["kind"], action["label"], action["model"]))
        case "move":
            return _move(project, shown_classes(project), action["class"], action["places"])
        case "source":
            return _new_source(project, action)
        case "show":
            return _show(project, action["way"], action["source"])
        case "pin":
            return _pin(project, action["pinned"])
        case "start-over":
            return _start_over(project, action["query"], action["settings"])
    raise ValueError(action["type"])
