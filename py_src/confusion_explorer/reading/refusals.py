"""Refusals that several readers share."""

from confusion_explorer.base.problems import Refusal

ELLIPSES = frozenset({"...", "..", "…", "⋮", "⋯"})


def truncated(where: str) -> Refusal:
    return Refusal(
        "truncated",
        f"{where}: this print was cut short, so some cases are not in it. Print everything, with x.tolist() or "
        "df.to_csv() in Python or write.csv(df) in R, or choose the file.",
    )


def multi_label(where: str) -> Refusal:
    return Refusal(
        "multi-label",
        f"{where} has several labels for one case, and a confusion matrix needs exactly one. For multi-label "
        "data, look at one label at a time, as yes or no.",
    )
