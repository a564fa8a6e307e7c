"""What the matrix says, in sentences."""

from confusion_explorer.analysis.evaluation import Evaluation

from . import classes, confusions, overall, scores
from .finding import Finding

# From what undermines every number to what is merely worth knowing.
RULES = [
    scores.reversed_score,
    confusions.relabelling,
    overall.misaligned_rows,
    overall.no_better_than_baseline,
    confusions.catch_all,
    classes.never_predicted,
    confusions.dominant_confusion,
    overall.averages_apart,
    confusions.spread_errors,
    classes.never_actual,
    classes.too_small,
]


def findings_of(evaluation: Evaluation) -> list[Finding]:
    if evaluation.matrix.size < 2:
        return []
    return [finding for rule in RULES if (finding := rule(evaluation))]
