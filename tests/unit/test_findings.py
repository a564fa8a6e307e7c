import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tests.helpers import evaluation_of, evaluation_of_counts

from confusion_explorer.analysis.findings import findings_of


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
    assert found([random.multinomial(random.integers(1000, 2000), row) for row in shares]) == {}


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
    codes = list(found([[2, 48, 0, 0], [0, 1, 49, 0], [47, 3, 0, 0], [0, 3, 0, 0]]))
    assert codes == ["relabelling", "no-better-than-baseline", "never-predicted", "small-class"]
