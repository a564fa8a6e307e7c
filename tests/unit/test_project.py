"""A choice lasts as long as what it names."""

import re

import numpy as np
import pytest
from sklearn import metrics as sk
from tests.helpers import csv_of, labels_of, report_of, workbook_of
from tests.tab import Tab

GRADES = ["F", "L", "M", "VF"]
GRADED = [np.array(GRADES)[side] for side in labels_of([[30, 2, 9, 14], [4, 12, 5, 1], [11, 6, 8, 3], [9, 0, 1, 50]])]
SCORED = csv_of(actual="aaabbbbb", score=[0.9, 0.7, 0.4, 0.6, 0.3, 0.2, 0.2, 0.1])
BOOK = workbook_of(
    {
        "one": [["gold", "pred"], *map(list, ["aa", "ab", "bb"])],
        "two": [["truth", "guess"], *map(list, ["aa", "ab", "ab", "bb"])],
        "three": [["y_true", "y_pred"], *map(list, ["aa", "ba", "bb"])],
    }
)
FOUR = {"kind": "four", "counts": {"tp": "1", "fp": "2", "fn": "3", "tn": "4"}}


def grid(labels, counts):
    return {"kind": "grid", "labels": list(labels), "cells": [list(map(str, row)) for row in counts]}


def run(predicted, order=range(6)):
    rows = [(f"id{at}", "001122"[at], predicted[at]) for at in order]
    return "id,actual,predicted\n" + "".join(",".join(row) + "\n" for row in rows)


def test_an_order_by_hand_a_focus_and_a_cost_outlast_a_rename_and_a_merge():
    tab = Tab(csv_of(actual=GRADED[0], predicted=GRADED[1])).move("VF", -3).move("M", -1).change(focus=["VF", "M"])
    tab.act({"type": "change", "add": {"cost": [["VF", "F", "10"]]}})
    before = tab.data
    kappa = sk.cohen_kappa_score(*GRADED, labels=["VF", "F", "M", "L"], weights="quadratic")
    assert tab.rename("VF", "very fast").value("kappa_quadratic") == pytest.approx(kappa)
    assert (tab.data["matrix"], tab.data["cost"]["total"]) == (before["matrix"], before["cost"]["total"])
    assert tab.attributes("data-cell") == [["VF", "VF"], ["VF", "M"], ["M", "VF"], ["M", "M"]]
    assert tab.rename("F", "L").data["labels"] == ["very fast", "M", "L"]


def test_a_relabelling_gives_what_it_promised_after_a_rename_and_ends_with_the_mix_up():
    actual, predicted = labels_of([[2, 48, 0], [0, 1, 49], [47, 3, 0]])
    tab = Tab(csv_of(actual=actual, predicted=predicted)).rename("1", "one").press("Relabel the predictions")
    assert tab.value("accuracy") == 0.96
    assert tab.open(csv_of(actual=actual[::-1], predicted=predicted[::-1])).value("accuracy") == 0.96
    assert tab.open(csv_of(actual=actual, predicted=actual)).value("accuracy") == 1
    assert "Not carried over" in tab.notices


def test_each_rename_can_be_taken_back_by_itself_and_merges_nothing():
    tab = Tab("actual,predicted\nyes,yes\nyes,no\nno,no").rename("yes", "bought").rename("no", "left")
    assert (tab.press("“yes” → “bought”").data["labels"], tab.data["positive"]) == (["left", "yes"], "yes")
    tab.rename("yes", "no")
    assert tab.press("“no” → “left”").data["labels"] == ["no", "yes"]


def test_names_pass_to_the_next_run_which_is_paired_with_the_pinned_one():
    tab = Tab(run("011122")).rename("0", "cat").pin().rename("1", "dog").open(run("001122", [5, 3, 1, 0, 2, 4]))
    (comparison,) = tab.data["comparisons"]
    assert tab.data["labels"] == ["cat", "dog", "2"]
    assert comparison["method"].startswith("Paired by “id”, on the 6 cases.")
    assert (comparison["fixed"], comparison["broke"]) == (1, 0)


def test_a_merge_after_a_pin_is_no_improvement():
    (comparison,) = Tab(run("011122")).pin().rename("0", "1").data["comparisons"]
    assert (comparison["paired"], comparison["fixed"]) == (True, 0)


def test_choices_stay_with_their_tab_and_another_sheet_is_guessed_afresh():
    tab = Tab(BOOK).change(sheet="two").press("Swap actual and predicted")
    assert tab.data["matrix"] == [[1, 0], [2, 1]]
    assert tab.show("four", FOUR).data["matrix"] == [[4, 2], [3, 1]]
    assert tab.show("text").data["matrix"] == [[1, 0], [2, 1]]
    assert tab.change(sheet="three").data["matrix"] == [[1, 0], [1, 1]]
    assert "Not carried over to this data: actual = “guess”, predicted = “truth”." in tab.notices


def test_a_swap_outlasts_a_correction_but_not_a_matrix_that_names_its_axes():
    tab = Tab("[[5 1]\n [2 3]]").press("Rows are predicted")
    assert tab.edit("[[6 1]\n [2 3]]").data["matrix"] == [[6, 2], [1, 3]]
    assert tab.open("[[7 1]\n [2 3]]").data["matrix"] == [[7, 2], [1, 3]]
    assert "Kept from the data before: rows are “predicted”." in tab.notices
    assert tab.open("").open("[[7 1]\n [2 3]]").data["matrix"] == [[7, 1], [2, 3]]
    assert tab.undo().undo().open("actual\\predicted,0,1\n0,7,1\n1,2,3").data["matrix"] == [[7, 1], [2, 3]]
    assert "rows are “predicted”" in tab.notices


def test_a_first_row_read_as_data_does_not_make_the_next_files_header_a_case():
    tab = Tab("x,y\na,a\na,b\nb,b\nb,b").change(header="no")
    assert tab.data["n"] == 5
    assert tab.open("actual,predicted\na,a\nb,b").data["labels"] == ["a", "b"]


def test_a_mapping_stays_with_its_column_through_a_swap():
    tab = Tab(csv_of(actual=[1, 1, 0, 0], predicted=["Yes", "No", "No", "No"])).press("Map")
    assert tab.value("accuracy") == tab.press("Swap actual and predicted").value("accuracy") == 0.75


def test_the_positive_class_outlasts_a_count_and_a_name_typed_in_the_grid():
    tab = Tab().show("grid", grid(["cat", "dog"], [[9, 1], [1, 5]]))
    assert tab.data["positive"] == "dog"
    assert tab.edit(grid(["cat", "dog"], [[9, 1], [1, 50]]), "grid").data["positive"] == "dog"
    assert tab.edit(grid(["cat", "hound"], [[9, 1], [1, 50]]), "grid").data["positive"] == "hound"
    tab.change(positive="cat").edit(grid(["kitten", "hound"], [[90, 1], [1, 50]]), "grid")
    assert (tab.data["positive"], tab.notices.strip()) == ("kitten", "")
    assert tab.rename("kitten", "x").edit(grid(["y", "hound"], [[1, 1], [1, 1]]), "grid").data["labels"][0] == "y"


def test_an_edit_or_a_switch_never_inverts_a_score():
    auc = Tab(SCORED).value("roc_auc")
    assert Tab(SCORED).change(positive="b").value("roc_auc") == pytest.approx(auc)
    assert Tab(SCORED).edit(SCORED + "a,0.95\n" * 5).value("roc_auc") > auc > 0.9
    assert Tab(SCORED).open(SCORED + "a,0.95\n" * 5).value("roc_auc") > auc


def test_any_name_in_a_matrix_is_a_class():
    tab = Tab().show("grid", grid(["None", "1", "2", "3"], np.eye(4, dtype=int) + 1))
    assert (tab.data["labels"], tab.data["n"]) == (["None", "1", "2", "3"], 20)
    assert report_of(tab.export("csv")).evaluation.matrix.labels == ["None", "1", "2", "3"]


def test_a_threshold_replaces_another_files_predictions_only_if_the_link_asks():
    given = csv_of(actual="aabb", predicted="aabb", score=[0.9, 0.6, 0.3, 0.1])
    tab = Tab(SCORED).change(threshold=0.8)
    assert tab.open(SCORED + "b,0.5\n").data["threshold"] == 0.8
    assert (tab.open(given).value("accuracy"), "threshold “0.8”" in tab.notices) == (1, True)
    linked = Tab(SCORED, "?threshold=0.05").open(given)
    assert linked.value("accuracy") == 0.5
    assert "Use the given predictions" in linked.drawing["regions"]["verdict"]


def test_a_hidden_diagonal_does_not_pass_to_two_classes():
    tab = Tab(run("011122")).change(hide_diagonal=True)
    assert "blank" in tab.open(run("001122")).drawing["regions"]["matrix"]
    assert "blank" not in tab.show("four", FOUR).drawing["regions"]["matrix"]
    assert "blank" not in tab.show("text").open("TP=1 FP=2 FN=3 TN=4").drawing["regions"]["matrix"]


def test_a_choice_waits_while_an_edit_takes_its_class_away():
    tab = Tab("actual,predicted\na,a\nb,b\nc,b").rename("c", "sea").change(positive="c")
    assert tab.edit("actual,predicted\na,a\nb,b\n").data["labels"] == ["a", "b"]
    assert "Not applied" in tab.notices
    assert (tab.edit("actual,predicted\na,a\nb,b\nc,c").data["positive"], "Not applied" in tab.notices) == (
        "sea",
        False,
    )


def test_a_refused_or_cleared_input_loses_no_choice():
    tab = Tab(run("011122")).rename("0", "cat").open("").open("id,actual\n1,a,b,c")
    assert tab.open(run("001122")).data["labels"] == ["cat", "1", "2"]


def test_undo_steps_over_page_turns_and_takes_a_drag_as_one_step():
    tab = Tab(SCORED).rename("a", "ant")
    for threshold in (0.3, 0.35, 0.8):
        tab.act({"type": "change", "set": {"threshold": threshold}, "gesture": "drag"})
    tab.change(cell=[["a", "a"]]).change(page=2).change(sort="f1").undo()
    assert (tab.data["threshold"], tab.data["labels"], tab.drawing["query"]) == (0.5, ["ant", "b"], "sort=f1")
    assert tab.undo().data["labels"] == ["a", "b"]
    assert 'id="undo"' not in tab.html()


def test_an_invalid_value_changes_nothing():
    tab = Tab(run("011122")).act({"type": "change", "add": {"cost": [["0", "1", "5"]]}})
    tab.act({"type": "change", "add": {"cost": [["1", "2", "-1"]]}})
    assert (tab.data["cost"]["total"], "Nothing was changed" in tab.notices) == (5, True)


def test_a_programs_renames_apply_in_turn_and_change_no_number():
    text = csv_of(actual=GRADED[0], predicted=GRADED[1])
    plain = report_of(text).evaluation
    swapped = report_of(text, rename=[("F", "x"), ("VF", "F"), ("x", "VF")], place=[("F", 1)]).evaluation
    assert swapped.classes.ids[0] == "VF"
    assert swapped.matrix.labels == ["F", "VF", "L", "M"]
    assert report_of(text, rename=[("F", "z")]).evaluation.value("kappa_linear") == plain.value("kappa_linear")


def test_the_next_file_turns_no_rename_into_a_merge_and_no_merge_into_a_rename():
    first = csv_of(actual="abc", predicted="abb")
    renamed = Tab(first).rename("a", "d").open(csv_of(actual="aaddc", predicted="addac"))
    assert (renamed.data["labels"], "“a” → “d”" in renamed.notices) == (["a", "c", "d"], True)
    assert Tab(first).rename("b", "a").open(csv_of(actual="bcd", predicted="bcc")).data["labels"] == ["b", "c", "d"]
    assert Tab(first).rename("b", "a").open(csv_of(actual="abc", predicted="bbc")).data["labels"] == ["a", "c"]


def test_a_links_hidden_diagonal_is_about_the_data_that_it_opens_on():
    tab = Tab(run("011122"), "?hide_diagonal=1")
    assert "blank" in tab.drawing["regions"]["matrix"]
    assert "blank" not in tab.open("TP=1 FP=2 FN=3 TN=4").drawing["regions"]["matrix"]


@pytest.mark.parametrize("setting", [{"sort": "-recall"}, {"find": "c"}])
def test_a_sorted_or_searched_list_starts_at_its_first_page(setting):
    tab = Tab("actual,predicted\n" + "".join(f"c{at},c{at}\n" * 2 for at in range(70))).change(class_page=3)
    assert "61–70 of 70" in tab.html()
    assert "1–30 of 70" in tab.change(**setting).html()


def test_errors_and_correct_cases_share_one_scale_of_colours():
    tab = Tab("actual\\predicted,a,b,c\na,313,12,0\nb,6,150,0\nc,0,0,40")
    levels = re.findall(r'class="cell (\w+) level-([1-6])', tab.html())
    assert levels == [("correct", "6"), ("error", "1"), ("error", "1"), ("correct", "3"), ("correct", "1")]
    stretched = re.findall(r'class="cell (\w+) level-([1-6])', tab.change(hide_diagonal=True).html())
    assert stretched == [("error", "6"), ("error", "3")]
