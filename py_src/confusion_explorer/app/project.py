"""The user's work as one value: the sources and every choice. Undo and recovery both hand this value back."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from confusion_explorer.model.settings import link_options

Values = Mapping[str, Any]  # settings by name
Json = dict[str, Any]

FIRST_WAY = "text"
CLEARED = "cleared"  # no source has this shape


@dataclass(frozen=True)
class Input:
    """What one way in holds. The shell keeps the text or file itself, under the source's number."""

    source: int
    choices: Values = field(default_factory=dict)
    is_new: bool = False  # it has replaced other data, and the choices have not yet been checked against it
    # What the last reading found, to tell whether the choices fit the next source.
    shape: str = ""
    score: str = ""
    model: str = ""  # the one on show
    assumed: list[str] = field(default_factory=list)
    merge_targets: list[str] = field(default_factory=list)
    typed_labels: list[str] = field(default_factory=list)

    @property
    def has_been_read(self) -> bool:
        return self.shape not in ("", CLEARED)


@dataclass(frozen=True)
class Project:
    inputs: Mapping[str, Input]  # by way in
    way: str  # the one on show
    preferences: Values  # what holds for any data, and what the link has set
    pinned: "Project | None" = None  # as it was when its result was pinned
    carried_over: str = ""  # what the last change of data did to the choices
    rejected: str = ""  # why the last change was not made
    # By a field's id: the text that it holds in vain, the setting that this was meant for, and the message beside it.
    mistyped: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    @classmethod
    def from_link(cls, query: str, source: int = 0) -> "Project":
        preferences = link_options(query)
        # These two are about the data that the link opens on.
        choices: Json = {name: preferences.pop(name) for name in ("example", "hide_diagonal") if name in preferences}
        return cls({FIRST_WAY: Input(source, choices)}, FIRST_WAY, preferences)

    @classmethod
    def from_json(cls, data: Json) -> "Project":
        inputs = {way: Input(**each) for way, each in data["inputs"].items()}
        parts: Json = {"inputs": inputs, "pinned": data["pinned"] and cls.from_json(data["pinned"])}
        return cls(**data | parts)

    def to_json(self) -> Json:
        inputs = {way: vars(each) for way, each in self.inputs.items()}
        return vars(self) | {"inputs": inputs, "pinned": self.pinned and self.pinned.to_json()}

    @property
    def input(self) -> Input:
        return self.inputs[self.way]

    @property
    def sources(self) -> set[int]:
        return {each.source for each in self.inputs.values()} | (self.pinned.sources if self.pinned else set())

    def without_remarks(self) -> "Project":
        return replace(self, carried_over="", rejected="", mistyped={})

    def with_input(self, input: Input, way: str = "") -> "Project":
        return replace(self, inputs={**self.inputs, way or self.way: input})
