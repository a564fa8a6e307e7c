"""What the what-if section shows."""

from typing import Any

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.analysis.what_if import costs_of, population_of
from confusion_explorer.model.options import ViewOptions
from confusion_explorer.views.blocks.cells import shown_places
from confusion_explorer.views.blocks.what_if import costs_table, population_table

_DOTS_A_LINE, _SPACING = 50, 10
_LARGEST_COST_GRID = 10


def dot_paths(counts: dict[str, int]) -> dict[str, str]:
    """A thousand dots in reading order, as one dashed path for each outcome."""
    paths, drawn = {}, 0
    for outcome, count in counts.items():
        runs, end = [], drawn + count
        while drawn < end:
            line, start = divmod(drawn, _DOTS_A_LINE)
            dots = min(end - drawn, _DOTS_A_LINE - start)
            x, y = start * _SPACING + _SPACING // 2, line * _SPACING + _SPACING // 2
            runs.append(f"M{x} {y}h{(dots - 1) * _SPACING + 1}")
            drawn += dots
        paths[outcome] = "".join(runs)
    return paths


def what_if_context(evaluation: Evaluation, view: ViewOptions) -> dict[str, Any]:
    costs, population = costs_of(evaluation, view.cost), population_of(evaluation, view.prevalence)
    return {
        "costs": costs,
        "costs_table": costs_table(evaluation, view, costs),
        "priced": shown_places(evaluation.classes, view, _LARGEST_COST_GRID),
        "population": population,
        "population_table": population_table(evaluation, view, population) if population else None,
        "dots": dot_paths(population.per_thousand) if population else {},
    }
