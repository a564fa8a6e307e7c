"""Encodings, workbooks, the two boxes, and the roles that the cases cannot show."""

import io

import pandas as pd
import pytest
from tests.helpers import cells_of, codes_of, csv_of, refusal_of, report_of, source_of

from confusion_explorer.app.pipeline import Pipeline
from confusion_explorer.model.settings import DEFAULTS
from confusion_explorer.reading.source import TwoLists

CELLS = {("a", "a"): 1, ("a", "b"): 1, ("b", "b"): 2}
FRAME = pd.DataFrame({"actual": list("aabb"), "predicted": list("abbb")})


@pytest.mark.parametrize(
    ("labels", "encoding"),
    [
        *((["café", "thé"], name) for name in ("cp1252", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        *((["да", "нет"], name) for name in ("cp1251", "utf-8", "utf-16-le")),
        (["はい", "いいえ"], "cp932"),
        (["a", "b"], "utf-16-le"),
        *((["a", odd], "utf-8") for odd in ("é", "µ±°", "a–b€", "Ã©", "✓✗", "🙂", "≥5", "½")),
    ],
)
def test_encodings(labels, encoding):
    text = csv_of(actual=labels * 3, predicted=labels * 3)
    assert set(report_of(text.encode(encoding)).evaluation.matrix.labels) == set(labels)


def test_a_picture_is_refused():
    assert refusal_of(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))).code == "not-text"


def test_the_sheet_with_predictions_is_found_and_another_can_be_chosen():
    file = io.BytesIO()
    with pd.ExcelWriter(file) as book:
        pd.DataFrame({"notes": ["made in March"]}).to_excel(book, sheet_name="About", index=False)
        FRAME.to_excel(book, sheet_name="Test", startrow=2, startcol=1)
        FRAME[:3].to_excel(book, sheet_name="Train")
    report = report_of(file.getvalue())
    assert (cells_of(report), codes_of(report)) == (CELLS, ["several-sheets"])
    assert report_of(file.getvalue(), sheet="Train").evaluation.matrix.n == 3


@pytest.mark.parametrize(
    ("actual", "predicted"),
    [
        ("a\na\nb\nb\n", "a b b b"),
        ("Species\na\na\nb\nb", "Prediction\na\nb\nb\nb"),
        ("a,\na,\nb,\nb", "'a', 'b', 'b', 'b'"),
        ("[1] a a b b\nLevels: a b", 'c("a", "b", "b", "b")'),
        (str(FRAME.actual), str(FRAME[["predicted"]])),
        ("a\na\nb\nb", "0.9\t0.1\n0.2\t0.8\n0.4\t0.6\n0.3\t0.7"),
    ],
)
def test_two_boxes(actual, predicted):
    assert cells_of(report_of(TwoLists(actual, predicted))) == CELLS


def test_an_empty_line_in_a_box_is_a_missing_label():
    report = report_of(TwoLists("a\na\nb", "a\n\nb"))
    assert (cells_of(report), codes_of(report)) == ({("a", "a"): 1, ("b", "b"): 1}, ["missing-values"])


@pytest.mark.parametrize(
    ("text", "rivals"),
    [
        (csv_of(y_true="aabb", svm="abbb", forest="aaab"), ["forest"]),
        (csv_of(y_true="0011", sex="0101", pred_a="0111", pred_b="0001"), ["pred_b"]),
        (csv_of(y_true="0011", prob_a=[0.1, 0.6, 0.7, 0.9], prob_b=[0.2, 0.3, 0.4, 0.8]), ["prob_b"]),
    ],
)
def test_rivals(text, rivals):
    assert [model.name for model in Pipeline(source_of(text)).reading(DEFAULTS).cases.models[1:]] == rivals


def test_folds_that_restart_their_index_are_not_models():
    report = report_of(csv_of(idx="012012", fold="111222", actual="aabbba", predicted="abbbba"))
    assert (report.evaluation.matrix.n, codes_of(report)) == (6, [])
