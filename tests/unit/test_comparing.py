import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics as sk
from statsmodels.regression.linear_model import WLS
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint
from tests.benchmarks.coverage_differences import Population
from tests.comparisons import comparison_of
from tests.helpers import csv_of, report_of
from tests.tab import Tab

from confusion_explorer import explore
from confusion_explorer.analysis.comparing.groups import groups_of
from confusion_explorer.app.pipeline import Baseline, ModelCache, Pipeline
from confusion_explorer.cli import main
from confusion_explorer.model.design import Design
from confusion_explorer.model.settings import DEFAULTS
from confusion_explorer.reading.source import Text

seeds = st.integers(0, 10**6)


def two_models(seed, n=80):
    random = np.random.default_rng(seed)
    actual = random.integers(3, size=n)
    return actual, *(np.where(random.random(n) < skill, actual, random.integers(3, size=n)) for skill in (0.7, 0.5))


def against(text, pinned):
    return Pipeline(Text(text)).results(DEFAULTS, Baseline(Pipeline(Text(pinned)), DEFAULTS)).comparisons()[0]


@settings(max_examples=15)
@given(seeds)
def test_columns_stacks_and_pins_give_the_same_paired_result(seed):
    actual, one, other = two_models(seed)
    ids, mixed = np.arange(80), np.random.default_rng(seed).permutation(80)
    stacked = csv_of(
        model=["a"] * 80 + ["b"] * 80,
        id=[*ids, *mixed],
        actual=[*actual, *actual[mixed]],
        predicted=[*one, *other[mixed]],
    )
    expected = mcnemar(sk.confusion_matrix(one == actual, other == actual)).pvalue
    for comparison in (
        report_of(csv_of(actual=actual, pred_a=one, pred_b=other)).comparisons()[0],
        report_of(stacked).comparisons()[0],
        against(csv_of(actual=actual, predicted=one), csv_of(actual=actual, predicted=other)),
    ):
        by_id = {each.metric.id: each for each in comparison.differences}
        assert by_id["accuracy"].p == pytest.approx(expected)
        assert by_id["macro_f1"].theirs == pytest.approx(sk.f1_score(actual, other, average="macro"))
        assert comparison.paired.fixed == ((one == actual) & (other != actual)).sum()
        assert ("cannot tell them apart" in comparison.verdict) == (expected >= 0.05)


def test_the_paired_interval_matches_the_textbook_one_on_plenty_of_data():
    actual, one, other = two_models(1, 5000)
    gaps = (one == actual).astype(int) - (other == actual)
    interval = report_of(csv_of(actual=actual, pred_a=one, pred_b=other)).comparisons()[0].differences[0].interval
    reach = 1.96 * gaps.std() / np.sqrt(len(gaps))
    assert (interval.low, interval.high) == pytest.approx((gaps.mean() - reach, gaps.mean() + reach), abs=0.002)


def test_truths_that_differ_are_never_paired():
    actual, one, other = two_models(2)
    comparison = against(csv_of(actual=actual, predicted=one), csv_of(actual=actual[::-1], predicted=other[::-1]))
    assert (comparison.paired, comparison.method[:17]) == (None, "Compared unpaired")
    assert comparison.differences[0].interval.low < comparison.differences[0].value


@settings(max_examples=15)
@given(seeds)
def test_delongs_test_matches_its_definition(seed):
    random = np.random.default_rng(seed)
    actual = np.arange(40) % 2
    scores = (0.3 * actual + 0.7 * random.random((2, 40))).round(1)
    wins = np.sign(scores[:, actual == 1, None] - scores[:, None, actual == 0]) / 2 + 0.5
    gap = wins[0] - wins[1]
    error = np.sqrt((gap.mean(axis=0).var(ddof=1) + gap.mean(axis=1).var(ddof=1)) / 20)
    auc = report_of(csv_of(actual=actual, score_a=scores[0], score_b=scores[1])).comparisons()[0].differences[-1]
    assert (auc.value, auc.p) == pytest.approx((gap.mean(), 2 * stats.norm.sf(abs(gap.mean()) / error)), abs=1e-7)
    assert min(auc.interval.high - auc.value, auc.value - auc.interval.low) == pytest.approx(1.959964 * error)


def test_groups_name_the_worst_and_mark_the_small():
    site = np.array(["north"] * 100 + ["south"] * 100 + ["tiny"] * 4)
    actual = np.arange(204) % 2
    predicted = np.where((site == "tiny") | ((site == "south") & (np.arange(204) % 4 == 1)), 1 - actual, actual)
    groups = report_of(csv_of(actual=actual, predicted=predicted, site=site), group="site").groups()
    assert groups.rates[1].values.tolist() == [1, 0.5, 0]
    assert ends(groups.rates[0].interval(1)) == pytest.approx(proportion_confint(75, 100, method="wilson"))
    assert "worst group on accuracy is “tiny” (0.0%, from only 4 cases)" in groups.verdict
    assert "30 cases or more, the worst group on accuracy is “south” (75.0%)" in groups.verdict
    assert "recall for “1” is 50.0 points" in groups.verdict


def ends(interval):
    return interval.low, interval.high


def holds_zero(difference):
    return difference.interval.low <= 0 <= difference.interval.high


def test_a_group_with_few_positives_is_still_in_the_gap():
    counts = [90, 10, 40, 360, 92, 8, 40, 360, 2, 23, 20, 455, 0, 0, 10, 90]
    text = csv_of(actual=[1, 1, 0, 0] * 4, predicted=[1, 0, 1, 0] * 4, site=np.repeat(list("abcd"), 4), count=counts)
    verdict = report_of(text, group="site").groups().verdict
    assert "recall for “1” is 84.0 points, from “c” (8.0%, from only 25 cases)" in verdict
    assert "Accuracy flatters “c”" in verdict
    assert "no case to measure recall for “1” on in “d”" in verdict
    assert "best" not in verdict


def test_a_group_whose_rows_are_all_left_out_is_named():
    text = "actual,predicted,site\n" + "1,1,a\n0,1,a\n1,1,b\n0,0,b\n" * 3 + "1,,c\n"
    assert "No case is counted in “c”" in report_of(text, group="site").groups().verdict


def test_groups_do_not_depend_on_the_scale_of_weights():
    actual, predicted, _ = two_models(3)
    cases = report_of(csv_of(actual=actual, predicted=predicted, site=["a"] * 60 + ["b"] * 20)).evaluation.cases
    results = []
    for scale in (0.01, 1000):
        weighted = replace(cases, design=Design(sampling_weights=scale * (1.0 + np.arange(80) % 3)))
        groups = groups_of(ModelCache(weighted).evaluation(DEFAULTS.decide, DEFAULTS.measure), "site")
        assert groups.sizes.tolist() == [60, 20]
        results.append([end for rate in groups.rates for end in ends(rate.interval(1))])
    assert results[0] == pytest.approx(results[1])


@pytest.mark.parametrize("wrong", [[0, 1, 2, 3], [0, 2, 4, 6]])
def test_four_cases_to_none_prove_nothing(wrong):
    actual = np.arange(100) % 2
    one = np.where(np.arange(100) < 90, actual, 1 - actual)
    other = np.where(np.isin(np.arange(100), wrong), 1 - actual, one)
    comparison = report_of(csv_of(actual=actual, pred_a=one, pred_b=other)).comparisons()[0]
    assert "cannot tell them apart" in comparison.verdict
    assert all(map(holds_zero, comparison.differences))


@settings(max_examples=40)
@given(seeds, st.sampled_from(["", "weights", "strata"]), st.sampled_from([1, 5]), st.booleans())
def test_a_test_and_its_interval_agree(seed, design, cluster_size, is_paired):
    random, population = np.random.default_rng(seed), Population(70, (2.5, 1.2), 2, 0.5, cluster_size, design)
    other = None if is_paired else population.sample(random, 50)
    for test in comparison_of(*population.sample(random, 70), other).tests.values():
        if 1e-6 < test.p < 0.45:
            assert test.ends(1 - 0.99 * test.p)[0] < 0 < test.ends(1 - 0.99 * test.p)[1]
            assert np.prod(test.ends(1 - 1.01 * test.p)) > 0


def test_the_unpaired_test_is_yates():
    random, population = np.random.default_rng(0), Population(70)
    comparison = comparison_of(*population.sample(random, 70), population.sample(random, 50))
    table = [[side.measures.tally.correct, side.measures.tally.wrong] for side in (comparison.ours, comparison.theirs)]
    assert comparison.differences[0].p == pytest.approx(stats.chi2_contingency(table).pvalue)


@settings(max_examples=15)
@given(seeds)
def test_verdicts_and_intervals_allow_for_the_number_of_rivals(seed):
    actual, one, other = two_models(seed)
    third = np.where(np.arange(80) % 12 == 0, (actual + 1) % 3, one)
    fourth = np.where(np.arange(80) < 50, other, one)
    comparisons = report_of(csv_of(actual=actual, pred_a=one, pred_b=other, pred_c=third, pred_d=fourth)).comparisons()
    rejected, adjusted, *_ = multipletests([each.differences[0].p for each in comparisons], method="holm")
    assert [each.differences[0].adjusted_p for each in comparisons] == pytest.approx(adjusted)
    for comparison, is_rejected in zip(comparisons, rejected, strict=True):
        assert "Holm’s correction for 3 rivals" in comparison.verdict
        assert ("beats" in comparison.verdict) == is_rejected != holds_zero(comparison.differences[0])


def test_clustered_errors_agree_with_statsmodels():
    truth, models, design = Population(0, cluster_size=20, design="weights").sample(np.random.default_rng(0), 6000)
    weights, clusters = design["sampling_weights"], design["clusters"]
    by_id = {each.metric.id: each for each in comparison_of(truth, models, design).differences}

    def reach(values, rows=slice(None)):
        model = WLS(values[rows], np.ones(6000)[rows], weights[rows])
        return 1.96 * model.fit(cov_type="cluster", cov_kwds={"groups": clusters[rows]}).bse[0]

    gaps = 1.0 * (models[0][0] == truth) - (models[1][0] == truth)
    influence = np.zeros(6000)
    for side, sign in ((truth == 1, 1), (truth == 0, -1)):
        one, other = (
            np.average(sign * (scores[side, None] - scores[~side]) > 0, axis=1, weights=weights[~side])
            for _, scores in models
        )
        influence[side] = (one - other - by_id["roc_auc"].value) * weights.sum() / weights[side].sum()
    expected = {"accuracy": reach(gaps), "recall": reach(gaps, truth == 1), "roc_auc": reach(influence)}
    for id, wanted in expected.items():  # the imaginary cases and exact tails add a little
        assert 0.98 * wanted < np.ptp(ends(by_id[id].interval)) / 2 < 1.12 * wanted


@pytest.mark.parametrize("is_paired", [True, False])
def test_comparisons_do_not_depend_on_the_scale_of_weights(is_paired):
    truth, models, design = Population(0, design="weights").sample(np.random.default_rng(0), 200)
    results = []
    for scale in (0.001, 1000):
        sample = truth, models, {"sampling_weights": scale * design["sampling_weights"]}
        comparison = comparison_of(*sample, None if is_paired else sample)
        results.append([number for each in comparison.differences for number in (each.p, *ends(each.interval))])
        if is_paired:
            assert comparison.paired.fixed == ((models[0][0] == truth) & (models[1][0] != truth)).sum()
    assert results[0] == pytest.approx(results[1], nan_ok=True)


def test_averages_over_tiny_classes_have_no_interval():
    comparison = comparison_of(*Population(0, classes=100).sample(np.random.default_rng(0), 150))
    assert [each.metric.id for each in comparison.differences if each.interval] == ["accuracy", "mcc"]
    assert "Many classes have fewer than 3 cases" in comparison.method


def test_three_clusters_give_no_test():
    comparison = comparison_of(*Population(0, cluster_size=50).sample(np.random.default_rng(0), 150))
    assert not any(each.interval for each in comparison.differences)
    assert "cannot be tested" in comparison.verdict
    assert "fewer than 5 clusters" in comparison.method


ACTUAL = np.arange(40) % 2
SCORES = (0.45 * ACTUAL + np.linspace(0, 0.5, 40)).round(2)
TWO_SCALES = csv_of(actual=ACTUAL, score_a=SCORES, score_b=(100 * SCORES).round())


def thresholds_of(data):
    return dict(zip(data["comparisons"][0]["models"], data["comparisons"][0]["thresholds"], strict=True))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_number_is_for_one_model_and_a_goal_for_each():
    def thresholds(**options):
        return thresholds_of(explore(ACTUAL, scores={"a": SCORES, "b": (100 * SCORES).round()}, **options))

    assert thresholds(threshold=0.3) == {"a": 0.3, "b": 47.5}
    assert thresholds(threshold=0.3, model_threshold={"b": 30}) == {"a": 0.3, "b": 30}
    tuned = thresholds(threshold="f1")
    assert tuned["b"] == pytest.approx(100 * tuned["a"], abs=1)


def test_a_threshold_for_no_model_is_not_passed_over():
    assert "no model has that name" in report_of(TWO_SCALES, model_threshold=[("c", 1)]).notices[-1].message


def test_another_file_has_its_own_threshold(tmp_path, capsys):
    (tmp_path / "a.csv").write_text(csv_of(actual=ACTUAL, score=SCORES))
    (tmp_path / "b.csv").write_text(csv_of(actual=ACTUAL, score=(100 * SCORES).round()))
    command = ["report", str(tmp_path / "a.csv"), "--against", str(tmp_path / "b.csv"), "--format", "json"]
    for flags, expected in (([], 47.5), (["--model-threshold", "b.csv", "30"], 30)):
        main([*command, "--threshold", "0.3", *flags])
        assert json.loads(capsys.readouterr().out)["comparisons"][0]["thresholds"] == [0.3, expected]


def test_a_number_stays_with_its_model_when_another_is_shown():
    tab = Tab(TWO_SCALES, "?threshold=0.3")
    one, other = tab.data["comparisons"][0]["models"]
    assert thresholds_of(tab.change(model=other).data) == {one: 0.3, other: 47.5}
    assert thresholds_of(tab.change(threshold="60").change(model=one).data) == {one: 0.3, other: 60}
    assert thresholds_of(tab.change(threshold="0.4").data) == {one: 0.4, other: 60}
    assert thresholds_of(tab.undo().undo().data) == {one: 0.3, other: 60}
