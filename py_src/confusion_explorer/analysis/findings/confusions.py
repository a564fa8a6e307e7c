"""Findings about where the errors go."""

import numpy as np

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.formatting import count_text, percent
from confusion_explorer.base.matching import best_matching
from confusion_explorer.base.problems import Remedy, quote
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.stats.uncertainty.distributions import binomial_at_least

from .finding import Finding


def dominant_confusion(evaluation: Evaluation) -> Finding | None:
    matrix, wrong = evaluation.matrix, float(evaluation.measures.tally.wrong)
    if matrix.size < 3 or not wrong:
        return None
    errors = matrix.count * (matrix.row != matrix.column)
    sides = np.minimum(matrix.row, matrix.column), np.maximum(matrix.row, matrix.column)
    pairs = Matrix.from_codes(matrix.labels, *sides, errors)
    top = int(np.argmax(pairs.count))
    count, runner_up = pairs.count[top], np.delete(pairs.count, top).max(initial=0)
    if count < 3 or count < 0.03 * matrix.n or count < 0.25 * wrong or count < 1.75 * runner_up:
        return None
    one, other = int(pairs.row[top]), int(pairs.column[top])
    first, second, accuracy = matrix.labels[one], matrix.labels[other], evaluation.value("accuracy")
    return Finding(
        "dominant-confusion",
        f"One confusion dominates: {quote(first)} with {quote(second)}.",
        f"It makes {count_text(count)} of the {count_text(wrong)} errors. Merging the two would raise accuracy from "
        f"{percent(accuracy)} to {percent(accuracy + count / matrix.n)}. Check that their labels are consistent, and "
        "what could tell them apart.",
        [(one, other), (other, one)],
        [Remedy("Merge them", add={"rename": evaluation.classes.renames([one, other], f"{first} + {second}")})],
    )


def catch_all(evaluation: Evaluation) -> Finding | None:
    """One class that is the model's answer whenever it does not know."""
    matrix, tally = evaluation.matrix, evaluation.measures.tally
    at, wrong = int(np.argmax(tally.fp)), float(tally.wrong)
    taken = matrix.count[(matrix.column == at) & (matrix.row != at)]
    is_main_error = taken.sum() >= max(10, 0.05 * matrix.n, 0.7 * wrong) and taken.max() <= 0.7 * taken.sum()
    if not is_main_error or tally.predicted[at] < 1.5 * tally.actual[at]:
        return None
    return Finding(
        "catch-all",
        f"{quote(matrix.labels[at])} is a catch-all.",
        f"It takes {count_text(taken.sum())} of the {count_text(wrong)} errors, from {len(taken):,} classes. It is "
        f"predicted for {percent(tally.predicted[at] / matrix.n)} of the cases and is the truth in "
        f"{percent(tally.actual[at] / matrix.n)}. Look for a default answer, or for lopsided training data.",
        [(None, at)],
    )


def spread_errors(evaluation: Evaluation) -> Finding | None:
    matrix, missed, recalls = evaluation.matrix, evaluation.measures.tally.fn, evaluation.measures.values("recall")
    largest = np.zeros(matrix.size)
    np.maximum.at(largest, matrix.row, matrix.count * (matrix.row != matrix.column))
    even_share = max(0.3, 1.3 / (matrix.size - 1))
    spread = (missed >= 10) & (recalls < 0.7) & (largest <= even_share * missed)
    if matrix.size < 3 or not spread.any():
        return None
    at = int(np.argmin(np.where(spread, recalls, np.inf)))
    others = int(np.count_nonzero((matrix.row == at) & (matrix.column != at)))
    return Finding(
        "spread-errors",
        f"The errors of {quote(matrix.labels[at])} are spread evenly.",
        f"Its recall is {percent(recalls[at])}, and its {count_text(missed[at])} misses go to {others} classes, none "
        f"taking over {percent(largest[at] / missed[at])}. That suggests the features do not set it apart.",
        [(at, None)],
    )


def relabelling(evaluation: Evaluation) -> Finding | None:
    """Give each predicted label to the class it meets most, largest cells first."""
    matrix, accuracy = evaluation.matrix, evaluation.value("accuracy")
    if accuracy > 0.8 or matrix.n < 10:
        return None
    truth_of, right = best_matching(matrix.row, matrix.column, matrix.count)
    baseline = evaluation.value("no_information_rate")
    if right / matrix.n < max(accuracy + 0.2, 0.6, baseline + 0.02):
        return None
    # The best of several relabellings flatters a small sample, so the test is a strict one.
    p = binomial_at_least(*map(np.array, (right, matrix.n, baseline)))
    if evaluation.cases.design.allows_inference and p > 0.01:
        return None
    moves = {column: row for column, row in truth_of.items() if column != row}
    classes, model = evaluation.classes, evaluation.cases.model
    arrows = ", ".join(
        f"{quote(classes.names[old])} as {quote(classes.names[new])}" for old, new in [*moves.items()][:3]
    )
    if len(moves) > 3:
        arrows += ", and so on,"
    recodings = classes.recodings(model.column, moves)
    can_recode = not (model.is_recoded or evaluation.decision.cut)
    return Finding(
        "relabelling",
        "The labels may be mixed up.",
        f"Reading predicted {arrows} would raise accuracy from {percent(accuracy)} to at least "
        f"{percent(right / matrix.n)}. Check that both sides number or name the classes in the same way.",
        [(row, column) for column, row in list(moves.items())[:12]],
        [Remedy("Relabel the predictions", add={"recode_column": recodings})] if can_recode else [],
    )
