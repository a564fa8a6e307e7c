"""The kinds of question. Each is a table in a lesson's file, told apart by its keys."""

from typing import Any

from confusion_explorer.base.formatting import percent
from confusion_explorer.base.problems import quote
from confusion_explorer.model.settings import Settings
from confusion_explorer.reading.labels import find_class
from confusion_explorer.reading.source import Text
from confusion_explorer.report import Analysis, Report
from confusion_explorer.stats.metrics.catalogue import CATALOGUE

from .quantities import judge, value_of

Question = dict[str, Any]
KINDS = ("answer", "place", "choices", "reach", "becomes", "ticks")


def kind_of(question: Question) -> str:
    return next(kind for kind in KINDS if kind in question)


def _class(report: Report, question: Question) -> int:
    return find_class(report.matrix.labels, question["of"]) if "of" in question else report.positive


def _placed(report: Report, question: Question, given: str) -> str:
    _, actual, predicted, _ = report.decision.cases()
    at = question["place"] - 1
    if at >= len(actual):
        return "That case is no longer in the data. Press “Revert the data”."
    row, column = int(actual[at]), int(predicted[at])
    if given == f"{row},{column}":
        return ""
    if given == f"{column},{row}":
        return "You swapped the axes. The truth picks the row, and the prediction picks the column."
    if not given:
        return "Choose a cell."
    wrong_row = not given.startswith(f"{row},")
    side, label = ("row is what really happened", row) if wrong_row else ("column is what the model said", column)
    return f"The {side}: here {quote(report.matrix.labels[label])}."


def _reached(report: Report, question: Question) -> str:
    id = question["reach"]
    value, low, high = (
        value_of(report, id, _class(report, question)),
        question.get("at_least", 0),
        question.get("at_most", 1),
    )
    if low - 1e-9 <= value <= high + 1e-9:
        return ""
    needed = f"at most {percent(high)}" if value > high else f"at least {percent(low)}"
    advice = question.get("otherwise", "")
    return f"{CATALOGUE[id].name} is now {percent(value)}, and needs to be {needed}. {advice}".strip()


def _became(report: Report, question: Question) -> str:
    wanted = Analysis(Text(question["becomes"])).report(Settings()).matrix
    if wanted.labels != report.matrix.labels or (wanted.row_totals != report.matrix.row_totals).any():
        return "The true classes have changed. Revert the data, and change only a prediction."
    return (
        ""
        if (wanted.dense() == report.matrix.dense()).all()
        else question.get("otherwise", "The data is not there yet.")
    )


def mistake_in(report: Report, question: Question, given: list[str]) -> str:
    """Feedback that names the mistake, or nothing for a right answer."""
    first = given[0] if given else ""
    match kind_of(question):
        case "answer":
            return judge(report, question["answer"], _class(report, question), first)
        case "place":
            return _placed(report, question, first)
        case "reach":
            return _reached(report, question)
        case "becomes":
            return _became(report, question)
        case "ticks":
            left = len(question["ticks"]) - len(given)
            return f"{left} still to tick." if left > 0 else ""
    return str(question["choices"][int(first)].get("mistake", "")) if first else "Choose an answer."
