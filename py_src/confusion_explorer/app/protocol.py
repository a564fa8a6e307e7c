"""The requests that the worker answers. Parsed data stays here between them."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from confusion_explorer.base.formatting import exact
from confusion_explorer.base.problems import Notice, Refusal, Remedy, quote
from confusion_explorer.model.settings import Settings, Stage, link_options, parse_settings
from confusion_explorer.reading.source import File, FourCounts, Source, Text, TwoLists, TypedGrid
from confusion_explorer.report import Analysis, Report
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.views.overview import canvas_data, cell_words
from confusion_explorer.views.reading_panel import reading_panel
from confusion_explorer.views.sections import SECTIONS, Section
from confusion_explorer.views.templating import render

Message = dict[str, Any]
_TURN_SECONDS = 0.04  # slow work is done in turns, between which the user is answered
_STEPS = {Stage.PARSE: "Reading the rows", Stage.READ: "Finding the classes", Stage.COUNT: "Counting"}


def _source(described: Message, payload: bytes) -> Source:
    match described["kind"]:
        case "file":
            return File(payload, described.get("size", 0))
        case "lists":
            return TwoLists(*payload.decode().partition("\0")[::2])
        case "four":
            return FourCounts(described["counts"])
        case "grid":
            return TypedGrid(described["labels"], described["cells"])
    return Text(payload)


def _settings(message: Message) -> tuple[Settings, list[Notice]]:
    settings, notices = parse_settings(link_options(message.get("query", "")) | message["options"])
    known = {
        "metrics": CATALOGUE,
        "sections": [each.id for each in SECTIONS],
        "example": (),
        "lesson": (),
        "topics": (),
    }
    known |= message.get("names", {})  # those that depend on how the site was built
    for name, allowed in known.items():
        if unknown := [each for each in getattr(settings, name).split(",") if each and each not in allowed]:
            text = f"The setting {name} cannot have {quote(unknown[0])}: there is none of that name."
            notices.append(Notice("invalid-setting", text, [Remedy("Dismiss", {name: ""})]))
            cleared: Message = {name: ""}
            settings = replace(settings, **cleared)
    return settings, notices


def _drawn(section: Section, report: Report | None, opened: list[str] | None) -> str | bool | None:
    """A section's HTML: None where it has no place, and False where it follows later. `opened` is None for all."""
    if not (report and report.settings.shows(section.id) and section.applies(report)):
        return None
    is_folded_away = section.folded and opened is not None and section.id not in opened
    return False if is_folded_away or (report.hurried and not section.is_quick(report)) else section.html(report)


class Session:
    def __init__(self, progress: Callable[[str, float], None] = lambda step, done: None) -> None:
        self.progress = progress
        self.analysis = Analysis(Text(""))
        self.pinned: tuple[Analysis, Settings] | None = None

    def answer(self, request: str, payload: Any = b"") -> str:
        """JSON in and JSON out. No exception leaves, since its text could carry data to the console."""
        message = json.loads(request)
        try:
            if "source" in message:
                self.analysis = Analysis(Text(""))  # lets go of the old input before the new one is copied in
                data = payload if isinstance(payload, bytes) else payload.to_bytes()
                self.analysis = Analysis(_source(message["source"], data), self._step)
            reply = getattr(self, f"on_{message['type']}")(message)
        except Refusal as refusal:
            reply = {"error": {"code": refusal.code, "message": refusal.message}}
        except ImportError as error:
            reply = {"needs": error.name}
        except MemoryError:
            reply = {"failure": "The browser ran out of memory. Try fewer rows or columns."}
        except Exception as error:
            reply = {"failure": f"The explorer met a fault of its own ({type(error).__name__}) on this input."}
        return json.dumps(reply)

    def _step(self, stage: Stage) -> None:
        self.progress(_STEPS.get(stage, "Drawing"), stage / len(Stage))

    def _report(self, message: Message) -> Report:
        return self.analysis.report(_settings(message)[0], self.pinned)

    def on_render(self, message: Message) -> Message:
        """The page's regions as HTML, and when to ask again with `settle` for what is left: "now", "soon" or never.

        The first answer has what is quick. Then come sorted scores, the bootstrap in turns, and everything else.
        """
        settings, notices = _settings(message)
        report, refusal, again = None, None, "" if message.get("settle") else "soon"
        try:
            report = self.analysis.report(settings, self.pinned)
        except Refusal as error:
            refusal = error
        if report:
            report.measures.intervals.waits, report.hurried = False, True
            if report.scoring.exists and not report.can_rank:
                if message.get("settle"):
                    report.scoring.rank()
                again = "now"
            elif message.get("settle"):
                if not report.measures.intervals.advance(report.positive, _TURN_SECONDS):
                    return {"again": "now"}
                report.hurried = False
            notices += report.notices
        parsed, opened = self.analysis.parsed_so_far(), message.get("open", []) if again else None
        return {
            "regions": {
                "reading": reading_panel(parsed, report, settings),
                "notices": render("notices.html", notices=notices, refusal=refusal, settings=settings),
                **{section.id: _drawn(section, report, opened) for section in SECTIONS},
            },
            "n": report and exact(report.matrix.n),
            "overview": report and canvas_data(report),
            "query": settings.query(),
            "preview": parsed.preview if parsed else "",
            "again": again,
        }

    def on_cell(self, message: Message) -> Message:
        return {"words": cell_words(self._report(message), message["row"], message["column"])}

    def on_lesson(self, message: Message) -> Message:
        from confusion_explorer.lessons.panel import step_panel  # kept out of start-up

        return step_panel(message["lesson"], _settings(message)[0], message["number"])

    def on_marks(self, message: Message) -> Message:
        from confusion_explorer.lessons.panel import marks

        try:
            report = self._report(message)
        except Refusal:
            report = None
        return {
            "mistakes": marks(message["lesson"], _settings(message)[0], message["number"], report, message["answers"])
        }

    def on_pin(self, message: Message) -> Message:
        self.pinned = (self.analysis.fork(), _settings(message)[0]) if message["pinned"] else None
        return {}

    def on_export(self, message: Message) -> Message:
        from confusion_explorer.views.exports import FORMATS, export  # kept out of start-up

        format, part = message["format"], message.get("part", "")
        text = export(self._report(message | {"options": message["options"] | {"part": part}}), format)
        name = part or (format if not FORMATS[format].name else "report")
        return {"text": text, "name": f"confusion-{name}.{FORMATS[format].extension}"}

    def on_exports(self, message: Message) -> Message:
        from confusion_explorer.views.exports import menu

        return {"menu": menu(self._report(message))}

    def on_warm(self, message: Message) -> Message:
        """Browsers optimise only code that has run for a while. A rehearsal in idle time halves a large file's wait."""
        rows = "".join(f"{at},class {at % 2},class {at % 3 % 2},0.{at * 7919 % 10_000:04}\n" for at in range(1000))
        rehearsal = Session()
        rehearsal.analysis = Analysis(File(b"text,actual,predicted,score\n" + rows.encode() * 25))
        rehearsal._report({"options": {}}).scoring.rank()
        rehearsal.on_render({"options": {}})
        return {}
