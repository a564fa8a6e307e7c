import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from scipy.special import expit, logit
from tests.benchmarks.coverage_scores import STUDIES, Study, coverage, summary_of

from confusion_explorer.model.design import Design
from confusion_explorer.model.options import MeasureOptions
from confusion_explorer.stats.scores.catalogue import score_values
from confusion_explorer.stats.scores.influence import influence_on
from confusion_explorer.stats.uncertainty.units import Units


def drawn(size, cases=120):
    shares = np.ones(size) / size
    truth, scores, _ = Study("", cases, tuple(shares), 1).draw(np.random.default_rng(size), cases, shares)
    return truth, scores.round(2) if size == 2 else scores


def measured(truth, scores, **design):
    return score_values(summary_of(truth, scores, Design(**design)), MeasureOptions())


def ends_of(values):
    return np.array([(each.interval.low, each.interval.high) for each in values.values() if each.interval])


@pytest.mark.parametrize("size", [2, 4])
def test_influences_are_those_of_the_infinitesimal_jackknife(size):
    truth, scores = drawn(size, 40)
    scores[3] = np.nan
    weights = np.random.default_rng(0).lognormal(size=40)
    summary = summary_of(truth, scores, Design(sampling_weights=weights))
    values = score_values(summary, MeasureOptions(interval="none"))
    nudged = [measured(truth, scores, counts=weights + step) for step in 1e-6 * np.eye(40)]
    for id in values.keys() - {"calibration_error"}:
        slopes = [(each[id].value - values[id].value) / 1e-6 for each in nudged]
        assert influence_on(id, values[id].value, summary) == pytest.approx(slopes, abs=1e-6), id


def test_the_clustered_error_of_a_loss_agrees_with_statsmodels():
    (truth, scores), random = drawn(2), np.random.default_rng(1)
    design = Design(sampling_weights=random.lognormal(size=120), clusters=random.integers(15, size=120))
    model = sm.WLS((truth - scores) ** 2, np.ones(120), design.sampling_weights)
    fit = model.fit(cov_type="cluster", cov_kwds={"groups": design.clusters})
    influence = influence_on("brier", fit.params[0], summary_of(truth, scores, design))
    assert Units(design, 120).variance(influence) ** 0.5 == pytest.approx(fit.bse[0])


def test_auc_has_delongs_error_on_the_logit_scale():
    truth, scores = drawn(2, 60)
    wins = (np.sign(scores[truth == 1, None] - scores[truth == 0]) + 1) / 2
    auc, error = wins.mean(), np.hypot(stats.sem(wins.mean(axis=0)), stats.sem(wins.mean(axis=1)))
    ends = expit(stats.t.interval(0.95, min(wins.shape) - 1, logit(auc), error / (auc * (1 - auc))))
    assert ends_of(measured(truth, scores))[0] == pytest.approx(ends)


@pytest.mark.parametrize("size", [2, 4])
def test_neither_the_scale_of_weights_nor_copies_in_a_cluster_narrow_an_interval(size):
    truth, scores = drawn(size)
    plain, weights = ends_of(measured(truth, scores)), np.random.default_rng(0).uniform(1, 2, 120)
    small, large = (ends_of(measured(truth, scores, sampling_weights=weights * scale)) for scale in (1e-6, 1e6))
    assert small == pytest.approx(large)
    rows = np.repeat(np.arange(120), 5)
    assert ends_of(measured(truth[rows], scores[rows], clusters=rows)) == pytest.approx(plain, abs=0.015)


@pytest.mark.parametrize("swaps", [0, 1])
def test_a_near_perfect_ranking_gets_a_useful_interval(swaps):
    truth, scores = np.repeat([0, 1], 50), np.linspace(0, 1, 100)
    scores[50] -= 0.015 * swaps
    for low, high in ends_of(measured(truth, scores))[:2]:
        assert 0.9 < low < 0.98
        assert high > 0.999


def test_an_interval_is_withheld_with_its_reason():
    truth, scores = drawn(2)
    few = measured((np.arange(120) < 3).astype(int), scores)["roc_auc"]
    assert (few.interval, few.withheld) == (None, "No interval: it needs at least 5 cases in each class.")
    clustered = measured(truth, scores, clusters=np.arange(120) % 3)
    assert not any(each.interval for each in clustered.values())
    assert "too few clusters" in clustered["brier"].withheld


def test_auc_with_ten_positives_is_covered():
    study = next(each for each in STUDIES if each.name.startswith("10 positives"))
    assert coverage(study, 300)["roc_auc"] >= 0.9
