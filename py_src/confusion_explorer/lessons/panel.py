"""One step of a lesson, drawn and marked."""

from dataclasses import replace
from typing import Any

from confusion_explorer.base.problems import Refusal
from confusion_explorer.model.settings import Settings, strict_settings
from confusion_explorer.reading.source import Text
from confusion_explorer.report import Analysis, Report
from confusion_explorer.views import overview
from confusion_explorer.views.templating import render

from .practice import practice_step
from .questions import kind_of, mistake_in

Lesson = dict[str, Any]
_REVERT = "The explorer no longer holds this step’s data. Press “Revert the data”."


def _step(lesson: Lesson | None, settings: Settings, number: int) -> dict[str, Any]:
    return dict(lesson["step"][number]) if lesson else practice_step(settings.seed, settings.topics, number)


def own_report(step: dict[str, Any]) -> Report:
    return Analysis(Text(step["data"])).report(strict_settings(step["settings"]))


def step_panel(lesson: Lesson | None, settings: Settings, number: int) -> dict[str, Any]:
    """The step's HTML, and what it puts into the explorer. With no lesson, it is practice."""
    step = _step(lesson, settings, number)
    html = render(
        "lesson.html", lesson=lesson, step=step, number=number, kind_of=kind_of, labels=own_report(step).matrix.labels
    )
    return {"html": html, "data": step["data"], "settings": step["settings"], "code": step.get("code")}


def marks(
    lesson: Lesson | None, settings: Settings, number: int, report: Report | None, answers: list[list[str]]
) -> list[str]:
    """Each question's mistake, or nothing where it is right, on the data that the explorer holds now."""
    questions = _step(lesson, settings, number)["ask"]
    try:
        return [mistake_in(report, *pair) if report else _REVERT for pair in zip(questions, answers, strict=True)]
    except Refusal:
        return [_REVERT] * len(questions)


def side_by_side(report: Report) -> dict[str, Any]:
    """The three normalisations of one matrix."""
    classes = overview.shown_classes(report, 6)
    views = {
        view: replace(report, settings=replace(report.settings, normalize=view)) for view in ("true", "pred", "all")
    }
    return {"tables": {view: overview.table_context(each, classes) for view, each in views.items() if len(classes)}}
