"""What the matrix says, in sentences."""

import math
from collections.abc import Sequence

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.problems import Notice

from . import classes, codings, confusions, overall, scores, weakest
from .finding import Finding
from .observations import Observations
from .repeated_ids import repeated_ids

# From what undermines every number to what is merely worth knowing.
RULES = [
    scores.reversed_score,
    overall.misaligned_rows,
    repeated_ids,
    overall.no_better_than_baseline,
    confusions.catch_all,
    classes.never_predicted,
    confusions.dominant_confusion,
    confusions.lopsided_errors,
    weakest.weakest_class,
    overall.averages_apart,
    confusions.spread_errors,
    classes.never_actual,
    classes.too_small,
]


def _single_cause(evaluation: Evaluation, notices: Sequence[Notice]) -> Finding | None:
    """A fault in the input from which the other findings would only follow."""
    if finding := scores.threshold_beyond_scores(evaluation):
        return finding
    cause = codings.relabelling(evaluation) or codings.codings_differ(evaluation, notices)
    if cause and evaluation.decision.cut:  # then the predictions come from the score
        return scores.reversed_score(evaluation) or cause
    return cause


def findings_of(evaluation: Evaluation, notices: Sequence[Notice] = ()) -> list[Finding]:
    if evaluation.matrix.size < 2:
        return []
    if cause := _single_cause(evaluation, notices):
        return [cause.reworded(evaluation.vocabulary)]
    return [finding.reworded(evaluation.vocabulary) for rule in RULES if (finding := rule(evaluation))]


def what_was_checked(evaluation: Evaluation, findings: Sequence[Finding]) -> str:
    """For a report with no warning, so that silence is not taken for approval."""
    if any(finding.code != "weakest-class" for finding in findings):
        return ""
    if evaluation.matrix.size < 2:
        return "There is only one class, so nothing was checked."
    checks = ["mixed-up labels"]
    if not math.isnan(evaluation.value("no_information_p")):
        checks.append("accuracy no better than always answering the commonest class")
    checks.append("errors mostly of one kind" if evaluation.is_binary else "one confusion that dominates")
    sample = Observations(evaluation)
    if sample.design.allows_inference:
        checks.append(f"classes with too few {sample.unit}s")
    opening = "Also checked for" if findings else "Checked for"
    return (
        f"{opening} {', '.join(checks)}, and classes never predicted. None was flagged, which does not say that the "
        "model is good enough for its use."
    )
