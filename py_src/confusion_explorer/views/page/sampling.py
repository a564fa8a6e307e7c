"""The Sampling control: the columns that say how the cases were drawn, and a size for each stratum."""

from collections.abc import Sequence

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.model.account import Account
from confusion_explorer.model.sampling import Stratum
from confusion_explorer.model.settings import Settings

MOST_STRATA_LISTED = 100


def design_columns(account: Account, settings: Settings) -> dict[str, str]:
    """What each picker shows."""
    if not account.schema:
        return {kind: settings[kind] for kind in ("weight", "cluster", "stratum")}
    found = {kind: column.name if column else "" for kind, column in account.schema.design_columns.items()}
    return found | {"weight": found["weight"] or "none"}


def _predicted_classes(evaluation: Evaluation) -> list[Stratum]:
    """Until a size is given the cases have no strata, and these are the ones that they would get."""
    if evaluation.cases.model.predicted is None:
        return []
    classes, totals = evaluation.cases.classes, evaluation.cases.matrix.column_totals
    return [
        Stratum(identity, name if len(members) == 1 else identity, total)
        for name, members, total in zip(classes.names, classes.members, totals.tolist(), strict=True)
        for identity in members
        if total
    ]


def listed_strata(account: Account, evaluation: Evaluation | None) -> Sequence[Stratum]:
    """In the order of the matrix where they are classes, so that a pasted column of sizes fits."""
    if not evaluation:
        return []
    strata = account.strata.each or ([] if account.stacked_models else _predicted_classes(evaluation))
    places = [evaluation.classes.code_of(each.identity) for each in strata]
    if None in places:
        return strata
    return sorted(strata, key=lambda each: evaluation.classes.find(each.identity))
