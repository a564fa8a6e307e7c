import numpy as np
import pytest
from scipy.special import expit, log_softmax, softmax
from sklearn import metrics as sk
from tests.helpers import codes_of, csv_of, evaluation_of, report_of

from confusion_explorer import explore
from confusion_explorer.views.charts.scores import curves_of


def logits_for(size, cases=200):
    """Truths, and logits that share an offset in each row."""
    random = np.random.default_rng(size)
    actual = random.integers(size, size=cases)
    return actual, random.normal(size=(cases, size)) + 2 * np.eye(size)[actual] + random.normal(0, 4, (cases, 1))


def text_of(actual, table, stem="score", **more):
    return csv_of(actual=actual, **{f"{stem}_{at}": column for at, column in enumerate(table.T)}, **more)


def values_of(evaluation):
    return {id: scored.value for id, scored in evaluation.score_values().items()}


@pytest.mark.parametrize("size", [2, 4])
@pytest.mark.parametrize("kind", ["logits", "log-probabilities", "positive logits"])
def test_logits_go_through_softmax(size, kind):
    actual, logits = logits_for(size)
    table = {"logits": logits, "log-probabilities": log_softmax(logits, axis=1), "positive logits": logits + 50}[kind]
    evaluation = evaluation_of(text_of(actual, table, "logit" if kind == "positive logits" else "score"))
    assert values_of(evaluation)["log_loss"] == pytest.approx(sk.log_loss(actual, softmax(logits, axis=1)))
    assert "softmax" in evaluation.scoring.scores.remark


def test_explore_ranks_two_logits_by_their_difference():
    actual, logits = logits_for(2)
    auc = explore(actual, scores=logits).to_dict()["metrics"]["roc_auc"]
    assert auc["value"] == pytest.approx(sk.roc_auc_score(actual, logits[:, 1] - logits[:, 0]))
    assert "softmax" in auc["note"]


@pytest.mark.parametrize("size", [2, 4])
@pytest.mark.parametrize("kind", ["percentages", "rounded", "votes", "sigmoids", "missing code", "misnamed"])
def test_other_scores_stay_as_they_are(size, kind):
    actual, logits = logits_for(size)
    shares = softmax(logits, axis=1)
    table = {
        "percentages": (100 * shares).round(1),
        "rounded": shares.round(1),
        "votes": (37 * shares).round(),
        "sigmoids": expit(logits),
        "missing code": np.where(logits < -5, -1, expit(logits)),
        "misnamed": shares,
    }[kind]
    evaluation = evaluation_of(text_of(actual, table, "logit" if kind == "misnamed" else "score"), positive="1")
    assert values_of(evaluation)["roc_auc"] == pytest.approx(sk.roc_auc_score(actual == 1, table[:, 1]))
    assert not evaluation.scoring.scores.remark


ACTUAL, SAID = [0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1]
FOR_ZERO = [0.9, 0.8, 0.7, 0.4, 0.6, 0.3, 0.2, 0.1]


@pytest.mark.parametrize(
    ("name", "options", "auc", "notices"),
    [
        ("score", {}, 15 / 16, []),
        ("score", {"positive": "0"}, 15 / 16, []),
        ("prob_0", {}, 15 / 16, []),
        ("prob_1", {}, 1 / 16, ["score-direction"]),
        ("score", {"score_for": "1"}, 1 / 16, ["score-direction"]),
    ],
)
def test_predictions_show_the_direction_unless_it_is_stated(name, options, auc, notices):
    text = csv_of(actual=ACTUAL, predicted=SAID, **{name: FOR_ZERO})
    report = report_of(text, **options)
    assert (values_of(report.evaluation)["roc_auc"], codes_of(report)) == (auc, notices)
    for notice in report.notices:
        assert values_of(evaluation_of(text, **notice.remedies[0].changes))["roc_auc"] == 15 / 16


def test_explore_says_when_predictions_overrule_its_convention():
    with pytest.warns(UserWarning, match="high where the prediction is “0”"):
        result = explore(ACTUAL, SAID, scores=FOR_ZERO)
    assert result.to_dict()["metrics"]["roc_auc"]["value"] == 15 / 16
    assert explore(ACTUAL, scores=FOR_ZERO).to_dict()["metrics"]["roc_auc"]["value"] == 1 / 16


def test_a_percentage_that_is_high_for_both_predictions_is_confidence():
    text = csv_of(actual=ACTUAL, predicted=SAID, score=[90.5, 80, 70, 60, 60, 70, 80, 90])
    assert evaluation_of(text).scoring.kind == "confidence"


def test_calibration_of_many_classes_is_that_of_the_top_one():
    actual = np.arange(100) % 10
    top = np.where(np.arange(100) < 61, actual, (actual + 1) % 10)
    evaluation = evaluation_of(text_of(actual, np.where(np.eye(10)[top], 0.99, 0.01 / 9), "p"))
    assert values_of(evaluation)["calibration_error"] == pytest.approx(0.38)
    assert curves_of(evaluation)[-1].title == "Calibration of the top class"


@pytest.mark.parametrize("are_logits", [False, True])
@pytest.mark.parametrize("size", [3, 5])
def test_merging_classes_adds_their_probabilities(size, are_logits):
    actual, logits = logits_for(size)
    shares = softmax(logits, axis=1)
    evaluation = evaluation_of(text_of(actual, logits if are_logits else shares), rename=[("0", "1")])
    added = np.column_stack([shares[:, :2].sum(axis=1), shares[:, 2:]])
    assert values_of(evaluation)["log_loss"] == pytest.approx(sk.log_loss(np.maximum(actual, 1), added))


def test_scores_that_cannot_be_merged_say_so():
    actual, logits = logits_for(4)
    merge = {"rename": [("0", "1")]}
    sigmoids = report_of(text_of(actual, expit(logits)), **merge)
    assert (sigmoids.evaluation.scores, codes_of(sigmoids)) == (None, ["scores-unmerged"])
    text = csv_of(actual=actual, predicted=logits.argmax(axis=1), confidence=softmax(logits, axis=1).max(axis=1))
    assert codes_of(report_of(text, **merge)) == ["confidence-unmerged"]
    assert codes_of(report_of(text, rename=[("0", "zero")])) == []
