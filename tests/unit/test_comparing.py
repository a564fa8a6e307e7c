import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as sk
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import proportion_confint
from tests.helpers import csv_of, report_of

from confusion_explorer.app.pipeline import Baseline, Pipeline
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
    assert (auc.value, auc.interval.high - auc.value) == pytest.approx((gap.mean(), 1.959964 * error), abs=1e-7)


def test_groups_name_the_worst_and_mark_the_small():
    site = np.array(["north"] * 100 + ["south"] * 100 + ["tiny"] * 4)
    actual = np.arange(204) % 2
    predicted = np.where((site == "tiny") | ((site == "south") & (np.arange(204) % 4 == 1)), 1 - actual, actual)
    groups = report_of(csv_of(actual=actual, predicted=predicted, site=site), group="site").groups()
    assert groups.rates[1].values.tolist() == [1, 0.5, 0]
    assert (groups.rates[0].bounds.low[1], groups.rates[0].bounds.high[1]) == pytest.approx(
        proportion_confint(75, 100, method="wilson")
    )
    assert "worst group on accuracy is “south” (75.0%)" in groups.verdict
    assert "recall for “1” is 50.0 points" in groups.verdict
