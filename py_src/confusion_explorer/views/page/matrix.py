"""The matrix section: a table for a few classes, and for many a picture with the top confusions."""

from dataclasses import replace
from typing import Any

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.model.options import ViewOptions
from confusion_explorer.views.blocks.cells import (
    cell_caption,
    chosen_cell,
    darkest_value,
    grid_of,
    legend_levels,
    normalizations,
)
from confusion_explorer.views.blocks.confusions import top_confusions

from .class_lists import found_places

_TOP_CONFUSIONS = 12
_LARGEST_SIDE_BY_SIDE = 6


def matrix_context(evaluation: Evaluation, view: ViewOptions) -> dict[str, Any]:
    grid, confusions = grid_of(evaluation, view), None
    if not grid.rows:
        confusions = top_confusions(evaluation, view, _TOP_CONFUSIONS, found_places(evaluation.classes, view.find))
    return {
        "normalizations": normalizations(evaluation.vocabulary),
        "grid": grid,
        "caption": cell_caption(evaluation, view.normalize),
        "chosen": chosen_cell(evaluation.classes, view),
        "confusions": confusions,
        "legend_levels": legend_levels(for_dots=not grid.rows),
        "darkest": darkest_value(evaluation.matrix, view),
    }


def side_by_side_context(evaluation: Evaluation, view: ViewOptions) -> dict[str, Any]:
    """The three normalisations of one matrix."""
    grids = {
        normalize: grid_of(evaluation, replace(view, normalize=normalize), _LARGEST_SIDE_BY_SIDE)
        for normalize in ("true", "pred", "all")
    }
    return {
        "normalizations": normalizations(evaluation.vocabulary),
        "grids": grids,
        "chosen": chosen_cell(evaluation.classes, view),
    }
