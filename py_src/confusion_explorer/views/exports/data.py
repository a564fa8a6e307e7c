"""The report as plain data, for JSON."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.analysis.findings import findings_of
from confusion_explorer.analysis.what_if import costs_of, population_of
from confusion_explorer.base.formatting import exact
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.uncertainty.interval import Interval
from confusion_explorer.stats.uncertainty.intervals import is_bootstrapped
from confusion_explorer.views.blocks.sentences import joined, positive_name, scores_note
from confusion_explorer.views.blocks.write_up import write_up
from confusion_explorer.views.results import Results

if TYPE_CHECKING:
    from confusion_explorer.analysis.comparing.comparison import Comparison
    from confusion_explorer.analysis.indeterminate import Share

Data = dict[str, Any]
_MOST_BOOTSTRAPPED = 50  # classes that each get a bootstrap of their own
_OF_ONE_CLASS = ("roc_auc", "average_precision")  # where each class has a score


def _ends(interval: Interval | None) -> list[float | None] | None:
    return [exact(interval.low), exact(interval.high)] if interval else None


def _interval(interval: Interval | None) -> Data:
    return {"interval": _ends(interval), "method": interval.method} if interval else {"interval": None}


def _has_positive(results: Results) -> bool:
    return results.evaluation.matrix.size <= 2 or results.names_positive


def _measured(evaluation: Evaluation, id: str, place: int, with_interval: bool = True) -> Data:
    interval = evaluation.intervals.of(id, place) if with_interval else None
    entry = {"value": exact(evaluation.measures.value(id, place)), **_interval(interval)}
    if remark := evaluation.measures.remark(id, place):
        entry["note"] = remark
    if reason := evaluation.intervals.why_none(id, place):
        entry["no_interval"] = reason
    return entry


def _scores(evaluation: Evaluation, has_positive: bool) -> Data:
    if not evaluation.scoring:
        return {}
    left_out = _OF_ONE_CLASS if evaluation.scoring.kind == "per-class" and not has_positive else ()
    entries: Data = {}
    for id, scored in evaluation.score_values().items():
        if id not in left_out:
            entries[id] = {"value": exact(scored.value), **_interval(scored.interval)}
            if note := joined(scores_note(evaluation), scored.withheld):
                entries[id]["note"] = note
    return entries


def _metrics(results: Results) -> Data:
    evaluation, has_positive = results.evaluation, _has_positive(results)
    ids = [id for id, metric in CATALOGUE.items() if has_positive or not metric.per_class]
    return {id: _measured(evaluation, id, evaluation.positive) for id in ids} | _scores(evaluation, has_positive)


def _per_class(results: Results) -> Data:
    evaluation, matrix = results.evaluation, results.evaluation.matrix
    is_few = matrix.size <= _MOST_BOOTSTRAPPED
    gets_interval = {id: is_few or not is_bootstrapped(metric) for id, metric in CATALOGUE.items() if metric.per_class}
    return {
        name: {
            "support": {"value": exact(matrix.row_totals[place])},
            **{id: _measured(evaluation, id, place, with_interval) for id, with_interval in gets_interval.items()},
        }
        for place, name in enumerate(matrix.labels)
    }


def _areas(results: Results) -> Data | None:
    if not results.evaluation.has_areas:
        return None
    from confusion_explorer.analysis.areas import areas_of

    return {
        area.name: {
            "value": exact(area.value),
            **_interval(area.interval),
            "standard_error": exact(area.standard_error),
            "mapped": exact(area.mapped),
        }
        for area in areas_of(results.evaluation)
    }


def _sampling(results: Results) -> Data | None:
    """None for independent cases."""
    design, sample = results.evaluation.cases.design, results.evaluation.sample
    if design.is_simple and not design.is_sample_unknown:
        return None
    return {"weighted": sample.is_weighted, "clusters": sample.clusters, "strata": sample.strata}


def _threshold(results: Results) -> float | None:
    cut = results.evaluation.decision.cut
    return cut.threshold.value if cut else None


def _cost(results: Results) -> Data:
    costs = costs_of(results.evaluation, results.view.cost)
    always = {name: exact(total) for name, total in costs.baselines}
    return {"total": exact(costs.total), "mean": exact(costs.mean), "always": always}


def _restated(results: Results) -> Data | None:
    prevalence = results.view.prevalence
    population = population_of(results.evaluation, prevalence) if prevalence else None
    if not population:
        return None
    return {
        "prevalence": population.prevalence,
        "precision": exact(population.precision),
        "npv": exact(population.npv),
        "per_thousand": population.per_thousand,
        "positive": positive_name(results.evaluation),
    }


def _comparison(comparison: "Comparison") -> Data:
    paired, cuts = comparison.paired, (comparison.ours.decision.cut, comparison.theirs.decision.cut)
    return {
        "models": comparison.names,
        "paired": paired is not None,
        "method": comparison.method,
        "verdict": comparison.verdict,
        **({"fixed": exact(paired.fixed), "broke": exact(paired.broke)} if paired else {}),
        **({"thresholds": [cut and cut.threshold.value for cut in cuts]} if any(cuts) else {}),
        "metrics": {
            each.metric.id: {
                "values": [exact(each.ours), exact(each.theirs)],
                "difference": exact(each.value),
                "p": exact(each.p),
                **({"adjusted_p": exact(each.adjusted_p)} if each.rivals > 1 else {}),
                **({"why_no_interval": each.why_none} if each.why_none else {}),
                **_interval(each.interval),
            }
            for each in comparison.differences
        },
    }


def _groups(results: Results) -> Data | None:
    groups = results.groups()
    if not groups:
        return None
    from confusion_explorer.analysis.comparing.groups import SMALL

    values: Data = {}
    for at, name in enumerate(groups.names):
        values[name] = {"n": exact(groups.sizes[at]), "small": bool(groups.sizes[at] < SMALL)}
        for rate in groups.rates:
            values[name][rate.metric.id] = {"value": exact(rate.values[at]), "interval": _ends(rate.interval(at))}
    return {"column": groups.column, "positive": groups.positive, "verdict": groups.verdict, "values": values}


def _sentences(results: Results) -> Data:
    written = write_up(results)
    return {"results": written.results, "methods": written.methods}


def _share(share: "Share") -> Data:
    successes, trials = map(exact, share.counts) if share.counts else (None, None)
    note = {"note": share.why_no_interval} if share.why_no_interval else {}
    return {"value": exact(share.value), "count": successes, "of": trials, **_interval(share.interval), **note}


def _indeterminate(results: Results) -> Data | None:
    if not (indeterminate := results.indeterminate):
        return None
    tables = {"rate": indeterminate.rates, **indeterminate.scenarios}
    return {
        "labels": list(indeterminate.found.labels),
        "positive": indeterminate.positive,
        "in_matrix": not indeterminate.found.are_left_out,
        **{name: {key: _share(share) for key, share in shares.items()} for name, shares in tables.items()},
    }


ENTRIES: dict[str, Callable[[Results], Any]] = {
    "labels": lambda results: list(results.evaluation.classes.names),
    "rows": lambda results: "actual",
    "matrix": lambda results: list(results.evaluation.matrix.rows()),
    "n": lambda results: exact(results.evaluation.matrix.n),
    "cases": lambda results: exact(results.evaluation.sample.cases),
    "sampling": _sampling,
    "positive": lambda results: positive_name(results.evaluation) if _has_positive(results) else None,
    "reading": lambda results: results.summary,
    "level": lambda results: results.evaluation.options.level,
    "excluded": lambda results: results.evaluation.excluded_names,
    "metrics": _metrics,
    "indeterminate": _indeterminate,
    "threshold": _threshold,
    "cost": _cost,
    "restated": _restated,
    "comparisons": lambda results: [_comparison(comparison) for comparison in results.comparisons()],
    "groups": _groups,
    "per_class": _per_class,
    "areas": _areas,
    "sentences": _sentences,
    "findings": lambda results: [
        {"code": finding.code, "message": finding.message}
        for finding in findings_of(results.evaluation, results.notices)
    ],
    "notices": lambda results: [{"code": notice.code, "message": notice.message} for notice in results.notices],
}


def data_entry(results: Results, key: str) -> Any:
    """One top-level entry, with no work on the others. It is the caller's own to edit."""
    return ENTRIES[key](results)


def to_data(results: Results) -> Data:
    return {key: entry(results) for key, entry in ENTRIES.items()}


def to_json(results: Results) -> str:
    return json.dumps(to_data(results), ensure_ascii=False, allow_nan=False) + "\n"
