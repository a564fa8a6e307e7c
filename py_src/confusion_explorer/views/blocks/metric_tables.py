"""Cards as tables, a metric to a row."""

from collections.abc import Iterable

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.analysis.vocabulary import CLINICAL
from confusion_explorer.model.options import ViewOptions
from confusion_explorer.stats.metrics.catalogue import CATALOGUE

from .cards import Card, explain, headline_cards, withheld_note
from .numbers import level_text
from .score_cards import score_cards
from .sentences import against_the_rest, joined, scores_note
from .table import Column, Field, Row, Table

_COLUMNS = [Column("metric", "Metric"), Column("value", "Value", names_method=True)]
_DIAGNOSTIC = (
    "recall",
    "specificity",
    "precision",
    "npv",
    "lr_positive",
    "lr_negative",
    "diagnostic_odds_ratio",
    "accuracy",
    "prevalence",
)


def _row(card: Card, name: str = "") -> Row:
    name = name or card.metric.name
    return Row(name, {"metric": name, "value": card.number})


def _table(evaluation: Evaluation, title: str, rows: Iterable[Row], note: str) -> Table:
    level = level_text(evaluation.options)
    fields = [
        Field("metric", "metric"),
        Field("value", "value"),
        Field("value", f"{level} low", "low"),
        Field("value", f"{level} high", "high"),
        Field("value", "method", "method"),
    ]
    return Table(title, _COLUMNS, fields, list(rows), note=note)


def headline_table(evaluation: Evaluation, view: ViewOptions) -> Table:
    cards = headline_cards(evaluation, view)
    notes = [f"{card.metric.name}: {card.remark}" for card in cards if card.remark]
    notes.append(withheld_note(evaluation, (card.metric.id for card in cards)))
    if any(card.metric.per_class for card in cards):
        notes.append(against_the_rest(evaluation))
    return _table(evaluation, "Headline metrics", map(_row, cards), joined(*notes))


def all_metrics_table(evaluation: Evaluation, view: ViewOptions) -> Table:
    note = joined(f"F-beta has beta = {evaluation.options.beta:g}.", against_the_rest(evaluation))
    note = joined(note, withheld_note(evaluation, CATALOGUE))
    return _table(evaluation, "All metrics", (_row(explain(evaluation, view, id)) for id in CATALOGUE), note)


def scores_table(evaluation: Evaluation, view: ViewOptions) -> Table:
    is_per_class = evaluation.scoring is not None and evaluation.scoring.kind == "per-class"
    cards = score_cards(evaluation, view)
    remarks = (f"{card.metric.name}: {card.remark}" for card in cards if card.remark)
    note = joined(against_the_rest(evaluation) if is_per_class else "", scores_note(evaluation), *remarks)
    return _table(evaluation, "Scores", map(_row, cards), note)


def diagnostic_table(evaluation: Evaluation, view: ViewOptions) -> Table:
    rows = (_row(explain(evaluation, view, id), CLINICAL.renamed(CATALOGUE[id]).name) for id in _DIAGNOSTIC)
    note = joined("PPV and NPV hold only at this sample’s prevalence.", withheld_note(evaluation, _DIAGNOSTIC))
    return _table(evaluation, "Diagnostic accuracy", rows, note)
