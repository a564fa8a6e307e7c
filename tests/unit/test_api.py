import subprocess
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn import metrics as sk
from sklearn.linear_model import LogisticRegression

from confusion_explorer import Refusal, confusion_matrix, explore
from confusion_explorer.app.pipeline import Pipeline
from confusion_explorer.model.settings import DEFAULTS
from confusion_explorer.reading.source import Text
from confusion_explorer.views.exports.data import to_data

ACTUAL, PREDICTED = ["a", "b", "b", "c", "c"], ["a", "b", "c", "c", "c"]
TRUTH = [0, 0, 0, 1, 1, 1, 1, 1]
SCORE = [0.1, 0.25, 0.6, 0.4, 0.7, 0.8, 0.9, 0.95]
OTHER = [0.3, 0.8, 0.45, 0.5, 0.2, 0.9, 0.6, 0.7]
SAID = [int(score >= 0.5) for score in SCORE]
ROWS = np.array([[0.7, 0.2, 0.1], [0.1, 0.8, 0.1], [0.2, 0.2, 0.6]])
ignoring_notices = pytest.mark.filterwarnings("ignore::UserWarning")


class Tensor:
    """Like torch's, it becomes an array only when it is detached and on the CPU."""

    def __init__(self, values, requires_grad=False, device="cpu"):
        self.values, self.requires_grad, self.device = np.asarray(values), requires_grad, device
        self.dtype = f"torch.{self.values.dtype}"

    def detach(self):
        return Tensor(self.values, False, self.device)

    def cpu(self):
        return Tensor(self.values, self.requires_grad)

    def numpy(self):
        if self.requires_grad:
            raise RuntimeError("Can't call numpy() on Tensor that requires grad.")
        if self.device != "cpu":
            raise TypeError("can't convert cuda:0 device type tensor to numpy.")
        return self.values

    def __array__(self, dtype=None, copy=None):
        return self.numpy()

    def __iter__(self):
        return (Tensor(value, self.requires_grad, self.device) for value in self.values)


def chunked(values):
    return pa.chunked_array([values[:2], values[2:]], pa.array(values).type)


# Each of these can hold None.
NULLABLE = [
    list,
    tuple,
    iter,
    lambda x: np.array(x, object),
    lambda x: [[value] for value in x],
    lambda x: [np.array(value) for value in x],
    lambda x: list(pa.array(x)),
    pd.Series,
    pd.Index,
    pd.array,
    pd.Categorical,
    lambda x: pd.Series(x, dtype="category"),
    lambda x: pd.Series(pd.arrays.ArrowExtensionArray(chunked(x))),
    lambda x: pd.DataFrame({"y": x}),
    pl.Series,
    lambda x: pl.DataFrame({"y": x}),
    pa.array,
    chunked,
    lambda x: pa.array(x).dictionary_encode(),
    lambda x: chunked(x).dictionary_encode(),
    lambda x: pa.table({"y": x}),
]
TEXT = [
    *NULLABLE,
    lambda x: pl.Series(x, dtype=pl.Categorical),
    lambda x: pd.Series(x, dtype="string[python]"),
    lambda x: pa.array(x, pa.string_view()),
]
TENSORS = [Tensor, lambda x: Tensor(x, requires_grad=True, device="cuda"), lambda x: list(Tensor(x, device="cuda"))]
ROW_KINDS = [
    np.array,
    np.ndarray.tolist,
    list,
    sparse.csr_array,
    pd.DataFrame,
    lambda x: pd.Series(list(x)),
    lambda x: pd.Series(pd.arrays.ArrowExtensionArray(pa.array(x.tolist()))),
    lambda x: pl.DataFrame(x, orient="row"),
    pl.Series,
    lambda x: pl.Series(x.tolist()),
    lambda x: pa.array(x.tolist()),
    lambda x: chunked(x.tolist()),
    lambda x: pa.FixedSizeListArray.from_arrays(x.ravel(), x.shape[1]),
    *TENSORS,
]


def value(result, metric):
    return result["metrics"][metric]["value"]


@pytest.mark.parametrize("kind", [*TEXT, np.array, lambda x: np.array(x, "S"), lambda x: np.array(x, "T")])
def test_explore_gives_the_commands_report(kind):
    text = "actual,predicted\n" + "\n".join(map(",".join, zip(ACTUAL, PREDICTED, strict=True)))
    result, expected = explore(kind(ACTUAL), kind(PREDICTED)), to_data(Pipeline(Text(text)).results(DEFAULTS))
    assert result.to_dict() == expected
    assert (result.labels, result.matrix.tolist()) == (expected["labels"], expected["matrix"])


def test_a_result_prints_and_displays():
    result = explore(ACTUAL, PREDICTED)
    assert "4 of 5 correct" in repr(result)
    assert "<svg" in result._repr_html_()
    assert "tabular" in result.export("latex", "classes")


@pytest.mark.parametrize("kind", [*NULLABLE, *TENSORS, lambda x: np.array(x)[:, None]])
@pytest.mark.parametrize("number", [int, float, bool])
def test_equal_numbers_are_one_class(kind, number):
    result = explore(TRUTH, kind(list(map(number, SAID))))
    assert result.labels == (["False", "True"] if number is bool else ["0", "1"])
    assert result.matrix.tolist() == sk.confusion_matrix(TRUTH, SAID).tolist()


@ignoring_notices
@pytest.mark.parametrize(
    "labels",
    [
        np.array([-128, 0, 127], np.int8),
        np.array([-30_000, 5, 30_000], np.int16),
        np.array([0, 2**63, 2**64 - 1], np.uint64),
        np.array([2**60, 2**60 + 1, 2**60 + 3]),
        np.arange(128),
        np.arange(129),
    ],
)
def test_integers_of_any_range_keep_their_values(labels):
    result = explore(labels, np.roll(labels, 1), interval="none")
    assert result.labels == list(map(str, labels))
    assert result.matrix.tolist() == np.roll(np.eye(len(labels)), -1, axis=1).tolist()


@ignoring_notices
@pytest.mark.parametrize("kind", TEXT)
def test_text_is_taken_as_it_is(kind):
    labels = ["None", "NA", "nan", "01", "1", "1.0", "true", "a", "a ", "a|1", "..."]
    result = explore(kind(labels), kind(labels))
    assert (sorted(result.labels), result["n"]) == (sorted(labels), len(labels))


@pytest.mark.parametrize(
    ("actual", "gaps"),
    [
        *((["a", "a", "b"], kind(["a", None, "b"])) for kind in TEXT),
        *(([3, 3, 4], kind([3, None, 4])) for kind in NULLABLE),
        *(([False, False, True], kind([False, None, True])) for kind in NULLABLE),
        (["a", "a", "b"], ["a", np.nan, "b"]),
        (["a", "a", "b"], ["a", pd.NA, "b"]),
        (["a", "a", "b"], pl.Series(["a", None, "b"], dtype=pl.Enum(["a", "b"]))),
        ([3, 3, 4], np.ma.array([3, 9, 4], mask=[0, 1, 0])),
        ([3, 3, 4], [Decimal(3), Decimal("nan"), Decimal("4.0")]),
        ([0, 0, 1], [[1, 0], [0, 0], [0, 1]]),
        *(([0, 0, 1], kind([[0.9, 0.1], None, [0.2, 0.8]])) for kind in (list, pa.array, pl.Series)),
    ],
)
def test_missing_values_are_not_classes(actual, gaps):
    with pytest.warns(UserWarning, match="missing value: 1 row"):
        result = explore(actual, gaps)
    assert result.matrix.tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize("kind", ROW_KINDS)
def test_rows_of_scores_and_one_hot_rows(kind):
    rows = ROWS[[1, 2, 0]]  # square, and not the same when transposed
    assert value(explore([1, 2, 0], scores=kind(rows)), "log_loss") == pytest.approx(sk.log_loss([1, 2, 0], rows))
    assert value(explore(kind(np.eye(3)[[1, 2, 0]]), kind(rows)), "accuracy") == 1
    assert value(explore([1, 2, 0], kind(np.eye(3)[[1, 2, 0]])), "accuracy") == 1


@ignoring_notices
@pytest.mark.parametrize("label", [str, int, lambda code: code + 1, lambda code: "aBcDeFgHiJkL"[code]])
def test_rows_of_scores_are_in_scikit_learns_order(label):
    codes = np.arange(36) % 12
    actual, features = [label(int(code)) for code in codes], np.eye(12)[codes]
    rows = LogisticRegression().fit(features, actual).predict_proba(features)
    for scores in (rows, pd.DataFrame(rows)):
        result = explore(actual, scores=scores, interval="none")
        assert (value(result, "accuracy"), value(result, "log_loss")) == (1, pytest.approx(sk.log_loss(actual, rows)))


def test_rows_of_scores_follow_the_classes_in_any_spelling():
    for result in (
        explore([2, 1, 0], scores=ROWS, classes=[2.0, 1.0, 0.0]),
        explore([2, 1, 0], scores=ROWS, classes={2: "c", 1: "b", 0: "a"}),
        explore([True, False], scores=[[0.9, 0.1], [0.2, 0.8]], classes=[1, 0]),
        explore(list("cab"), scores=pd.DataFrame(ROWS, columns=list("cab"))),
        explore([2, 0, 1], scores=pl.DataFrame(ROWS, schema=["2.0", "0.0", "1.0"], orient="row")),
        explore(list("cab"), scores=pa.table(dict(zip("cab", ROWS.T, strict=True)))),
        explore(pd.get_dummies(list("abc"))[list("cab")], scores=ROWS[[1, 2, 0]]),
    ):
        assert value(result, "accuracy") == 1


@pytest.mark.parametrize(
    ("actual", "rows", "how"),
    [
        (list("abc"), ROWS, "sorted order"),
        ([0, 1, 2], pd.DataFrame(ROWS, columns=["p2", "p1", "p0"]), "by position"),
        ([1, 2], ROWS[1:], "no case has class 0"),
    ],
)
def test_an_assumed_order_of_columns_is_told(actual, rows, how):
    with pytest.warns(UserWarning, match=how):
        assert value(explore(actual, scores=rows), "accuracy") == 1


def test_a_trees_probabilities_are_scores():
    assert value(explore([0, 1, 2], [0, 1, 2], scores=np.eye(3)), "macro_roc_auc") == 1


@ignoring_notices
@pytest.mark.parametrize("labels", [("ham", "spam"), (1, 2), (False, True), ("10", "9"), ("Yes", "no"), (-1, 0)])
def test_a_lone_score_is_for_the_greater_label(labels):
    actual, expected = [labels[code] for code in TRUTH], sk.roc_auc_score(TRUTH, SCORE)
    assert sk.roc_auc_score(actual, SCORE) == expected
    result = explore(actual, scores=SCORE)
    assert (value(result, "accuracy"), value(result, "roc_auc")) == (0.75, pytest.approx(expected))
    assert value(explore(actual, scores=SCORE, positive=labels[0]), "roc_auc") == pytest.approx(1 - expected)
    assert value(explore(actual, scores=SCORE, rename={labels[1]: "!"}), "roc_auc") == pytest.approx(expected)


LEVELS = ["low", "medium", "high"]


@pytest.mark.parametrize(
    "kind",
    [
        lambda x: pd.Categorical(x, LEVELS, ordered=True),
        lambda x: pl.Series(x, dtype=pl.Enum(LEVELS)),
        lambda x: pa.array(pd.Categorical(x, LEVELS, ordered=True)),
    ],
)
def test_an_ordered_categorical_or_classes_set_the_order(kind):
    actual, predicted = ([LEVELS[code] for code in side] for side in ([0, 0, 1, 1, 2, 2], [0, 1, 1, 2, 2, 1]))
    expected = sk.cohen_kappa_score(actual, predicted, labels=LEVELS, weights="quadratic")
    for result in (
        explore(kind(actual), predicted),
        explore(actual, kind(predicted)),
        explore(actual, predicted, classes=LEVELS),
    ):
        assert (result.labels, value(result, "kappa_quadratic")) == (LEVELS, pytest.approx(expected))


@ignoring_notices
def test_classes_keep_one_with_no_case():
    assert explore([0, 2], [0, 2], classes=[2, 1, 0]).matrix.tolist() == [[1, 0, 0], [0, 0, 0], [0, 0, 1]]


@ignoring_notices
@pytest.mark.parametrize("name", ["risk_v2", "top-p", "weight", "id", "actual", "1"])
def test_a_models_name_means_nothing(name):
    result = explore(TRUTH, {"new": SAID, name: TRUTH, "constant": [1] * 8})
    assert [each["broke"] for each in result["comparisons"]] == [2, 1]
    assert "roc_auc" not in result["metrics"]
    assert value(explore(TRUTH, {name: SAID, "new": TRUTH}), "accuracy") == 0.75


@pytest.mark.parametrize("pick", [{"model": "b"}, {"predicted": "b"}, {"predicted": "predicted b"}, {"score": "b"}])
def test_one_key_is_one_model_and_a_keyword_picks_it(pick):
    result = explore(TRUTH, {"a": TRUTH, "b": SAID}, scores={"b": OTHER, "a": SCORE}, **pick)
    assert (value(result, "accuracy"), len(result["comparisons"])) == (0.75, 1)
    assert value(result, "roc_auc") == pytest.approx(sk.roc_auc_score(TRUTH, OTHER))


def test_every_model_may_have_rows_of_scores():
    models = {"old": ROWS, "new": ROWS[::-1]}
    assert explore([0, 1, 2], scores=models)["comparisons"][0]["fixed"] == 2
    assert value(explore([0, 1, 2], scores=models, model="new"), "accuracy") == pytest.approx(1 / 3)


def test_none_leaves_an_argument_out():
    assert value(explore(TRUTH, TRUTH, scores=SCORE, predicted="none"), "accuracy") == 0.75
    assert "roc_auc" not in explore(TRUTH, TRUTH, scores=SCORE, score="none")["metrics"]
    assert explore(TRUTH, SAID, sample_weight=[2] * 8, count="none")["n"] == 8


def test_scores_weights_groups_and_models():
    actual, scores, weights = [0, 0, 1, 1], np.array([0.1, 0.6, 0.4, 0.9]), [1, 2, 1, 1]
    result = explore(actual, scores=scores, sample_weight=weights, groups="xxyy", threshold=0.3)
    assert result.matrix.tolist() == [[1, 2], [0, 2]]
    assert value(result, "roc_auc") == pytest.approx(sk.roc_auc_score(actual, scores, sample_weight=weights))
    assert list(result["groups"]["values"]) == ["x", "y"]
    for given_as in ({"y_pred": np.c_[1 - scores, scores]}, {"scores": np.c_[1 - scores, scores]}, {"y_pred": scores}):
        assert explore(actual, **given_as).matrix.tolist() == [[1, 1], [1, 1]]
    assert explore(actual, {"old": [0, 0, 0, 1], "new": actual})["comparisons"][0]["broke"] == 1


def test_groups_are_never_taken_for_predictions():
    assert value(explore(TRUTH, scores=SCORE, groups=TRUTH), "accuracy") == 0.75
    assert not explore(TRUTH, SAID, groups=TRUTH[::-1])["comparisons"]
    assert not explore(list("abc"), list("abb"), groups=list("cab"))["comparisons"]


@ignoring_notices
def test_numbers_are_not_read_as_text():
    assert explore([0, 1, 1], [0, 1, 0], sample_weight=[1.125, 2, 1]).matrix.tolist() == [[1.125, 0], [1, 2]]
    assert len(explore(np.arange(1000), np.roll(np.arange(1000), 1)).labels) == 1000
    assert value(explore([0, 1, 2], [0, 1, 1], zero_division=1.0), "macro_precision") == pytest.approx(2.5 / 3)
    stars = explore([0.5, 1, 1.5, 1.5], np.array([0.5, 1.5, 1.5, 1], np.float32))
    assert (stars.labels, value(stars, "accuracy")) == (["0.5", "1", "1.5"], 0.5)


@ignoring_notices
def test_keywords_take_typed_labels():
    assert explore(["no", "ok"], ["no", "ok"], rename={"no": "bad"}).labels == ["bad", "ok"]
    assert explore([False, True], [0, 1], rename={0: "a", 1.0: "b"}).labels == ["a", "b"]
    assert explore([0, 1, 2], [0, 1, 2], rename={2: 1.0}).matrix.tolist() == [[1, 0], [0, 2]]
    assert value(explore(["n", "y"], [0.0, 1.0], recode={0.0: "n", True: "y"}), "accuracy") == 1
    assert explore([0, 1, 2], [0, 1, 2], place={2.0: 1}).labels == ["2", "0", "1"]
    assert (
        explore([0, 1, 2], [0, 1, 0], cost={(2.0, 0): 5})["cost"]
        == explore([0, 1, 2], [0, 1, 0], cost=[("2", "0", 5)])["cost"]
    )
    for positive in (0, False, 0.0, np.int8(0), np.array(0)):
        assert explore(TRUTH, SAID, positive=positive)["positive"] == "0"
    for missing in (-100, -100.0, [-100], np.array([-100])):
        result = explore([0, 1, 2, -100], scores=ROWS[[0, 1, 2, 0]], missing=missing)
        assert result.matrix.tolist() == np.eye(3).tolist()


def test_the_same_index_in_another_order_is_paired_by_position_with_a_warning():
    actual = pd.Series(TRUTH)
    with pytest.warns(UserWarning, match=r"y_pred.reindex\(y_true.index\).*y_pred.to_numpy"):
        assert value(explore(actual, actual[::-1]), "accuracy") == 0.25
    assert value(explore(actual, actual.set_axis(range(3, 11))), "accuracy") == 1


def test_a_result_shares_nothing():
    def arrays():
        return {"y_true": np.array(TRUTH, np.int8), "scores": np.array(SCORE), "sample_weight": np.ones(8)}

    given, expected = arrays(), explore(**arrays()).to_dict()
    result = explore(**given)
    for array in (*given.values(), result.matrix):
        array[:] = 0
    for data in (result.to_dict(), {key: result[key] for key in expected}):
        data["metrics"]["accuracy"].clear()
        data["labels"].clear()
    result.labels.clear()
    assert result.to_dict() == expected


@pytest.mark.parametrize(
    ("code", "given"),
    [
        ("length-mismatch", {"y_pred": [0]}),
        ("length-mismatch", {"scores": ROWS, "classes": list("abc")}),
        ("length-mismatch", {"scores": ROWS, "classes": [2, 1, 0, 3]}),
        ("length-mismatch", {"scores": ROWS, "classes": [0, 1, 1.0]}),
        ("length-mismatch", {"scores": ROWS[:, :2]}),
        ("length-mismatch", {"scores": pd.DataFrame(ROWS, columns=[2, 1, 7])}),
        ("length-mismatch", {"scores": [[0.5, 0.5], [1.0], [0.2, 0.8]]}),
        ("not-scores", {"scores": dict(enumerate(ROWS))}),
        ("not-scores", {"scores": np.where(ROWS > 0.75, np.inf, ROWS)}),
        ("not-scores", {"scores": list("abc")}),
        ("not-classes", {"y_pred": [0.1, 0.5, 0.9]}),
        ("not-classes", {"y_pred": ["0.0", "1.0", "2.0"]}),
        ("not-classes", {"y_pred": {0, 1, 2}}),
        ("not-classes", {"y_pred": pl.LazyFrame({"y": [0, 1, 2]})}),
        ("not-classes", {"y_true": [0.3, 1.7, 2.2], "y_pred": [0.4, 1.5, 2.1]}),
        ("not-classes", {"y_true": np.arange(99) / 7, "y_pred": np.arange(99) / 7}),
        ("multi-label", {"y_pred": [[1, 1, 0], [0, 1, 0], [0, 0, 1]]}),
        ("multi-label", {"y_pred": [["a"], ["a", "b"], []]}),
        ("multi-label", {"y_pred": [{0}, {1, 2}, {2}]}),
        ("not-counts", {"y_pred": [0, 1, 2], "sample_weight": [1, -1, 1]}),
        ("not-counts", {"y_pred": [0, 1, 2], "sample_weight": [1, None, 1]}),
        ("unknown-model", {"y_pred": {"a": [0, 1, 2]}, "model": "b"}),
        ("empty", {"y_true": [], "y_pred": []}),
        ("empty", {"y_pred": pa.nulls(3)}),
        ("missing-column", {"y_pred": {}}),
    ],
)
def test_explore_refuses_what_it_could_only_guess(code, given):
    with pytest.raises(Refusal) as caught:
        explore(**{"y_true": [0, 1, 2], **given})
    assert caught.value.code == code


def test_bad_input_raises():
    for keyword in ("normalise", "arranged"):
        with pytest.raises(TypeError, match=keyword):
            explore([0, 1], [0, 1], **{keyword: "true"})
    for predicted in ([0.2, 0.9], ["0", "1"], [0], pa.array([0, None]), pl.Series(["a", None])):
        with pytest.raises(ValueError, match=r"y_pred|text"):
            confusion_matrix([0, 1], predicted)


def test_no_array_library_is_imported():
    program = "import sys, confusion_explorer as c; repr(c.explore([0, 1], [0, 1])); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "numpy" in loaded
    assert {"pandas", "polars", "pyarrow", "torch"}.isdisjoint(loaded)


@pytest.mark.parametrize("kind", [pd.Series, pl.Series, pa.array, chunked, *TENSORS[:2]])
def test_confusion_matrix_takes_any_container(kind):
    counts = confusion_matrix(kind(TRUTH), kind(SAID), labels=kind([1, 0, 2]), sample_weight=kind(SCORE))
    assert counts == pytest.approx(sk.confusion_matrix(TRUTH, SAID, labels=[1, 0, 2], sample_weight=SCORE))


@pytest.mark.filterwarnings("ignore::Warning:sklearn")
@given(
    st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4), st.integers(1, 3)), min_size=1, max_size=30),
    st.sampled_from([None, "true", "pred", "all"]),
    st.sampled_from([int, str]),
    st.sampled_from([None, 1, 0.5]),
    st.booleans(),
)
def test_confusion_matrix_is_scikit_learns(rows, normalize, kind, weight, chooses):
    actual, predicted, weights = np.array(rows).T
    labels = np.array([9, actual[0], (actual[0] + 1) % 5]).astype(kind) if chooses else None
    arguments = {"labels": labels, "sample_weight": weight and weights * weight, "normalize": normalize}
    ours, theirs = (
        count(actual.astype(kind), predicted.astype(kind), **arguments)
        for count in (confusion_matrix, sk.confusion_matrix)
    )
    assert (ours.dtype, ours) == (theirs.dtype, pytest.approx(theirs))


def test_the_class_of_a_lone_score_is_the_positive_one():
    assert explore([2, 2, 2, 1], scores=[0.9, 0.8, 0.6, 0.2])["positive"] == "2"
