"""A report: everything known about one input under one set of settings."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from confusion_explorer.analysis.decision import Decision
from confusion_explorer.base.problems import Notice, Remedy
from confusion_explorer.model.matrix import Matrix
from confusion_explorer.model.settings import Settings, Stage
from confusion_explorer.reading.result import Reading
from confusion_explorer.reading.source import Parsed, Source
from confusion_explorer.stats.metrics.measures import Measures
from confusion_explorer.stats.scores.scoring import Scoring
from confusion_explorer.stats.scores.summary import Summary

if TYPE_CHECKING:
    from confusion_explorer.stats.scores.catalogue import Scored

Result = TypeVar("Result")
_QUICK_TO_RANK = 30_000


class Evidence:
    """A reading, and the slow work on it that outlasts a change of threshold or view."""

    def __init__(self, reading: Reading) -> None:
        self.scoring = Scoring(reading)
        self.summary = Summary(self.scoring)
        self.rivals: dict[str, Analysis] = {}
        self.kept: dict[str, Any] = {}


@dataclass(eq=False)
class Report:
    settings: Settings
    parsed: Parsed
    evidence: Evidence
    decision: Decision
    measures: Measures
    pinned: "tuple[Analysis, Settings] | None" = None  # another input to compare with
    pinned_name: str = "the pinned result"
    hurried: bool = False  # the page's first answer, which leaves out what is slow
    _kept: dict[str, Any] = field(default_factory=dict)

    @property
    def reading(self) -> Reading:
        return self.decision.reading

    @property
    def scoring(self) -> Scoring:
        return self.evidence.scoring

    @property
    def matrix(self) -> Matrix:
        return self.decision.matrix

    @property
    def positive(self) -> int:
        """With more than two classes, the one that is set against the rest."""
        return self.decision.positive

    @property
    def is_binary(self) -> bool:
        return self.matrix.size == 2

    @property
    def notices(self) -> list[Notice]:
        return [*self.reading.notices, *self.decision.notices(), *self._unused_costs()]

    def _unused_costs(self) -> list[Notice]:
        unused = sorted(self.settings.changed().keys() & ({"cost"} if self.is_binary else {"cost_fp", "cost_fn"}))
        message = f"Not used: {' and '.join(unused)}. Two classes take cost_fp and cost_fn; more take a cost per cell."
        return [Notice("cost-unused", message, [Remedy("Remove it", dict.fromkeys(unused, ""))])] if unused else []

    @property
    def unscored(self) -> float:
        """The cases that are in the matrix but, for a missing score, not in the scores' metrics."""
        kind = self.scoring.kind
        if kind == "none":
            return 0
        lost = self.matrix.n - (self.evidence.summary.scored_cases if kind == "per-class" else self.scoring.ranking.n)
        return lost if lost > 1e-9 * self.matrix.n or (self.matrix.is_whole and lost >= 1) else 0

    @property
    def summary(self) -> str:
        return self.reading.summary + (f"; {self.decision.rule}" if self.decision.by_threshold else "")

    @property
    def can_rank(self) -> bool:
        """Whether there is time to sort the scores."""
        cells = len(self.reading.actual) * max(1, len(self.reading.class_columns))
        return not self.hurried or self.scoring.is_ranked or cells <= _QUICK_TO_RANK

    def value(self, id: str) -> float:
        return self.measures.value(id, self.positive)

    def kept(self, name: str, work: Callable[[], Result], *, by_threshold: bool = True) -> Result:
        """Work that is done once for this matrix or, where the threshold plays no part, for this reading."""
        store = self._kept if by_threshold else self.evidence.kept
        if name not in store:
            store[name] = work()
        result: Result = store[name]
        return result

    def has_kept(self, name: str) -> bool:
        return name in self._kept

    def score_values(self) -> "dict[str, Scored]":
        from confusion_explorer.stats.scores.catalogue import (
            score_values,  # most input has no scores, and start-up is shorter without this
        )

        settings, wanted = self.settings, self.measures.intervals.wanted
        name = f"scores {settings.interval} {settings.level} {wanted}"
        return self.kept(name, lambda: score_values(self.evidence.summary, settings, wanted), by_threshold=False)


class Analysis:
    """One input. Each stage's result is kept until a setting that it depends on changes."""

    def __init__(self, source: Source, progress: Callable[[Stage], None] = lambda stage: None) -> None:
        self.source, self.progress = source, progress
        self._kept: dict[Stage, tuple[Any, Any]] = {}

    def _stage(self, stage: Stage, key: object, work: Callable[[], Result]) -> Result:
        if stage not in self._kept or self._kept[stage][0] != key:
            # Freed first, so that two copies of a large input are never held at once.
            self._kept = {earlier: kept for earlier, kept in self._kept.items() if earlier < stage}
            self.progress(stage)
            self._kept[stage] = key, work()
        result: Result = self._kept[stage][1]
        return result

    def parsed_so_far(self) -> Parsed | None:
        return self._kept[Stage.PARSE][1] if self._kept else None

    def report(self, settings: Settings, pinned: "tuple[Analysis, Settings] | None" = None) -> Report:
        parsed = self._stage(Stage.PARSE, settings.through(Stage.PARSE), lambda: self.source.parse(settings))
        evidence = self._stage(Stage.READ, settings.through(Stage.READ), lambda: Evidence(parsed.read(settings)))
        decision = self._stage(Stage.COUNT, settings.through(Stage.COUNT), lambda: Decision(evidence.scoring, settings))
        key = settings.through(Stage.MEASURE), pinned
        measures, kept = self._stage(
            Stage.MEASURE, key, lambda: (Measures(decision.matrix, settings), dict[str, Any]())
        )
        measures.intervals.waits = True
        return Report(settings, parsed, evidence, decision, measures, pinned, _kept=kept)

    def fork(self) -> "Analysis":
        """The same input, parsed only once, to be taken further under other settings."""
        fork = Analysis(self.source)
        fork._kept = dict(self._kept)
        return fork
