"""The parts of a report that can be exported as tables."""

from collections.abc import Callable
from dataclasses import dataclass

from confusion_explorer.analysis.comparing.rivals import has_rivals
from confusion_explorer.report import Report

from .decision_tables import comparisons, groups_table, what_if
from .matrix_tables import all_metrics, class_table, diagnostic, headline, matrix_table, scores
from .tables import Table


@dataclass(frozen=True)
class Part:
    name: str
    tables: Callable[[Report], list[Table]]
    applies: Callable[[Report], object] = lambda report: True
    on_request: bool = False  # left out of a whole report


def _asks_what_if(report: Report) -> bool:
    return bool({"cost", "cost_fp", "cost_fn", "prevalence"} & report.settings.changed().keys())


PARTS = {
    "matrix": Part("Confusion matrix", matrix_table),
    "classes": Part("Per-class table", class_table),
    "headline": Part("Headline metrics", headline),
    "scores": Part("Score metrics", scores, Report.score_values),
    "what-if": Part("Costs and prevalence", what_if, _asks_what_if),
    "comparison": Part("Comparison", comparisons, has_rivals),
    "groups": Part("Groups", groups_table, lambda report: report.settings.group),
    "diagnostic": Part("Diagnostic accuracy", diagnostic, lambda report: report.is_binary, on_request=True),
    "metrics": Part("All metrics", all_metrics, on_request=True),
}


def tables_of(report: Report) -> list[Table]:
    """The chosen part's tables, or those of a whole report."""
    chosen = (
        [report.settings.part]
        if report.settings.part
        else [name for name, part in PARTS.items() if not part.on_request]
    )
    return [table for name in chosen if PARTS[name].applies(report) for table in PARTS[name].tables(report)]
