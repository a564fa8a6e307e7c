"""From one source to its results. Each stage's output is cached until an option that it depends on changes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from confusion_explorer.analysis.decision import Decision, needs_scores
from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.analysis.excluding import check_excluded
from confusion_explorer.analysis.what_if import unused_costs
from confusion_explorer.base.problems import Refusal
from confusion_explorer.model.cases import Cases
from confusion_explorer.model.options import DecisionOptions, MeasureOptions, ParseOptions
from confusion_explorer.model.schema import Schema
from confusion_explorer.model.settings import Settings
from confusion_explorer.model.table import Table
from confusion_explorer.reading.field_of_study import suggested_vocabulary
from confusion_explorer.reading.read import read
from confusion_explorer.reading.result import Reading
from confusion_explorer.reading.source import Parsed, Source
from confusion_explorer.stats.scores.scoring import Scoring
from confusion_explorer.stats.scores.summary import Summary
from confusion_explorer.views.results import Results

from .latest import Latest
from .own_thresholds import for_shown, unused_thresholds

if TYPE_CHECKING:
    from confusion_explorer.analysis.comparing.comparison import Comparison
    from confusion_explorer.analysis.comparing.groups import Groups
    from confusion_explorer.analysis.indeterminate import IndeterminateResults
    from confusion_explorer.views.charts.chart import Chart

    from .rivals import Rivals

Progress = Callable[[str, float], None]


def ignore_progress(step: str, done: float) -> None:
    pass


class ModelCache:
    """The work on one model's cases. Its scores are sorted once, whatever the threshold."""

    def __init__(self, cases: Cases) -> None:
        self.cases = cases
        self._decision: Latest[Decision] = Latest()
        self._evaluation: Latest[Evaluation] = Latest()
        self._curves: Latest[Sequence[Chart]] = Latest()
        self.is_ranked = cases.model.load_scores is None

    @cached_property
    def scores(self) -> Summary | None:
        return Summary(Scoring(self.cases, self.cases.scores)) if self.cases.scores else None

    def rank(self) -> Scoring | None:
        if self.scores:
            self.scores.ranking.step_at(0)
        self.is_ranked = True
        return self.scores.scoring if self.scores else None

    def without_scores(self, decide: DecisionOptions, measure: MeasureOptions) -> Evaluation:
        """The scores are parsed only if the matrix needs them."""
        scoring = self.rank() if needs_scores(self.cases, decide) else None
        decision = self._decision.get(decide, lambda: Decision(self.cases, scoring, decide))
        return self._evaluation.get((decision, measure), lambda: Evaluation.of(decision, measure))

    def evaluation(self, decide: DecisionOptions, measure: MeasureOptions) -> Evaluation:
        return replace(self.without_scores(decide, measure), scores=self.scores)

    def curves(self, evaluation: Evaluation) -> "Sequence[Chart]":
        from confusion_explorer.views.charts.scores import curves_of

        return self._curves.get(evaluation.scores, lambda: curves_of(evaluation))


class ReadingCache:
    """One reading, and the work on its models."""

    def __init__(self, reading: Reading) -> None:
        self.reading, self.shown = reading, ModelCache(reading.shown)
        self.comparisons: Latest[Sequence[Comparison]] = Latest()
        self._indeterminate: Latest[IndeterminateResults] = Latest()
        self.groups: Latest[Groups] = Latest()

    @cached_property
    def rivals(self) -> "Rivals":
        from .rivals import Rivals  # most first answers do without

        return Rivals(self.reading)

    def indeterminate_results(self, evaluation: Evaluation) -> "IndeterminateResults | None":
        found = self.reading.indeterminates
        if not found:
            return None
        from confusion_explorer.analysis.indeterminate import IndeterminateResults

        return self._indeterminate.get(evaluation.measures, lambda: IndeterminateResults(found, evaluation))


@dataclass(frozen=True)
class Baseline:
    """Another input to compare with, under the settings that it had."""

    pipeline: "Pipeline"
    settings: Settings
    name: str = ""


class Pipeline:
    def __init__(self, source: Source, progress: Progress = ignore_progress, schema: Schema | None = None) -> None:
        self.source, self._progress, self._schema = source, progress, schema
        self._parsed: Latest[Parsed | Refusal] = Latest()
        self._read: Latest[ReadingCache] = Latest()

    @classmethod
    def of_typed(cls, table: Table, schema: Schema) -> "Pipeline":
        return cls(Parsed(table), schema=replace(schema, is_stated=True))

    def fork(self, options: ParseOptions) -> "Pipeline":
        """The same source, parsed only once, to be read under other settings."""
        fork = Pipeline(self.source)
        if self._parsed.holds(options):
            fork._parsed.get(options, lambda: self.parsed(options))
        return fork

    def parsed(self, options: ParseOptions) -> Parsed:
        def parse() -> Parsed | Refusal:
            self._read = Latest()
            self._progress("Reading the rows", 0.2)
            try:
                return self.source.parse(options)
            except Refusal as refusal:  # a large input is not parsed again to be refused again
                return refusal.copy()

        outcome = self._parsed.get(options, parse)
        if isinstance(outcome, Refusal):
            raise outcome.copy()
        return outcome

    def cache(self, settings: Settings) -> ReadingCache:
        parsed = self.parsed(settings.parse)

        def start() -> ReadingCache:
            self._progress("Finding the classes", 0.5)
            return ReadingCache(read(parsed, settings.read, self._schema))

        return self._read.get(settings.read, start)

    def reading(self, settings: Settings) -> Reading:
        return self.cache(settings).reading

    def has_compared(self, settings: Settings, baseline: Baseline | None) -> bool:
        return self.cache(settings).comparisons.holds((settings.decide, settings.measure, baseline))

    def strict_results(self, settings: Settings, baseline: Baseline | None = None) -> Results:
        """For programs. The page goes on without sizes that it cannot use, since they are typed one at a time."""
        reading = self.reading(settings)
        if reading.strata.problem:
            raise Refusal("stratum-sizes", reading.strata.problem)
        if baseline and settings.read.stratum_size:
            if not reading.strata.source:
                message = "The sizes are of one model’s predicted classes. Join the files, or name a column of strata."
                raise Refusal("stratum-sizes", message)
            baseline.pipeline.strict_results(baseline.settings)
        return self.results(settings, baseline)

    def results(self, settings: Settings, baseline: Baseline | None = None, *, with_scores: bool = True) -> Results:
        cache = self.cache(settings)
        reading, shown = cache.reading, cache.shown
        check_excluded(settings.measure, reading.shown.classes, reading.cases.classes)
        evaluate = shown.evaluation if with_scores else shown.without_scores
        decide = for_shown(settings.decide, reading.shown.model.name)
        evaluation = evaluate(decide, settings.measure)
        models = [model.name for model in reading.cases.models] + ([baseline.name] if baseline else [])

        def comparisons() -> "Sequence[Comparison]":
            key = settings.decide, settings.measure, baseline
            ours = shown.evaluation(decide, settings.measure)
            return cache.comparisons.get(key, lambda: cache.rivals.compared_with(ours, settings.decide, baseline))

        def groups() -> "Groups | None":
            from confusion_explorer.analysis.comparing.groups import groups_of

            column = settings.view.group
            key = evaluation.measures, column
            return cache.groups.get(key, lambda: groups_of(evaluation, column)) if column else None

        return Results(
            evaluation,
            settings.view,
            f"{reading.summary}; {cut.rule}" if (cut := evaluation.decision.cut) else reading.summary,
            [
                *reading.notices,
                *evaluation.notices(),
                *unused_thresholds(settings.decide, models),
                *unused_costs(evaluation, settings.view.cost),
            ],
            stacked_model=reading.shown.model.name if reading.stacked_models else "",
            names_positive=bool(settings.read.positive),
            has_rivals=baseline is not None or len(reading.cases.models) > 1,
            suggested_vocabulary=suggested_vocabulary(reading),
            comparisons=comparisons,
            groups=groups,
            indeterminate=cache.indeterminate_results(evaluation),
            curves=lambda: shown.curves(evaluation),
        )
