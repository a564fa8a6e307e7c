"""The page's regions as HTML, in turns. The first answer has what is quick; then come sorted scores and the rest."""

import math
import time
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from confusion_explorer.base.formatting import exact
from confusion_explorer.base.problems import Refusal
from confusion_explorer.model.account import Account
from confusion_explorer.reading.account import account_of
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.uncertainty.interval import Interval
from confusion_explorer.stats.uncertainty.intervals import Intervals, is_bootstrapped
from confusion_explorer.views.page.canvas import canvas_data
from confusion_explorer.views.page.reading_panel import reading_panel
from confusion_explorer.views.page.sections import SECTIONS, Needs, Section
from confusion_explorer.views.results import Results
from confusion_explorer.views.templating import render

from .scene import Scene

_TURN_SECONDS = 0.04  # slow work is done in turns, between which the user is answered
_QUICK_TO_RANK = 30_000  # scores
# When the page should ask again for what is left.
_NOW, _AFTER_A_PAUSE, _NEVER = "now", "soon", ""


class _ReadyIntervals:
    """Gives a placeholder where an interval would mean waiting for the bootstrap."""

    def __init__(self, intervals: Intervals) -> None:
        self._intervals = intervals

    def of(self, id: str, of_class: int) -> Interval | None:
        metric, intervals = CATALOGUE[id], self._intervals
        is_slow = is_bootstrapped(metric) and not intervals.is_drawn(of_class if metric.per_class else None)
        if is_slow and intervals.exists(id, of_class):
            return Interval(math.nan, math.nan, "bootstrap")
        return intervals.of(id, of_class)

    def why_none(self, id: str, of_class: int) -> str:
        return self._intervals.why_none(id, of_class)


def _resample_for_a_turn(intervals: Intervals, positive: int) -> bool:
    """Returns whether every interval on the page is now ready."""
    deadline = time.perf_counter() + _TURN_SECONDS
    for bootstrap in map(intervals.bootstrap, (positive, None)):
        while bootstrap.left:
            bootstrap.draw_batch()
            if bootstrap.left and time.perf_counter() > deadline:
                return False
    return True


def _account(scene: Scene, results: Results | None) -> Account | None:
    try:
        parsed = scene.pipeline.parsed(scene.settings.parse)
    except Refusal:
        return None
    return account_of(parsed, scene.settings.read, scene.pipeline.reading(scene.settings) if results else None)


def _refused(scene: Scene, refusal: Refusal) -> dict[str, Any]:
    from .refused import refused_text  # kept out of start-up

    return refused_text(scene.pipeline.source, scene.settings.parse, refusal)


def _drawing(
    scene: Scene,
    outcome: Results | Refusal,
    again: str,
    postponed: Collection[Needs] = (),
    opened: Collection[str] = (),
) -> dict[str, Any]:
    results, refusal = (None, outcome) if isinstance(outcome, Refusal) else (outcome, None)
    page, account = scene.settings.page, _account(scene, results)

    def follows_later(section: Section) -> bool:
        if results is None or again == _NEVER:
            return False
        if section.needs is Needs.SCORES and section.needs in postponed:
            return True  # whether it applies is not known before the scores are read
        is_folded_away = section.folded and section.id not in opened
        return (is_folded_away or section.needs in postponed) and section.applies(results, page)

    shown = [section for section in SECTIONS if page.shows(section.id)]
    later = [section.id for section in shown if follows_later(section)]
    notices = [*scene.notices, *(results.notices if results else ())]
    refused = _refused(scene, refusal) if refusal else None
    regions = {
        "reading": reading_panel(
            account, results, scene.settings, can_undo=scene.can_undo, is_pinned=bool(scene.baseline)
        ),
        "notices": render("notices.html", notices=notices, refusal=refusal, refused=refused),
    }
    for section in shown:
        if results and section.id not in later and section.applies(results, page):
            regions[section.id] = section.html(results, page)
    return {
        "regions": regions,
        "later": later,
        "n": results and exact(results.evaluation.matrix.n),
        "overview": results and canvas_data(results),
        "query": scene.settings.query(),
        "preview": account.preview if account else "",
        "refused": refused,
        "again": again,
    }


def draw(scene: Scene, *, settle: bool = False, opened: Collection[str] = ()) -> dict[str, Any]:
    """With `settle`, the user has paused, so there is time for one turn of slow work."""
    try:
        evaluation = scene.results(with_scores=False).evaluation
    except Refusal as refusal:
        return _drawing(scene, refusal, _NEVER if settle else _AFTER_A_PAUSE)
    model, intervals = scene.pipeline.cache(scene.settings).shown, evaluation.intervals
    assert isinstance(intervals, Intervals)
    score_count = len(model.cases) * max(1, len(model.cases.model.scored_classes))
    is_slow_to_rank = not model.is_ranked and score_count > _QUICK_TO_RANK

    if settle and not is_slow_to_rank:
        if evaluation.has_intervals and not _resample_for_a_turn(intervals, evaluation.positive):
            return {"again": _NOW}
        return _drawing(scene, scene.results(), _NEVER)

    postponed = [] if scene.pipeline.has_compared(scene.settings, scene.baseline) else [Needs.COMPARISONS]
    if is_slow_to_rank and settle:
        model.rank()
    elif is_slow_to_rank:
        postponed.append(Needs.SCORES)
    results = scene.results(with_scores=Needs.SCORES not in postponed)
    results = replace(results, evaluation=replace(results.evaluation, intervals=_ReadyIntervals(intervals)))
    return _drawing(scene, results, _NOW if is_slow_to_rank else _AFTER_A_PAUSE, postponed, opened)


def draw_settled(scene: Scene) -> dict[str, Any]:
    while (drawing := draw(scene, settle=True))["again"]:
        pass
    return drawing
