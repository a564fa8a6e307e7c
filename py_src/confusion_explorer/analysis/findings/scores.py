"""Findings about scores."""

from confusion_explorer.base.formatting import Style
from confusion_explorer.base.problems import Remedy, quote
from confusion_explorer.report import Report

from .finding import Finding


def reversed_score(report: Report) -> Finding | None:
    scoring = report.scoring
    if not (scoring.exists and report.can_rank and scoring.kind == "binary" and scoring.ranking.roc_auc < 0.4):
        return None
    auc, other = scoring.ranking.roc_auc, report.matrix.labels[1 - report.decision.score_for]
    keep = {"positive": report.matrix.labels[report.positive], "threshold": ""}
    remedy = Remedy(f"A high score means {quote(other)}", {"score_for": other, **keep})
    return Finding(
        "reversed-score",
        f"Does the score belong to {quote(other)}?",
        f"Its ROC AUC is {Style()(auc)}, well under the 0.5 of guessing. Read the other way round, it is "
        f"{Style()(1 - auc)}.",
        remedies=[] if report.reading.class_columns else [remedy],  # a column per class goes by its name alone
    )
