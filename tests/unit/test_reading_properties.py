"""Random predictions read back the same from every form, and mangled input never crashes the reader."""

import contextlib
import io
import json
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from tests.cases import CASES
from tests.helpers import cells_of, codes_of, report_of

from confusion_explorer.base.problems import Refusal
from confusion_explorer.reading.source import TwoLists
from confusion_explorer.views.exports.data import to_json

CLASS_SETS = [
    [0, 1],
    [-1, 1],
    [1, 2, 3, 10],
    [False, True],
    ["no", "yes"],
    ["real", "fake"],
    ["cat", "dog", "fox", "str"],
    ["not spam", "spam"],
    ["class 1", "class 2", "class 3"],
    ["B-PER", "I-PER", "O"],
    ["café", "猫", "кот"],
]


@st.composite
def predictions(draw):
    """Every class is right at least once, so that each form names all of them on both sides."""
    classes = draw(st.sampled_from(CLASS_SETS))
    label = st.sampled_from(classes)
    pairs = [(each, each) for each in classes] + draw(st.lists(st.tuples(label, label), min_size=2, max_size=90))
    return pd.DataFrame(draw(st.permutations(pairs)), columns=["y_true", "y_pred"])


def workbook(frame, **options):
    file = io.BytesIO()
    frame.to_excel(file, **options)
    return file.getvalue()


def assigned(write, sign="="):
    return lambda frame: "\n".join(f"{name} {sign} {write(frame[name].tolist())}" for name in ("y_pred", "y_true"))


def crosstab(frame, **options):
    return pd.crosstab(frame.y_true, frame.y_pred, **options)


FORMS = {
    "csv": lambda frame: frame.to_csv(),
    "csv, other order": lambda frame: frame[["y_pred", "y_true"]].to_csv(index=False, sep=";"),
    "csv, all quoted": lambda frame: frame.to_csv(index=False, quoting=1, lineterminator="\r\n"),
    "tsv in UTF-16": lambda frame: frame.to_csv(index=False, sep="\t").encode("utf-16"),
    "csv in UTF-8": lambda frame: frame.to_csv(index=False).encode(),
    "print": lambda frame: frame.to_string(),
    "markdown": lambda frame: frame.astype(str).to_markdown(),
    "latex": lambda frame: frame.to_latex(),
    "html": lambda frame: frame.to_html(),
    "json lines": lambda frame: frame.to_json(orient="records", lines=True),
    **{
        f"json {orient}": lambda frame, orient=orient: frame.to_json(orient=orient)
        for orient in ("records", "columns", "index", "split", "table")
    },
    "dictionary": lambda frame: str(frame.to_dict("list")),
    "workbook": lambda frame: workbook(frame, startrow=1),
    "lists": assigned(str),
    "numpy repr": assigned(lambda values: repr(np.array(values))),
    "numpy print": assigned(np.array),
    "R": assigned(lambda values: f"c({json.dumps(values, ensure_ascii=False)[1:-1]})", "<-"),
    "log lines": lambda frame: "\n".join(f"true={a}, pred={p}" for a, p in frame.itertuples(index=False)),
    "two boxes": lambda frame: TwoLists("\n".join(map(str, frame.y_true)), str(frame.y_pred.tolist())),
    "count column": lambda frame: frame.value_counts().to_csv(),
    "value_counts": lambda frame: str(frame.value_counts()),
    "crosstab": lambda frame: crosstab(frame).to_string(),
    "crosstab, turned, totals": lambda frame: crosstab(frame, margins=True).T.to_string(),
    "crosstab csv": lambda frame: crosstab(frame).to_csv(),
    "crosstab markdown": lambda frame: crosstab(frame, margins=True).to_markdown(),
    "crosstab workbook": lambda frame: workbook(crosstab(frame)),
}


@pytest.mark.parametrize("form", FORMS)
@settings(max_examples=25)
@given(frame=predictions())
def test_predictions_read_back_the_same(form, frame):
    counts = crosstab(frame).to_numpy()
    assume(len(counts) < 3 or (counts[:-1].sum(axis=0) != counts[-1]).any())  # such a class is taken for the totals
    cells = {pair: count for pair, count in cells_of(report_of(FORMS[form](frame))).items() if count}
    assert cells == Counter(zip(map(str, frame.y_true), map(str, frame.y_pred), strict=True))


FREE_TEXT = [
    "Answer: yes Confidence: 0.9",
    "true=a pred=b",
    "TP=3 FP=1 FN=2 TN=9",
    "[[5 1]\n [2 7]]",
    "wait\n...\nomitted 3 rows",
    "## a heading",
    "12:00:01 INFO: started",
    "| a | b |\n|--|--|\n| 1 | 2 |",
    'he said "no", twice',
    "<table><tr><td>1",
]
AWKWARD_LABELS = ["##s", "# 1", "INFO: x", "// y", "> 50K", "a, b", '5" disk', "* star"]


@pytest.mark.parametrize("form", ["csv", "csv, all quoted", "tsv in UTF-16", "json lines", "html", "workbook"])
@settings(max_examples=25)
@given(frame=predictions(), labels=st.permutations(AWKWARD_LABELS), random=st.randoms())
def test_other_columns_and_awkward_labels_change_nothing(form, frame, labels, random):
    frame = frame.astype(str).map(dict(zip(map(str, frame.y_true.unique()), labels, strict=False)).get)
    frame["text"] = random.choices(FREE_TEXT, k=len(frame))
    frame["id"] = random.sample(range(1000), len(frame))
    frame["fold"] = random.choices(range(5), k=len(frame))
    rows, columns = random.sample(range(len(frame)), len(frame)), random.sample(list(frame), frame.shape[1])
    report = report_of(FORMS[form](frame.iloc[rows][columns]))
    assert cells_of(report) == Counter(zip(frame.y_true, frame.y_pred, strict=True))
    assert "form-assumed" not in codes_of(report)


HEADERS = [("y_true", "y_pred"), ("label", "prediction"), ("gold", "output"), ("topic", "predicted_topic")]


@settings(max_examples=150)
@given(frame=predictions(), header=st.sampled_from(HEADERS), random=st.randoms())
def test_distracting_columns_take_no_role_in_any_order_of_rows(frame, header, random):
    wanted = Counter(zip(map(str, frame.y_true), map(str, frame.y_pred), strict=True))
    frame = frame.set_axis(header, axis=1).assign(
        text=random.choices(FREE_TEXT, k=len(frame)),
        id=range(len(frame)),
        image=[f"{row}.png" for row in range(len(frame))],
        fold=random.choices(range(random.randint(2, 5)), k=len(frame)),
        needs_review=random.choices([True, False], k=len(frame)),
    )
    frame = frame[random.sample(list(frame), frame.shape[1])]
    for rows in (frame.sort_values(header[0]), frame.sample(frac=1, random_state=random.randrange(100))):
        report = report_of(rows.to_csv(index=False))
        assert cells_of(report) == wanted
        assert not report.has_rivals
        assert "columns-assumed" not in codes_of(report)


PIECES = [
    *"\n\t\r ,;:|&=\"'()[]{}\\.-%#01²٣é",
    "...",
    "nan",
    "1e999",
    "-1",
    "9" * 30,
    "null",
    "[]",
    "{}",
    "Total",
    "\ud800",
]
edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(["", *PIECES])), min_size=1, max_size=4)
options = st.sampled_from([{}, {}, {"layout": "rows"}, {"layout": "matrix"}, {"header": "no"}, {"header": "yes"}])


def mangled(whole, changes):
    for place, length, piece in changes:
        at = int(place * len(whole))
        piece = piece.encode(errors="replace") if isinstance(whole, bytes) else piece
        whole = whole[:at] + piece + whole[at + length :]
    return whole


def read_or_refuse(source, **chosen):
    with contextlib.suppress(Refusal):
        json.loads(to_json(report_of(source, **chosen)))


@settings(max_examples=600)
@given(st.sampled_from([case["text"] for case in CASES]), edits, options)
def test_mangled_text_gives_a_result_or_a_refusal(text, changes, chosen):
    read_or_refuse(mangled(text, changes), **chosen)


def test_a_title_fuller_than_every_row_of_the_table_is_skipped():
    empty = "," * 6
    text = f"run 7,model b,2027,fold 3,seed 1\nactual,predicted{empty}\na,a{empty}\na,b{empty}\nb,b{empty}\n"
    assert cells_of(report_of(text)) == {("a", "a"): 1, ("a", "b"): 1, ("b", "b"): 1}


def test_a_damaged_classification_table_is_refused():
    text = "Table 0 2 2 x\n\t\t\tPredicted\t\t\n\t\t\tNo\tYes\t\nStep 1\td14\t35\t71.4\n\tOverall\t\t\t\t72.0\n"
    with pytest.raises(Refusal):
        report_of(text)


@given(st.lists(st.sampled_from([*PIECES, "a", "c(", "[1] "]), max_size=20).map("".join), edits)
def test_mangled_boxes_give_a_result_or_a_refusal(text, changes):
    read_or_refuse(TwoLists(text, mangled(text, changes)))


@given(st.sampled_from(["workbook", "tsv in UTF-16"]), edits)
def test_mangled_files_give_a_result_or_a_refusal(form, changes):
    read_or_refuse(mangled(FORMS[form](pd.DataFrame({"y_true": ["a", "b"], "y_pred": ["a", "a"]})), changes))


keys = st.sampled_from(["y_true", "y_pred", "score", "labels", "matrix", "columns", "data", "index", "rows", "a"])
values = st.recursive(
    st.sampled_from([0, 1, 0.5, -1, None, True, "a", "actual", 10**400, float("inf")]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
)


@settings(max_examples=300)
@given(values, st.sampled_from([json.dumps, repr]))
def test_any_nested_value_gives_a_result_or_a_refusal(value, write):
    read_or_refuse(write(value))
