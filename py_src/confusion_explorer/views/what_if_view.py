"""What the what-if section shows."""

from typing import Any

from confusion_explorer.analysis.what_if import costs_of, population_of
from confusion_explorer.report import Report

from .overview import shown_classes

_A_LINE, _SPACING = 50, 10
_LARGEST_COST_GRID = 10


def dot_paths(counts: dict[str, int]) -> dict[str, str]:
    """A thousand dots in reading order, as one dashed path for each outcome."""
    paths, first = {}, 0
    for outcome, count in counts.items():
        runs = []
        for line in range(first // _A_LINE, -(-(first + count) // _A_LINE) if count else 0):
            start, end = max(first - line * _A_LINE, 0), min(first + count - line * _A_LINE, _A_LINE)
            runs.append(f"M{start * _SPACING + 5} {line * _SPACING + 5}h{(end - start - 1) * _SPACING + 1}")
        paths[outcome], first = "".join(runs), first + count
    return paths


def what_if_context(report: Report) -> dict[str, Any]:
    population = population_of(report)
    return {
        "costs": costs_of(report),
        "priced": shown_classes(report, _LARGEST_COST_GRID).tolist(),
        "population": population,
        "dots": dot_paths(population.per_thousand) if population else {},
    }
