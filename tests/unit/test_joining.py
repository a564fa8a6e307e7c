"""Several files at once, and names for class codes."""

import csv
import io
import json
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as sk
from tests.helpers import cells_of, codes_of, csv_of, refusal_of, report_of, source_of
from tests.tab import Tab

from confusion_explorer import explore
from confusion_explorer.reading.source import Files, TwoLists
from confusion_explorer.site.runtime import zipped
from confusion_explorer.views.exports.data import to_data
from confusion_explorer.views.exports.formats import export

TRUTH = "id,label\n7,cat\n8,dog\n9,dog\n10,cat\n"
CELLS = {("cat", "cat"): 1, ("cat", "dog"): 1, ("dog", "dog"): 2}
CODES = "label,prediction\n0,0\n1,2\n2,2\n1,1\n"


def files(**texts):
    return Files([(f"{name}.csv", source_of(text)) for name, text in texts.items()])


def runs(seed, n=60):
    random = np.random.default_rng(seed)
    actual = random.integers(3, size=n)
    old, new = (np.where(random.random(n) < skill, actual, random.integers(3, size=n)) for skill in (0.5, 0.8))
    return np.array([f"img{at}.jpg" for at in range(n)]), actual, old, new, random.permutation(n)


@pytest.mark.parametrize(
    "answers",
    [
        "id,label\n10,dog\n9,dog\n7,cat\n8,dog\n",
        "ID;Prediction\n10.0;dog\n9.0;dog\n7.0;cat\n8.0;dog\n",
        "pred,case\ndog,10\ndog,9\ncat,7\ndog,8\n",
        '{"10": "dog", "9": "dog", "7": "cat", "8": "dog"}',
        ",id,label\n0,10,dog\n1,9,dog\n2,7,cat\n3,8,dog\n",
        "id,cat,dog\n10,0.4,0.6\n9,0.1,0.9\n7,0.8,0.2\n8,0.3,0.7\n",
        "cat\ndog\ndog\ndog\n",
        "label\ncat\ndog\ndog\ndog\n",
        '["cat", "dog", "dog", "dog"]',
    ],
)
def test_the_truth_and_the_answers_are_joined_in_either_order(answers):
    for source in (files(truth=TRUTH, submission=answers), files(submission=answers, truth=TRUTH)):
        report = report_of(source)
        assert (cells_of(report), codes_of(report)) == (CELLS, [])


def test_where_nothing_says_which_file_is_the_truth_the_first_is_and_can_be_swapped():
    report = report_of(source := files(a=TRUTH, b="id,label\n10,dog\n9,dog\n7,cat\n8,dog\n"))
    assert (cells_of(report), codes_of(report)) == (CELLS, ["columns-assumed"])
    swapped = report_of(source, **report.notices[0].remedies[0].changes)
    assert (cells_of(swapped), codes_of(swapped)) == ({cell[::-1]: count for cell, count in CELLS.items()}, [])


@settings(max_examples=10)
@given(st.integers(0, 10**6))
def test_each_further_file_is_a_model_whatever_its_ids_are_called(seed):
    image, actual, old, new, order = runs(seed)
    truth, first = csv_of(row=range(60), image=image, target=actual), csv_of(row=range(60), image=image, pred=old)
    second = csv_of(row=range(60), image=image[order], pred=new[order])
    whole_runs = {
        "old": csv_of(image=image, actual=actual, pred=old),
        "new": csv_of(image=image[order], actual=actual[order], pred=new[order]),
    }
    for source in (files(labels=truth, old=first, new=second), files(**whole_runs)):
        data = to_data(report_of(source))
        (comparison,) = data["comparisons"]
        assert data["matrix"] == sk.confusion_matrix(actual, old).tolist()
        assert (comparison["models"], comparison["broke"]) == (
            ("old", "new"),
            ((new == actual) & (old != actual)).sum(),
        )


def test_unmatched_and_repeated_ids_are_counted_and_listed():
    answers = "id,pred\n7,cat\n8,dog\n8,cat\n11,dog\n12,fox\n10,dog\n"
    report = report_of(files(truth=TRUTH, run=answers))
    assert cells_of(report) == {("cat", "cat"): 1, ("cat", "dog"): 1}
    assert (
        "1 id has no prediction (“9”); 2 ids have no truth (such as “11”); 1 id is repeated"
        in report.notices[0].message
    )
    listed = list(csv.reader(io.StringIO(export(report, "unmatched-ids"))))
    assert [id for _, id, _ in listed] == ["id", "9", "11", "12", "8"]


@pytest.mark.parametrize(
    ("answers", "code"),
    [
        ("id,pred\n1,cat\n2,dog\n3,dog\n4,dog\n", "not-joined"),
        ("cat\ndog\ndog\n", "length-mismatch"),
        ("id,actual,pred\n7,dog,cat\n8,cat,dog\n9,cat,dog\n10,dog,dog\n", "not-joined"),
    ],
)
def test_files_of_other_cases_are_refused(answers, code):
    assert refusal_of(files(truth=TRUTH, run=answers)).code == code


def test_the_id_can_be_chosen_or_declined():
    source = files(truth=TRUTH, run="id,pred\n1,cat\n2,dog\n3,dog\n4,dog\n")
    assert cells_of(report_of(source, **refusal_of(source).remedies[0].changes)) == CELLS
    assert refusal_of(source, id="key").code == "unknown-id"


def test_a_blank_prediction_or_a_corrected_truth_leaves_one_case_out():
    image, actual, old, new, order = runs(1)
    corrected, blanked = actual.copy(), new.astype(object)
    corrected[0], blanked[1] = (actual[0] + 1) % 3, ""
    for ids, rows in (({"image": image}, order), ({}, np.arange(60))):
        first = csv_of(**ids, actual=actual, pred=old)
        second = csv_of(
            **{name: values[rows] for name, values in (ids | {"actual": corrected, "pred": blanked}).items()}
        )
        for data in (Tab(first).pin().open(second).data, to_data(report_of(files(old=first, new=second)))):
            (comparison,) = data["comparisons"]
            assert "on the 58 cases" in comparison["method"]
            assert comparison["fixed"] + comparison["broke"] == ((old == actual) != (new == actual))[2:].sum()


def test_two_files_pasted_into_the_two_boxes_are_joined():
    for answers in ("id,label\n10,dog\n9,dog\n7,cat\n8,dog\n", "10\tdog\n9\tdog\n7\tcat\n8\tdog", "cat\ndog\ndog\ndog"):
        assert cells_of(report_of(TwoLists(TRUTH, answers))) == CELLS


@pytest.mark.parametrize(
    "names",
    [
        json.dumps({"model_type": "bert", "id2label": {"0": "sad", "1": "calm", "2": "glad"}}),
        json.dumps({"label2id": {"glad": 2, "calm": 1, "sad": 0}}),
        json.dumps({"0": ["n01", "sad"], "1": ["n02", "calm"], "2": ["n03", "glad"]}),
        "id2label = {0: 'sad', 1: 'calm', 2: 'glad'}",
        "['sad', 'calm', 'glad']",
        "sad\ncalm\nglad\n",
        "name\nsad\ncalm\nglad\n",
        "sad, calm, glad",
        "path: x\nnc: 3\nnames: [sad, calm, glad]\n",
        ",class_id,name,count\n0,2,glad,5\n1,0,sad,6\n2,1,calm,9",
        json.dumps({"categories": [{"id": 2, "name": "glad"}, {"id": 0, "name": "sad"}, {"id": 1, "name": "calm"}]}),
        "code,name\n0,sad\n1,calm\n2,glad",
        "glad\t2\ncalm\t1\nsad\t0",
        "names:\n  0: sad\n  1: calm\n  2: glad",
    ],
)
def test_class_names_are_read_in_every_form(names):
    for report in (report_of(CODES, names=names), report_of(files(run=CODES + CODES[17:], classes=names))):
        assert report.evaluation.matrix.labels == ["sad", "calm", "glad"]
        assert report.evaluation.value("accuracy") == 0.75


def test_a_list_counts_from_one_where_the_codes_do_and_a_shared_name_merges_nothing():
    assert explore([1, 2, 3], [1, 3, 3], names=["crane", "owl", "crane"]).labels == ["crane (1)", "owl", "crane (3)"]


def test_a_map_says_which_class_is_positive_and_leaves_the_scores_direction():
    result = explore([0, 0, 1, 1], scores=[0.1, 0.2, 0.7, 0.9], names={0: "negative", 1: "positive"})
    assert (result["positive"], result["metrics"]["roc_auc"]["value"]) == ("positive", 1)
    data = to_data(report_of("label,score\n0,0.1\n0,0.2\n1,0.7\n1,0.9", names="positive\nnegative"))
    assert (data["positive"], data["metrics"]["roc_auc"]["value"]) == ("positive", 1)


def test_a_dropped_map_names_the_data_before_it_and_passes_to_the_next_file():
    tab = Tab(CODES).open(b"sad\ncalm\nglad\n")
    assert (tab.data["labels"], tab.drawing["inputs"]) == (["sad", "calm", "glad"], {"text": 0})
    assert tab.open("gold,pred\n0,0\n2,0\n").data["labels"] == ["sad", "glad"]
    assert tab.open("gold,pred\n0,0\n2,7\n7,7").data["labels"] == ["0", "2", "7"]
    assert "Not carried over to this data: class names" in tab.notices
    assert Tab(CODES).open("hello\nworld").data["error"]["code"] == "missing-column"
    assert Tab(CODES).open(b"actual,predicted\na,a\nb,b,c\na,b\nb,b\n").data["error"]["code"] == "ragged-row"
    assert "error" in Tab(TRUTH.replace("id", "pred")).open(b"sad\ncalm\n").data


def test_names_that_are_numbers_merge_nothing_and_a_map_that_does_not_fit_says_so():
    assert report_of(CODES, names='{"label2id": {"1": 0, "2": 1, "3": 2}}').evaluation.matrix.labels == ["1", "2", "3"]
    assert report_of(CODES, names="20 km/h\n30 km/h\n50 km/h").evaluation.matrix.labels[0] == "20 km/h"
    for names in ("breed\ncat\ndog\nfox", '{"0": "2", "1": "x"}'):
        report = report_of(CODES, names=names)
        assert (report.evaluation.matrix.size, codes_of(report)) == (3, ["names-unmatched"])


NUMBERS = np.arange(60)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({"filename": [f"im{at}.jpg" for at in NUMBERS]}, {"path": [f"val/im{at}.jpg" for at in NUMBERS]}),
        ({"image_id": [f"im{at}" for at in NUMBERS]}, {"file": [f"im{at}.png" for at in NUMBERS]}),
        ({"id": [f"{at:03}" for at in NUMBERS * 3]}, {"id": NUMBERS * 3}),
        *(
            (keys, keys)
            for keys in (
                {"patient_id": NUMBERS // 6, "slice": NUMBERS % 6},
                {"timestamp": NUMBERS * 1.37 + 0.001},
                *({name: NUMBERS * 7} for name in ("test_id", "prediction_id", "reference", "n")),
            )
        ),
    ],
)
@pytest.mark.parametrize("index", [{}, {"": NUMBERS}])
def test_shuffled_rows_are_matched_by_any_kind_of_id(ours, theirs, index):
    _, actual, old, _, order = runs(3)
    shuffled = {name: np.array(values)[order] for name, values in (theirs | {"species": old}).items()}
    report = report_of(files(truth=csv_of(**index, **ours, species=actual), run=csv_of(**index, **shuffled)))
    assert report.evaluation.matrix.dense().tolist() == sk.confusion_matrix(actual, old).tolist()


def test_ids_that_do_not_match_are_never_passed_over_in_silence():
    image, actual, old, _, order = runs(4)
    answers = csv_of(**{"": NUMBERS}, digest=[f"x{at}" for at in order], pred=old[order])
    assert refusal_of(files(truth=csv_of(**{"": NUMBERS}, image=image, label=actual), run=answers)).code == "not-joined"
    assert "joined-by-position" in codes_of(report_of(files(truth=csv_of(label=actual), run=answers)))


def test_a_one_hot_solution_and_files_parted_by_spaces_are_joined():
    solution = "id,cat,dog\n7,1,0\n8,0,1\n9,0,1\n10,1,0\n"
    answers = "id,cat,dog\n10,0.4,0.6\n9,0.1,0.9\n7,0.8,0.2\n8,0.3,0.7\n"
    assert cells_of(report_of(files(solution=solution, submission=answers))) == CELLS
    assert cells_of(report_of(TwoLists(TRUTH.replace(",", " "), "id pred\n10 dog\n9 dog\n7 cat\n8 dog"))) == CELLS


def test_a_zip_of_the_truth_and_the_answers_is_joined():
    members = {"preds.csv": b"id,pred\n10,dog\n9,dog\n7,cat\n8,dog\n", "truth.csv": TRUTH.encode()}
    assert cells_of(report_of(zipped(members, zipfile.ZIP_DEFLATED))) == CELLS
