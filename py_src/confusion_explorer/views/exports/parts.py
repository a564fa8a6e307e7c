"""The parts of a report that can be exported as tables."""

from collections.abc import Callable
from typing import NamedTuple

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.analysis.what_if import costs_of, population_of
from confusion_explorer.model.options import DecisionOptions, ViewOptions
from confusion_explorer.views.blocks.cells import grid_of
from confusion_explorer.views.blocks.comparison import comparison_table
from confusion_explorer.views.blocks.confusions import grid_table, top_confusions
from confusion_explorer.views.blocks.groups import groups_table
from confusion_explorer.views.blocks.indeterminate import indeterminate_table
from confusion_explorer.views.blocks.metric_tables import (
    all_metrics_table,
    diagnostic_table,
    headline_table,
    scores_table,
)
from confusion_explorer.views.blocks.per_class import class_table
from confusion_explorer.views.blocks.table import Table
from confusion_explorer.views.blocks.what_if import costs_table, population_table
from confusion_explorer.views.results import Results

_LARGEST_MATRIX = 40
_TOP_CONFUSIONS = 20


class Part(NamedTuple):
    name: str
    tables: Callable[[Results], list[Table]]
    applies: Callable[[Results], bool] = lambda results: True
    on_request: bool = False  # left out of a whole report


def _single(table: Callable[[Evaluation, ViewOptions], Table]) -> Callable[[Results], list[Table]]:
    return lambda results: [table(results.evaluation, results.view)]


def _matrix(evaluation: Evaluation, view: ViewOptions) -> Table:
    grid = grid_of(evaluation, view, _LARGEST_MATRIX)
    return grid_table(grid, evaluation.vocabulary) if grid.rows else top_confusions(evaluation, view, _TOP_CONFUSIONS)


def _areas(evaluation: Evaluation, view: ViewOptions) -> Table:
    from confusion_explorer.views.blocks.areas import areas_table

    return areas_table(evaluation, view)


def _has_score_metrics(results: Results) -> bool:
    return bool(results.evaluation.score_values())


def _asks_what_if(results: Results) -> bool:
    options, default = results.evaluation.decision.options, DecisionOptions()
    prices_errors = (options.cost_fp, options.cost_fn) != (default.cost_fp, default.cost_fn)
    return prices_errors or bool(results.view.cost) or results.view.prevalence is not None


def _what_if(results: Results) -> list[Table]:
    evaluation, view = results.evaluation, results.view
    tables = [costs_table(evaluation, view, costs_of(evaluation, view.cost))]
    if view.prevalence and (population := population_of(evaluation, view.prevalence)):
        tables.append(population_table(evaluation, view, population))
    return tables


def _indeterminate(results: Results) -> list[Table]:
    assert results.indeterminate
    return [indeterminate_table(results.indeterminate, results.view, results.evaluation.options)]


def _comparisons(results: Results) -> list[Table]:
    return [comparison_table(comparison, results.view) for comparison in results.comparisons()]


def _groups(results: Results) -> list[Table]:
    groups = results.groups()
    assert groups
    return [groups_table(groups, results.view, results.evaluation.options)]


PARTS = {
    "matrix": Part("Confusion matrix", _single(_matrix)),
    "classes": Part("Per-class table", _single(class_table)),
    "headline": Part("Headline metrics", _single(headline_table)),
    "areas": Part("Estimated areas", _single(_areas), lambda results: results.evaluation.has_areas),
    "indeterminate": Part("Indeterminate results", _indeterminate, lambda results: bool(results.indeterminate)),
    "scores": Part("Score metrics", _single(scores_table), _has_score_metrics),
    "what-if": Part("Costs and prevalence", _what_if, _asks_what_if),
    "comparison": Part("Comparison", _comparisons, lambda results: results.has_rivals),
    "groups": Part("Groups", _groups, lambda results: bool(results.view.group)),
    "diagnostic": Part(
        "Diagnostic accuracy", _single(diagnostic_table), lambda results: results.evaluation.is_binary, on_request=True
    ),
    "metrics": Part("All metrics", _single(all_metrics_table), on_request=True),
}
WHOLE_REPORT = [id for id, part in PARTS.items() if not part.on_request]


def tables_in(results: Results, parts: list[str]) -> list[Table]:
    return [table for id in parts if PARTS[id].applies(results) for table in PARTS[id].tables(results)]


def tables_of(results: Results) -> list[Table]:
    """The chosen part's tables, or those of a whole report."""
    return tables_in(results, [results.view.part] if results.view.part else WHOLE_REPORT)
