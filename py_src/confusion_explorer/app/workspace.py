"""The sources that the worker holds, and what has been worked out from them."""

import json
from dataclasses import replace

from confusion_explorer.base.problems import Refusal
from confusion_explorer.model.classes import Classes
from confusion_explorer.model.settings import parse_settings
from confusion_explorer.reading.source import Source

from .fitting import Fitting, worth_a_line
from .latest import Latest
from .own_thresholds import with_thresholds_kept
from .pipeline import Baseline, Pipeline, Progress
from .project import Project
from .scene import Scene, SiteNames, choice_notices, fitted, settings_of


class SourceWanted(Exception):
    """Only the shell has this source: the worker is new, or Undo has gone back to it."""

    def __init__(self, number: int) -> None:
        self.number = number


class Workspace:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._pipelines: dict[int, Pipeline] = {}
        self._fitting: Latest[Fitting] = Latest()
        self._baseline: Latest[Baseline | None] = Latest()

    def add(self, number: int, source: Source) -> None:
        self._pipelines[number] = Pipeline(source, self._progress)

    def holds(self, number: int) -> bool:
        return number in self._pipelines

    def keep_only(self, project: Project) -> None:
        if not self._pipelines.keys() <= project.sources:
            self._fitting = Latest()
            self._pipelines = {number: each for number, each in self._pipelines.items() if number in project.sources}
        if not project.pinned:
            self._baseline = Latest()

    def _pipeline(self, project: Project) -> Pipeline:
        if not self.holds(project.input.source):
            raise SourceWanted(project.input.source)
        return self._pipelines[project.input.source]

    def _pinned(self, pinned: Project) -> Baseline | None:
        pipeline = self._pipeline(pinned).fork(parse_settings(pinned.input.choices)[0].parse)
        fitting = Fitting(pipeline, pinned.input)
        settings, _ = parse_settings({**pinned.preferences, **fitting.kept})
        return Baseline(pipeline, settings) if fitting.reading else None

    def _baseline_for(self, pinned: Project, fitting: Fitting) -> Baseline | None:
        """With the present names and merges, since merging classes on one side only would pass for an improvement."""
        baseline = self._baseline.get(json.dumps(pinned.to_json()), lambda: self._pinned(pinned))
        if not (baseline and fitting.reading):
            return baseline
        own = [item for item in baseline.settings.read.rename if item[0] not in fitting.reading.labels]
        renames = (*own, *map(tuple, fitting.kept.get("rename", ())))
        renamed = replace(baseline, settings=baseline.settings.updated({"rename": renames}))
        try:
            renamed.pipeline.reading(renamed.settings)
        except Refusal:  # its score would be left with one class
            return baseline
        return renamed

    def open(self, project: Project, site: SiteNames) -> tuple[Project, Scene]:
        """The project once its choices have been checked against its source, and the scene to draw."""
        pipeline, input = self._pipeline(project), project.input
        key = input.source, input.is_new, json.dumps(input.choices)
        fitting = self._fitting.get(key, lambda: Fitting(pipeline, input))
        if fitting.reading:
            project = with_thresholds_kept(project, fitting.reading)
            if project.input.choices != input.choices:
                return self.open(project, site)
        baseline = self._baseline_for(project.pinned, fitting) if project.pinned else None
        idle = worth_a_line(fitting.unfit) if fitting.reading and not input.is_new else {}
        project = fitted(project, fitting)
        settings, invalid = settings_of({**project.preferences, **fitting.kept}, site)
        return project, Scene(pipeline, settings, baseline, [*invalid, *choice_notices(project, idle)])

    def shown_classes(self, project: Project) -> Classes | None:
        _, scene = self.open(replace(project, pinned=None), {})
        try:
            return scene.results(with_scores=False).evaluation.classes
        except Refusal:
            return None
