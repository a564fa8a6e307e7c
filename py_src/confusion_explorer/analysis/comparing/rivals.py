"""The other models that a report can be compared with."""

from copy import copy
from dataclasses import replace
from typing import Any

from confusion_explorer.base.problems import Refusal
from confusion_explorer.model.settings import SPECS, Settings, Stage
from confusion_explorer.report import Analysis, Report

_MOST_RIVALS = 8


def name_of(report: Report) -> str:
    roles = report.reading.roles
    column = roles and (roles.predicted or roles.score) if roles and roles.rivals else None
    return report.reading.model or (column.name if column else "this result")


def _variations(report: Report) -> dict[str, dict[str, Any]]:
    """Each rival in the same input, as the settings that would show it."""
    reading, roles = report.reading, report.reading.roles
    variations: dict[str, dict[str, Any]] = {
        model: {"model": model} for model in reading.models if model != reading.model
    }
    for column in roles.rivals if roles else ():
        assert roles
        role = (
            {"predicted": column.name, "score": ""} if roles.predicted else {"predicted": "none", "score": column.name}
        )
        variations[column.name] = {"actual": roles.actual.name, "recode": (), **role}
    return variations


def has_rivals(report: Report) -> bool:
    return bool(report.pinned or _variations(report))


def _with_same_positive(analysis: Analysis, settings: Settings, report: Report) -> Report:
    rival, positive = analysis.report(settings), report.matrix.labels[report.positive]
    if positive not in rival.matrix.labels or rival.matrix.labels[rival.positive] == positive:
        return rival
    return analysis.report(
        replace(settings, positive=positive, score_for=rival.matrix.labels[rival.decision.score_for])
    )


def _as_pinned(analysis: Analysis, settings: Settings, report: Report) -> Report:
    """Measured as ours is, and for our positive class, but with the very predictions that were pinned."""
    measured = {name: getattr(report.settings, name) for name, spec in SPECS.items() if spec.stage >= Stage.MEASURE}
    rival, positive = analysis.report(replace(settings, **measured)), report.matrix.labels[report.positive]
    if positive in rival.matrix.labels:
        rival.decision = copy(rival.decision)
        rival.decision.positive = rival.matrix.labels.index(positive)
    return rival


def _rival(analysis: Analysis, changes: dict[str, Any], report: Report) -> Report:
    settings, reading = replace(report.settings, **changes), report.reading
    if "model" in changes:
        # One column has one direction, whichever class is the rarer in each model's rows.
        rival, score_for = _with_same_positive(analysis, settings, report), reading.labels[reading.score_for]
        is_turned = rival.reading.labels[rival.reading.score_for] != score_for and score_for in rival.reading.labels
        changes = {"score_for": score_for} if is_turned and reading.score_column else {}
    else:
        rival, changes = _with_same_positive(analysis, settings, report), {}
        score = rival.reading.score_column
        named = rival.reading.class_named_by(score) if score else None
        if named is not None and named != rival.reading.score_for:  # score_for was said of our column
            changes["score_for"] = rival.reading.labels[named]
        is_ours = score is reading.score_column or not report.decision.by_threshold
        if settings.threshold and rival.reading.predicted is not None and is_ours:
            changes["threshold"] = ""  # or our own score would replace the rival's predictions
    return analysis.report(replace(rival.settings, **changes)) if changes else rival


def rivals_of(report: Report) -> dict[str, Report]:
    rivals = {}
    if report.pinned:
        rivals[report.pinned_name] = _as_pinned(*report.pinned, report)
    for name, changes in list(_variations(report).items())[:_MOST_RIVALS]:
        analysis = report.evidence.rivals.setdefault(name, Analysis(report.parsed))
        try:
            rivals[name] = _rival(analysis, changes, report)
        except Refusal:
            continue  # a column that only looked like another model's
    return rivals
