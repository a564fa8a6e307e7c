"""Findings about scores."""

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.formatting import Style, typed
from confusion_explorer.base.problems import Remedy, quote
from confusion_explorer.model.scores import BinaryScore

from .finding import Finding


def reversed_score(evaluation: Evaluation) -> Finding | None:
    scoring, classes = evaluation.scoring, evaluation.classes
    if not (scoring and isinstance(score := scoring.scores, BinaryScore) and scoring.ranking.roc_auc < 0.4):
        return None
    auc, other = scoring.ranking.roc_auc, 1 - classes.find(score.for_class)
    name = quote(classes.names[other])
    remedy = Remedy(f"A high score means {name}", {"score_for": classes.ids[other], "threshold": ""})
    return Finding(
        "reversed-score",
        f"Does the score belong to {name}?",
        f"Its ROC AUC is {Style()(auc)}, well under the 0.5 of guessing. Read the other way round, it is "
        f"{Style()(1 - auc)}.",
        remedies=[] if score.is_one_of_a_pair else [remedy],
    )


def threshold_beyond_scores(evaluation: Evaluation) -> Finding | None:
    cut = evaluation.decision.cut
    if not cut or not cut.scoring.is_probability or cut.threshold.goal or 0 <= cut.threshold.value <= 1:
        return None
    value = typed(cut.threshold.value)
    as_percentage = [Remedy(f"Use {value}%", {"threshold": f"{value}%"})] if 1 < cut.threshold.value <= 100 else []
    return Finding(
        "threshold-beyond-scores",
        f"The threshold of {value} is beyond every score.",
        "The scores run from 0 to 1, so every case gets the same answer, whatever the model said.",
        remedies=as_percentage,
    )
