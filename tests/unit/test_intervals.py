import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.contingency_tables import Table2x2
from statsmodels.stats.proportion import proportion_confint
from tests.benchmarks.coverage import coverage, independent, population_of
from tests.helpers import evaluation_of_counts, report_of

from confusion_explorer.stats.uncertainty.distributions import binomial_at_least
from confusion_explorer.stats.uncertainty.proportions import clopper_pearson, wilson
from confusion_explorer.views.exports.data import to_data

samples = (st.integers(1, 40) | st.integers(1, 10**9)).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n)))


def ends(evaluation, id):
    interval = evaluation.interval(id)
    return interval.low, interval.high


@given(samples, st.sampled_from([0.5, 0.9, 0.95, 0.9999]))
def test_proportions_agree_with_statsmodels(sample, level):
    for ours, method in ((wilson, "wilson"), (clopper_pearson, "beta")):
        expected = proportion_confint(*sample, 1 - level, method)
        assert tuple(map(float, ours(*np.array(sample, float), level))) == pytest.approx(expected, rel=1e-6, abs=1e-14)


@given(samples, st.floats(1e-6, 1), st.floats(-4, 4))
def test_binomial_tails_agree_with_scipy(sample, anywhere, z):
    hits, n = sample
    nearby = np.clip((hits + z * np.sqrt(hits * (n - hits) / n + 1)) / n, 1e-9, 1)
    for chance in (anywhere, nearby):
        ours = binomial_at_least(*np.array([hits, n, chance]))
        assert ours == pytest.approx(stats.binom.sf(hits - 1, n, chance), rel=1e-5, abs=1e-250)


def test_ratios_agree_with_statsmodels():
    evaluation = evaluation_of_counts([[54, 32], [27, 231]])
    assert ends(evaluation, "diagnostic_odds_ratio") == pytest.approx(
        Table2x2([[231, 27], [32, 54]]).oddsratio_confint()
    )
    assert ends(evaluation, "lr_positive") == pytest.approx(Table2x2([[231, 27], [32, 54]]).riskratio_confint())
    assert ends(evaluation, "lr_negative") == pytest.approx(Table2x2([[27, 231], [54, 32]]).riskratio_confint())


@pytest.mark.parametrize("counts", [[[5, 0], [0, 5]], np.eye(3, dtype=int) * 4, np.eye(20, dtype=int)])
def test_a_small_perfect_sample_keeps_a_wide_interval(counts):
    for id in ("mcc", "kappa", "macro_f1", "balanced_accuracy", "g_mean"):
        low, high = ends(evaluation_of_counts(counts), id)
        assert (low < 0.9, high) == (True, 1), id


def test_the_bootstrap_is_the_same_however_it_is_interrupted():
    counts = np.random.default_rng(0).poisson(2, (15, 15))
    interrupted = evaluation_of_counts(counts)
    interrupted.intervals.bootstrap(None).draw_batch()
    ends(interrupted, "informedness")
    assert ends(interrupted, "mcc") == ends(evaluation_of_counts(counts), "mcc")


def test_the_bootstrap_covers_the_truth_on_small_samples():
    scenario = independent("", population_of(2, recall=(0.9, 0.9)), 20)
    assert all(cell.held >= 90 for cell in coverage(scenario, ["mcc", "macro_f1"], 100).values())


def test_a_matrix_of_fractional_cells_gets_no_interval():
    data = to_data(report_of("actual,predicted,count\na,a,1.5\na,b,0.25\nb,b,2"))
    assert {entry["interval"] for entry in data["metrics"].values()} == {None}
    assert "fractional" in data["metrics"]["no_information_p"]["note"]
