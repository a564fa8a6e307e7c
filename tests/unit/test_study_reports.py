"""A study's figures say the same thing wherever they stand. All data is invented."""

import pytest
from statsmodels.stats.proportion import proportion_confint
from tests.helpers import codes_of, csv_of, refusal_of, report_of

from confusion_explorer.views.blocks.per_class import class_table
from confusion_explorer.views.exports.data import to_data

ROWS = {"a": [("pos", "pos")] * 40 + [("neg", "neg")] * 36 + [("neg", "pos")] * 4}
ROWS["b"] = [("pos", "pos")] * 40 + [("neg", "neg")] * 12 + [("neg", "pos")] * 4 + [("neg", "indeterminate")] * 24
STUDY = "\n".join(["site,actual,predicted", *(",".join((site, *row)) for site in ROWS for row in ROWS[site])])


def test_an_indeterminate_result_never_passes_for_a_true_negative():
    report = report_of(STUDY, vocabulary="clinical", group="site", positive="pos")
    table = class_table(report.evaluation, report.view)
    assert "specificity" not in table.header
    assert not any(row.is_drawn for row in table.footer)
    data = to_data(report)
    assert [group["fpr"]["value"] for group in data["groups"]["values"].values()] == pytest.approx([0.1, 0.7])
    assert not {"empty-row", "spread-errors"} & {finding["code"] for finding in data["findings"]}


def test_the_methods_name_the_strata_with_indeterminate_results_left_out():
    data = to_data(report_of(STUDY, indeterminate=["indeterminate"], stratum="site"))
    assert "2 strata" in data["sentences"]["methods"]


def test_a_ratio_over_zero_keeps_its_interval_in_the_sentence():
    data = to_data(report_of("TP=30 FN=10 FP=0 TN=40", vocabulary="clinical"))
    assert (
        f"LR+ undefined (95% CI {data['metrics']['lr_positive']['interval'][0]:.2f} to ∞)"
        in data["sentences"]["results"]
    )


def test_rows_that_weigh_nothing_are_not_compared():
    text = csv_of(actual="aabb", pred_1="aabb", pred_2="abab", sample_weight=[1.5, 2, 0, 0])
    assert report_of(text).comparisons()[0].paired.observed == 2


@pytest.mark.parametrize("weight", [1e-13, 1e16])
def test_weights_out_of_range_are_refused_as_weights(weight):
    assert "Rescale" in refusal_of(csv_of(actual="ab", predicted="ab", sample_weight=[weight] * 2)).message


PERFECT_MAP = "Map\\Reference,water,land,Area\nwater,50,0,18000\nland,0,150,257500"


def test_a_map_with_no_errors_is_least_sure_of_what_the_large_stratum_may_hide():
    data = to_data(report_of(PERFECT_MAP, vocabulary="mapping"))
    water = data["per_class"]["water"]
    assert water["precision"]["interval"][0] == pytest.approx(proportion_confint(50, 50, method="wilson")[0])
    assert water["recall"]["interval"][0] < 0.8
    assert data["areas"]["water"]["interval"][1] > 18_000 + 257_500 / 150
    assert "The estimated area was 18,000 (95% CI " in data["sentences"]["results"]


def test_pasted_sizes_are_never_left_out_in_silence():
    assert "sizes-ignored" in codes_of(report_of(PERFECT_MAP, stratum="actual"))


def test_a_column_of_sizes_settles_its_own_commas():
    report = report_of(PERFECT_MAP, stratum_size=[("water", "18,250"), ("land", "250,125")])
    assert report.evaluation.matrix.n == pytest.approx(268_375)


def test_a_threshold_beyond_every_probability_is_the_one_finding():
    data = to_data(report_of(csv_of(actual=[0, 0, 1, 1], score=[0.1, 0.4, 0.3, 0.9]), threshold=35))
    assert [finding["code"] for finding in data["findings"]] == ["threshold-beyond-scores"]


def test_pasted_sizes_are_found_in_any_letter_case():
    header, _, rows = PERFECT_MAP.partition("\n")
    assert report_of(f"{header.upper()}\n{rows}").evaluation.matrix.n == pytest.approx(275_500)


@pytest.mark.parametrize(
    "text",
    [
        "Area,c,b,a,Map\\Reference\n180,5,0,66,a\n135,8,55,0,b\n2880,153,0,1,c",
        "Map\\Reference,a,b,c,Area,Remarks\na,66,0,5,180,checked\nb,0,55,8,135,checked\nc,1,0,153,2880,checked",
    ],
)
def test_a_matrix_that_cannot_be_read_is_not_taken_for_three_cases(text):
    assert "looks like a matrix" in refusal_of(text).message
