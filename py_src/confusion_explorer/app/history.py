"""A project with the ones before it. The shell holds this between requests, so a new worker can carry on."""

from dataclasses import dataclass, replace

from confusion_explorer.model.settings import SPECS

from .actions import ShownClasses, apply, is_browsing
from .project import Json, Project, Values

_MOST_STEPS = 100
_MOST_SOURCES = 12  # the shell keeps each one's text in memory


def _with_browsing_of(present: Values, earlier: Values) -> Values:
    meaning = {name: value for name, value in earlier.items() if not SPECS[name].is_browsing}
    return meaning | {name: value for name, value in present.items() if SPECS[name].is_browsing}


def _sources_in(project: Json) -> set[int]:
    own = {each["source"] for each in project["inputs"].values()}
    return own | _sources_in(project["pinned"]) if project["pinned"] else own


def _latest_steps(steps: list[Json]) -> list[Json]:
    sources: set[int] = set()
    for count, step in enumerate(reversed(steps)):
        sources |= _sources_in(step)
        if count == _MOST_STEPS or len(sources) > _MOST_SOURCES:
            return steps[len(steps) - count :]
    return steps


@dataclass(frozen=True)
class History:
    project: Project
    earlier: list[Json]  # left as JSON, since most are never opened again
    gesture: str = ""  # actions of one gesture, such as a drag or a run of typing, are one step

    @classmethod
    def from_json(cls, data: Json) -> "History":
        return cls(Project.from_json(data["project"]), data["earlier"], data["gesture"])

    def to_json(self) -> Json:
        return vars(self) | {"project": self.project.to_json()}

    @property
    def sources(self) -> set[int]:
        return self.project.sources.union(*map(_sources_in, self.earlier))

    def after(self, action: Json, shown_classes: ShownClasses) -> "History":
        if action["type"] == "undo":
            return self._undone()
        project, gesture = apply(self.project, action, shown_classes), action.get("gesture", "")
        if action.get("is_start"):
            return History(project, [])
        before = self.project.without_remarks()
        if is_browsing(action) or project.without_remarks() == before:
            return replace(self, project=project)
        if gesture and gesture == self.gesture:
            return replace(self, project=project)
        return History(project, _latest_steps([*self.earlier, before.to_json()]), gesture)

    def _undone(self) -> "History":
        if not self.earlier:
            return self
        present, restored = self.project, Project.from_json(self.earlier[-1])
        restored = replace(restored, preferences=_with_browsing_of(present.preferences, restored.preferences))
        if restored.input.source == present.input.source:
            choices = _with_browsing_of(present.input.choices, restored.input.choices)
            restored = restored.with_input(replace(restored.input, choices=choices))
        return History(restored, self.earlier[:-1])
