"""Each model has its own threshold. A number is in one model's units, while a goal can be tuned for any."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from confusion_explorer.base.problems import Notice, Remedy, quote, quote_all
from confusion_explorer.model.options import DecisionOptions
from confusion_explorer.model.settings import parse_settings
from confusion_explorer.reading.result import Reading

from .project import Project


def _is_goal(threshold: str) -> bool:
    return threshold[:1].isalpha()


def for_shown(options: DecisionOptions, model: str) -> DecisionOptions:
    threshold = dict(options.model_threshold).get(model, options.threshold)
    return replace(options, threshold=threshold, model_threshold=())


def for_rival(options: DecisionOptions, model: str, *, shares_goal: bool = True) -> DecisionOptions:
    is_shared = shares_goal and _is_goal(options.threshold)
    return for_shown(options if is_shared else replace(options, threshold=""), model)


def unused_thresholds(options: DecisionOptions, models: Collection[str]) -> Iterator[Notice]:
    for item in options.model_threshold:
        if item[0] not in models:
            known = f" The models are {quote_all(filter(None, models), 9)}." if any(models) else ""
            message = f"The threshold for {quote(item[0])} is not used, since no model has that name.{known}"
            yield Notice("threshold-unused", message, [Remedy("Remove it", remove={"model_threshold": [item]})])


def with_thresholds_kept(project: Project, reading: Reading) -> Project:
    """Once another model is shown, a number stays with the one that it was typed for."""
    input, shown = project.input, reading.shown.model.name
    if input.model == shown:
        return project
    choices, preferences = dict(input.choices), dict(project.preferences)
    options = parse_settings({**preferences, **choices})[0].decide
    is_now_rival = input.model and any(model.name == input.model for model in reading.cases.models)
    if is_now_rival and options.threshold and not _is_goal(options.threshold):
        own = {input.model: options.threshold, **dict(options.model_threshold)}
        choices["model_threshold"] = list(map(list, own.items()))
        choices.pop("threshold", None)
        preferences.pop("threshold", None)
    return replace(project.with_input(replace(input, choices=choices, model=shown)), preferences=preferences)
