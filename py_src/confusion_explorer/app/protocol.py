"""The requests that the worker answers.

Each carries the history that the last drawing returned, and the user's actions since. So a request can be repeated,
or put to a new worker, and only caches stay here between requests.
"""

import json
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Any

from confusion_explorer.base.problems import Refusal
from confusion_explorer.model.settings import DEFAULTS, link_options
from confusion_explorer.reading.source import File, Files, FourCounts, Source, Text, TwoLists, TypedGrid
from confusion_explorer.views.page.canvas import cell_words

from .drawing import draw
from .fitting import are_all_named
from .history import History
from .pipeline import Pipeline, Progress, ignore_progress
from .project import Json, Project
from .scene import Scene, settings_of
from .workspace import SourceWanted, Workspace


def _files(parts: list[Json], data: bytes) -> Source:
    """The shell sends them end to end, or not at all where they are too large."""
    ends = list(accumulate(part["size"] for part in parts))
    if ends[-1] > len(data):
        return File(b"", ends[-1])
    pieces = (data[start:end] for start, end in pairwise([0, *ends]))
    return Files([(part["name"], File(piece)) for part, piece in zip(parts, pieces, strict=True)])


def _source(described: Json, payload: Any) -> Source:
    data = payload if isinstance(payload, bytes) else payload.to_bytes()
    match described["kind"]:
        case "file":
            return File(data, described.get("size", 0))
        case "files":
            return _files(described["parts"], data)
        case "lists":
            actual, _, predicted = data.decode().partition("\0")
            return TwoLists(actual, predicted)
        case "four":
            return FourCounts(described["counts"])
        case "grid":
            return TypedGrid(described["labels"], described["cells"])
    return Text(data)


def _export(scene: Scene, format: str, part: str) -> Json:
    from confusion_explorer.views.exports.formats import FORMATS, export

    text = export(replace(scene, settings=scene.settings.updated({"part": part})).results(), format)
    name = part or ("report" if FORMATS[format].name else format)
    return {"text": text, "name": f"confusion-{name}.{FORMATS[format].extension}"}


def _export_menu(scene: Scene) -> Json:
    from confusion_explorer.views.exports.formats import menu

    return {"menu": menu(scene.results())}


def _lesson_step(request: Json) -> Json:
    from confusion_explorer.lessons.panel import step_panel

    settings, _ = settings_of(link_options(request.get("query", "")), request.get("names", {}))
    return step_panel(request["lesson"], settings.page, request["number"])


def _marks(scene: Scene, request: Json) -> Json:
    from confusion_explorer.lessons.panel import marks

    try:
        results = scene.results()
    except Refusal:
        results = None
    return {"mistakes": marks(request["lesson"], scene.settings.page, request["number"], results, request["answers"])}


def warm_up() -> None:
    """Browsers optimise only code that has run for a while. A run in idle time halves a large file's wait."""
    rows = "".join(f"{at},class {at % 2},class {at % 3 % 2},0.{at * 7919 % 10_000:04}\n" for at in range(1000))
    scene = Scene(Pipeline(File(b"text,actual,predicted,score\n" + rows.encode() * 25)), DEFAULTS)
    scene.pipeline.cache(DEFAULTS).shown.rank()
    draw(scene)


class Session:
    def __init__(self, progress: Progress = ignore_progress) -> None:
        self._workspace = Workspace(progress)

    def answer(self, request: str, payload: Any = b"") -> str:
        """JSON in and JSON out. No exception leaves, since its text could carry data to the console."""
        try:
            reply = self.reply_to(json.loads(request), payload)
        except ImportError as error:
            reply = {"needs": error.name}
        except MemoryError:
            reply = {"failure": "The browser ran out of memory. Try fewer rows or columns."}
        except Exception as error:
            reply = {"failure": f"The explorer met a fault of its own ({type(error).__name__}) on this input."}
        return json.dumps(reply)

    def reply_to(self, request: Json, payload: Any = b"") -> Json:
        try:
            return self._dispatch(request, payload)
        except SourceWanted as wanted:
            return {"wants": wanted.number}
        except Refusal as refusal:
            return {"error": {"code": refusal.code, "message": refusal.message}}

    def _history(self, request: Json, payload: Any) -> History:
        workspace, given = self._workspace, request.get("source")
        saved = request.get("history")
        history = History.from_json(saved) if saved else History(Project.from_link(request.get("query", "")), [])
        actions = request.get("actions", ())
        if given and any(action["type"] == "move" for action in actions):  # the one action that looks at the data
            workspace.add(given["number"], _source(given, payload))
        for action in actions:
            history = history.after(action, workspace.shown_classes)
        workspace.keep_only(history.project)  # before the next input is copied in
        if given and not workspace.holds(given["number"]):
            workspace.add(given["number"], _source(given, payload))
        return history

    def _with_names_used(self, history: History, project: Project, scene: Scene) -> History | None:
        """Class names that come in place of data are meant for the data before them."""
        if not (history.earlier and project.input.is_new and project.input.has_been_read):
            return None
        from .refused import names_to_use

        names = names_to_use(scene.pipeline.source)
        if not names:
            return None
        shown_classes = self._workspace.shown_classes
        before = history.after({"type": "undo"}, shown_classes)
        named = before.after({"type": "change", "set": {"names": names.pairs}}, shown_classes)
        _, named_scene = self._workspace.open(replace(named.project, pinned=None), {})
        with suppress(Refusal):
            if are_all_named(named_scene.pipeline.reading(named_scene.settings), named_scene.settings):
                return named
        return None

    def _dispatch(self, request: Json, payload: Any) -> Json:
        if request["type"] == "warm":
            warm_up()
            return {}
        if request["type"] == "lesson":
            return _lesson_step(request)
        history = self._history(request, payload)
        project, scene = self._workspace.open(history.project, request.get("names", {}))
        if (named := self._with_names_used(history, project, scene)) is not None:
            history = named
            project, scene = self._workspace.open(history.project, request.get("names", {}))
        match request["type"]:
            case "render":
                scene = replace(scene, can_undo=bool(history.earlier))
                return draw(scene, settle=request.get("settle", False), opened=request.get("open", ())) | {
                    "history": replace(history, project=project).to_json(),
                    "way": project.way,
                    "mistyped": project.mistyped,
                    "inputs": {way: each.source for way, each in project.inputs.items()},
                    "sources": sorted(history.sources),
                }
            case "cell":
                return {"words": cell_words(scene.results(with_scores=False), request["row"], request["column"])}
            case "marks":
                return _marks(scene, request)
            case "exports":
                return _export_menu(scene)
        return _export(scene, request["format"], request.get("part", ""))
