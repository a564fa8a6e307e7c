"""The user's choices about an input, in words, each with the button that takes it back."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from confusion_explorer.base.formatting import typed
from confusion_explorer.base.problems import Notice, Remedy, quote, quote_all
from confusion_explorer.model.classes import Classes
from confusion_explorer.model.role import Role
from confusion_explorer.model.settings import SPECS, with_classes_replaced

_WORDING = {
    "recode": "predicted {} → {}",
    "recode_column": "in {}, {} → {}",
    "missing": "{} is missing",
    "indeterminate": "{} is indeterminate",
    "names": "class names from a map",
    "id": "joined by {}",
    "gather": "unseen predictions gathered",
    "pool": "models pooled",
    "rows": "rows are {}",
    "layout": "read as {}",
    "read_as": "read as {}",
    "model": "showing {}",
    "score_for": "a high score means {}",
    "positive": "positive class {}",
    "arranged": "classes ordered by hand",
    "place": "classes ordered by hand",
    "exclude": "{} left out of the averages",
    "focus": "focus on {}",
    "cost": "cost of {} as {}: {}",
    "stratum_size": "size of {}: {}",
    "threshold": "threshold {}",
    "model_threshold": "threshold for {}: {}",
    "hide_diagonal": "diagonal hidden",
}
_MANY = {
    "rename": "classes renamed",
    "missing": "labels missing",
    "indeterminate": "labels indeterminate",
    "focus": "classes in focus",
    "exclude": "classes left out of the averages",
    "cost": "costs",
    "model_threshold": "thresholds",
    "role": "roles given",
    "stratum_size": "stratum sizes",
}
_ROLES = {
    "actual": "the truth",
    "predicted": "a prediction",
    "score": "a score",
    "probability": "the probability of {}",
    "count": "the count",
    "weight": "the sampling weight",
    "cluster": "the cluster",
    "stratum": "the stratum",
    "id": "an id",
    "model": "the model’s name",
    "names": "the class’s name",
    "feature": "a feature",
}
_MOST_ITEMS = 8


def _worded(name: str, item: Any) -> str:
    if (name, item) == ("id", "none"):
        return "joined by position"
    words = item if isinstance(item, tuple | list) else [item]
    shown = (typed(word) if isinstance(word, float) else quote(str(word)) for word in words)
    return _WORDING.get(name, f"{name} = {{}}").format(*shown)


def _role(item: Sequence[str], names: Mapping[str, str]) -> Remedy:
    column, role = item[0], Role.parse(item[1])
    label = f"{quote(column)} is {_ROLES[role.kind].format(quote(names.get(role.label, role.label)))}"
    if role.model:
        label += " from a model of its own" if role.model == column else f" from {quote(role.model)}"
    return Remedy(label, remove={"role": [item]})


def _renames(items: Sequence[Sequence[str]]) -> list[Remedy]:
    """One for each new name, since taking back half of a merged class's name would split it."""
    by_name: dict[str, list[Sequence[str]]] = {}
    for item in items:
        by_name.setdefault(item[1], []).append(item)
    remedies = []
    for name, own in by_name.items():
        olds = quote_all((identity for identity, _ in own if identity != name), 3)
        remedies.append(Remedy(f"{olds or quote(name)} → {quote(name)}", remove={"rename": own}))
    return remedies


def _recodings(name: str, items: Sequence[Sequence[str]]) -> Remedy:
    """One for all, since half of a mapping would be worse than none."""
    arrows = ", ".join(f"{quote(old)} → {quote(new)}" for *_, old, new in items[:2])
    where = f"in {quote(items[0][0])}," if name == "recode_column" else "predicted"
    return Remedy(f"{where} {arrows}{', …' if len(items) > 2 else ''}", remove={name: items})


def _of_list(name: str, items: Sequence[Any], names: Mapping[str, str]) -> list[Remedy]:
    if name in ("recode", "recode_column"):
        return [_recodings(name, items)]
    if name in ("arranged", "place"):
        return [Remedy(_WORDING[name], {name: ""})]
    if name == "stratum_size" and len(items) > 1:
        return [Remedy(f"{len(items):,} {_MANY[name]}", remove={name: items})]
    if name == "rename":
        remedies = _renames(items)
    elif name == "role":
        remedies = [_role(item, names) for item in items]
    else:
        shown = zip(items, with_classes_replaced(name, items, names), strict=True)
        remedies = [Remedy(_worded(name, named), remove={name: [item]}) for item, named in shown]
    if len(remedies) > _MOST_ITEMS:
        return [Remedy(f"{len(remedies):,} {_MANY[name]}", remove={name: items})]
    return remedies


def take_backs(choices: Mapping[str, Any], classes: Classes | None = None) -> Iterator[Remedy]:
    names = {}
    if classes and choices:
        names = {member: name for name, own in zip(classes.names, classes.members, strict=True) for member in own}
    rest = dict(choices)
    if "actual" in rest and "predicted" in rest:
        label = f"{_worded('actual', rest.pop('actual'))}, {_worded('predicted', rest.pop('predicted'))}"
        yield Remedy(label, {"actual": "", "predicted": ""})
    for name, value in rest.items():
        if SPECS[name].kind.repeats:
            yield from _of_list(name, value, names)
        else:
            yield Remedy(_worded(name, with_classes_replaced(name, value, names)), {name: ""})


def _described(choices: Mapping[str, Any]) -> str:
    return "; ".join(remedy.label for remedy in take_backs(choices))


def carried_over(kept: Mapping[str, Any], dropped: Mapping[str, Any]) -> str:
    """What became of some choices when other data came."""
    sentences = {"Kept from the data before": kept, "Not carried over to this data": dropped}
    return " ".join(f"{opening}: {_described(choices)}." for opening, choices in sentences.items() if choices)


def idle_notice(choices: Mapping[str, Any]) -> Notice:
    """About choices whose column or class an edit has taken away, perhaps only for a moment."""
    lists = {name: value for name, value in choices.items() if SPECS[name].kind.repeats}
    forget = Remedy("Forget", dict.fromkeys(choices.keys() - lists.keys(), ""), remove=lists)
    message = f"Not applied, since the data no longer has what it names: {_described(choices)}."
    return Notice("choices-idle", message, [forget])
