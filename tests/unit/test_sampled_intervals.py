"""Intervals and tests under weights, clusters and strata. All data but the published map is invented."""

import numpy as np
import pytest
import statsmodels.api as sm
from tests.benchmarks.coverage import coverage
from tests.benchmarks.coverage_designs import MAP, MAP_SIZES, scenario
from tests.helpers import sampled_evaluation

from confusion_explorer.analysis.areas import areas_of
from confusion_explorer.model.design import Design
from confusion_explorer.stats.metrics.catalogue import CATALOGUE


def invented(seed, cases=400, classes=3):
    random = np.random.default_rng(seed)
    actual = random.integers(0, classes, cases)
    predicted = np.where(random.random(cases) < 0.7, actual, random.integers(0, classes, cases))
    return actual, predicted, random


def ends(evaluation, id, place=1):
    interval = evaluation.intervals.of(id, place)
    return (interval.low, interval.high) if interval else ()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("is_clustered", [False, True])
def test_standard_errors_are_statsmodels_sandwich_errors(seed, is_clustered):
    actual, predicted, random = invented(seed)
    weights, clusters = random.lognormal(size=400), random.integers(0, 30, 400)
    design = Design(sampling_weights=weights, clusters=clusters if is_clustered else None)
    measures = sampled_evaluation(actual, predicted, design).measures
    groups = clusters if is_clustered else np.arange(400)
    trials = {"accuracy": actual >= 0, "recall": actual == 0, "precision": predicted == 0}
    for id, is_trial in trials.items():
        model = sm.WLS((actual == predicted) * is_trial * 1.0, is_trial * 1.0, weights)
        fit = model.fit(cov_type="cluster", cov_kwds={"groups": groups})
        ours = measures.proportion(CATALOGUE[id])
        assert (ours.value[0], ours.variance[0]) == pytest.approx((fit.params[0], fit.bse[0] ** 2))


@pytest.mark.parametrize("scale", [1e-6, 0.37, 1e9])
def test_nothing_depends_on_the_scale_of_the_weights(scale):
    actual, predicted, random = invented(1)
    weights = random.lognormal(size=400)
    one, other = (sampled_evaluation(actual, predicted, Design(None, weights * by)) for by in (1, scale))
    for id in CATALOGUE:
        assert other.measures.value(id, 1) == pytest.approx(one.measures.value(id, 1), rel=1e-6), id
        assert ends(other, id) == pytest.approx(ends(one, id), rel=1e-3), id


@pytest.mark.parametrize("kind", ["weights", "copies"])
def test_equal_weights_and_copies_in_a_cluster_add_nothing(kind):
    actual, predicted, _ = invented(2, 200)
    plain = sampled_evaluation(actual, predicted, Design())
    if kind == "weights":
        sampled = sampled_evaluation(actual, predicted, Design(None, np.full(200, 1000.0)))
    else:
        rows = np.repeat(np.arange(200), 5)
        sampled = sampled_evaluation(actual[rows], predicted[rows], Design(clusters=rows))
    for id in (
        "accuracy",
        "error_rate",
        "recall",
        "npv",
        "f1",
        "mcc",
        "macro_f1",
        "lr_positive",
    ):
        assert ends(sampled, id) == pytest.approx(ends(plain, id), rel=0.03), id
    assert sampled.measures.value("mcnemar_exact_p", 1) == pytest.approx(plain.measures.value("mcnemar_exact_p", 1))
    assert np.log(sampled.value("no_information_p")) == pytest.approx(np.log(plain.value("no_information_p")), rel=0.02)


def test_an_excluded_class_keeps_the_micro_averages_intervals_right():
    actual, predicted, _ = invented(4)
    plain, weighted = (
        sampled_evaluation(actual, predicted, Design(None, weights), exclude=("0",))
        for weights in (None, np.full(400, 0.1))
    )
    for id in ("micro_precision", "micro_recall", "micro_f1", "weighted_recall"):
        assert ends(weighted, id) == pytest.approx(ends(plain, id), abs=0.006), id


def test_a_few_clusters_get_a_reason_in_place_of_intervals():
    actual, predicted, random = invented(3)
    evaluation = sampled_evaluation(actual, predicted, Design(clusters=random.integers(0, 3, 400)))
    assert not ends(evaluation, "accuracy")
    assert "too few clusters" in evaluation.intervals.why_none("accuracy", 1)
    assert np.isnan(evaluation.value("no_information_p"))


def test_the_published_map_has_its_published_errors():
    predicted, actual = np.nonzero(MAP)
    weights = (MAP_SIZES / MAP.sum(1))[predicted]
    design = Design(MAP[predicted, actual] * 1.0, weights, strata=predicted, has_stratum_sizes=True)
    evaluation = sampled_evaluation(actual, predicted, design)
    areas = areas_of(evaluation)
    assert [area.value for area in areas] == pytest.approx([21_158, 11_686, 285_770, 581_386], abs=1)
    assert [1.96 * area.standard_error for area in areas] == pytest.approx([6158, 3756, 15_510, 16_282], abs=1)
    assert (areas[0].interval.low, areas[0].interval.high) == pytest.approx((15_000, 27_316), abs=1)
    margins = {
        id: 1.96 * np.sqrt(evaluation.measures.proportion(CATALOGUE[id]).variance) for id in ("precision", "recall")
    }
    assert margins["precision"] == pytest.approx([0.07, 0.10, 0.04, 0.02], abs=0.005)
    assert margins["recall"][0] == pytest.approx(0.21, abs=0.005)


@pytest.mark.parametrize("name", ["40 clusters of about 5, each of one class", "The same map, 10 cases a stratum"])
def test_proportions_hold_their_level(name):
    for id, counts in coverage(scenario(name), ["accuracy", "recall", "precision"], 150).items():
        assert counts.held >= 0.9 * counts.shown > 100, id


@pytest.mark.parametrize("each", [1, 2, 3])
def test_tiny_strata_do_not_narrow_the_bootstrap(each):
    actual, predicted, _ = invented(5, 120, 2)
    plain, sampled = (sampled_evaluation(actual, predicted, Design(strata=s)) for s in (None, np.arange(120) // each))
    assert ends(sampled, "mcc") == pytest.approx(ends(plain, "mcc"), abs=0.02)


def test_strata_that_are_the_true_classes_give_no_areas():
    actual, predicted, _ = invented(6)
    assert not areas_of(sampled_evaluation(actual, predicted, Design(None, actual + 1.0, None, actual, True)))
