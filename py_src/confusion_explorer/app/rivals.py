"""The other models that the one on show is compared with: those in its cases, and a baseline."""

from dataclasses import replace
from typing import TYPE_CHECKING

from confusion_explorer.analysis.comparing.comparison import PINNED_RESULT, Comparison
from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.analysis.excluding import for_other_classes
from confusion_explorer.base import limits
from confusion_explorer.model.cases import Cases, Pairing
from confusion_explorer.model.classes import MISSING
from confusion_explorer.model.options import DecisionOptions
from confusion_explorer.reading.joining.pairing import pair
from confusion_explorer.reading.result import Reading

from .latest import Latest
from .own_thresholds import for_rival, for_shown
from .pipeline import ModelCache

if TYPE_CHECKING:
    from .pipeline import Baseline

MOST_RIVALS = 8


def _can_be_evaluated(cases: Cases) -> bool:
    weights = cases.design.weights
    has_cases = len(cases) > 0 and (weights is None or weights.sum() >= limits.LEAST_TOTAL)
    return (
        has_cases
        and len(cases.classes) <= limits.CLASSES.most
        and (cases.model.predicted is not None or cases.scores is not None)
    )


class Rivals:
    def __init__(self, reading: Reading) -> None:
        self._shown = reading.shown
        others = map(reading.cases.of_model, range(1, min(len(reading.cases.models), MOST_RIVALS + 1)))
        self._models = [(ModelCache(each), pair(reading.shown, each)) for each in others if _can_be_evaluated(each)]
        self._baseline_pairing: Latest[Pairing | None] = Latest()

    def _with_baseline(self, ours: Evaluation, baseline: "Baseline") -> Comparison:
        """It is measured as ours is, and for our positive class, but keeps the very predictions that it had."""
        model = baseline.pipeline.cache(baseline.settings).shown
        options = for_other_classes(ours.options, ours.classes, model.cases.classes)
        decide = baseline.settings.decide
        # Another file comes with the shown model's settings, while a pinned result has its own.
        decide = for_rival(decide, baseline.name) if baseline.name else for_shown(decide, model.cases.model.name)
        theirs = model.evaluation(decide, options)
        positive = int(ours.classes.codes_in(theirs.classes)[ours.positive])
        if positive != MISSING:
            theirs = replace(theirs, positive=positive)
        pairing = self._baseline_pairing.get(model, lambda: pair(self._shown, model.cases))
        return Comparison(ours, theirs, baseline.name or PINNED_RESULT, pairing)

    def compared_with(
        self, ours: Evaluation, options: DecisionOptions, baseline: "Baseline | None"
    ) -> list[Comparison]:
        comparisons = [self._with_baseline(ours, baseline)] if baseline else []
        for model, pairing in self._models:
            rival = model.cases.model
            are_both_given = not ours.decision.cut and rival.predicted is not None
            shares_goal = not are_both_given and model.scores is not None
            theirs = model.evaluation(for_rival(options, rival.name, shares_goal=shares_goal), ours.options)
            comparisons.append(Comparison(ours, theirs, rival.name, pairing))
        for comparison in comparisons:
            comparison.family = comparisons
        return comparisons
