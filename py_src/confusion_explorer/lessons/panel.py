"""One step of a lesson, drawn and marked."""

from contextlib import suppress
from typing import Any

from confusion_explorer.base.problems import Refusal
from confusion_explorer.model.options import PageOptions
from confusion_explorer.model.settings import strict_settings
from confusion_explorer.views.results import Results
from confusion_explorer.views.templating import render

from .practice import practice_step
from .questions import kind_of, mistake_in
from .step_data import own_evaluation

Lesson = dict[str, Any]
_REVERT = "The explorer no longer holds this step’s data. Press “Revert the data”."


def _step(lesson: Lesson | None, page: PageOptions, number: int) -> dict[str, Any]:
    return dict(lesson["step"][number]) if lesson else practice_step(page.seed, page.topics, number)


def step_panel(lesson: Lesson | None, page: PageOptions, number: int) -> dict[str, Any]:
    """The step's HTML, and what it puts into the explorer. With no lesson, it is practice."""
    step = _step(lesson, page, number)
    labels = own_evaluation(step).matrix.labels
    html = render("lesson.html", lesson=lesson, step=step, number=number, kind_of=kind_of, labels=labels)
    settings = step["settings"] | strict_settings(step["settings"]).changed()
    return {"html": html, "data": step["data"], "settings": settings, "code": step.get("code")}


def marks(
    lesson: Lesson | None, page: PageOptions, number: int, results: Results | None, answers: list[list[str]]
) -> list[str]:
    """Each question's mistake, or nothing where it is right, on the data that the explorer holds now."""
    questions = _step(lesson, page, number)["ask"]
    if results:
        with suppress(Refusal):
            return [
                mistake_in(results.evaluation, question, given, results.view.prevalence)
                for question, given in zip(questions, answers, strict=True)
            ]
    return [_REVERT] * len(questions)
