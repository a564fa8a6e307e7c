"""The per-class table."""

from confusion_explorer.base.arrays import descending
from confusion_explorer.report import Report

COLUMNS = ("precision", "recall", "f1")


def class_order(report: Report) -> list[int]:
    key = report.settings.sort.removeprefix("-")
    if key == "class":
        return matching(report, list(range(report.matrix.size)))
    values = report.matrix.row_totals if key == "support" else report.measures.values(key)
    return matching(report, descending(values if report.settings.sort.startswith("-") else -values).tolist())


def matching(report: Report, classes: list[int]) -> list[int]:
    wanted = report.settings.find.strip().casefold()
    return [at for at in classes if wanted in report.matrix.labels[at].casefold()] if wanted else classes
