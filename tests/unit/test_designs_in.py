"""How counts, weights, clusters and strata get from a file, a call or the page into the design."""

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix
from tests.helpers import cells_of, codes_of, csv_of, refusal_of, report_of
from tests.tab import Tab

from confusion_explorer import Refusal, explore
from confusion_explorer.app.pipeline import Baseline, Pipeline
from confusion_explorer.model.settings import strict_settings
from confusion_explorer.reading.source import Files, Text
from confusion_explorer.views.exports.data import to_data
from confusion_explorer.views.exports.formats import export

# Olofsson and others (2014), table 8, with the areas in hectares.
MAP = "Map\\Reference,loss,gain,forest,other\nloss,66,0,5,4\ngain,0,55,8,12\nforest,1,0,153,11\nother,2,1,9,313\n"
AREAS = [("loss", 18000), ("gain", 13500), ("forest", 288000), ("other", 580500)]
WITH_AREAS = """\
Map\\Reference,loss,gain,forest,other,Total,"Am,i [ha]",Wi
loss,66,0,5,4,75,"18,000",0.020
gain,0,55,8,12,75,"13,500",0.015
forest,1,0,153,11,165,"288,000",0.320
other,2,1,9,313,325,"580,500",0.645
Total,69,56,175,340,640,"900,000",1
"""
ADJUSTED_ACCURACY = 0.946511888

RANDOM = np.random.default_rng(5)
ACTUAL = RANDOM.choice(["a", "b", "c"], 120)
OLD, NEW = (np.where(RANDOM.random(120) < share, ACTUAL, RANDOM.choice(["a", "b", "c"], 120)) for share in (0.5, 0.8))
WEIGHTS, COUNTS = RANDOM.uniform(0.5, 4, 120).round(2), RANDOM.integers(1, 4, 120)
PATIENTS = [f"p{row // 3}" for row in range(120)]
SIZES = {"a": 100, "b": 2000, "c": 30000}


def rows(**columns):
    return csv_of(actual=ACTUAL, predicted=OLD, **columns)


def data_of(given, **options):
    return to_data(Pipeline(Text(given)).strict_results(strict_settings(options)))


def test_a_count_and_a_weight_multiply_and_only_the_count_adds_cases():
    data = data_of(rows(count=COUNTS, sample_weight=WEIGHTS))
    assert np.allclose(data["matrix"], confusion_matrix(ACTUAL, OLD, sample_weight=COUNTS * WEIGHTS))
    assert data["cases"] == COUNTS.sum()
    typed = explore(ACTUAL, OLD, counts=COUNTS, sample_weight=WEIGHTS)
    assert (typed["cases"], typed["metrics"]["accuracy"]) == (data["cases"], data["metrics"]["accuracy"])


def test_a_fractional_count_column_is_a_weight():
    as_count, as_weight = (data_of(rows(x=WEIGHTS), **{kind: "x"}) for kind in ("count", "weight"))
    assert as_count["cases"] == 120
    assert as_count["metrics"]["accuracy"]["interval"]
    assert as_count["metrics"]["accuracy"] == as_weight["metrics"]["accuracy"]


def test_a_column_named_weight_can_count_cases_or_be_left_out():
    text = rows(weight=COUNTS)
    assert [data_of(text, **options)["cases"] for options in ({}, {"count": "weight"})] == [120, COUNTS.sum()]
    assert [data_of(text, **{kind: "none"})["n"] for kind in ("count", "weight")] == [120, 120]


def test_rows_without_a_cluster_stand_alone_with_a_notice():
    report = report_of(rows(patient=["", "", "NA", *PATIENTS[3:]]), cluster="patient")
    assert (report.evaluation.sample.clusters, codes_of(report)) == (42, ["missing-clusters"])


def test_a_row_without_a_stratum_is_refused_by_its_line():
    refusal = refusal_of(rows(site=["x", "", *["y"] * 118]), stratum="site")
    assert (refusal.code, refusal.message[:6]) == ("missing-strata", "Line 3")


def test_the_truth_can_be_the_strata():
    data = data_of(rows(), stratum="actual", stratum_size=SIZES.items())
    assert np.sum(data["matrix"], axis=1) == pytest.approx(list(SIZES.values()))


def test_weights_keep_their_proportions_within_a_stratum():
    data = data_of(rows(sample_weight=WEIGHTS), stratum_size=SIZES.items())
    scaled = WEIGHTS * [SIZES[label] / WEIGHTS[label == OLD].sum() for label in OLD]
    assert np.allclose(data["matrix"], confusion_matrix(ACTUAL, OLD, sample_weight=scaled))


def test_the_cases_that_are_left_stand_for_the_whole_stratum():
    data = data_of(csv_of(actual=["", "", *ACTUAL[2:]], predicted=OLD), stratum_size=SIZES.items())
    assert (data["cases"], np.sum(data["matrix"], axis=0).tolist()) == (118, pytest.approx(list(SIZES.values())))


def test_the_strata_are_the_first_models_whichever_is_shown():
    weights = [SIZES[label] / np.sum(label == OLD) for label in OLD]
    expected = confusion_matrix(ACTUAL, NEW, sample_weight=weights)
    text = csv_of(actual=ACTUAL, pred_a=OLD, pred_b=NEW)
    data = data_of(text, stratum_size=SIZES.items(), model="pred_b")
    assert np.allclose(data["matrix"], expected)
    assert data["comparisons"][0]["paired"]
    assert np.allclose(explore(ACTUAL, {"a": OLD, "b": NEW}, stratum_size=SIZES, model="b").matrix, expected)


def test_a_rival_with_gaps_is_still_paired():
    data = data_of(csv_of(actual=ACTUAL, pred_a=OLD, pred_b=["", *NEW[1:]]), stratum_size=SIZES.items())
    assert data["comparisons"][0]["paired"]


def test_merged_classes_stay_the_strata_that_they_were():
    apart = cells_of(report_of(MAP, stratum_size=AREAS))
    merged = report_of(MAP, stratum_size=AREAS, rename=[("loss", "change"), ("gain", "change")])
    assert cells_of(merged)["forest", "change"] == pytest.approx(apart["forest", "loss"] + apart["forest", "gain"])
    assert merged.evaluation.sample.strata == 4
    renamed = data_of(rows(), stratum_size=[("x", 100), ("b", 2000), ("c", 30000)], rename=[("a", "x")])
    assert renamed["matrix"] == data_of(rows(), stratum_size=SIZES.items())["matrix"]


@pytest.mark.parametrize(
    ("text", "sizes", "words"),
    [
        (MAP, AREAS[:3], "still needed for “other”"),
        (MAP, [*AREAS, ("water", 5)], "given for “water”"),
        (MAP, [*AREAS, ("gain", 0)], "cannot be 0"),
        ("actual,predicted\na,a\nb,a\n", [("a", 5), ("b", 5)], "No case is in the stratum “b”"),
        ("actual,score\n0,0.2\n1,0.7\n1,0.4\n", [("0", 5), ("1", 5)], "only scores"),
    ],
)
def test_sizes_that_cannot_be_used_are_refused(text, sizes, words):
    with pytest.raises(Refusal, match=words):
        data_of(text, stratum_size=sizes)


def test_typed_strata_are_matched_by_value():
    report = explore(
        [True, False, True, False], [True, False, False, False], stratum=[1, 1, 2, 2], stratum_size={1: 10, 2.0: 30}
    )
    assert (report["n"], report["cases"], report["metrics"]["accuracy"]["value"]) == (40, 4, 25 / 40)


def transposed(text):
    return "\n".join(map(",".join, zip(*(line.split(",") for line in text.splitlines()), strict=True)))


def with_column(name, values, text=MAP):
    return "\n".join(f"{line},{cell}" for line, cell in zip(text.splitlines(), [name, *values], strict=True))


HECTARES = [area for _, area in AREAS]


@pytest.mark.parametrize(
    "text",
    [
        WITH_AREAS,
        with_column("Area (km²)", [area / 100 for area in HECTARES]),
        with_column("pixels", HECTARES).replace(",", "\t"),
        with_column("area", HECTARES).replace(",", "  "),
        with_column("Wi", [0.02, 0.015, 0.32, 0.645]),
        with_column("weight", ["2%", "1.5%", "32%", "64.5%"]),
        with_column("size", HECTARES).replace("Map\\Reference", ""),
        transposed(with_column("Mapped area", HECTARES).replace("Map\\Reference", "Reference\\Map")),
    ],
)
def test_sizes_come_with_a_pasted_matrix(text):
    data = data_of(text)
    assert (data["cases"], data["metrics"]["accuracy"]["value"]) == (640, pytest.approx(ADJUSTED_ACCURACY))
    assert data_of(text, stratum="none")["n"] == 640


@pytest.mark.parametrize(
    ("text", "notices"),
    [
        (with_column("size", [75, 75, 165, 325]), []),
        (with_column("weight", [240, 180, 1745, 1786]), ["sizes-ignored"]),
        (with_column("area", HECTARES).replace("Map\\Reference", "Reference\\Map"), ["sizes-ignored"]),
    ],
)
def test_other_numbers_beside_a_matrix_are_no_sizes(text, notices):
    report = report_of(text)
    assert (report.evaluation.matrix.n, codes_of(report)) == (640, notices)


def test_a_class_named_like_a_size_stays_a_class():
    assert data_of("actual\\predicted,a,b,area\na,5,1,0\nb,1,5,2\narea,0,1,5")["labels"] == ["a", "b", "area"]


def test_joined_files_share_their_design():
    ids = [f"r{row}" for row in range(120)]
    files = {
        "truth.csv": csv_of(id=ids, actual=ACTUAL, patient=PATIENTS, sample_weight=WEIGHTS),
        "old.csv": csv_of(id=ids[::-1], predicted=OLD[::-1]),
        "new.csv": csv_of(id=ids, predicted=NEW),
    }
    data = to_data(report_of(Files([(name, Text(text)) for name, text in files.items()]), cluster="patient"))
    assert data["sampling"] == {"weighted": True, "clusters": 40, "strata": None}
    assert data["n"] == pytest.approx(WEIGHTS.sum())
    assert data["comparisons"][0]["paired"]


@pytest.mark.parametrize(("weights", "is_paired"), [(WEIGHTS, True), (10 * WEIGHTS, True), (WEIGHTS[::-1], False)])
def test_two_files_are_paired_where_their_weights_agree(weights, is_paired):
    settings, other = strict_settings({}), csv_of(actual=ACTUAL, predicted=NEW, sample_weight=weights)
    results = Pipeline(Text(rows(sample_weight=WEIGHTS))).results(settings, Baseline(Pipeline(Text(other)), settings))
    assert (results.comparisons()[0].paired is not None) == is_paired


@pytest.mark.parametrize("format", ["json", "csv", "markdown", "text"])
@pytest.mark.parametrize(
    ("text", "options"),
    [
        (rows(weight=1000 * COUNTS), {}),
        (rows(sample_weight=WEIGHTS / WEIGHTS.sum()), {}),
        (rows(patient=PATIENTS), {"cluster": "patient"}),
    ],
)
def test_an_export_of_a_sampled_result_opens_without_intervals(format, text, options):
    report = report_of(text, **options)
    again = data_of(export(report, format))
    assert again["metrics"]["accuracy"]["value"] == pytest.approx(report.evaluation.value("accuracy"), abs=0.005)
    assert (again["metrics"]["accuracy"]["interval"], again["cases"]) == (None, None)
    assert "sample-unknown" in [notice["code"] for notice in again["notices"]]


def test_weighted_sums_are_not_called_cases():
    report = report_of(MAP, stratum_size=AREAS)
    assert export(report, "text").startswith("94.7% correct; estimated from 640 cases in 4 strata.")
    assert "900000 cases" not in export(report, "python")


def test_the_page_says_which_sizes_it_still_needs():
    tab = Tab(MAP).act({"type": "change", "add": {"stratum_size": AREAS[:3]}})
    assert ("still needed for “other”" in tab.notices, tab.data["n"]) == (True, 640)
    tab.act({"type": "change", "add": {"stratum_size": [["other", "580,500"]]}}).rename("loss", "cleared")
    assert tab.value("accuracy") == pytest.approx(ADJUSTED_ACCURACY)
    assert tab.act({"type": "change", "add": {"stratum_size": [["gain", ""]]}}).data["n"] == 640


def test_another_map_does_not_inherit_the_sizes():
    tab = Tab(MAP).change(stratum_size=AREAS).open(MAP.replace("66", "67"))
    assert ("Not carried over" in tab.notices, tab.data["n"]) == (True, 641)


def findings(text, **options):
    return [finding["code"] for finding in data_of(text, **options)["findings"]]


@pytest.mark.parametrize("name", ["patient", "subject_id", "PatientID", "recording_id", "id"])
def test_a_repeating_id_offers_clusters_with_one_click(name):
    assert "repeated-ids" in findings(rows(**{name: PATIENTS}))
    data = Tab(rows(**{name: PATIENTS})).press("Cluster by").data
    assert data["sampling"]["clusters"] == 40
    assert "repeated-ids" not in [finding["code"] for finding in data["findings"]]


def test_other_repeats_offer_no_clusters():
    ids = [f"p{row}" for row in range(120)]
    stacked = csv_of(patient=ids * 2, model=["x"] * 120 + ["y"] * 120, actual=[*ACTUAL] * 2, predicted=[*OLD, *NEW])
    for text in (stacked, rows(patient=ids), rows(patient_age=[row % 20 for row in range(120)])):
        assert "repeated-ids" not in findings(text)
