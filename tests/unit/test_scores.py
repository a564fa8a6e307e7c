import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve
from tests.helpers import codes_of, csv_of, evaluation_of, evaluation_of_counts, report_of

from confusion_explorer.analysis.findings import findings_of
from confusion_explorer.analysis.what_if import costs_of, population_of
from confusion_explorer.stats.scores.catalogue import SCORE_METRICS
from confusion_explorer.views.charts.chart import thinned

seeds = st.integers(0, 10**6)


def two_classes(seed):
    """Truths, tied scores and counts."""
    random = np.random.default_rng(seed)
    actual = np.concatenate([[0, 1], random.integers(2, size=random.integers(5, 60))])
    scores = (0.2 * actual + 0.01 + 0.78 * random.random(len(actual))).round(random.integers(1, 4))
    return actual, scores, random.integers(1, 5, len(actual))


def calibration_error(actual, scores):
    seen, said = calibration_curve(actual, scores, n_bins=10)
    sizes = np.unique(np.searchsorted(np.linspace(0, 1, 11)[1:-1], scores), return_counts=True)[1]
    return np.average(abs(seen - said), weights=sizes)


BINARY = {
    "roc_auc": sk.roc_auc_score,
    "average_precision": sk.average_precision_score,
    "brier": sk.brier_score_loss,
    "log_loss": sk.log_loss,
    "calibration_error": calibration_error,
}
MANY = {
    "macro_roc_auc": lambda a, s: sk.roc_auc_score(a, s, multi_class="ovr"),
    "weighted_roc_auc": lambda a, s: sk.roc_auc_score(a, s, multi_class="ovr", average="weighted"),
    "hand_till_auc": lambda a, s: sk.roc_auc_score(a, s, multi_class="ovo"),
    "log_loss": sk.log_loss,
    "brier": sk.brier_score_loss,
    **{f"top_{k}_accuracy": lambda a, s, k=k: sk.top_k_accuracy_score(a, s, k=k) for k in (2, 3, 5)},
}


def test_every_score_metric_has_a_reference():
    assert set(SCORE_METRICS) == set(BINARY) | set(MANY)


@given(seeds)
def test_two_class_scores_agree_with_scikit_learn(seed):
    actual, scores, counts = two_classes(seed)
    values = evaluation_of(csv_of(actual=actual, score=scores, count=counts)).score_values()
    for id, reference in BINARY.items():
        assert values[id].value == pytest.approx(reference(np.repeat(actual, counts), np.repeat(scores, counts))), id


@given(seeds)
def test_a_column_per_class_agrees_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    actual = np.concatenate([np.arange(6), random.integers(6, size=30)])
    scores = random.multinomial(16, np.ones(6) / 6, len(actual)) / 16
    values = evaluation_of(csv_of(actual=actual, **{f"p_{k}": scores[:, k] for k in range(6)})).score_values()
    for id, reference in MANY.items():
        assert values[id].value == pytest.approx(reference(actual, scores)), id


@given(seeds, st.sampled_from([0, 1]))
def test_a_threshold_is_at_or_above_whether_looked_up_or_counted(seed, positive):
    actual, scores, _ = two_classes(seed)
    expected = sk.confusion_matrix(actual, np.where(scores >= scores[3], positive, 1 - positive)).tolist()
    for columns in ({}, {"predicted": actual}):
        evaluation = evaluation_of(
            csv_of(actual=actual, score=scores, **columns), threshold=scores[3], positive=positive, score_for=positive
        )
        if evaluation.scoring.kind == "binary":
            assert evaluation.matrix.dense().tolist() == expected


@given(seeds)
def test_tuned_thresholds_are_the_best_and_can_be_typed_back(seed):
    actual, scores, _ = two_classes(seed)
    text = csv_of(actual=actual, score=scores)
    fpr, tpr, cuts = sk.roc_curve(actual, scores, drop_intermediate=False)
    costs = 5 * (1 - tpr) * actual.sum() + fpr * (1 - actual).sum()
    best = evaluation_of(text, threshold="f1")
    assert best.value("f1") == pytest.approx(max(sk.f1_score(actual, scores >= cut, zero_division=0) for cut in cuts))
    assert evaluation_of(text, threshold=best.decision.cut.threshold.value).value("f1") == best.value("f1")
    assert evaluation_of(text, threshold="youden").value("informedness") == pytest.approx(max(tpr - fpr))
    assert costs_of(evaluation_of(text, threshold="cost", cost_fn=5)).total == pytest.approx(costs.min())
    assert evaluation_of(text, threshold="recall:0.8").value("fpr") == pytest.approx(fpr[tpr >= 0.8].min())
    assert evaluation_of(text, threshold="specificity:0.8").value("recall") == pytest.approx(
        tpr[fpr <= 0.2 + 1e-12].max()
    )


def test_confidence_is_never_taken_for_a_class_score():
    for name in ("confidence", "score"):
        text = csv_of(actual="aabbab", predicted="abbaab", **{name: [0.9, 0.6, 0.95, 0.55, 0.8, 0.7]})
        report = report_of(text, threshold=0.75)
        evaluation = report.evaluation
        assert (evaluation.scoring.kind, codes_of(report)) == ("confidence", ["threshold-unused"])
        assert list(evaluation.score_values()) == ["calibration_error"]


def test_a_backwards_score_is_questioned_and_can_be_turned():
    text = csv_of(actual=[0, 0, 0, 1, 1, 1], score=[0.9, 0.8, 0.4, 0.45, 0.2, 0.1])
    finding = findings_of(evaluation_of(text))[0]
    turned = evaluation_of(text, **finding.remedies[0].changes)
    assert (finding.code, turned.score_values()["roc_auc"].value) == ("reversed-score", pytest.approx(8 / 9))
    assert turned.score_values()["brier"].value == pytest.approx(
        sk.brier_score_loss([0, 0, 0, 1, 1, 1], [0.1, 0.2, 0.6, 0.55, 0.8, 0.9])
    )


def test_thinning_keeps_the_ends_and_the_shape():
    xs = np.linspace(0, 1, 100_000)
    ys = np.where(xs > 0.5, 1, xs**0.5 / 2)
    kept = thinned(xs, ys)
    assert len(kept) < 500
    assert abs(np.interp(xs, xs[kept], ys[kept]) - ys).max() < 0.01


def test_costs_and_prevalence():
    costs = costs_of(evaluation_of_counts([[4, 1, 0], [0, 6, 2], [1, 1, 5]]), [("1", "2", 10)])
    assert (costs.total, costs.baselines) == (23, [("1", 12), ("0", 15), ("2", 85)])
    population = population_of(evaluation_of_counts([[91, 9], [10, 90]]), 0.01)
    assert population.precision == pytest.approx(0.009 / (0.009 + 0.99 * 0.09))
    assert population.per_thousand == {"tp": 9, "fn": 1, "fp": 89, "tn": 901}


def test_many_distinct_scores_agree_with_scikit_learn_across_blocks():
    random = np.random.default_rng(5)
    actual = random.integers(2, size=40_000)
    scores = (1 / (1 + np.exp(0.5 - random.normal(actual)))).round(5)
    evaluation = evaluation_of(csv_of(actual=actual, score=scores))
    values = {id: each.value for id, each in evaluation.score_values().items()}
    assert [values[id] for id in ("roc_auc", "average_precision", "brier", "log_loss")] == pytest.approx(
        [
            measure(actual, scores)
            for measure in (sk.roc_auc_score, sk.average_precision_score, sk.brier_score_loss, sk.log_loss)
        ],
        rel=1e-10,
    )
    said, seen, _ = evaluation.scores.calibration
    assert np.stack([seen, said]) == pytest.approx(np.stack(calibration_curve(actual, scores, n_bins=10)))
