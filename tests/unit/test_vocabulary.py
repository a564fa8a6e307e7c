import base64
import html
import re

import numpy as np
import pytest
from tests.helpers import cells_of, csv_of, labels_of, report_of, report_of_counts
from tests.tab import Tab

from confusion_explorer.analysis.vocabulary import CLINICAL
from confusion_explorer.site.examples import examples_in
from confusion_explorer.views.blocks.cards import headline_cards
from confusion_explorer.views.blocks.cells import grid_of
from confusion_explorer.views.blocks.metric_groups import grouped
from confusion_explorer.views.exports.data import to_data
from confusion_explorer.views.exports.formats import export
from confusion_explorer.views.page.canvas import canvas_data, cell_words

STUDY = [[120, 13], [14, 53]], ["negative", "positive"]
LAND = [[40, 7, 0], [2, 30, 5], [1, 9, 20]], ["forest", "urban", "water"]


def drawn(report, what):
    return [[getattr(cell, what) for cell in row] for row in grid_of(report.evaluation, report.view).rows]


def headline(report):
    return [card.metric.name for card in headline_cards(report.evaluation, report.view)]


def test_a_diagnostic_table_has_test_results_in_rows_and_true_positives_first():
    report = report_of_counts(*STUDY, vocabulary="clinical", normalize="true")
    assert drawn(report, "outcome") == [["TP", "FP"], ["FN", "TN"]]
    assert drawn(report, "cases") == [[53, 13], [14, 120]]
    assert drawn(report, "share") == [["0.791", "0.098"], ["0.209", "0.902"]]
    assert "its column total" in grid_of(report.evaluation, report.view).caption
    assert headline(report) == ["Sensitivity", "Specificity", "PPV", "NPV", "LR+", "LR−"]
    assert "| positive | 0.791 (53) | 0.098 (13) |" in export(report, "markdown")


def test_the_users_own_order_and_headline_win():
    report = report_of_counts(*STUDY, vocabulary="clinical", order="entered", metrics="f1,macro_recall")
    assert drawn(report, "outcome") == [["TN", "FN"], ["FP", "TP"]]
    assert headline(report) == ["F1", "Macro sensitivity"]


@pytest.mark.parametrize("vocabulary", ["clinical", "mapping"])
@pytest.mark.parametrize("normalize", ["counts", "true", "pred"])
@pytest.mark.parametrize("given", [STUDY, LAND, ([[5, 1], [2, 9]], ["0", "1"])])
@pytest.mark.parametrize("format", ["csv", "json"])
def test_an_export_opens_as_the_same_matrix(vocabulary, normalize, given, format):
    report = report_of_counts(*given, vocabulary=vocabulary, normalize=normalize)
    again = report_of(export(report, format))
    assert cells_of(again) == cells_of(report_of_counts(*given))
    assert "orientation-assumed" not in [notice.code for notice in again.notices]


def test_json_keeps_its_ids_and_values():
    usual, mapped = (to_data(report_of_counts(*LAND, vocabulary=name)) for name in ("ml", "mapping"))
    for key in ("matrix", "rows", "metrics", "per_class"):
        assert mapped[key] == usual[key]


def test_many_classes_are_turned_on_the_canvas_and_in_the_picture():
    counts = np.zeros((40, 40), int)
    counts[0, 0], counts[3, 20] = 1, 5
    report = report_of_counts(counts, vocabulary="mapping")
    cells = np.frombuffer(base64.b64decode(canvas_data(report)["cells"]), "<u2").reshape(-1, 3)
    assert sorted(cells[:, :2].tolist()) == [[0, 0], [20, 3]]
    assert cell_words(report, 20, 3) == "said 20, was 3: 5"
    assert "M48.00 320.00" in export(report, "svg")


@pytest.mark.parametrize("vocabulary", ["clinical", "mapping"])
@pytest.mark.parametrize("example", ["breast-cancer", "tickets"])
def test_no_machine_learning_name_is_left_on_the_page(vocabulary, example):
    tab = Tab(examples_in()[example].text, f"?vocabulary={vocabulary}&threshold=recall:0.9&prevalence=0.1")
    page = " ".join(tab.change(group="1").settled()["regions"].values())
    text = re.sub(r"Also called[^<]*|<[^>]*>", " ", page)
    assert re.findall(r"(?i).{0,40}(?<!average )\b(?:precision|recall)s?\b.{0,40}", html.unescape(text)) == []


def test_a_class_named_like_a_metric_keeps_its_name():
    assert CLINICAL.reworded("Recall for “recall” and “a “b” precision” is low") == (
        "Sensitivity for “recall” and “a “b” precision” is low"
    )


def table_with(truth, guess, names):
    actual, predicted = labels_of([[5, 1], [2, 6]])
    return csv_of(**{truth: np.array(names)[actual], guess: np.array(names)[predicted]})


@pytest.mark.parametrize(
    ("given", "suggested"),
    [
        (table_with("reference standard", "index test", ["no", "yes"]), "clinical"),
        (table_with("actual", "predicted", ["benign", "malignant"]), "clinical"),
        (table_with("actual", "predicted", ["forest", "water"]), "mapping"),
        (table_with("reference", "map", ["1", "2"]), "mapping"),
        ("Map \\ Reference,a,b\na,5,1\nb,2,7\n", "mapping"),
        ("test \\ disease,pos,neg\npos,5,1\nneg,2,7\n", "clinical"),
        (",Disease +,Disease -\nTest +,5,1\nTest -,2,7\n", "clinical"),
        (table_with("reference", "random_forest", ["cat", "dog"]), ""),
        (table_with("actual", "predicted", ["water", "wine"]), ""),
    ],
)
def test_a_vocabulary_is_offered_for_its_own_words_and_never_switched_on(given, suggested):
    report = report_of(given)
    assert (report.suggested_vocabulary, report.evaluation.vocabulary.id) == (suggested, "ml")


@pytest.mark.parametrize(
    ("search", "id"),
    [
        ("F1 score", "f1"),
        ("macro f1-Score", "f1"),
        ("USER'S ACCURACY", "precision"),
        ("producer accuracy", "recall"),
        ("Producer’s-accuracy", "recall"),
        ("overall accuracy", "accuracy"),
        ("commission error", "fdr"),
        ("omission errors", "fnr"),
        ("error of omission", "fnr"),
        ("likelihood ratios", "lr_negative"),
        ("ppv", "precision"),
    ],
)
def test_search_knows_every_fields_names(search, id):
    assert id in [metric.id for metrics in grouped(search).values() for metric in metrics]
