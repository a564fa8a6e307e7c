"""Findings about scores."""

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.formatting import Style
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
