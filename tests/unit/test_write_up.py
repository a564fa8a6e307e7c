import numpy as np
import pytest
from scipy.stats import binomtest
from tests.helpers import csv_of, labels_of, report_of, report_of_counts
from tests.tab import Tab

from confusion_explorer.views.blocks.write_up import write_up
from confusion_explorer.views.exports.data import to_data
from confusion_explorer.views.exports.formats import export

STUDY = [[120, 13], [14, 53]], ["negative", "positive"]
SCORED = csv_of(actual=[0, 0, 0, 1, 0, 1, 1, 1], score=[0.1, 0.2, 0.3, 0.35, 0.4, 0.7, 0.8, ""])


def test_a_figure_has_its_counts_and_interval_in_every_report():
    report = report_of_counts(*STUDY, vocabulary="clinical")
    figure = "sensitivity was 79.1% (53/67; 95% CI 67.9 to 87.1)"
    assert figure in to_data(report)["sentences"]["results"]
    for format in ("text", "markdown", "html"):
        assert figure in export(report, format)


def test_the_level_and_method_are_those_in_force():
    report = report_of_counts(*STUDY, interval="exact", level=0.9, metrics="recall")
    low, high = binomtest(53, 67).proportion_ci(0.9)
    assert f"(53/67; 90% CI {100 * low:.1f} to {100 * high:.1f})" in write_up(report).results
    assert f"{report.evaluation.interval('recall').method} for recall" in write_up(report).methods


def test_no_interval_is_invented():
    written = write_up(report_of_counts([[9, 0], [4, 0]], interval="none", metrics="accuracy,precision"))
    assert written.results.endswith("accuracy was 69.2% (9/13) and precision undefined.")
    assert written.methods.endswith("No confidence intervals were calculated.")


def test_nothing_can_be_copied_while_an_interval_is_pending():
    tab = Tab(csv_of(actual="ab" * 40, predicted="abbb" * 20))
    assert " disabled" in tab.ask(type="render", open=["sentences"])["regions"]["sentences"]
    assert " disabled" not in tab.settled()["regions"]["sentences"]


@pytest.mark.parametrize(
    ("threshold", "origin"),
    [("", "is the default"), ("0.6", "was set by hand"), ("youden", "was tuned on these same data")],
)
def test_methods_say_where_the_threshold_came_from_and_what_was_left_out(threshold, origin):
    methods = write_up(report_of(SCORED, threshold=threshold)).methods
    assert f"this threshold {origin}" in methods
    assert "for 7 cases" in methods
    assert "left out 1 row with a missing value" in methods


def test_excluded_classes_are_named():
    report = report_of_counts([[9, 1, 0], [2, 8, 1], [0, 3, 7]], ["O", "person", "place"], exclude=["O"])
    assert "The averages leave out “O”" in write_up(report).methods


def test_a_map_is_reported_class_by_class():
    report = report_of_counts([[40, 10], [5, 45]], ["forest", "water"], vocabulary="mapping", interval="none")
    assert write_up(report).results == (
        "Overall accuracy was 85.0% (85/100); "
        "for “forest”, user’s accuracy was 88.9% (40/45) and producer’s accuracy 80.0% (40/50); "
        "for “water”, user’s accuracy was 81.8% (45/55) and producer’s accuracy 90.0% (45/50)."
    )


def sampled(**options):
    actual, predicted = labels_of([[100, 20], [30, 90]])
    rows = np.arange(len(actual))
    table = csv_of(actual=actual, predicted=predicted, a=1.5 + rows % 3, b=rows % 60, c=rows % 4)
    return report_of(table, actual="actual", predicted="predicted", score="none", metrics="accuracy", **options)


@pytest.mark.parametrize(
    ("options", "design", "has_counts"),
    [
        ({}, "240 cases, treated as independent.", True),
        ({"cluster": "b"}, "240 cases in 60 clusters.", True),
        ({"weight": "a"}, "240 cases, with sampling weights.", False),
        ({"weight": "a", "stratum": "c"}, "240 cases in 4 strata, with sampling weights.", False),
        (
            {"stratum": "c", "stratum_size": [(str(at), 1000 * (at + 1)) for at in range(4)]},
            "240 cases in 4 strata, weighted to the size of each stratum.",
            False,
        ),
    ],
)
def test_methods_name_the_design_and_only_counts_are_given_as_counts(options, design, has_counts):
    report = sampled(**options)
    written = write_up(report)
    assert design in written.methods
    assert f"{report.evaluation.interval('accuracy').method} for accuracy" in written.methods
    assert ("/" in written.results) == has_counts


def test_indeterminate_results_are_counted_as_the_sentences_say():
    counts, labels = [[85, 9, 6], [0, 0, 0], [12, 14, 174]], ["positive", "indeterminate", "negative"]
    as_wrong = write_up(report_of_counts(counts, labels, vocabulary="clinical"))
    assert "sensitivity was 85.0% (85/100;" in as_wrong.results
    assert "specificity 87.0% (174/200;" in as_wrong.results
    assert "in 23 cases, were counted as wrong" in as_wrong.methods

    left_out = write_up(report_of_counts(counts, labels, vocabulary="clinical", indeterminate=["indeterminate"]))
    assert "sensitivity was 93.4% (85/91;" in left_out.results
    assert "left out 23 cases with an indeterminate result" in left_out.methods


def test_a_withheld_interval_is_explained():
    report = sampled(cluster="c")
    written = write_up(report)
    assert written.results == "Accuracy was 79.2% (190/240)."
    reason = report.evaluation.intervals.why_none("accuracy", 0)
    assert reason
    assert written.methods.endswith(f"No interval is given for accuracy. {reason}")
