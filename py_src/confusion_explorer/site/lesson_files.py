"""Read lessons from TOML files, and check them now so that no student meets a broken one."""

import tomllib
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt

from confusion_explorer.lessons.panel import Lesson
from confusion_explorer.lessons.quantities import QUANTITIES
from confusion_explorer.lessons.questions import KINDS, kind_of, mistake_in
from confusion_explorer.lessons.step_data import own_evaluation
from confusion_explorer.model.setting_kinds import slug

from .examples import examples_in
from .toolchain import HERE, BuildError

_IN_ORDER = ["four-outcomes", "normalization", "accuracy-trap", "averages", "threshold", "practice"]
_markdown = MarkdownIt("js-default")  # with tables, and with raw HTML off


def _check(question: dict[str, Any], step: dict[str, Any]) -> None:
    if len(question.keys() & KINDS) != 1 or "prompt" not in question:
        raise ValueError(f"a question needs a prompt and exactly one of {', '.join(KINDS)}")
    kind = kind_of(question)
    if kind in ("answer", "reach") and question[kind] not in QUANTITIES:
        raise ValueError(f"there is no quantity named {question[kind]}")
    if kind == "choices" and all("mistake" in choice for choice in question[kind]):
        raise ValueError("one choice must be right, which is to have no mistake")
    mistake_in(own_evaluation(step), question, [], None)


def _step(written: dict[str, Any], data: str, module: str) -> dict[str, Any]:
    step: dict[str, Any] = {"data": data, "ask": []} | written
    if "example" in step:
        step["data"] = examples_in()[step.pop("example")].text
    step["settings"] = {"sections": "matrix"} | written.get("settings", {})
    step["data"], step["text"] = step["data"].strip(), _markdown.render(written["text"])
    if missing := {"title", "hint"} - step.keys():
        raise KeyError(min(missing))
    evaluation = own_evaluation(step)
    for question in step["ask"]:
        _check(question, step)
    if "starter" in step:
        if not (evaluation.is_binary and evaluation.cases.design.allows_inference):
            raise ValueError("a coding exercise needs whole counts of two classes")
        cases = evaluation.decision.counted_cases()
        sides, weights = evaluation.decision.cells_of(cases), evaluation.cases.design.weights_of(cases)
        truths, predictions = (
            (side == evaluation.positive).repeat(weights.astype(int)).astype(int).tolist() for side in sides
        )
        step["code"] = {
            "starter": step.pop("starter").replace("MODULE", module),
            "truths": truths,
            "predictions": predictions,
        }
    return step


def lessons_in(folder: Path = HERE / "lessons", *, has_scikit_learn: bool = False) -> dict[str, Lesson]:
    lessons, module = {}, "sklearn.metrics" if has_scikit_learn else "confusion_explorer"
    if not (paths := sorted(folder.glob("*.toml"))):
        raise BuildError(f"{folder} has no lesson: no file there ends in .toml.")
    for path in sorted(paths, key=lambda path: [*_IN_ORDER, path.stem].index(path.stem)):
        steps: list[dict[str, Any]] = []
        try:
            written = tomllib.loads(path.read_text("utf-8-sig"))
            for step in written["step"]:
                steps.append(_step(step, steps[-1]["data"] if steps else "", module))
            lessons[slug(path.stem)] = {
                "title": written["title"],
                "summary": written.get("summary", ""),
                "next": written.get("next", ""),
                "step": steps,
            }
        except (KeyError, ValueError, TypeError, AttributeError) as error:
            cause = f"{error} is missing or unknown" if isinstance(error, KeyError) else error
            raise BuildError(f"The lesson {path.name} cannot be used (at step {len(steps) + 1}): {cause}") from error
    return lessons
