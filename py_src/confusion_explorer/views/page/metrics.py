"""The searchable list of every metric."""

from typing import Any

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.model.options import ViewOptions
from confusion_explorer.stats.metrics.catalogue import with_averages
from confusion_explorer.views.blocks.cards import Card, explain, withheld_note
from confusion_explorer.views.blocks.metric_groups import grouped

from .class_lists import found_places, positive_options

_MOST_OPTIONS = 200


def _searched_scores(evaluation: Evaluation, view: ViewOptions) -> dict[str, Card]:
    """Score metrics have their own section, so here they are only among a search's results."""
    if not (view.search and evaluation.scores):
        return {}
    from confusion_explorer.views.blocks.score_cards import score_cards

    return {card.metric.id: card for card in score_cards(evaluation, view)}


def metrics_context(evaluation: Evaluation, view: ViewOptions) -> dict[str, Any]:
    scores = _searched_scores(evaluation, view)
    find = view.find if evaluation.matrix.size > _MOST_OPTIONS else ""
    return {
        "groups": grouped(view.search, (card.metric for card in scores.values())),
        "card_of": lambda id: scores[id] if id in scores else explain(evaluation, view, id),
        "withheld_note": lambda metrics: withheld_note(evaluation, with_averages(metrics)),
        "class_options": positive_options(evaluation, found_places(evaluation.classes, find)[:_MOST_OPTIONS]),
    }
