"""Findings about the classifier as a whole."""

import math

import numpy as np

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.formatting import Style, percent
from confusion_explorer.base.problems import quote

from .finding import Finding, judged_classes
from .observations import Observations

_plain = Style()


def no_better_than_baseline(evaluation: Evaluation) -> Finding | None:
    accuracy, baseline = evaluation.value("accuracy"), evaluation.value("no_information_rate")
    if evaluation.measures.tally.present < 2 or accuracy == 1:
        return None
    labels, recalls = evaluation.matrix.labels, evaluation.measures.values("recall")
    commonest, worst = int(np.argmax(evaluation.matrix.row_totals)), int(np.nanargmin(recalls))
    luck = ""
    if accuracy > baseline:
        p = evaluation.value("no_information_p")
        if not p > 0.05:
            return None
        luck = f", a gap that luck could give (p = {_plain(p, 'p')})"
    return Finding(
        "no-better-than-baseline",
        f"Accuracy is {'not clearly' if luck else 'no'} better than always answering {quote(labels[commonest])}.",
        f"It is {percent(accuracy)} against {percent(baseline)} for that baseline{luck}. Recall for "
        f"{quote(labels[worst])} is {percent(recalls[worst])}, and MCC, on which the baseline scores 0, is "
        f"{_plain(evaluation.value('mcc'))}.",
        [(None, commonest)],
    )


def misaligned_rows(evaluation: Evaluation) -> Finding | None:
    """A weak model drifts towards the common classes. Shuffled rows keep every class's share exactly."""
    matrix, tally, kappa = evaluation.matrix, evaluation.measures.tally, evaluation.value("kappa")
    drift = abs(matrix.row_totals - matrix.column_totals).sum() / (2 * matrix.n)
    has_two_sides = tally.present >= 2 and np.count_nonzero(matrix.column_totals) >= 2
    if not has_two_sides or tally.chance > 0.9 or drift > 0.1 or abs(kappa) > 0.15:
        return None
    size = Observations(evaluation).size
    if size < 50:
        return None
    # With many classes chance is small, and so is the kappa that luck can give.
    luck = (0.02 + 2 / math.sqrt(size)) * min(1, math.sqrt(tally.chance / (1 - tally.chance)))
    if abs(kappa) > luck:
        return None
    return Finding(
        "chance-level",
        "These results are at chance level. Are the rows lined up?",
        f"Each class is predicted about as often as it occurs, yet accuracy is {percent(evaluation.value('accuracy'))} "
        f"where random pairing gives {percent(float(tally.chance))}. That happens when one column was shuffled or "
        "sorted without the other.",
    )


def averages_apart(evaluation: Evaluation) -> Finding | None:
    macro, weighted, f1 = (
        evaluation.value("macro_f1"),
        evaluation.value("weighted_f1"),
        evaluation.measures.values("f1"),
    )
    occurs = judged_classes(evaluation)
    if not (occurs.any() and abs(weighted - macro) >= 0.1 and abs(weighted - f1[occurs].mean()) >= 0.05):
        return None
    worst = int(np.argmin(np.where(occurs, f1, np.inf)))
    name = quote(evaluation.matrix.labels[worst])
    advice = (
        f"The weighted average hides small classes such as {name} (F1 {_plain(f1[worst])}). If the rare class is the "
        "costly one, quote the macro average and that class’s own recall."
        if macro < weighted
        else f"Large classes such as {name} (F1 {_plain(f1[worst])}) do worse than small ones. Quote both."
    )
    claim = f"Macro F1 ({_plain(macro)}) and weighted F1 ({_plain(weighted)}) are far apart."
    return Finding("averages-apart", claim, advice, [(worst, None)])
