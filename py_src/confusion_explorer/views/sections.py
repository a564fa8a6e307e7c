"""The parts of the report on the page, in reading order."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from confusion_explorer.analysis.comparing.rivals import has_rivals
from confusion_explorer.analysis.findings import findings_of
from confusion_explorer.report import Report
from confusion_explorer.stats.uncertainty.intervals import NO_INTERVAL_FOR_WEIGHTS

from . import overview, per_class
from .explain import explain, headline_ids, style_of, verdict
from .paging import Page
from .templating import render

Context = dict[str, Any]


@dataclass(frozen=True)
class Section:
    id: str
    name: str
    context: Callable[[Report], Context]
    folded: bool = False  # closed until the user opens it, and drawn after the rest
    applies: Callable[[Report], object] = lambda report: True
    is_quick: Callable[[Report], bool] = lambda report: True

    def html(self, report: Report) -> str:
        return render(
            f"{self.id.replace('-', '_')}.html",
            report=report,
            settings=report.settings,
            matrix=report.matrix,
            style=style_of(report),
            explain=lambda id: explain(report, id),
            **self.context(report),
        )


def _later(module: str, function: str) -> Callable[[Report], Context]:
    """A context whose code is imported on first use, since most first answers do without it."""
    return lambda report: dict(
        getattr(import_module(module if module.startswith(".") else f".{module}", __package__), function)(report)
    )


def _class_page(report: Report, classes: list[int]) -> Context:
    page = Page("class_page", report.settings.class_page, len(classes), overview.LARGEST_TABLE)
    return {"page": page, "order": classes[page.rows], "columns": per_class.COLUMNS}


def _headline(report: Report) -> Context:
    return {"ids": headline_ids(report), "why_no_interval": "" if report.matrix.is_whole else NO_INTERVAL_FOR_WEIGHTS}


def _scored(*kinds: str) -> Callable[[Report], bool]:
    return lambda report: report.scoring.exists and (not report.can_rank or report.scoring.kind in kinds)


def _asks_for_views(report: Report) -> bool:
    return "views" in report.settings.sections.split(",")


def _can_split(report: Report) -> bool:
    return bool(report.reading.table and len(report.reading.table.columns) > 2)


SECTIONS = [
    Section("verdict", "Verdict", lambda report: {"verdict": verdict(report)}),
    Section("matrix", "Confusion matrix", overview.matrix_context),
    Section("views", "Three views side by side", _later("..lessons.panel", "side_by_side"), applies=_asks_for_views),
    Section(
        "threshold",
        "Threshold",
        _later("score_views", "threshold_context"),
        applies=_scored("binary"),
        is_quick=lambda report: report.can_rank,
    ),
    Section("rows", "Rows of the chosen cell", _later("cell_rows", "rows_context"), applies=overview.chosen_cell),
    Section("headline", "Headline metrics", _headline),
    Section(
        "findings", "Findings", lambda report: {"findings": findings_of(report), "largest": overview.LARGEST_TABLE}
    ),
    Section("classes", "Per class", lambda report: _class_page(report, per_class.class_order(report))),
    Section(
        "scores",
        "Scores",
        _later("score_views", "scores_context"),
        applies=_scored("binary", "per-class", "confidence"),
        is_quick=lambda report: report.can_rank,
    ),
    Section(
        "comparison",
        "Comparison",
        _later("comparison_views", "comparison_context"),
        applies=has_rivals,
        is_quick=lambda report: report.has_kept("comparisons"),
    ),
    Section("metrics", "All metrics", _later("metric_list", "metrics_context"), folded=True),
    Section(
        "what-if",
        "What if: costs and prevalence",
        _later("what_if_view", "what_if_context"),
        folded=True,
        applies=lambda report: report.matrix.size > 1,
    ),
    Section(
        "groups", "Split by a column", _later("comparison_views", "groups_context"), folded=True, applies=_can_split
    ),
    Section(
        "arrange",
        "Order, rename or merge classes",
        lambda report: _class_page(report, per_class.matching(report, list(range(report.matrix.size)))),
        folded=True,
    ),
    Section("settings", "Intervals, averages and rounding", lambda report: {}, folded=True),
]
