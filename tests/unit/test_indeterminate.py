"""Test results that are neither positive nor negative. The data is invented."""

import numpy as np
import pytest
from statsmodels.stats.proportion import proportion_confint
from tests.helpers import codes_of, csv_of, refusal_of, report_of, report_of_counts
from tests.tab import Tab

from confusion_explorer import explore
from confusion_explorer.views.exports.data import to_data

TABLE = "\tDisease present\tDisease absent\nTest positive\t85\t12\nEquivocal\t9\t14\nTest negative\t6\t174\n"
TURNED = "\tTest positive\tEquivocal\tTest negative\nDisease present\t85\t9\t6\nDisease absent\t12\t14\t174\n"
COUNTS = [85, 9, 6, 12, 14, 174]
TRUTH = np.repeat(["positive"] * 3 + ["negative"] * 3, COUNTS)
RESULTS = np.repeat(["positive", "Equivocal", "negative"] * 2, COUNTS)
ROWS = csv_of(actual=TRUTH, predicted=RESULTS)
WANTED = {
    "rate": {"all": (23, 300), "positive": (9, 100), "negative": (14, 200)},
    "left_out": {"sensitivity": (85, 91), "specificity": (174, 186)},
    "counted_wrong": {"sensitivity": (85, 100), "specificity": (174, 200)},
    "counted_positive": {"sensitivity": (94, 100), "specificity": (174, 200)},
}


def assert_wanted(data):
    for name, shares in WANTED.items():
        for key, (count, of) in shares.items():
            share = data["indeterminate"][name][key]
            assert (share["count"], share["of"], share["value"]) == (count, of, pytest.approx(count / of))
            assert share["interval"] == pytest.approx(proportion_confint(count, of, method="wilson"))


@pytest.mark.parametrize("text", [TABLE, TURNED, ROWS], ids=["3x2", "2x3", "rows"])
@pytest.mark.parametrize("label", ["Equivocal", "Non-diagnostic", "Not evaluable", "invalid"])
def test_a_plain_name_gets_the_table_and_the_flag_gets_a_two_by_two(text, label):
    text = text.replace("Equivocal", label)
    as_given, left_out = to_data(report_of(text)), to_data(report_of(text, indeterminate=[label]))
    assert (as_given["n"], left_out["n"], len(left_out["labels"])) == (300, 277, 2)
    assert left_out["metrics"]["recall"]["value"] == pytest.approx(85 / 91)
    assert "in 23 cases, were counted as wrong" in as_given["sentences"]["methods"]
    assert "left out 23 cases with an indeterminate result" in left_out["sentences"]["methods"]
    assert "85.0% (85/100; 95% CI 76.7 to 90.7), specificity 87.0% (174/200" in as_given["sentences"]["results"]
    for data in (as_given, left_out):
        assert_wanted(data)
        assert [notice["code"] for notice in data["notices"]] == ["indeterminate-results"]


def test_typed_input():
    grid = [[85, 6, 9], [12, 174, 14], [0, 0, 0]]
    assert_wanted(to_data(report_of_counts(grid, ["positive", "negative", "?"], indeterminate=["?"])))
    codes = {"positive": 1, "negative": 0, "Equivocal": 2}
    with pytest.warns(UserWarning, match="23 cases with an indeterminate result"):
        report = explore(*([codes[each] for each in side] for side in (TRUTH, RESULTS)), indeterminate=[2])
    assert_wanted(report.to_dict())


def test_sensitivity_is_for_the_condition_even_where_most_have_it():
    text = csv_of(actual=["cancer"] * 3 + ["no cancer"], predicted=["cancer", "cancer", "inconclusive", "no cancer"])
    assert report_of(text).indeterminate.positive == "cancer"


def test_two_kinds_of_indeterminate_result_in_a_table():
    assert_wanted(to_data(report_of(TABLE.replace("Equivocal\t9\t14", "Equivocal\t4\t4\nInvalid\t5\t10"))))


def test_an_indeterminate_reference_and_a_missing_value_are_counted_apart():
    text = ROWS + "Equivocal,positive\nEquivocal,Equivocal\npositive,\n"
    data = to_data(report_of(text, indeterminate=["Equivocal"]))
    assert_wanted(data)
    missing, indeterminate = (notice["message"] for notice in data["notices"])
    assert "1 row," in missing
    assert "23 cases with an indeterminate result and 2 cases with an indeterminate reference" in indeterminate
    assert report_of(text).indeterminate is None


def test_a_lone_score_beside_an_indeterminate_reference():
    text = "actual,score\nyes,0.9\nno,0.2\nunsure,0.6\nyes,0.4\nno,\n"
    report = report_of(text, indeterminate=["unsure"])
    assert report.evaluation.matrix.n == 3
    assert "1 case with an indeterminate reference" in report.notices[-1].message
    assert codes_of(report) == ["missing-values", "indeterminate-results"]


@pytest.mark.parametrize("positive", ["yes", "no"])
def test_the_table_follows_a_threshold_and_the_positive_class(positive):
    text = "actual,predicted,score\nyes,yes,.9\nyes,no,.4\nyes,unsure,.5\nno,no,.1\nno,no,.35\nno,no,.2\nno,unsure,\n"
    data = to_data(report_of(text, indeterminate=["unsure"], threshold="0.3", positive=positive, score_for="yes"))
    wanted = {"yes": 1, "no": 2 / 3}[positive]
    assert data["indeterminate"]["left_out"]["sensitivity"]["value"] == pytest.approx(wanted)
    assert data["metrics"]["recall"]["value"] == pytest.approx(wanted)


@pytest.mark.parametrize("text", [TABLE, ROWS], ids=["3x2", "rows"])
def test_stratum_sizes_cover_the_indeterminate_cases_too(text):
    sizes = [("positive", 97), ("Equivocal", 46), ("negative", 1800)]
    data = to_data(report_of(text, indeterminate=["Equivocal"], stratum_size=sizes))
    table = data["indeterminate"]
    assert table["rate"]["all"]["value"] == pytest.approx(46 / 1943)
    assert table["counted_wrong"]["sensitivity"]["value"] == pytest.approx(85 / (85 + 18 + 60))
    assert table["left_out"]["sensitivity"]["value"] == pytest.approx(85 / (85 + 60))
    assert table["left_out"]["sensitivity"]["count"] is None
    assert table["left_out"]["sensitivity"]["interval"] == pytest.approx(data["metrics"]["recall"]["interval"])
    assert [notice["code"] for notice in data["notices"]] == ["indeterminate-results"]


def test_copies_within_a_cluster_do_not_narrow_the_intervals():
    text = csv_of(actual=TRUTH.repeat(4), predicted=RESULTS.repeat(4), patient=np.arange(300).repeat(4))
    data = to_data(report_of(text, indeterminate=["Equivocal"], cluster="patient"))
    interval = data["indeterminate"]["counted_wrong"]["sensitivity"]["interval"]
    assert interval == pytest.approx(proportion_confint(85, 100, method="wilson"), abs=0.01)


def test_refusals():
    assert "no label “unsure”" in refusal_of(ROWS, indeterminate=["unsure"]).message
    assert "fewer than two" in refusal_of(ROWS, indeterminate=["Equivocal", "negative"]).message


def test_another_label_gets_a_button_and_the_choice_ends_with_the_label():
    tab = Tab(ROWS.replace("Equivocal", "grey zone"))
    assert tab.data["indeterminate"] is None
    assert_wanted(tab.press("Treat as indeterminate").data)
    assert "23 indeterminate results left out" in tab.export("text")
    assert '"Sensitivity, with them counted wrong",85,100,0.85,' in tab.export("csv", "indeterminate")
    assert tab.open("actual,predicted\na,a\nb,a\n").data["n"] == 2
