"""The cards of the scores' metrics."""

import math

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.formatting import Style, count_text
from confusion_explorer.base.problems import quote
from confusion_explorer.model.options import ViewOptions
from confusion_explorer.stats.metrics.metric import Formula
from confusion_explorer.stats.scores.catalogue import Scored
from confusion_explorer.stats.scores.summary import Summary

from .cards import Card
from .formulas import filled, symbolic
from .numbers import NumberFormat
from .sentences import positive_name

_TOP_K = "cases_in_the_top_"


def _term_value(summary: Summary, term: str) -> float:
    if term.startswith(_TOP_K):
        return summary.within_top(int(term.removeprefix(_TOP_K)))
    return summary.cases if term == "scored_cases" else float(getattr(summary, term))


def _card(evaluation: Evaluation, view: ViewOptions, scored: Scored) -> Card:
    metric, name = evaluation.vocabulary.renamed(scored.metric), quote(positive_name(evaluation))

    def term_text(term: str) -> str:
        assert evaluation.scores
        value = _term_value(evaluation.scores, term)
        is_count = value % 0.5 == 0  # a tie counts as half a pair
        return count_text(value) if is_count else Style(view.decimals)(value)

    return Card(
        metric,
        NumberFormat(view, evaluation.options).number(scored.value, scored.interval, metric.unit),
        metric.meaning.format(c=name),
        f"Undefined: {metric.undefined.format(c=name)}." if math.isnan(scored.value) else scored.withheld,
        symbolic(metric.formula, evaluation.vocabulary),
        filled(metric.formula, term_text, evaluation.vocabulary),
        Formula(""),
    )


def score_cards(evaluation: Evaluation, view: ViewOptions) -> list[Card]:
    return [_card(evaluation, view, scored) for scored in evaluation.score_values().values()]
