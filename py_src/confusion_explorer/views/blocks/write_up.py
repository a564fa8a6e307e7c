"""A results sentence and a methods sentence, to copy into a paper."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.analysis.sample import Sample
from confusion_explorer.analysis.vocabulary import MAPPING, capitalized
from confusion_explorer.base.formatting import Style, count_text
from confusion_explorer.base.problems import counted, quote
from confusion_explorer.model.options import ViewOptions
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.metrics.metric import Metric
from confusion_explorer.stats.uncertainty.interval import Interval
from confusion_explorer.views.results import Results

from .cards import headline_ids
from .numbers import Number, level_text
from .sentences import joined, positive_name

_MOST_MAP_CLASSES = 8  # that a sentence goes through one by one


class WriteUp(NamedTuple):
    results: str
    methods: str
    is_pending: bool  # an interval is still being worked out, so neither is ready to copy


class _Estimate(NamedTuple):
    metric: Metric
    name: str
    value: float
    interval: Interval | None
    fraction: str = ""  # such as 53/67
    of_class: str = ""  # where the sentence goes through the classes
    why_no_interval: str = ""

    @property
    def ready_interval(self) -> Interval | None:
        return self.interval if self.interval and not self.interval.is_pending else None


def _listed(items: Sequence[str]) -> str:
    *others, last = dict.fromkeys(items)
    return f"{', '.join(others)} and {last}" if others else last


def _fraction(evaluation: Evaluation, metric: Metric, place: int) -> str:
    design = evaluation.cases.design
    counts_cases = design.sampling_weights is None and design.strata is None and design.allows_inference
    if not counts_cases or not metric.proportion or metric.rescale or metric.average_of:
        return ""
    tally = evaluation.measures.tally
    parts = metric.proportion(tally.of_class(place) if metric.per_class else tally)
    return "/".join(count_text(float(part)) for part in parts)


def _estimate(evaluation: Evaluation, id: str, place: int) -> _Estimate:
    metric = CATALOGUE[id]
    return _Estimate(
        metric,
        evaluation.vocabulary.name_in_sentence(metric),
        evaluation.measures.value(id, place),
        evaluation.intervals.of(id, place),
        _fraction(evaluation, metric, place),
        why_no_interval=evaluation.intervals.why_none(id, place),
    )


def _estimates(evaluation: Evaluation, view: ViewOptions) -> list[_Estimate]:
    if evaluation.vocabulary is MAPPING and not view.metrics and evaluation.matrix.size <= _MOST_MAP_CLASSES:
        of_classes = [
            _estimate(evaluation, id, place)._replace(of_class=name)
            for place, name in enumerate(evaluation.classes.names)
            for id in ("precision", "recall")
        ]
        return [_estimate(evaluation, "accuracy", evaluation.positive), *of_classes]
    estimates = [_estimate(evaluation, id, evaluation.positive) for id in headline_ids(evaluation, view)]
    if evaluation.is_binary and not view.metrics and (auc := evaluation.score_values().get("roc_auc")):
        estimates.append(_Estimate(auc.metric, auc.metric.name, auc.value, auc.interval, why_no_interval=auc.withheld))
    return estimates


def _figure(estimate: _Estimate, style: Style, level: str) -> str:
    if math.isnan(estimate.value) and not estimate.ready_interval:
        return "undefined"
    unit, details = estimate.metric.unit, [estimate.fraction]
    if estimate.metric.id == "roc_auc":  # which journals do not write as a percentage
        unit = "index"
    elif estimate.metric.group == "Ratios" and unit == "index":
        style = Style(max(style.decimals - 1, 1))  # a ratio runs past 1, so it has digits enough with one place fewer
    if interval := estimate.ready_interval:
        low, high = (style(end, unit).removesuffix("%") for end in (interval.low, interval.high))
        details.append(f"{level} CI {low} to {high}")
    in_brackets = "; ".join(filter(None, details))
    value = "undefined" if math.isnan(estimate.value) else style(estimate.value, unit)
    return f"{value} ({in_brackets})" if in_brackets else value


def _results(evaluation: Evaluation, view: ViewOptions, estimates: Sequence[_Estimate]) -> str:
    style, level = Style(view.decimals, percent=True), level_text(evaluation.options)
    clauses: dict[str, list[str]] = {}
    for estimate in estimates:
        figures = clauses.setdefault(estimate.of_class, [])
        figures.append(f"{estimate.name}{'' if figures else ' was'} {_figure(estimate, style, level)}")
    sentence = "; ".join(
        f"for {quote(name)}, {_listed(own)}" if name else _listed(own) for name, own in clauses.items()
    )
    if any(each.metric.per_class and not each.of_class for each in estimates):
        role = "as the positive class" if evaluation.is_binary else "set against the rest"
        sentence = f"with {quote(positive_name(evaluation))} {role}, {sentence}"
    return f"{capitalized(sentence)}."


def _areas(evaluation: Evaluation, view: ViewOptions) -> tuple[str, str]:
    """A sentence for the results, and one for the methods."""
    if evaluation.vocabulary is not MAPPING or not evaluation.has_areas or evaluation.matrix.size > _MOST_MAP_CLASSES:
        return "", ""
    from .areas import areas_table  # few samples have strata, and start-up is shorter without this

    figures: list[str] = []
    by_method: dict[str, list[str]] = {}
    for row in areas_table(evaluation, view).rows:
        area = row.cells["area"]
        assert isinstance(area, Number)
        ends = f" ({area.interval.level} CI {area.interval.ends})" if area.interval else ""
        figures.append(f"{area.text}{ends} for {quote(row.heading)}")
        if area.interval:
            by_method.setdefault(area.interval.method, []).append(quote(row.heading))
    methods = "; ".join(f"{method} for {_listed(names)}" for method, names in by_method.items())
    intervals = f", with these intervals: {methods}" if methods else ""
    return (
        f"The estimated area was {_listed(figures)}.",
        f"Areas were estimated as in Olofsson and others (2014){intervals}.",
    )


def _sample(evaluation: Evaluation) -> str:
    sample, design = Sample.of(evaluation.decision), evaluation.cases.design
    if math.isnan(sample.cases):
        return str(sample)
    if design.is_simple:
        return f"{sample}, treated as independent"
    if design.has_stratum_sizes:
        which = " (the predicted classes)" if design.strata_are_predictions else ""
        return f"{sample}{which}, weighted to the size of each stratum"
    return f"{replace(sample, is_weighted=False)}, with sampling weights" if sample.is_weighted else str(sample)


def _comparison(results: Results) -> str:
    evaluation = results.evaluation
    sentence = f"{evaluation.vocabulary.compared} for {_sample(evaluation)}."
    model = evaluation.cases.model.name
    return joined(sentence, f"The results are those of {quote(model)}." if results.has_rivals and model else "")


def _threshold(evaluation: Evaluation) -> str:
    decision = evaluation.decision
    if not decision.cut:
        return ""
    threshold = decision.cut.threshold
    if not threshold.reached:
        origin = f"is the default, since none gave {threshold.goal} on these data"
    elif threshold.goal:
        origin = f"was tuned on these same data for {threshold.goal}, which the results and intervals do not allow for"
    elif decision.options.threshold:
        origin = "was set by hand"  # perhaps after a look at these data, so it is not called prespecified
    else:
        origin = "is the default, and was not tuned"
    return f"Cases were {decision.cut.rule}; this threshold {origin}."


def _left_out(results: Results, estimates: Sequence[_Estimate]) -> Iterator[str]:
    if omissions := [notice.left_out for notice in results.notices if notice.left_out]:
        yield f"The analysis left out {_listed(omissions)}."
    if results.indeterminate and not results.indeterminate.found.are_left_out:
        yield f"Indeterminate results, in {counted(results.indeterminate.count, 'case')}, were counted as wrong."
    if results.evaluation.unscored and any(each.metric.id == "roc_auc" for each in estimates):
        yield "Cases with no score were left out of the ROC AUC."


def _averages(evaluation: Evaluation, estimates: Sequence[_Estimate]) -> Iterator[str]:
    averages = [each for each in estimates if each.metric.average_of]
    if averages and evaluation.options.average_over == "present":
        yield "Averages are over the classes that really occur."
    if averages and evaluation.excluded_names:
        left_out = _listed([quote(name) for name in evaluation.excluded_names])
        yield f"The averages leave out {left_out}, whose errors still count against the other classes."
    for average in averages:
        if remark := evaluation.measures.remark(average.metric.id):
            yield f"In {average.name}, the value is {remark[0].lower()}{remark[1:]}"


def _intervals(evaluation: Evaluation, estimates: Sequence[_Estimate]) -> Iterator[str]:
    if not evaluation.has_intervals:
        yield "No confidence intervals were calculated."
        return
    by_method: dict[str, list[str]] = {}
    for estimate in estimates:
        if interval := estimate.ready_interval:
            by_method.setdefault(interval.method, []).append(estimate.name)
    if by_method:
        methods = "; ".join(f"{method} for {_listed(names)}" for method, names in by_method.items())
        yield f"The {level_text(evaluation.options)} confidence intervals (CI) were calculated as follows: {methods}."
    without = [
        f"{each.name} of {quote(each.of_class)}" if each.of_class else each.name
        for each in estimates
        if not each.interval and not math.isnan(each.value) and each.metric.unit != "p"
    ]
    if without:
        yield f"No interval is given for {_listed(without)}."
        yield from dict.fromkeys(each.why_no_interval for each in estimates if not each.interval)


def write_up(results: Results) -> WriteUp:
    evaluation, view, indeterminate = results.evaluation, results.view, results.indeterminate
    if indeterminate and not indeterminate.found.are_left_out and not view.metrics:
        # The test has two classes. An average that takes "indeterminate" for a third is not one to quote.
        evaluation = indeterminate.evaluations["counted_wrong"]
        view = replace(view, metrics="recall,specificity,accuracy")
    estimates = _estimates(evaluation, view)
    areas, areas_method = _areas(evaluation, view)
    methods = joined(
        _comparison(results),
        *_left_out(results, estimates),
        _threshold(evaluation),
        *_averages(evaluation, estimates),
        *_intervals(evaluation, estimates),
        areas_method,
    )
    is_pending = any(each.interval and each.interval.is_pending for each in estimates)
    return WriteUp(joined(_results(evaluation, view, estimates), areas), methods, is_pending)
