"""Input and settings that once gave a wrong number, a false alarm or a crash."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score
from tests.helpers import codes_of, csv_of, report_of, report_of_counts
from tests.tab import Tab
from tests.whole_report import exported

from confusion_explorer.analysis.findings import findings_of
from confusion_explorer.app.pipeline import Baseline, Pipeline
from confusion_explorer.model.settings import strict_settings
from confusion_explorer.reading.source import Text
from confusion_explorer.views.exports.data import to_data
from confusion_explorer.views.exports.formats import export

TRUTH = [0, 0, 0, 1, 1, 1, 1, 1]
SCORE = [0.1, 0.25, 0.6, 0.4, 0.7, 0.8, 0.9, 0.95]
OTHER = [0.3, 0.8, 0.45, 0.5, 0.2, 0.9, 0.6, 0.7]
SAID, OTHER_SAID = ([int(score >= 0.5) for score in scores] for scores in (SCORE, OTHER))


def compared(report, id):
    return tuple(to_data(report)["comparisons"][0]["metrics"][id]["values"])


def pinned_report(text, then, now):
    return Pipeline(Text(text)).results(strict_settings(now), Baseline(Pipeline(Text(text)), strict_settings(then)))


@pytest.mark.parametrize("name", ["score", "prob_1"])
@pytest.mark.parametrize("rename", [[("1", "ill")], [("0", "well"), ("1", "ill")], [("0", "yes"), ("1", "no")]])
def test_renaming_a_class_never_inverts_its_score(name, rename):
    data = to_data(report_of(csv_of(actual=TRUTH, **{name: SCORE}), rename=rename))
    assert data["metrics"]["roc_auc"]["value"] == pytest.approx(roc_auc_score(TRUTH, SCORE))
    assert data["metrics"]["accuracy"]["value"] == 0.75


@pytest.mark.parametrize("name", ["score", "prob_a"])
def test_our_score_does_not_replace_a_rivals_predictions(name):
    text = csv_of(actual=TRUTH, pred_a=SAID, pred_b=OTHER_SAID, **{name: SCORE})
    assert compared(report_of(text, threshold=0.3), "accuracy") == (7 / 8, 6 / 8)


def test_another_models_score_is_not_ours():
    assert not report_of(
        csv_of(actual=TRUTH, pred_a=SAID, pred_b=OTHER_SAID, prob_a=SCORE), predicted="pred_b"
    ).evaluation.scores


def test_a_rivals_score_speaks_for_the_class_it_is_named_for():
    text = csv_of(actual=TRUTH, score=SCORE, prob_0=[1 - score for score in OTHER])
    aucs = compared(report_of(text, score="score", score_for="1"), "roc_auc")
    assert aucs == pytest.approx([roc_auc_score(TRUTH, scores) for scores in (SCORE, OTHER)])


def test_stacked_models_share_one_score_direction():
    text = csv_of(model="mmmnnn", actual="abbaab", score=[0.9, 0.1, 0.2, 0.8, 0.7, 0.1])
    assert compared(report_of(text), "roc_auc") == (1, 1)


def test_a_pinned_result_keeps_its_predictions_when_the_positive_class_changes():
    text = csv_of(actual=TRUTH, score_x=SCORE, score_y=OTHER)
    report = pinned_report(text, {"threshold": "recall:1"}, {"positive": "0", "score_for": "1", "score": "score_y"})
    assert compared(report, "accuracy")[1] == 7 / 8
    assert compared(report, "recall")[1] == 2 / 3
    assert compared(report, "roc_auc") == pytest.approx([roc_auc_score(TRUTH, scores) for scores in (OTHER, SCORE)])


def test_a_pinned_result_keeps_its_weights():
    report = pinned_report(csv_of(actual=TRUTH, predicted=SAID, count=[9] + [1] * 7), {}, {"count": "none"})
    assert compared(report, "accuracy") == (6 / 8, 14 / 16)


def test_no_intervals_means_none_in_comparisons_too():
    report = report_of(csv_of(actual=TRUTH, score_x=SCORE, score_y=OTHER), interval="none")
    assert not any(each.interval for each in report.comparisons()[0].differences)


def test_a_stated_threshold_gives_the_same_split():
    text = csv_of(actual=[0, 1], score=[0.3, 0.1 + 0.2])
    stated = report_of(text, threshold="f1").evaluation.decision.cut.rule.split()[-1]
    assert report_of(text, threshold=stated).evaluation.value("accuracy") == 1


def test_exports_count_the_cases_without_a_score():
    report = report_of(csv_of(actual=TRUTH, predicted=SAID, score=["", *SCORE[1:]]))
    assert all("Left out for a missing score: 1 case." in export(report, format) for format in ("json", "text"))


def test_a_cost_that_is_not_used_says_so():
    assert "cost-unused" in codes_of(report_of_counts(np.eye(3, dtype=int), cost_fn=5))
    assert "cost-unused" in codes_of(report_of_counts([[3, 1], [1, 3]], cost=[("0", "1", 5)]))


def test_luck_and_weak_models_raise_no_false_alarm():
    assert "relabelling" not in [each.code for each in findings_of(report_of_counts([[2, 3], [3, 2]]).evaluation)]
    four_times_chance = np.ones((100, 100), int) + 3 * np.eye(100, dtype=int)
    assert "chance-level" not in [each.code for each in findings_of(report_of_counts(four_times_chance).evaluation)]


@pytest.mark.parametrize(
    "text",
    [
        csv_of(actual=[0, 1, 1], score=[-1.79e308, 1.79e308, 0.5]),
        csv_of(actual="abc", predicted="abb", prob_a=[1e308] * 3, prob_b=[1e308] * 3, prob_c=[0.5] * 3),
        csv_of(actual="abca", predicted="abba", prob_a=["", 0.5, "", ""], prob_b=[0.5, "", "", ""], prob_c=[0.5] * 4),
        csv_of(actual=[0, 1, 1, 0, 1], predicted=[0, 1, 0, 0, 1], score=[0.2, "", "", "", ""], count=[0, 1, 2, 3, 1]),
    ],
)
@pytest.mark.parametrize("threshold", ["", "1e308", "specificity:1"])
def test_extreme_scores_are_drawn(text, threshold):
    tab = Tab(text).change(threshold=threshold)
    assert tab.settled()["n"]
    assert "html" in exported(tab)
