"""The report as plain data, for JSON."""

import json
from typing import Any

from confusion_explorer.analysis.comparing.comparison import Comparison, comparisons_of
from confusion_explorer.analysis.comparing.groups import SMALL, Groups, groups_of
from confusion_explorer.analysis.findings import findings_of
from confusion_explorer.analysis.what_if import costs_of, population_of
from confusion_explorer.base.formatting import exact
from confusion_explorer.report import Report
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.metrics.measures import Measures
from confusion_explorer.stats.uncertainty.intervals import Interval, is_bootstrapped

from .score_views import unscored_note

_MOST_BOOTSTRAPPED = 50  # classes that each get a bootstrap of their own


def _ends(interval: Interval | None) -> dict[str, Any]:
    return (
        {"interval": [exact(interval.low), exact(interval.high)], "method": interval.method}
        if interval
        else {"interval": None}
    )


def _scores(report: Report, has_positive: bool) -> dict[str, Any]:
    of_one_class = ("roc_auc", "average_precision", "calibration_error") if report.scoring.kind == "per-class" else ()
    scored = report.score_values().items()
    note = {"note": unscored_note(report)} if report.unscored else {}
    return {
        id: {"value": exact(each.value)} | _ends(each.interval) | note
        for id, each in scored
        if has_positive or id not in of_one_class
    }


def _comparison(comparison: Comparison) -> dict[str, Any]:
    return {
        "models": comparison.names,
        "paired": bool(comparison.how),
        "method": comparison.method,
        "verdict": comparison.verdict,
        **({"fixed": exact(comparison.fixed), "broke": exact(comparison.broke)} if comparison.how else {}),
        "metrics": {
            each.metric.id: {
                "values": [exact(each.ours), exact(each.theirs)],
                "difference": exact(each.value),
                "p": exact(each.p),
            }
            | _ends(each.interval)
            for each in comparison.differences
        },
    }


def _groups(groups: Groups) -> dict[str, Any]:
    def rates(at: int) -> dict[str, Any]:
        return {
            rate.id: {
                "value": exact(rate.value[at]),
                "interval": [exact(rate.low[at]), exact(rate.high[at])] if rate.low[at] >= 0 else None,
            }
            for rate in groups.rates
        }

    values = {
        name: {"n": exact(groups.sizes[at]), "small": bool(groups.sizes[at] < SMALL)} | rates(at)
        for at, name in enumerate(groups.names)
    }
    return {"column": groups.column, "positive": groups.positive, "verdict": groups.verdict, "values": values}


def _beyond_the_matrix(report: Report) -> dict[str, Any]:
    costs, groups = costs_of(report), groups_of(report)
    population = population_of(report) if report.settings.prevalence else None
    return {
        "threshold": report.decision.threshold.value if report.decision.by_threshold else None,
        "cost": {
            "total": exact(costs.total),
            "mean": exact(costs.mean),
            "always": {label: exact(total) for label, total in costs.baselines},
        },
        "restated": population
        and vars(population)
        | {"precision": exact(population.precision), "npv": exact(population.npv)}
        | {"positive": report.matrix.labels[report.positive]},
        "comparisons": list(map(_comparison, comparisons_of(report))),
        "groups": groups and _groups(groups),
    }


def _entry(measures: Measures, id: str, of_class: int, with_interval: bool = True) -> dict[str, Any]:
    entry: dict[str, Any] = {"value": exact(measures.value(id, of_class)), "interval": None}
    if with_interval and (interval := measures.interval(id, of_class)):
        entry |= _ends(interval)
    if remark := measures.remark(id, of_class):
        entry["note"] = remark
    return entry


def _per_class(measures: Measures, at: int, ids: list[str]) -> dict[str, Any]:
    is_few = measures.matrix.size <= _MOST_BOOTSTRAPPED
    entries = {id: _entry(measures, id, at, is_few or not is_bootstrapped(CATALOGUE[id])) for id in ids}
    return {"support": {"value": exact(measures.matrix.row_totals[at])}} | entries


def to_data(report: Report) -> dict[str, Any]:
    matrix, measures = report.matrix, report.measures
    has_positive = matrix.size <= 2 or bool(report.settings.positive)
    per_class = [id for id, metric in CATALOGUE.items() if metric.per_class]
    return {
        "labels": matrix.labels,
        "rows": "actual",
        "matrix": list(matrix.rows()),
        "n": exact(matrix.n),
        "positive": matrix.labels[report.positive] if has_positive else None,
        "reading": report.summary,
        "level": report.settings.level,
        "metrics": {
            id: _entry(measures, id, report.positive) for id in CATALOGUE if has_positive or id not in per_class
        }
        | _scores(report, has_positive),
        **_beyond_the_matrix(report),
        "per_class": {label: _per_class(measures, at, per_class) for at, label in enumerate(matrix.labels)},
        "findings": [{"code": finding.code, "message": finding.message} for finding in findings_of(report)],
        "notices": [{"code": notice.code, "message": notice.message} for notice in report.notices],
    }


def to_json(report: Report) -> str:
    return json.dumps(to_data(report), ensure_ascii=False, allow_nan=False) + "\n"
