import csv
import io
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tests.helpers import cells_of, codes_of, csv_of, refusal_of, report_of

from confusion_explorer.base.numbers import to_number
from confusion_explorer.reading.formats.tables import spans
from confusion_explorer.reading.formats.tables.delimited import Sheet

cells = st.text(st.sampled_from('ab1 ,;"\n#é猫'), max_size=30) | st.text("xy", min_size=90, max_size=110)
tables = st.lists(st.lists(cells, min_size=3, max_size=3), min_size=1, max_size=20)


@given(tables, st.sampled_from(",;\t"), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
def test_fields_are_those_the_csv_module_wrote(rows, separator, quoting):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator="\n").writerows(rows)
    sheet = Sheet(text.getvalue().encode(), separator)
    for at, column in enumerate(sheet.columns(["a", "b", "c"], np.arange(len(rows)))):
        assert [column.coded.values[code] for code in column.coded.codes] == [row[at].strip() for row in rows]


decimals = st.from_regex(r"[0-9]\.[0-9]{0,15}", fullmatch=True)


@given(st.lists(decimals | st.text("0123456789.,/:-e% é", max_size=9), min_size=1, max_size=30))
def test_numbers_are_exactly_those_read_one_by_one(texts):
    column = Sheet("".join(f"x;{text}\n" for text in texts).encode(), ";").columns(["", ""], np.arange(len(texts)))[1]
    np.testing.assert_array_equal(column.numbers, np.array([to_number(text.strip()) for text in texts], float))


@pytest.mark.parametrize("slot_bits", [1, 18])
def test_many_labels_over_many_blocks_are_never_confused(monkeypatch, slot_bits):
    monkeypatch.setattr(spans, "_SLOT_BITS", slot_bits)
    monkeypatch.setattr(spans, "_BLOCK", 500)
    random = np.random.default_rng(1)
    names = np.array([f"{'x' * (at % 120)}{at}" for at in range(900)])
    actual, predicted = np.sort(random.choice(names, 6000)), random.choice(names, 6000)
    assert cells_of(report_of(csv_of(actual=actual, predicted=predicted))) == Counter(
        zip(actual, predicted, strict=True)
    )


@pytest.mark.parametrize(
    "text",
    [
        "actual,predicted\na,a\na,b\nb,b\nb,b",
        "ACTUAL;Predicted\r\na;a\r\n\r\na;b\r\n;\r\nb;b\r\nb;b\r\n",
        "actual\tpredicted\ra\ta\ra\tb\rb\tb\rb\tb\r",
        "  actual   predicted\n a a\na   b \nb b\nb b",
        "Run 7, March\n\nactual,predicted\na,a\na,b\nb,b\nb,b",
        "Results,,\n,,\nid,actual,predicted\n1,a,a\n2,a,b\n3,b,b\n4,b,b",
        "sep=;\nactual;predicted;\na;a;\na;b\nb;b;\nb;b;",
        "actual,predicted\na,a\na,b\nactual,predicted\nb,b\nb,b\n",
        'text,actual,predicted\n5" disk,a,a\n"x, y",a,b\n3" nail,b,b\nz,b,b',
        'actual, predicted, text\n"a", "a", "x, y"\n"a", "b", "z"\n"b", "b", "z"\n"b", "b", ""',
        '"obs" "pred"\n"1" "a" "a"\n"2" "a" "b"\n"3" "b" "b"\n"4" "b" "b"',
    ],
)
def test_files_as_people_save_them_read_as_the_clean_one(text):
    report = report_of(text)
    assert cells_of(report) == {("a", "a"): 1, ("a", "b"): 1, ("b", "b"): 2}
    assert codes_of(report) == []


def test_a_first_row_of_labels_that_sound_like_roles_is_data():
    assert report_of("true,false\ntrue,true\nfalse,false").evaluation.matrix.n == 3
    assert report_of("real,fake\nreal,real\nfake,fake").evaluation.matrix.n == 3


def test_a_comment_among_the_rows_is_left_out_and_reported():
    report = report_of("actual,predicted\na,a\n# a comment\nb,b\na,b")
    assert (report.evaluation.matrix.n, codes_of(report)) == (3, ["lines-skipped"])


def test_a_footer_is_left_out_and_reported():
    report = report_of("actual,predicted\na,a\nb,b\na,b\nAccuracy,0.67")
    assert (report.evaluation.matrix.n, codes_of(report)) == (3, ["footer-skipped"])


@pytest.mark.parametrize("line", ["cat", "cat,dog,fox"])
def test_a_ragged_row_is_refused_by_its_line(line):
    refusal = refusal_of(f"actual,predicted\ncat,cat\n\n{line}\ndog,dog\ncat,dog\n")
    assert (refusal.code, refusal.message[:7]) == ("ragged-row", "Line 4 ")
