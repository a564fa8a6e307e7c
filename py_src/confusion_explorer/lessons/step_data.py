"""A step's own data, evaluated apart from what the explorer holds."""

from typing import Any

from confusion_explorer.analysis.decision import Decision
from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.model.settings import Settings, strict_settings
from confusion_explorer.reading.read import read
from confusion_explorer.reading.source import Text
from confusion_explorer.stats.scores.scoring import Scoring


def evaluated(text: str, settings: Settings) -> Evaluation:
    cases = read(Text(text).parse(settings.parse), settings.read).shown
    scoring = Scoring(cases, cases.scores) if cases.scores else None
    return Evaluation.of(Decision(cases, scoring, settings.decide), settings.measure)


def own_evaluation(step: dict[str, Any]) -> Evaluation:
    return evaluated(step["data"], strict_settings(step["settings"]))
