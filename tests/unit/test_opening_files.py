"""Parquet, Arrow, numpy, archives, merged cells and code pages."""

import gzip
import io
import json
import pickle
import random
import tracemalloc
import zipfile
from collections import Counter

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from sklearn.metrics import log_loss
from tests.helpers import cells_of, codes_of, csv_of, refusal_of, report_of, workbook_of

from confusion_explorer.base import limits
from confusion_explorer.base.problems import Refusal
from confusion_explorer.model.options import ParseOptions
from confusion_explorer.reading.source import File

TRUTH, GUESS = [0, 0, 1, 1, 2, 2, 2], [0, 1, 1, 1, 2, 0, 2]
CELLS = Counter(zip(map(str, TRUTH), map(str, GUESS), strict=True))
PROBABILITIES = np.eye(3)[GUESS] * 0.7 + 0.1
CSV = csv_of(actual=TRUTH, predicted=GUESS).encode()


def saved(write, *arguments, **options):
    file = io.BytesIO()
    write(file, *arguments, **options)
    return file.getvalue()


def parquet(columns, metadata=None, **options):
    return saved(lambda file: pq.write_table(pa.table(columns, metadata=metadata), file, **options))


def arrow(columns, new=pa.ipc.new_file, compression=None, rows=3):
    table, file = pa.table(columns), io.BytesIO()
    with new(file, table.schema, options=pa.ipc.IpcWriteOptions(compression=compression)) as writer:
        writer.write_table(table, max_chunksize=rows)
    return file.getvalue()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def content_of(data):
    return File(data).parse(ParseOptions()).content


WRITERS = {
    "parquet": parquet,
    "parquet in groups": lambda columns: parquet(columns, row_group_size=2, compression="zstd"),
    "parquet, second version": lambda columns: parquet(columns, data_page_version="2.0", use_dictionary=False),
    "arrow file": arrow,
    "feather": lambda columns: arrow(columns, compression="lz4"),
    "arrow stream": lambda columns: arrow(columns, pa.ipc.new_stream, "zstd"),
    "polars parquet": lambda columns: saved(pl.from_arrow(pa.table(columns)).write_parquet),
    "polars file": lambda columns: saved(pl.from_arrow(pa.table(columns)).write_ipc),
    "polars stream": lambda columns: saved(pl.from_arrow(pa.table(columns)).write_ipc_stream),
}
each_writer = pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
TYPES = {
    "int8": lambda values: pa.array(values, pa.int8()),
    "uint64": lambda values: pa.array(values, pa.uint64()),
    "float32": lambda values: pa.array(values, pa.float32()),
    "decimal": lambda values: pa.array(values, pa.decimal128(5, 2)),
    "text": lambda values: pa.array(values).cast(pa.string()),
    "dictionary": lambda values: pa.array(values).cast(pa.string()).dictionary_encode(),
    "dictionary of numbers": lambda values: pa.array(values).dictionary_encode(),
    "list of one": lambda values: pa.array([None if value is None else [value] for value in values]),
}


@each_writer
@pytest.mark.parametrize("typed", TYPES.values(), ids=TYPES)
def test_labels_of_any_type_with_nulls(write, typed):
    report = report_of(write({"y_true": [1, *TRUTH, None], "y_pred": typed([None, *GUESS, 1])}))
    assert (cells_of(report), codes_of(report)) == (CELLS, ["missing-values"])


@each_writer
def test_booleans_meet_zeros_and_ones(write):
    report = report_of(write({"label": [True, False, None, True], "pred": [1.0, 1.0, 0.0, 0.0]}))
    assert cells_of(report) == {("True", "True"): 1, ("False", "True"): 1, ("True", "False"): 1}


def test_typed_text_stays_as_it_is():
    labels = ["01", "1", "NA", "1.0"]
    assert cells_of(report_of(parquet({"label": labels, "pred": labels}))) == {(each, each): 1 for each in labels}


@each_writer
@pytest.mark.parametrize("kind", [pa.list_(pa.float64()), pa.list_(pa.float32(), 3), pa.large_list(pa.float32())])
def test_lists_of_probabilities_beside_columns_without_a_role(write, kind):
    columns = {
        "image": [{"bytes": b"\xff", "path": f"{row}.png"} for row in range(7)],
        "embedding": PROBABILITIES.tolist(),
        "when": pa.array(range(7), pa.timestamp("ms", "America/New_York")),
        "nothing": [None] * 7,
        "label": TRUTH,
        "probs": pa.array(PROBABILITIES.tolist(), kind),
    }
    report = report_of(write(columns))
    assert cells_of(report) == CELLS
    assert content_of(write(columns)).find("when").sample[0].startswith("1969-12-31")
    scores = np.array([content_of(write(columns)).find(f"score {at}").numbers for at in range(3)]).T
    assert log_loss(TRUTH, scores / scores.sum(axis=1, keepdims=True)) == pytest.approx(log_loss(TRUTH, PROBABILITIES))


@pytest.mark.parametrize("kind", [pa.list_(pa.float64()), pa.list_(pa.float64(), 3)])
def test_a_null_list_of_logits_leaves_out_only_its_own_row(kind):
    logits = pa.array([None, *np.log(PROBABILITIES).tolist()], kind)
    assert cells_of(report_of(arrow({"label": [1, *TRUTH], "logits": logits}))) == CELLS


def test_a_null_struct_hides_what_lies_under_it():
    inner = pa.StructArray.from_arrays([pa.array([2, *GUESS])], ["prediction"], mask=pa.array([True] + [False] * 7))
    assert cells_of(report_of(arrow({"label": [1, *TRUTH], "model": inner}))) == CELLS


def test_tag_sequences_are_tokens_and_sets_of_labels_are_refused():
    tags = {"doc": ["x", "y"], "labels": [["O", "B-X"], ["O"]], "predictions": [["O", "O"], ["O"]]}
    assert cells_of(report_of(parquet(tags))) == {("O", "O"): 2, ("B-X", "O"): 1}
    assert refusal_of(parquet(tags | {"predictions": [["O"], ["O", "O"]]})).code == "length-mismatch"
    sets = {"labels": [["a", "b"], ["a"]], "predictions": [["a"], ["a", "b"]]}
    assert refusal_of(parquet(sets)).code == "multi-label"


def test_a_saved_crosstab_is_a_matrix():
    crosstab = pd.crosstab(pd.Series(TRUTH, name="actual"), pd.Series(GUESS, name="predicted"), margins=False)
    assert cells_of(report_of(saved(crosstab.rename(columns=str).to_parquet))) == CELLS


def hugging_face(**names):
    features = {column: {"names": list(each), "_type": "ClassLabel"} for column, each in names.items()}
    return {"huggingface": json.dumps({"info": {"features": features}})}


def test_class_names_come_from_the_schema():
    data = parquet({"genre": [0] * 8, "label": [*TRUTH, -1], "pred": [*GUESS, 0]}, hugging_face(label="abc", genre="x"))
    assert content_of(data).class_names == (("0", "a"), ("1", "b"), ("2", "c"))
    assert content_of(data).find("genre").sample == ["x"] * 8
    assert report_of(data).evaluation.matrix.n == 7


def test_two_codings_are_compared_by_name():
    data = parquet({"label": [0, 1], "pred": [1, 0]}, hugging_face(label="ab", pred="ba"))
    assert (cells_of(report_of(data)), content_of(data).class_names) == ({("a", "a"): 1, ("b", "b"): 1}, ())


PACKED = {
    "gzip": gzip.compress(CSV),
    "gzip in two pieces": gzip.compress(CSV[:20]) + gzip.compress(CSV[20:]),
    "parquet in gzip": gzip.compress(parquet({"actual": TRUTH, "predicted": GUESS})),
    "zip": zipped({"run/": "", "run/a.csv": CSV, "__MACOSX/run/._a.csv": "x", ".DS_Store": "x", "README.md": "x"}),
    "gzip in zip": zipped({"a.csv.gz": gzip.compress(CSV)}),
    "workbook in zip": zipped({"a.xlsx": workbook_of({"a": [["gold", "pred"], *zip(TRUTH, GUESS, strict=True)]})}),
    "npz": saved(np.savez, y_true=TRUTH, y_pred=np.array(GUESS, ">f4")[:, None], seed=1),
    "npz of scores": saved(np.savez_compressed, labels=TRUTH, probs=np.asfortranarray(PROBABILITIES)),
    "npz of one-hot rows": saved(np.savez, y_true=np.eye(3)[TRUTH], y_pred=PROBABILITIES),
    "npz of texts": saved(np.savez, y_true=np.array(TRUTH, "U1"), y_pred=np.array(GUESS, "S1")),
    "npz without names": saved(np.savez, TRUTH, GUESS),
    "npy of records": saved(np.save, np.rec.fromarrays([GUESS, TRUTH], names="pred,label")),
    "npy of pairs": saved(np.save, np.column_stack([TRUTH, GUESS])),
    "npy of two rows": saved(np.save, np.array([TRUTH, GUESS])),
    "npy of counts": saved(np.save, pd.crosstab(np.array(TRUTH), np.array(GUESS)).to_numpy()),
}


@pytest.mark.parametrize("data", PACKED.values(), ids=PACKED)
def test_archives_and_arrays(data):
    assert cells_of(report_of(data)) == CELLS


def test_a_lone_array_is_a_table_to_be_joined():
    assert len(content_of(saved(np.save, TRUTH)).columns) == 1
    scores = content_of(saved(np.save, PROBABILITIES))
    assert [column.name for column in scores.columns] == ["score 0", "score 1", "score 2"]


def test_an_npz_may_name_its_classes_and_hold_other_arrays():
    matrix = saved(np.savez, cm=[[5, 1], [0, 7]], classes=["dog", "cat"])
    assert cells_of(report_of(matrix)) == {("dog", "dog"): 5, ("dog", "cat"): 1, ("cat", "cat"): 7}
    cases = saved(np.savez, y_true=TRUTH, y_pred=GUESS, classes=list("cab"), history=[0.5, 0.2])
    assert content_of(cases).class_names == (("0", "c"), ("1", "a"), ("2", "b"))
    assert "arrays-skipped" in codes_of(report_of(cases))
    assert refusal_of(saved(np.savez, y_true=TRUTH, y_pred=GUESS[1:])).code == "length-mismatch"


def test_pickles_are_refused_with_the_way_out():
    objects = np.array(["a", None])
    assert "astype(str)" in refusal_of(saved(np.save, objects)).message
    assert "astype(str)" in refusal_of(saved(np.savez, y_true=objects, y_pred=objects)).message
    assert "pickle" in refusal_of(pickle.dumps(TRUTH)).message


def test_the_files_of_a_zip_are_parts():
    book = workbook_of({name: [["gold", "pred"], *[["a", "b"]] * rows] for name, rows in (("x", 2), ("y", 3))})
    data = zipped({"notes.txt": "Made in March", "a.csv": CSV, "b.xlsx": book})
    assert (cells_of(report_of(data)), codes_of(report_of(data))[-1]) == (CELLS, "several-sheets")
    assert File(data).parse(ParseOptions(sheet="b.xlsx")).sheets == ["notes.txt", "a.csv", "b.xlsx/x", "b.xlsx/y"]
    assert report_of(data, sheet="b.xlsx/y").evaluation.matrix.n == 3


def test_nesting_is_bounded():
    assert refusal_of(gzip.compress(zipped({"a": gzip.compress(gzip.compress(CSV))}))).code == "too-large"


ZEROS = np.zeros(4 * 10**6, np.int64)
BOMBS = {
    "gzip": lambda: gzip.compress(ZEROS.tobytes(), 1),
    "zip": lambda: zipped({"a.csv": ZEROS.tobytes()}),
    "npz": lambda: saved(np.savez_compressed, y_true=ZEROS),
    "parquet": lambda: parquet({"label": ZEROS}),
    "one long text": lambda: parquet(
        {"label": pa.DictionaryArray.from_arrays(ZEROS[:50_000], ["x" * 10**6])}, store_schema=False
    ),
    "arrow file": lambda: arrow({"label": ZEROS}, compression="zstd", rows=None),
    "arrow stream": lambda: arrow({"label": ZEROS}, pa.ipc.new_stream, "lz4", rows=None),
}


@pytest.mark.parametrize("make", BOMBS.values(), ids=BOMBS)
def test_the_limit_is_on_unpacked_data(make, monkeypatch):
    data = make()
    monkeypatch.setattr(limits, "UNPACKED", limits.Limit(2 * 2**20, "Too large."))
    refusal_of(data)  # imports the reader
    tracemalloc.start()
    code = refusal_of(data).code
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert code == "too-large"
    assert peak < 8 * 2**20


def test_rows_are_counted_before_they_are_read():
    assert "10 million rows" in refusal_of(parquet({"label": pa.nulls(10**7 + 1, pa.bool_())})).message


def test_a_false_header_is_refused():
    data = saved(np.save, TRUTH)
    assert refusal_of(data.replace(b"(7,), }     ", b"(700000,), }")).code == "not-text"
    assert refusal_of(data.replace(b"(7,), }          ", b"(70000000000,), }")).code == "too-large"


@pytest.mark.parametrize("name", [*WRITERS, "gzip", "zip", "npz", "npy of pairs", "workbook in zip"])
def test_damage_gives_a_refusal_or_a_reading(name):
    columns = {"label": list("abcabca"), "pred": [*"abcabc", None], "probs": PROBABILITIES.tolist()}
    data = WRITERS[name](columns) if name in WRITERS else PACKED[name]
    assert refusal_of(data[: len(data) // 2 + 1]).code == "not-text"
    chance = random.Random(0)
    for _ in range(25):
        damaged = bytearray(data)
        damaged[chance.randrange(8, len(data))] = chance.randrange(256)
        try:
            assert report_of(bytes(damaged)).evaluation.matrix.n > 0
        except Refusal as refusal:
            assert refusal.message


FRAME = pd.DataFrame({"actual": TRUTH, "predicted": GUESS})


@pytest.mark.parametrize("start", [0, 3])
@pytest.mark.parametrize(
    "frame",
    [FRAME.rename_axis("id").reset_index().set_index(["actual", "id"]), FRAME.value_counts().sort_index()],
    ids=["rows", "counts"],
)
def test_merged_cells_are_filled(frame, start):
    report = report_of(saved(frame.to_excel, startrow=start, startcol=start))
    assert (cells_of(report), codes_of(report)) == (CELLS, [])


def merged(rows, *spans):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for span in spans:
        book.active.merge_cells(span)
    return saved(book.save)


def test_merged_titles_stay_titles():
    matrix = [["Results"], [None, None, "Actual"], [None, None, "a", "b"], ["Predicted", "a", 5, 1], [None, "b", 2, 7]]
    report = report_of(merged(matrix, "A1:D1", "C2:D2", "A4:A5"))
    assert cells_of(report) == {("a", "a"): 5, ("b", "a"): 1, ("a", "b"): 2, ("b", "b"): 7}
    rows = [["Results"], [], ["actual", "predicted"], ["a", "a"], [None, "b"], ["b"]]
    assert cells_of(report_of(merged(rows, "A1:B2", "A4:A5", "A6:B6"))) == {("a", "a"): 1, ("a", "b"): 1, ("b", "b"): 1}


def test_merged_cells_in_an_open_document():
    def cell(text, attributes=""):
        return f'<table:table-cell office:value-type="string" {attributes}><text:p>{text}</text:p></table:table-cell>'

    rows = [
        cell("actual") + cell("predicted"),
        cell("a", 'table:number-rows-spanned="2"') + cell("a"),
        "<table:covered-table-cell/>" + cell("b"),
    ]
    spaces = (
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    files = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f'<office:document-content {" ".join(spaces)}><table:table table:name="a">{body}</table:table>'
        "</office:document-content>",
    }
    assert cells_of(report_of(zipped(files))) == {("a", "a"): 1, ("a", "b"): 1}


def test_a_far_away_cell_in_a_binary_workbook_is_refused():
    def cell_at(row, column):
        return b"\x00\x04" + row.to_bytes(4, "little") + b"\x02\x0c" + column.to_bytes(12, "little")

    assert refusal_of(zipped({"xl/worksheets/sheet1.bin": cell_at(0, 0) + cell_at(10**6, 10**4)})).code == "too-large"


@pytest.mark.parametrize(("active", "shown"), [(0, "first"), (2, "second"), (3, "first")])
def test_the_visible_active_sheet_is_preferred(active, shown):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name in ("old", "first", "second"):
        sheet = book.create_sheet(name)
        for row in (["actual", "predicted"], ["a", "b"], ["b", "b"]):
            sheet.append(row)
    book.create_sheet("notes").append(["Made in March"])
    book.active = active
    book["old"].sheet_state = "hidden"
    assert File(saved(book.save)).parse(ParseOptions()).sheet == shown


@pytest.mark.parametrize(
    ("labels", "encoding"),
    [(["černá", "bílá"], "cp1250"), (["šťastný", "smutný"], "cp1250"), (["żółty", "biały"], "cp1250")],
)
def test_a_guessed_code_page_is_announced_with_the_right_one_on_a_button(labels, encoding):
    data = csv_of(actual=labels, predicted=labels).encode(encoding)
    (notice,) = report_of(data).notices
    assert notice.code == "encoding-assumed"
    assert {"encoding": encoding} in [remedy.changes for remedy in notice.remedies]
    report = report_of(data, encoding=encoding)
    assert (set(report.evaluation.matrix.labels), codes_of(report)) == (set(labels), [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_no_guess(encoding):
    assert codes_of(report_of(csv_of(actual="éa", predicted="éa").encode(encoding))) == []
