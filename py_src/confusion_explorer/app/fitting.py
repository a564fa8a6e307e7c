"""Which of an input's choices fit its source. A choice lasts as long as the columns and classes that it names."""

import zlib
from collections.abc import Callable
from typing import Any

from confusion_explorer.base.problems import Refusal
from confusion_explorer.model.role import DESIGN_KINDS, Role
from confusion_explorer.model.settings import SPECS, Settings, parse_settings, with_classes_replaced
from confusion_explorer.model.table import Table
from confusion_explorer.reading.class_coding import mapped_names
from confusion_explorer.reading.result import Reading

from .pipeline import Pipeline
from .project import Input, Values

_COLUMN_ROLES = ("actual", "predicted", "score", *DESIGN_KINDS, "group")
# These name nothing in particular, so they pass only to a source with the very same columns and classes.
_ABOUT_THE_WHOLE = ("encoding", "layout", "header", "read_as", "id", "rows", "pool", "gather")
_RECODINGS = ("recode", "recode_column")


def _classes_in(name: str, item: Any) -> list[str]:
    return [item] if isinstance(item, str) else [item[slot] for slot in SPECS[name].class_slots]


def _correct(reading: Reading) -> float:
    cases = reading.shown
    return cases.design.total(cases.truth == cases.model.predicted)


def score_name(reading: Reading) -> str:
    score = reading.schema.models[0].score if reading.schema else None
    return score.name if score else ""


def merge_targets(choices: Values, reading: Reading) -> list[str]:
    """The labels that other classes have been merged into."""
    names = dict(choices.get("rename", ()))
    return sorted({name for name in names.values() if name in reading.labels and name not in names})


def are_all_named(reading: Reading, settings: Settings) -> bool:
    """Whether a map of names has some of the labels, and leaves no code among them without a name."""
    named = mapped_names(settings.read, reading.labels)
    return bool(named) and all(label in named for label in reading.labels if label.isdecimal())


def about_the_whole(choices: Values) -> dict[str, Any]:
    return {name: value for name, value in choices.items() if name in _ABOUT_THE_WHOLE or value == "none"}


class Fitting:
    """Sorts the choices into `kept` and `unfit`. `reading` is None where the source is refused even so."""

    def __init__(self, pipeline: Pipeline, input: Input) -> None:
        self._pipeline, self._input = pipeline, input
        self.kept, self.unfit = dict(input.choices), dict[str, Any]()
        self.reading: Reading | None = None
        self.shape = ""
        self.typed_labels: list[str] = []
        self.given_names: tuple[tuple[str, str], ...] = ()
        self.is_empty = False
        self._try()
        if input.is_new and input.shape and about_the_whole(input.choices) and self.shape != input.shape:
            self.kept, self.unfit = dict(input.choices), {}
            self._drop(*about_the_whole(input.choices))
            self._try()

    @property
    def _settings(self) -> Settings:
        return parse_settings(self.kept)[0]

    def _drop(self, *names: str) -> None:
        self.unfit |= {name: self.kept.pop(name) for name in names if name in self.kept}

    def _keep_items(self, name: str, fits: Callable[[Any], bool]) -> None:
        items = self.kept.get(name, ())
        if unfit := [item for item in items if not fits(item)]:
            self.kept[name], self.unfit[name] = list(filter(fits, items)), [*self.unfit.get(name, ()), *unfit]

    def _try(self) -> None:
        self.reading, self.shape = None, ""
        try:
            self._fit_sheet()
            parsed = self._pipeline.parsed(self._settings.parse)
            content, self.given_names = parsed.content, parsed.given_names
            if isinstance(content, Table):
                self._fit_columns(content)
                outline = [column.name for column in content.columns]
            else:
                self._drop(*(role for role in _COLUMN_ROLES if role != "stratum"), "role", "model", "pool")
                if self.kept.get("stratum") not in ("actual", "predicted", "none"):
                    self._drop("stratum")
                if content.is_typed:
                    self._follow_typed_names(content.row_labels)
                outline = [content.rows_are, content.likely_rows]
            self.reading = reading = self._fit_classes()
            if self._input.is_new:
                self._fit_to_new_data(reading)
            self.shape = f"{zlib.crc32(ascii((outline, reading.shown.classes.ids)).encode()):x}"
        except Refusal as refusal:
            self.is_empty = refusal.code == "empty"

    def _fit_sheet(self) -> None:
        try:
            sheets = self._pipeline.parsed(self._settings.parse).sheets
        except Refusal as refusal:
            if refusal.code != "unknown-sheet":
                raise
            sheets = ()
        if not sheets:
            self._drop("sheet")

    def _fit_columns(self, table: Table) -> None:
        def is_there(reference: str) -> bool:
            try:
                return reference == "none" or table.find(reference).name == reference or not self._input.is_new
            except Refusal:
                return False

        gone = [role for role in _COLUMN_ROLES if role in self.kept and not is_there(self.kept[role])]
        if "actual" in gone or "predicted" in gone:
            gone += ["actual", "predicted"]  # half of a swap would be a misreading
        self._drop("rows", *gone)
        names = {column.name for column in table.columns}
        self._keep_items("role", lambda item: item[0] in names and Role.parse(item[1]).model in {"", *names})
        self._keep_items("recode_column", lambda item: item[0] in names or item[0].startswith("scores"))

    def _follow_typed_names(self, labels: list[str]) -> None:
        """In the grid a class is its row, so typing another name for it is a rename."""
        self.typed_labels, earlier = labels, self._input.typed_labels
        renamed = {old: new for old, new in zip(earlier, labels, strict=False) if old != new}
        if renamed:
            self.kept["rename"] = [item for item in self.kept.get("rename", ()) if item[0] not in renamed]
            self.kept = {name: with_classes_replaced(name, value, renamed) for name, value in self.kept.items()}

    def _drop_probabilities(self) -> bool:
        """Whether there were any. They may be for the classes of the data before."""
        before = len(self.kept.get("role", ()))
        self._keep_items("role", lambda item: Role.parse(item[1]).kind != "probability")
        return len(self.kept.get("role", ())) < before

    def _read(self) -> Reading:
        """A class or model that is not there is a refusal to a program. Here the choice gives way."""
        try:
            return self._pipeline.reading(self._settings)
        except Refusal as refusal:
            if refusal.code == "unknown-model":
                self._drop("model")
                return self._read()
            if refusal.code == "unknown-indeterminate":
                self._drop("indeterminate")
                return self._read()
            if refusal.code == "missing-column" and self._input.is_new and self._drop_probabilities():
                return self._read()
            if refusal.code != "unknown-class":
                raise
        classes = self._pipeline.reading(self._settings.updated({"positive": "", "score_for": ""})).shown.classes
        self._drop(*(name for name in ("positive", "score_for") if classes.code_of(self.kept.get(name, "")) is None))
        return self._pipeline.reading(self._settings)

    def _fit_classes(self) -> Reading:
        reading = self._read()
        labels = reading.labels | {name for _, name in self.kept.get("rename", ())}
        for name in _RECODINGS:
            self._keep_items(name, lambda item: labels.issuperset(item[-2:]))
        self._keep_items("rename", lambda item: item[0] in reading.labels)
        for name in ("missing", "arranged", "place", "cost", "focus", "cell"):
            self._keep_items(name, lambda item: labels.issuperset(_classes_in(name, item)))  # noqa: B023
        self._keep_items("exclude", lambda item: reading.cases.classes.code_of(item) is not None)
        if self.kept.get("arranged"):
            self.unfit.pop("arranged", None)  # the order holds for the classes that are left
        if not reading.stacked_models and len(reading.cases.models) == 1:
            self._drop("model")
        return self._read()

    def _fit_to_new_data(self, reading: Reading) -> None:
        is_same_score = score_name(reading) == self._input.score
        # A rename must not turn into a merge, nor a merge into a rename.
        changed = set(merge_targets(self.kept, reading)) ^ set(self._input.merge_targets)
        self._keep_items("rename", lambda item: item[1] not in changed)
        if self.given_names or not are_all_named(reading, self._settings):
            self._drop("names")
        if not (reading.schema and reading.schema.stratum) or reading.strata.problem:
            self._drop("stratum_size")  # another map's classes have other areas
        if not reading.schema:
            self._drop("stratum")
        if not is_same_score:
            self._drop("score_for")
        if reading.shown.model.predicted is not None or not is_same_score:
            self._drop("threshold")  # it must not replace another file's own predictions unasked
        scored = {model.name for model in reading.cases.models if model.predicted is None}
        self._keep_items("model_threshold", lambda item: item[0] in scored)
        if len(reading.shown.classes) <= 2:
            self._drop("hide_diagonal")
        if reading.shown.model.predicted is not None and any(map(self.kept.get, _RECODINGS)):
            as_given = self._pipeline.reading(self._settings.updated(dict.fromkeys(_RECODINGS, ())))
            if _correct(as_given) > _correct(reading):
                self._drop(*_RECODINGS)  # the mix-up that they mended is not in this file
        self.reading = self._read()


def worth_a_line(unfit: Values) -> dict[str, Any]:
    return {name: value for name, value in unfit.items() if not SPECS[name].is_browsing}
