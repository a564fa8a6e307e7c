"""Each limit, just under and just over, and input that could make the work explode."""

import contextlib
import io
import json
import time
import tracemalloc
import zipfile

import openpyxl
import pytest
from tests.helpers import csv_of, refusal_of, report_of

from confusion_explorer.base import limits
from confusion_explorer.base.problems import Refusal

ROWS = [("actual", "predicted"), ("a", "a"), ("a", "b"), ("b", "b")]


def lower(monkeypatch, name, most):
    monkeypatch.setattr(limits, name, limits.Limit(most, getattr(limits, name).message))


def assert_limit(make, most):
    report_of(make(most))
    assert refusal_of(make(most + 1)).code == "too-large"


def workbook(**cells):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    for place, value in cells.items():
        book.active[place] = value
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "make",
    [
        lambda n: csv_of(actual=["a"] * n, predicted=["a"] * n),
        lambda n: '{"actual": 1, "predicted": 1}\n' * n,
        lambda n: f"y_true = {[1] * n}\ny_pred = {[1] * n}",
    ],
)
def test_rows(monkeypatch, make):
    lower(monkeypatch, "ROWS", 200)
    assert_limit(make, 200)


@pytest.mark.parametrize("convert", [str, str.encode])
def test_bytes(monkeypatch, convert):
    lower(monkeypatch, "BYTES", 100)
    assert_limit(lambda n: convert("actual,predicted\né,é".ljust(n - 2)), 100)


def test_classes():
    assert_limit(lambda n: csv_of(actual=range(n), predicted=range(n)), 5000)


def test_label_length():
    assert_limit(lambda n: f"actual,predicted\na,a\nb,{'é' * n}", 1000)


def test_columns(monkeypatch):
    lower(monkeypatch, "COLUMNS", 30)
    assert_limit(lambda n: "\n".join(",".join([*row, *[f"x{at}"] * (n - 2)]) for at, row in enumerate(ROWS)), 30)


@pytest.mark.parametrize("write", [json.dumps, repr])
def test_nesting(write):
    def nested(depth):
        value = {"actual": [0, 1], "predicted": [0, 1]}
        for _ in range(depth - 2):
            value = {"inner": value}
        return write(value)

    assert_limit(nested, 64)


def test_total():
    assert_limit(lambda n: f"TP = {n - 3}, FP = 1, FN = 1, TN = 1", 10**15)


def test_a_workbook_is_measured_unpacked(monkeypatch):
    data = workbook(C2="x" * 30_000)
    unpacked = sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist())
    lower(monkeypatch, "UNPACKED", unpacked)
    assert report_of(data).evaluation.matrix.n == 3
    lower(monkeypatch, "UNPACKED", unpacked - 1)
    assert refusal_of(data).code == "too-large"


def test_a_far_away_cell_is_refused_unless_it_is_empty():
    assert refusal_of(workbook(XFD1048576="stray")).code == "too-large"
    assert report_of(workbook(XFD1000=None)).evaluation.matrix.n == 3


def test_a_far_away_cell_in_an_open_document_is_refused():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(
            "content.xml",
            '<table:table-row table:number-rows-repeated="100000"><table:table-cell/></table:table-row>'
            '<table:table-row><table:table-cell table:number-columns-repeated="500"/>'
            '<table:table-cell office:value-type="float" office:value="1"/></table:table-row>',
        )
    assert refusal_of(file.getvalue()).code == "too-large"


def test_one_long_cell_does_not_multiply_memory():
    text = f"actual,predicted,text\na,b,{'x' * 10**6}\n" + "a,a,y\n" * 20_000
    tracemalloc.start()
    report_of(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40 * len(text)


@pytest.mark.parametrize(
    "piece", ["x", "1", " ", "(", "'", '"', "“", "|", "&", "-", "a.", "a=", "[a\n", "a  b\n", " \n"]
)
def test_long_odd_input_takes_no_quadratic_time(piece):
    start = time.process_time()
    with contextlib.suppress(Refusal):
        report_of("y_true = [1, 0]\nTP FP FN dtype: Levels: x =\n" + piece * (100_000 // len(piece)) + "z\n1 2\n3 4")
    assert time.process_time() - start < 5
