"""A class left out of the averages."""

import numpy as np
import pytest
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint
from tests.helpers import csv_of, evaluation_of_counts, labels_of, refusal_of, report_of, report_of_counts
from tests.tab import Tab

from confusion_explorer import explore
from confusion_explorer.views.exports.python_code import to_python

COUNTS, LABELS = [[50, 3, 1], [2, 8, 0], [0, 1, 5]], ["background", "car", "bus"]
ROWS = csv_of(**dict(zip(("actual", "predicted"), (np.take(LABELS, side) for side in labels_of(COUNTS)), strict=True)))
SCORERS = {"precision": metrics.precision_score, "recall": metrics.recall_score, "f1": metrics.f1_score}


@pytest.mark.parametrize("seed", range(25))
def test_averages_equal_scikit_learns_with_labels(seed):
    random = np.random.default_rng(seed)
    size = random.integers(2, 7)
    counts = random.integers(1, 9, (size, size)) * (random.random((size, size)) < 0.6)
    excluded = random.choice(size, random.integers(1, size), replace=False).tolist()
    kept = [at for at in range(size) if at not in excluded]
    counts[kept[0], kept[0]] += 1
    evaluation = evaluation_of_counts(counts, exclude=list(map(str, excluded)), order="support")
    for how in ("macro", "weighted", "micro"):
        for id, score in (SCORERS | {"jaccard": metrics.jaccard_score}).items():
            wanted = score(*labels_of(counts), labels=kept, average=how, zero_division=0)
            assert evaluation.value(f"{how}_{id}") == pytest.approx(wanted)
    assert evaluation.value("balanced_accuracy") == pytest.approx(
        evaluation_of_counts(counts).value("balanced_accuracy")
    )


@pytest.mark.parametrize(("id", "trials"), [("micro_precision", 18), ("micro_recall", 16), ("weighted_recall", 16)])
def test_pooled_rates_get_the_interval_of_their_own_counts(id, trials):
    interval = evaluation_of_counts(COUNTS, LABELS, exclude=["background"]).interval(id)
    assert (interval.low, interval.high) == pytest.approx(proportion_confint(13, trials, method="wilson"))


@pytest.mark.parametrize(
    "population", [COUNTS, [[50, 0, 0], [0, 8, 3], [0, 3, 5]], [[50, 2, 2], [2, 20, 0], [1, 0, 9]]]
)
def test_micro_f1s_interval_covers(population):
    random, shares = np.random.default_rng(1), np.ravel(population) / np.sum(population)

    def measured(counts):
        return evaluation_of_counts(counts, exclude=["0"])

    truth = measured(population).value("micro_f1")
    intervals = [measured(random.multinomial(150, shares).reshape(3, 3)).interval("micro_f1") for _ in range(300)]
    assert 0.91 <= np.mean([each.low <= truth <= each.high for each in intervals]) <= 0.985


def test_a_rival_with_other_classes_leaves_out_the_same_one():
    truth, ours, theirs = list("bbbccddd"), list("bbcccddb"), list("abbcbdda")
    results = explore(truth, {"ours": ours, "theirs": theirs}, exclude=["b"]).to_dict()
    wanted = [
        metrics.f1_score(truth, answers, labels=list(kept), average="macro")
        for answers, kept in ((ours, "cd"), (theirs, "acd"))
    ]
    assert results["comparisons"][0]["metrics"]["macro_f1"]["values"] == pytest.approx(wanted)


def test_the_python_gives_the_same_averages():
    report, program = report_of_counts(COUNTS, LABELS, exclude=["background"]), {}
    exec(to_python(report), program)
    for id in ("macro_f1", "micro_f1", "weighted_precision"):
        assert program["results"][id] == pytest.approx(report.evaluation.value(id))


def test_an_unknown_class_or_every_class_is_refused():
    assert "no class “lorry”" in refusal_of(ROWS, exclude=["lorry"]).message
    assert "Every class" in refusal_of(ROWS, exclude=LABELS).message


def test_the_page_offers_it_and_the_choice_outlasts_a_rename_and_a_move():
    wanted = report_of(ROWS, exclude=["background"]).evaluation.value("macro_f1")
    tab = Tab(ROWS).press("out of the averages").rename("background", "nothing").move("background", 2)
    assert (tab.data["excluded"], tab.value("macro_f1")) == (["nothing"], pytest.approx(wanted))
    assert "equal this accuracy" not in tab.html()
    assert tab.open("actual,predicted\nA,A\nO,B\nB,AB\nAB,O\n").data["excluded"] == []
    assert "Leave “O”" not in tab.html()
