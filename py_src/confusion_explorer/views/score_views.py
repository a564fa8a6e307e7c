"""What the threshold and score sections show."""

import math
from typing import Any

from confusion_explorer.base.formatting import Style, count_text
from confusion_explorer.base.problems import counted, quote
from confusion_explorer.report import Report
from confusion_explorer.stats.metrics.metric import Formula
from confusion_explorer.stats.scores.catalogue import Scored

from .explain import Explained, filled, interval_text, style_of, symbolic
from .score_charts import score_charts, slider_range


def explain_score(report: Report, scored: Scored) -> Explained:
    metric, name, plain = scored.metric, quote(report.matrix.labels[report.positive]), Style(report.settings.decimals)

    def term(name: str) -> str:
        value = float(getattr(report.evidence.summary, name))
        return count_text(value) if value % 0.5 == 0 else plain(value)

    remark = f"Undefined: {metric.undefined.format(c=name)}." if math.isnan(scored.value) else ""
    return Explained(
        metric,
        scored.value,
        style_of(report)(scored.value, metric.unit),
        metric.meaning.format(c=name),
        remark,
        symbolic(metric.formula),
        filled(metric.formula, term),
        scored.interval,
        interval_text(report, scored.interval, metric.unit),
        Formula(""),
    )


def explained_scores(report: Report) -> list[Explained]:
    return [explain_score(report, scored) for scored in report.score_values().values()]


def unscored_note(report: Report) -> str:
    return f"Left out for a missing score: {counted(report.unscored, 'case')}." if report.unscored else ""


def threshold_context(report: Report) -> dict[str, Any]:
    goal, _, level = report.settings.threshold.partition(":")
    return {"threshold": report.decision.threshold, "range": slider_range(report), "goal": goal, "wanted": level}


def scores_context(report: Report) -> dict[str, Any]:
    return {
        "cards": explained_scores(report),
        "charts": score_charts(report),
        "unscored": report.unscored,
    }
