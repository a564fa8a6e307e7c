"""A project made ready to draw: its source's pipeline, the settings in force, and what to say about the rest."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from confusion_explorer.base.problems import Notice, quote
from confusion_explorer.model.settings import Settings, invalid_setting, parse_settings
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.views.page.choices import carried_over, idle_notice
from confusion_explorer.views.page.sections import SECTIONS
from confusion_explorer.views.results import Results

from .fitting import Fitting, about_the_whole, merge_targets, score_name, worth_a_line
from .pipeline import Baseline, Pipeline
from .project import CLEARED, Project

SiteNames = Mapping[str, Sequence[str]]  # the examples, lessons and topics that the site was built with


@dataclass(frozen=True, eq=False)
class Scene:
    pipeline: Pipeline
    settings: Settings
    baseline: Baseline | None = None
    notices: Sequence[Notice] = ()
    can_undo: bool = False

    def results(self, *, with_scores: bool = True) -> Results:
        return self.pipeline.results(self.settings, self.baseline, with_scores=with_scores)


def settings_of(options: Mapping[str, Any], site: SiteNames) -> tuple[Settings, list[Notice]]:
    settings, notices = parse_settings(options)
    known: dict[str, Any] = {"metrics": CATALOGUE, "sections": [each.id for each in SECTIONS]}
    known |= {name: site.get(name, ()) for name in ("example", "lesson", "topics")}
    for name, allowed in known.items():
        if unknown := [each for each in settings[name].split(",") if each and each not in allowed]:
            message = f"The setting {name} cannot have {quote(unknown[0])}: there is none of that name."
            notices.append(invalid_setting(name, message))
            settings = settings.updated({name: ""})
    return settings, notices


def fitted(project: Project, fitting: Fitting) -> Project:
    """After other data has been read, what does not fit it is gone. During an edit it only waits."""
    reading, input = fitting.reading, project.input
    if not reading:
        is_cleared = fitting.is_empty and input.is_new
        return project.with_input(replace(input, shape=CLEARED, assumed=[])) if is_cleared else project
    if input.is_new:
        line = carried_over(kept=about_the_whole(fitting.kept), dropped=worth_a_line(fitting.unfit))
        project = replace(project, carried_over=line)
    is_renamed = any(old != new for old, new in zip(input.typed_labels, fitting.typed_labels, strict=False))
    choices = json.loads(json.dumps(fitting.kept)) if input.is_new or is_renamed else input.choices
    if input.is_new and fitting.given_names:  # a map that came with the data outlasts it
        choices = {**choices, "names": list(map(list, fitting.given_names))}
    ids = reading.shown.classes.ids
    assumed = [ids[reading.assumed], ids[1 - reading.assumed]] if len(ids) == 2 else []
    return project.with_input(
        replace(
            input,
            choices={name: value for name, value in choices.items() if value != []},
            is_new=False,
            shape=fitting.shape,
            score=score_name(reading),
            assumed=assumed or input.assumed,
            merge_targets=merge_targets(fitting.kept, reading),
            typed_labels=fitting.typed_labels,
        )
    )


def choice_notices(project: Project, idle: Mapping[str, Any]) -> list[Notice]:
    notices = [Notice("invalid-value", f"{project.rejected} Nothing was changed.")] if project.rejected else []
    if project.carried_over:
        notices.append(Notice("choices-carried", project.carried_over))
    if idle:
        notices.append(idle_notice(idle))
    return notices
