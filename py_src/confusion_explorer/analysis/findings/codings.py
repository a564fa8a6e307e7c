"""Findings about the two sides naming their classes differently. Every other finding would only follow from these."""

from collections.abc import Mapping, Sequence

import numpy as np

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.formatting import percent
from confusion_explorer.base.matching import best_matching
from confusion_explorer.base.numbers import whole_name
from confusion_explorer.base.problems import Notice, Remedy, quote
from confusion_explorer.stats.uncertainty.distributions import binomial_at_least

from .finding import MOST_MARKED, Finding
from .observations import Observations


def _relabel(evaluation: Evaluation, moves: Mapping[int, int]) -> Remedy:
    """Where the truth has a code and the predictions a name, the class gets the name."""
    classes, is_actual = evaluation.classes, evaluation.matrix.row_totals > 0
    renames = [
        item
        for old, new in moves.items()
        if whole_name(classes.names[new]) and not whole_name(classes.names[old]) and not is_actual[old]
        for item in classes.renames([new], classes.names[old])
    ]
    recodings = classes.recodings(evaluation.cases.model.column, moves)
    return Remedy("Relabel the predictions", add={"recode_column": recodings, "rename": renames})


def relabelling(evaluation: Evaluation) -> Finding | None:
    """Give each predicted label to the class it meets most, largest cells first."""
    matrix, accuracy, sample = evaluation.matrix, evaluation.value("accuracy"), Observations(evaluation)
    if accuracy > 0.8:
        return None
    truth_of, right = best_matching(matrix.row, matrix.column, matrix.count)
    relabelled, baseline = right / matrix.n, evaluation.value("no_information_rate")
    if relabelled < max(accuracy + 0.2, 0.6, baseline + 0.02) or sample.size < 10:
        return None
    # The best of several relabellings flatters a small sample, so the test is a strict one.
    p = binomial_at_least(*map(np.array, (round(relabelled * sample.size), round(sample.size), baseline)))
    if sample.design.allows_inference and p > 0.01:
        return None
    moves = {column: row for column, row in truth_of.items() if column != row}
    names = evaluation.classes.names
    arrows = ", ".join(f"{quote(names[old])} as {quote(names[new])}" for old, new in [*moves.items()][:3])
    if len(moves) > 3:
        arrows += ", and so on,"
    can_recode = not (evaluation.cases.model.is_recoded or evaluation.decision.cut)
    return Finding(
        "relabelling",
        "The labels may be mixed up.",
        f"Reading predicted {arrows} would raise accuracy from {percent(accuracy)} to at least "
        f"{percent(relabelled)}. Check that both sides number or name the classes in the same way.",
        [(row, column) for column, row in list(moves.items())[:MOST_MARKED]],
        [_relabel(evaluation, moves)] if can_recode else [],
    )


def codings_differ(evaluation: Evaluation, notices: Sequence[Notice]) -> Finding | None:
    """Reading has seen it in the labels themselves, and its notice offers the mapping."""
    if evaluation.decision.cut or all(notice.code != "codings-differ" for notice in notices):
        return None
    return Finding(
        "codings-differ",
        "The truth and the predictions seem to use different labels.",
        "Until they match, right answers count as errors, so nothing else was checked.",
    )
