"""Input and settings that once gave a wrong number, a false alarm or a crash."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from tests.helpers import codes_of, csv_of, report_of, report_of_counts
from tests.whole_report import exported, session_of, settled

from confusion_explorer import Refusal, explore
from confusion_explorer.analysis.comparing.comparison import comparisons_of
from confusion_explorer.analysis.findings import findings_of
from confusion_explorer.reading.source import Text
from confusion_explorer.views.data import to_data
from confusion_explorer.views.exports import export

TRUTH = [0, 0, 0, 1, 1, 1, 1, 1]
SCORE = [0.1, 0.25, 0.6, 0.4, 0.7, 0.8, 0.9, 0.95]
OTHER = [0.3, 0.8, 0.45, 0.5, 0.2, 0.9, 0.6, 0.7]
SAID, OTHER_SAID = ([int(score >= 0.5) for score in scores] for scores in (SCORE, OTHER))
ROWS = np.array([[0.7, 0.2, 0.1], [0.1, 0.8, 0.1], [0.2, 0.2, 0.6]])


def compared(report, id):
    return next((each.ours, each.theirs) for each in comparisons_of(report)[0].differences if each.metric.id == id)


def pinned_report(text, then, now):
    session = session_of(Text(text))
    session.on_pin({"options": then, "pinned": True})
    return session._report({"options": now})


@pytest.mark.parametrize("name", ["score", "prob_1"])
@pytest.mark.parametrize("rename", [[("1", "ill")], [("0", "well"), ("1", "ill")], [("0", "yes"), ("1", "no")]])
def test_renaming_a_class_does_not_turn_the_score_round(name, rename):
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
    ).scoring.exists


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
    assert not any(each.interval for each in comparisons_of(report)[0].differences)


def test_a_stated_threshold_gives_the_same_split():
    text = csv_of(actual=[0, 1], score=[0.3, 0.1 + 0.2])
    stated = report_of(text, threshold="f1").decision.rule.split()[-1]
    assert report_of(text, threshold=stated).value("accuracy") == 1


def test_exports_count_the_cases_without_a_score():
    report = report_of(csv_of(actual=TRUTH, predicted=SAID, score=["", *SCORE[1:]]))
    assert all("Left out for a missing score: 1 case." in export(report, format) for format in ("json", "text"))


def test_a_cost_that_is_not_used_says_so():
    assert "cost-unused" in codes_of(report_of_counts(np.eye(3, dtype=int), cost_fn=5))
    assert "cost-unused" in codes_of(report_of_counts([[3, 1], [1, 3]], cost=[("0", "1", 5)]))


def test_luck_and_weak_models_raise_no_false_alarm():
    assert "relabelling" not in [each.code for each in findings_of(report_of_counts([[2, 3], [3, 2]]))]
    four_times_chance = np.ones((100, 100), int) + 3 * np.eye(100, dtype=int)
    assert "chance-level" not in [each.code for each in findings_of(report_of_counts(four_times_chance))]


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
    session = session_of(Text(text))
    assert settled(session, {"threshold": threshold})["n"]
    assert "html" in exported(session, {"threshold": threshold})


def test_groups_are_never_taken_for_predictions():
    assert explore(TRUTH, scores=SCORE, groups=TRUTH)["metrics"]["accuracy"]["value"] == 0.75
    assert not explore(TRUTH, SAID, groups=TRUTH[::-1])["comparisons"]
    assert not explore(list("abc"), list("abb"), groups=list("cab"))["comparisons"]


def test_rows_of_scores_follow_the_classes_in_any_spelling():
    for result in (
        explore([2, 1, 0], scores=ROWS, classes=[2.0, 1.0, 0.0]),
        explore([True, False], scores=[[0.9, 0.1], [0.2, 0.8]], classes=[1, 0]),
        explore(list("cab"), scores=pd.DataFrame(ROWS, columns=list("cab"))),
    ):
        assert result["metrics"]["accuracy"]["value"] == 1


def test_a_trees_probabilities_are_scores():
    assert explore([0, 1, 2], [0, 1, 2], scores=np.eye(3))["metrics"]["macro_roc_auc"]["value"] == 1


def test_a_dictionary_renames():
    assert explore(["no", "ok"], ["no", "ok"], rename={"no": "bad"}).labels == ["bad", "ok"]


@pytest.mark.parametrize(
    "given",
    [
        {"scores": ROWS, "classes": list("abc")},
        {"scores": ROWS, "classes": [2, 1, 0, 3]},
        {"scores": {"old": ROWS, "new": ROWS[::-1]}},
        {"scores": dict(enumerate(ROWS))},
        {"scores": np.where(ROWS > 0.75, np.inf, ROWS)},
    ],
)
def test_explore_refuses_what_it_could_only_guess(given):
    with pytest.raises(Refusal):
        explore([0, 1, 2], **given)
