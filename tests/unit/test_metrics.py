from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose
from sklearn import metrics as sk
from tests.helpers import csv_of, evaluation_of, evaluation_of_counts, labels_of
from tests.unit.references import REFERENCES

from confusion_explorer.base.formatting import Style
from confusion_explorer.model.options import ViewOptions
from confusion_explorer.stats.metrics.catalogue import CATALOGUE, DECLARED
from confusion_explorer.views.blocks.cards import explain
from confusion_explorer.views.blocks.cells import shares
from confusion_explorer.views.blocks.metric_groups import grouped
from confusion_explorer.views.exports.glossary import glossary

# The references warn about the undefined cases that these tests seek out.
references_may_warn = pytest.mark.filterwarnings("ignore::Warning:(sklearn|scipy|statsmodels|pycm|tests)")
matrices = (
    st.integers(2, 5)
    .flatmap(
        lambda size: arrays(int, (size, size), elements=st.sampled_from([0, 0, 0, 1, 2, 3, 7, 20]), fill=st.nothing())
    )
    .filter(lambda counts: counts.sum() > 0)
)


def test_every_metric_has_a_reference():
    assert {metric.id for metric in DECLARED} == set(REFERENCES)


@references_may_warn
@pytest.mark.parametrize("id", REFERENCES)
@settings(max_examples=25)
@given(matrices)
def test_metric_agrees_with_its_reference(id, counts):
    expected = np.array(REFERENCES[id](*labels_of(counts), list(range(len(counts)))), float)
    assert_allclose(evaluation_of_counts(counts).measures.values(id), expected, atol=1e-7)


@references_may_warn
@given(matrices, st.sampled_from(["macro", "weighted", "micro"]), st.sampled_from(["0", "1", "nan"]), st.booleans())
def test_averages_agree_with_scikit_learn(counts, how, zero_division, only_present):
    only_present &= how != "micro"
    labels = np.flatnonzero(counts.sum(axis=1)) if only_present else np.arange(len(counts))
    evaluation = evaluation_of_counts(
        counts, zero_division=zero_division, average_over="present" if only_present else "all"
    )
    fill = np.nan if zero_division == "nan" else float(zero_division)
    expected = sk.precision_recall_fscore_support(*labels_of(counts), labels=labels, average=how, zero_division=fill)
    for id, value in zip(("precision", "recall", "f1"), expected, strict=False):
        ours = evaluation.value(f"{how}_{id}")
        # Where no class with any support has a value, scikit-learn drops the weights. We call that undefined.
        assert ours == pytest.approx(value) or (np.isnan(ours) and zero_division == "nan")


@references_may_warn
@given(matrices, st.sampled_from(["true", "pred", "all"]), st.randoms())
def test_rows_give_scikit_learns_matrix_and_normalisations(counts, normalize, random):
    rows = list(zip(*labels_of(counts), strict=True))
    random.shuffle(rows)
    actual, predicted = zip(*rows, strict=True)
    evaluation = evaluation_of(csv_of(y_true=actual, y_pred=predicted), normalize=normalize)
    assert evaluation.matrix.dense().tolist() == sk.confusion_matrix(actual, predicted).tolist()
    ours = shares(evaluation.matrix, normalize, np.arange(evaluation.matrix.size))
    assert_allclose(np.nan_to_num(ours), sk.confusion_matrix(actual, predicted, normalize=normalize))


@given(matrices, st.randoms())
def test_every_metric_keeps_to_its_range_explains_itself_and_ignores_class_order(counts, random):
    order = random.sample(range(len(counts)), len(counts))
    evaluation = evaluation_of_counts(counts, positive=str(order[0]), interval="none")
    shuffled = evaluation_of_counts(counts[np.ix_(order, order)], positive="0")
    for id, metric in CATALOGUE.items():
        shown = explain(evaluation, ViewOptions(), id)
        assert "{" not in shown.filled.above + shown.filled.below + shown.meaning
        if np.isnan(shown.value):
            assert shown.text == "—"
            assert len(shown.remark) > len("Undefined: .")
        else:
            unclipped = np.asarray(metric.function(evaluation.measures.tally))
            assert not ((unclipped < metric.range[0] - 1e-9) | (unclipped > metric.range[1] + 1e-9)).any(), id
        if id not in ("kappa_linear", "kappa_quadratic"):
            assert shuffled.value(id) == pytest.approx(shown.value, nan_ok=True, abs=1e-7), id


def test_formulas_carry_the_users_numbers():
    evaluation = evaluation_of_counts([[19, 7], [14, 35]], ["no", "yes"])
    precision = explain(evaluation, ViewOptions(), "precision")
    assert (precision.filled.above, precision.filled.below, precision.text) == ("35", "35 + 7", "0.833")
    assert explain(evaluation, ViewOptions(), "macro_recall").filled.above == "0.731 + 0.714"


def test_mcc_with_a_zero_denominator_is_zero_and_says_so():
    mcc = explain(evaluation_of_counts([[99, 0], [1, 0]]), ViewOptions(), "mcc")
    assert (mcc.value, "denominator is zero" in mcc.remark) == (0, True)


def test_huge_counts_keep_their_digits():
    assert evaluation_of_counts([[10**14, 1], [1, 3]]).value("mcc") == pytest.approx(0.75, abs=1e-12)


@pytest.mark.parametrize(
    ("value", "fraction", "percent"),
    [
        (0.99996, ">0.999", ">99.9%"),
        (0.00004, "<0.001", "<0.1%"),
        (1, "1.000", "100.0%"),
        (0, "0.000", "0.0%"),
        (-0.25, "−0.250", "−25.0%"),
    ],
)
def test_rounding_never_reaches_the_ends(value, fraction, percent):
    assert (Style()(value), Style(percent=True)(value)) == (fraction, percent)


def test_carets_published_tests():
    evaluation = evaluation_of_counts([[54, 32], [27, 231]])
    assert evaluation.value("no_information_p") == pytest.approx(0.0003097, abs=5e-8)
    assert evaluation.value("mcnemar_p") == pytest.approx(0.602537, abs=5e-7)
    assert evaluation_of_counts([[20, 12], [2, 16]]).value("mcnemar_exact_p") == pytest.approx(0.0129, abs=5e-5)


@given(matrices)
def test_a_count_column_equals_repeating_the_rows(counts):
    actual, predicted = np.nonzero(counts)
    weighted = evaluation_of(
        csv_of(y_true=actual, y_pred=predicted, count=counts[actual, predicted]), predicted="y_pred", count="count"
    )
    repeated = evaluation_of(csv_of(**dict(zip(("y_true", "y_pred"), labels_of(counts), strict=True))), layout="rows")
    for id in CATALOGUE:
        assert_allclose(weighted.measures.values(id), repeated.measures.values(id))


def test_the_glossary_is_the_catalogues():
    assert (Path(__file__).parents[2] / "docs/glossary.md").read_text("utf-8") == glossary()


def test_metrics_are_found_by_any_name():
    assert [metric.id for metric in grouped("Sensitivity")["Rates"]] == ["recall"]
    assert [metric.id for metric in grouped("cramer's v")["Association"]] == ["cramers_v"]
