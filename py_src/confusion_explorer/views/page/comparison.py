"""What the comparison section shows."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from confusion_explorer.analysis.comparing.comparison import PINNED_RESULT, THIS_RESULT, Comparison
from confusion_explorer.analysis.vocabulary import Vocabulary
from confusion_explorer.base.arrays import descending
from confusion_explorer.base.formatting import typed
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.model.options import ViewOptions
from confusion_explorer.views.blocks.comparison import as_title, changed_cases, chosen_comparison, comparison_table

from .rows import listing

_LARGEST_MATRIX = 12
_LEVELS = 4


def _most_changed(changes: Matrix, vocabulary: Vocabulary) -> dict[str, Any]:
    """The matrix of differences, among the classes that changed most."""
    if vocabulary.is_transposed:
        changes = changes.transposed()
    sizes = abs(changes.count)
    moved = np.bincount(changes.row, sizes, changes.size) + np.bincount(changes.column, sizes, changes.size)
    places = np.sort(descending(moved)[:_LARGEST_MATRIX])
    counts = changes.dense(places).round(1)
    return {
        "labels": [changes.labels[place] for place in places],
        "changes": counts.tolist(),
        "levels": np.ceil(_LEVELS * abs(counts) / max(abs(counts).max(), 1)).astype(int).tolist(),
    }


def _thresholds(comparison: Comparison) -> list[tuple[str, str, str]]:
    """For each model whose threshold can be set here: its name, its setting, and what holds without one."""
    fields = []
    for name, model in zip(comparison.names, (comparison.ours, comparison.theirs), strict=True):
        if name not in (THIS_RESULT, PINNED_RESULT) and model.scoring and model.scoring.kind == "binary":
            is_given = model.cases.model.predicted is not None
            default = "as given" if is_given else typed(model.scoring.default_threshold)
            fields.append((name, model.decision.options.threshold, default))
    return fields


def comparison_context(comparisons: Sequence[Comparison], view: ViewOptions) -> dict[str, Any]:
    comparison = chosen_comparison(comparisons, view)
    if not comparison:
        return {"comparison": None}
    listed = None
    if comparison.paired and view.changed_rows:
        listed = listing(comparison.ours.cases, changed_cases(comparison.paired, view), view.page)
    return {
        "comparison": comparison,
        "our_title": as_title(comparison.names[0]),
        "rivals": [rival for _, rival in (each.names for each in comparisons)],
        "table": comparison_table(comparison, view),
        "thresholds": _thresholds(comparison),
        "listed": listed,
        **_most_changed(comparison.cell_changes, comparison.ours.vocabulary),
    }
