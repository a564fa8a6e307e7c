"""What the threshold and score sections show."""

from collections.abc import Sequence
from typing import Any

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.model.options import ViewOptions
from confusion_explorer.stats.scores.thresholds import Threshold
from confusion_explorer.views.blocks.score_cards import score_cards
from confusion_explorer.views.charts.chart import Chart
from confusion_explorer.views.charts.scores import marked_curves, slider_range

from .class_lists import positive_options

_MOST_OPTIONS = 1000


def _threshold(evaluation: Evaluation) -> Threshold:
    """The one in use, or else where the slider rests while the given predictions are shown."""
    assert evaluation.scoring
    cut = evaluation.decision.cut
    return cut.threshold if cut else Threshold(evaluation.scoring.default_threshold)


def threshold_context(evaluation: Evaluation) -> dict[str, Any]:
    assert evaluation.scoring
    goal, _, wanted = evaluation.decision.options.threshold.partition(":")
    slider = slider_range(evaluation.scoring)
    return {"threshold": _threshold(evaluation), "slider": slider, "goal": goal, "wanted": wanted}


def scores_context(evaluation: Evaluation, view: ViewOptions, curves: Sequence[Chart]) -> dict[str, Any]:
    assert evaluation.scoring
    return {
        "cards": score_cards(evaluation, view),
        "charts": marked_curves(curves, evaluation),
        "threshold": _threshold(evaluation).value if evaluation.scoring.kind == "binary" else None,
        "class_options": positive_options(evaluation, range(evaluation.matrix.size)[:_MOST_OPTIONS]),
    }
