"""An interval is shown only where it holds."""

import math

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.contingency_tables import Table2x2
from tests.benchmarks.coverage import coverage, independent, measures_of, population_of
from tests.helpers import evaluation_of_counts, report_of_counts

from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.stats.uncertainty.intervals import Intervals
from confusion_explorer.stats.uncertainty.withholding import UNSEEN_CLASSES
from confusion_explorer.views.exports.data import to_data
from confusion_explorer.views.exports.text import to_text

AVERAGES = ["macro_f1", "macro_precision", "balanced_accuracy"]


@pytest.mark.parametrize(
    ("population", "n"), [(population_of(100), 150), (population_of(50, tail=1.2, recall=(0.9, 0.4)), 500)]
)
def test_averages_over_small_classes_cover_the_truth(population, n):
    for cell in coverage(independent("", population, n), AVERAGES, 20).values():
        assert cell.shown >= 15
        assert cell.held >= 0.9 * cell.shown


def test_with_one_case_a_class_balanced_accuracy_is_as_unsure_as_accuracy():
    counts = np.eye(1000)
    counts[:270] = np.roll(counts[:270], 1, 1)
    intervals = Intervals(measures_of(counts))
    balanced, plain = intervals.of("balanced_accuracy", 0), intervals.of("accuracy", 0)
    assert (balanced.low, balanced.high) == pytest.approx((plain.low, plain.high), abs=0.004)


@pytest.mark.parametrize("counts", [np.eye(10) * 20 + 1, np.eye(3) * 4 + 1, [[90, 5, 0], [4, 80, 1], [1, 0, 1]]])
def test_ordinary_data_keeps_its_intervals(counts):
    intervals = Intervals(measures_of(np.array(counts)))
    assert all(intervals.of(id, 0) for id, metric in CATALOGUE.items() if metric.unit != "p" and not metric.needs_dense)


def test_a_withheld_interval_gives_its_reason_once_in_each_table():
    report = report_of_counts(np.diag([9, 5, *[1] * 8]))
    metrics = to_data(report)["metrics"]
    assert (metrics["macro_f1"]["interval"], metrics["macro_f1"]["no_interval"]) == (None, UNSEEN_CLASSES)
    assert "no_interval" not in metrics["accuracy"]
    text = to_text(report)
    assert f"No interval for balanced accuracy, macro precision and macro F1. {UNSEEN_CLASSES}" in text
    assert text.partition("Methods:")[0].count(UNSEEN_CLASSES) == 2


def test_without_false_positives_the_ratios_have_a_lower_end():
    report = report_of_counts([[50, 0], [10, 40]])
    corrected = Table2x2([[40.5, 10.5], [0.5, 50.5]])
    lows = {"lr_positive": corrected.riskratio_confint()[0], "diagnostic_odds_ratio": corrected.oddsratio_confint()[0]}
    for id, low in lows.items():
        assert report.evaluation.interval(id).high == math.inf
        assert to_data(report)["metrics"][id]["interval"] == [pytest.approx(low), None]


def test_without_misses_the_negative_ratio_starts_at_zero():
    interval = evaluation_of_counts([[40, 10], [0, 50]]).interval("lr_negative")
    assert interval.low == 0 < interval.high < 1


@pytest.mark.parametrize("n", [1, 2, 5, 15, 40])
def test_a_proportion_covers_nearly_every_rate(n):
    intervals = [Intervals(measures_of(np.array([[k, n - k], [1, 1]]))).of("recall", 0) for k in range(n + 1)]
    chances = np.linspace(0.001, 0.999, 999)
    held = sum(
        stats.binom.pmf(k, n, chances) * ((each.low <= chances) & (chances <= each.high))
        for k, each in enumerate(intervals)
    )
    assert held.mean() > 0.94
    assert np.mean(held > 0.9) > 0.85
    assert intervals[1].method == ("modified Wilson" if n == 1 else "Wilson")


def test_the_largest_of_like_classes_allows_for_luck():
    cell = coverage(independent("", population_of(20), 400), ["no_information_rate"], 100)["no_information_rate"]
    assert cell.held >= 90


def test_weighted_precision_is_withheld_for_hundreds_of_small_classes():
    intervals = Intervals(measures_of(4 * np.eye(300) + np.roll(np.eye(300), 1, 1)))
    assert "biases this average" in intervals.why_none("weighted_precision", 0)
    assert not intervals.why_none("macro_precision", 0)
