"""The kinds of question. Each is a table in a lesson's file, told apart by its keys."""

from typing import Any

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.formatting import percent
from confusion_explorer.base.problems import quote
from confusion_explorer.model.settings import DEFAULTS
from confusion_explorer.stats.metrics.catalogue import CATALOGUE

from .quantities import judge, value_of
from .step_data import evaluated

Question = dict[str, Any]
KINDS = ("answer", "place", "choices", "reach", "becomes", "ticks")


def kind_of(question: Question) -> str:
    return next(kind for kind in KINDS if kind in question)


def _class(evaluation: Evaluation, question: Question) -> int:
    return evaluation.classes.find(question["of"]) if "of" in question else evaluation.positive


def _placed(evaluation: Evaluation, question: Question, given: str) -> str:
    actual, predicted = evaluation.decision.cells_of(evaluation.decision.counted_cases())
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
    return f"The {side}: here {quote(evaluation.matrix.labels[label])}."


def _reached(evaluation: Evaluation, question: Question, prevalence: float | None) -> str:
    id = question["reach"]
    value, low, high = (
        value_of(evaluation, id, _class(evaluation, question), prevalence),
        question.get("at_least", 0),
        question.get("at_most", 1),
    )
    if low - 1e-9 <= value <= high + 1e-9:
        return ""
    needed = f"at most {percent(high)}" if value > high else f"at least {percent(low)}"
    advice = question.get("otherwise", "")
    return f"{CATALOGUE[id].name} is now {percent(value)}, and needs to be {needed}. {advice}".strip()


def _became(evaluation: Evaluation, question: Question) -> str:
    wanted = evaluated(question["becomes"], DEFAULTS).matrix
    if wanted.labels != evaluation.matrix.labels or (wanted.row_totals != evaluation.matrix.row_totals).any():
        return "The true classes have changed. Revert the data, and change only a prediction."
    return (
        ""
        if (wanted.dense() == evaluation.matrix.dense()).all()
        else question.get("otherwise", "The data is not there yet.")
    )


def mistake_in(evaluation: Evaluation, question: Question, given: list[str], prevalence: float | None) -> str:
    """Feedback that names the mistake, or nothing for a right answer."""
    first = given[0] if given else ""
    match kind_of(question):
        case "answer":
            return judge(evaluation, question["answer"], _class(evaluation, question), first, prevalence)
        case "place":
            return _placed(evaluation, question, first)
        case "reach":
            return _reached(evaluation, question, prevalence)
        case "becomes":
            return _became(evaluation, question)
        case "ticks":
            left = len(question["ticks"]) - len(given)
            return f"{left} still to tick." if left > 0 else ""
    return str(question["choices"][int(first)].get("mistake", "")) if first else "Choose an answer."
