from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tests.helpers import csv_of, evaluation_of, evaluation_of_counts, labels_of, report_of
from tests.tab import Tab

from confusion_explorer.analysis.decision import Decision
from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.analysis.findings import findings_of, what_was_checked
from confusion_explorer.model.design import Design


def found(counts, **options):
    return {finding.code: finding for finding in findings_of(evaluation_of_counts(counts, **options))}


@pytest.mark.parametrize(
    ("code", "counts", "evidence"),
    [
        ("no-better-than-baseline", [[99, 0], [1, 0]], "99.0% against 99.0%"),
        ("never-predicted", [[99, 0], [1, 0]], "1 actual case missed"),
        ("dominant-confusion", [[60, 35, 1], [30, 70, 2], [1, 1, 100]], "from 76.7% to 98.3%"),
        ("catch-all", [[30, 1, 20], [0, 25, 25], [1, 0, 49]], "45 of the 47 errors, from 2 classes"),
        ("spread-errors", [[95, 2, 2, 1], [2, 95, 2, 1], [1, 2, 95, 2], [20, 19, 21, 40]], "60 misses go to 3 classes"),
        ("averages-apart", [[950, 10], [30, 10]], "quote the macro average"),
        ("small-class", [[90, 5], [1, 3]], "4 cases"),
        ("empty-row", [[50, 2, 1], [3, 50, 0], [0, 0, 0]], "counts as 0"),
        ("chance-level", [[34, 33, 33], [32, 35, 33], [34, 32, 34]], "random pairing gives 33.3%"),
        ("weakest-class", [[900, 0, 63], [0, 900, 0], [0, 0, 37]], "is “2”. It has precision 37.0% (95% CI 28.2% to"),
        ("weakest-class", [[500, 500, 0], [500, 500, 63], [0, 0, 37]], "“2” has only precision 37.0%"),
        ("weakest-class", [[40, 10], [10, 40]], "“0”, “1”, in a tie"),
        ("lopsided-errors", [[5000, 5], [200, 4000]], "misses. In 200 of the 205 errors"),
        ("small-class", [[90, 5], [1, 3]], "About 100 such cases"),
        ("relabelling", [[2, 48, 0], [0, 1, 49], [47, 3, 0]], "from 2.0% to at least 96.0%"),
    ],
)
def test_finding(code, counts, evidence):
    assert evidence in found(counts)[code].message


@given(st.integers(2, 30), st.floats(0.92, 0.999), st.integers(0, 1000))
def test_a_good_classifier_on_plenty_of_data_raises_no_alarm(size, accuracy, seed):
    random = np.random.default_rng(seed)
    shares = np.full((size, size), (1 - accuracy) / (size - 1))
    np.fill_diagonal(shares, accuracy)
    counts = [random.multinomial(random.integers(1000, 2000), row) for row in shares]
    assert set(found(counts)) <= {"weakest-class"}


def test_a_remedy_gives_what_its_finding_promised():
    for code, counts, accuracy in (
        ("dominant-confusion", [[60, 35, 1], [30, 70, 2], [1, 1, 100]], 295 / 300),
        ("relabelling", [[2, 48, 0], [0, 1, 49], [47, 3, 0]], 0.96),
    ):
        remedy = found(counts)[code].remedies[0]
        assert evaluation_of_counts(counts, **remedy.add).value("accuracy") == pytest.approx(accuracy)


@pytest.mark.parametrize(
    ("options", "labels"),
    [
        ({}, "abcd"),
        ({"order": "entered"}, "dacb"),
        ({"order": "support"}, "cabd"),
        ({"order": "recall"}, "dacb"),
        ({"order": "clustered"}, "acdb"),
        ({"place": [["d", 1], ["a", 4]]}, "dbca"),
    ],
)
def test_class_orders(options, labels):
    evaluation = evaluation_of("actual,predicted\nd,b\na,c\na,a\nc,c\nc,c\nc,a\nb,b\nb,b", positive="c", **options)
    assert "".join(evaluation.matrix.labels) == labels
    assert (evaluation.value("accuracy"), evaluation.value("recall")) == (5 / 8, 2 / 3)


def test_findings_come_in_the_order_of_their_weight():
    codes = list(found([[95, 0], [5, 0]]))
    assert codes == ["no-better-than-baseline", "never-predicted", "weakest-class", "averages-apart", "small-class"]


def test_a_report_with_no_warning_says_what_was_checked():
    evaluation = evaluation_of_counts([[50, 0], [0, 50]])
    assert findings_of(evaluation) == []
    assert what_was_checked(evaluation, []).startswith("Checked for mixed-up labels")


def test_an_excluded_class_is_not_the_weakest():
    counts = [[30, 20, 20], [5, 90, 0], [5, 0, 200]]
    assert "“0”" in found(counts)["weakest-class"].claim
    assert "“1”" in found(counts, exclude=["0"])["weakest-class"].claim


@pytest.mark.parametrize(
    ("one", "other", "may_merge"),
    [
        ("Positive", "very negative", False),
        ("entailment", "contradiction", False),
        ("spam", "not_spam", False),
        ("safe", "unsafe", False),
        ("non-toxic", "toxic", False),
        ("-1", "1", False),
        ("HER2+", "HER2-", False),
        ("cat", "lynx", True),
        ("positive", "very positive", True),
    ],
)
def test_opposites_are_never_offered_for_merging(one, other, may_merge):
    finding = found([[60, 35, 1], [30, 70, 2], [1, 1, 100]], labels=[one, other, "else"])["dominant-confusion"]
    assert bool(finding.remedies) == ("merging" in finding.message) == may_merge


def test_two_real_classes_are_never_offered_for_merging():
    assert not found([[60, 35, 1], [30, 70, 2], [0, 0, 0]])["dominant-confusion"].remedies


@pytest.mark.parametrize(("repeats", "code"), [(1, "codings-differ"), (20, "relabelling")])
def test_different_codings_are_the_only_finding(repeats, code):
    report = report_of("actual,predicted\n" + "0,cat\n1,dog\n2,fox\n" * repeats)
    assert [finding.code for finding in findings_of(report.evaluation, report.notices)] == [code]


def test_relabelling_keeps_the_names():
    tab = Tab("actual,predicted\n" + "0,dog\n1,cat\n2,fox\n" * 20).press("Relabel the predictions")
    assert (sorted(tab.data["labels"]), tab.value("accuracy")) == (["cat", "dog", "fox"], 1)


def found_under(counts, design_for):
    actual, predicted = labels_of(counts)
    plain = evaluation_of(csv_of(actual=actual, predicted=predicted))
    cases = replace(plain.cases, design=design_for(len(actual)))
    evaluation = Evaluation.of(Decision(cases, None, plain.decision.options), plain.options)
    return {finding.code: finding.message for finding in findings_of(evaluation)}


@pytest.mark.parametrize(
    "counts",
    [
        [[7, 3], [4, 6]],
        [[95, 0], [5, 0]],
        [[90, 1], [30, 60]],
        [[2, 3], [3, 2]],
        [[30, 1, 20], [0, 25, 25], [1, 0, 49]],
        [[60, 35, 1], [30, 70, 2], [1, 1, 100]],
        [[34, 33, 33], [32, 35, 33], [34, 32, 34]],
    ],
)
def test_findings_do_not_depend_on_the_scale_of_weights(counts):
    def under(scale):
        return found_under(counts, lambda rows: Design(sampling_weights=np.full(rows, scale)))

    assert under(1024.0).keys() == under(1 / 1024).keys() == found(counts).keys()
    assert not any("1,024" in message or "5,120" in message for message in under(1024.0).values())


def test_a_class_of_tiny_weights_keeps_its_size():
    weights = np.repeat([1, 1e-300], [30, 5])
    findings = found_under([[28, 2], [1, 4]], lambda _: Design(sampling_weights=weights))
    assert "“1” has 5 cases" in findings["small-class"]


def test_errors_from_one_cluster_are_no_pattern():
    counts = [[100, 1], [30, 100]]
    clusters = np.arange(231)
    clusters[101:131] = 101
    assert "lopsided-errors" in found(counts)
    assert "lopsided-errors" not in found_under(counts, lambda _: Design(clusters=clusters))
