"""The choice of a reading: evidence decides, settings overrule it, and doubt is said."""

import subprocess
import sys

import pytest
from tests.helpers import cells_of, codes_of, refusal_of, report_of, report_of_counts

from confusion_explorer.model.options import ParseOptions
from confusion_explorer.reading.formats.forms import FORMS
from confusion_explorer.reading.formats.lists.lone_vector import items_of
from confusion_explorer.reading.formats.matrices import matrices
from confusion_explorer.reading.source import Text, TwoLists
from confusion_explorer.views.exports.formats import export

SAMPLES = {
    "json": '{"actual": [0, 1, 1], "predicted": [0, 1, 0]}',
    "value-counts": "y_true  y_pred\na       a    2\n        b    1\ndtype: int64",
    "tool-print": " a b <-- classified as\n 5 1 | a = x\n 2 7 | b = y",
    "counts": "TP=35 FP=7 FN=14 TN=19",
    "lists": "y_true = [0, 1, 1]\ny_pred = [0, 1, 0]",
    "matrix": "  a b\na 5 1\nb 2 7",
    "csv": "actual,predicted\na,a\na,b",
    "tsv": "actual\tpredicted\na\ta\na\tb",
    "semicolons": "actual;predicted\na;a\na;b",
    "bars": "actual|predicted\na|a\na|b",
    "spaces": "actual predicted\na a\na b",
    "log": "true=a pred=a\ntrue=a pred=b\ntrue=b pred=b",
    "html": "<table><tr><th>actual<th>predicted<tr><td>a<td>b<tr><td>b<td>b</table>",
    "markdown": "|actual|predicted|\n|--|--|\n|a|a|\n|a|b|",
    "latex": "actual & predicted \\\\\na & a \\\\\na & b \\\\",
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_found_and_can_be_asked_for(form):
    assert Text(SAMPLES[form]).parse(ParseOptions()).form_id == form
    assert cells_of(report_of(SAMPLES[form], read_as=form)) == cells_of(report_of(SAMPLES[form]))


def test_a_chosen_form_wins_over_a_likelier_one():
    assert report_of("5,1\n2,7").evaluation.matrix.n == 15
    assert report_of("5,1\n2,7", read_as="csv", actual="1", predicted="2").evaluation.matrix.n == 2
    assert report_of("a;x,b;x\nb;x,b;x", read_as="csv").evaluation.matrix.labels == ["a;x", "b;x"]


@pytest.mark.parametrize("form", ["json", "no-such-form"])
def test_a_form_that_does_not_fit_is_refused(form):
    assert refusal_of(SAMPLES["csv"], read_as=form).code == "wrong-form"


def test_a_close_runner_up_is_offered_by_a_button():
    text = "[[20 7]\n [14 35]]\n\n  a b\na 5 1\nb 2 7\n"
    parsed = Text(text).parse(ParseOptions())
    (notice,) = parsed.notices
    assert (parsed.form_id, notice.code, notice.remedies[0].changes["read_as"]) == ("matrix", "form-assumed", "lists")
    chosen = report_of(text, read_as="lists")
    assert (chosen.evaluation.matrix.n, codes_of(chosen)) == (76, ["orientation-assumed"])


def test_one_result_printed_twice_leaves_no_doubt():
    assert codes_of(report_of("TP=35 FP=7 FN=14 TN=19\n[[19 7]\n [14 35]]")) == []


def test_a_refusal_is_no_veto():
    report = report_of("seen = [1, 2, ..., 9]\nactual\\predicted a b\na 5 1\nb 2 7")
    assert report.evaluation.matrix.n == 15


def test_an_absurd_reading_is_refused_until_the_columns_are_chosen():
    text = "cat was seen as cat 18 times\ncat was seen as dog 3 times\ndog was seen as dog 25 times"
    assert "sentences" in refusal_of(text).message
    assert report_of(text, actual="1", predicted="5", count="6").evaluation.matrix.n == 46


def test_an_unclosed_list_in_a_box_is_refused():
    assert refusal_of(TwoLists("[1, 0, 1", "[1, 0, 0]")).code == "truncated"


def test_a_wide_table_is_not_searched_for_a_matrix(monkeypatch):
    monkeypatch.delattr(matrices, "offer")
    rows = [",".join(str((row + column) % 7) for column in range(500)) for row in range(700)]
    assert len(Text("\n".join(rows)).parse(ParseOptions()).content) == 700


def test_a_plain_table_imports_no_other_reader():
    code = (
        "import sys\n"
        "from confusion_explorer.model.options import ParseOptions\n"
        "from confusion_explorer.reading.source import Text\n"
        "Text('actual,predicted\\n' + '0,1\\n1,1\\n' * 50).parse(ParseOptions())\n"
        "print(*sys.modules)"
    )
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "confusion_explorer.reading.formats.tables.layout" in modules
    assert not [name for name in modules if name.endswith((".pasted_lists", ".matrices.matrices", ".html_tables"))]


TWO_HEADERS = "Exported in May\n\nactual,predicted\nbiopsy,scan\na,a\na,b\nb,b\nb,b"


def test_the_header_can_be_chosen_by_its_line():
    table = Text(TWO_HEADERS).parse(ParseOptions(header="4")).content
    assert [column.name for column in table.columns] == ["biopsy", "scan"]
    assert table.header_line == 4
    assert table.first_lines[:3] == [(3, "actual, predicted"), (4, "biopsy, scan"), (5, "a, a")]
    assert cells_of(report_of(TWO_HEADERS, header=4)) == {("a", "a"): 1, ("a", "b"): 1, ("b", "b"): 2}


def test_a_chosen_header_may_follow_a_long_preamble_with_other_separators():
    text = "".join(f"key {at};value {at}\n" for at in range(80)) + "actual,predicted\na,a\na,b\nb,b"
    assert report_of(text, header=81).evaluation.matrix.n == 3


def test_cases_above_a_chosen_header_are_counted_in_a_notice():
    assert "lines-skipped" in codes_of(report_of("a,b\nb,b\nactual,predicted\na,a\na,b\nb,b", header=3))


@pytest.mark.parametrize("line", [1, 2, 99])
def test_a_line_without_columns_cannot_be_the_header(line):
    assert refusal_of(TWO_HEADERS, header=line).remedies[0].changes == {"header": "auto"}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("actual,predicted\na,a\na,b,c\nb,b\nb,a", "ragged-row"),
        ('actual,predicted\na,a\na,"b\nb,b\nb,a"\na,a', "open-quote"),
        ('{"actual": 1, "pred": 1}\n{"actual": 1, "pred": 0}\n{"actual": 1, "pr', "bad-json"),
        ('[\n{"actual": 1, "pred": 1},\n{"actual": 1, "pr', "bad-json"),
    ],
)
def test_a_refusal_keeps_the_line_that_it_names(text, code):
    refusal = refusal_of(text).copy()
    assert (refusal.code, refusal.line) == (code, 3)


@pytest.mark.parametrize("normalize", ["counts", "true", "pred", "all"])
@pytest.mark.parametrize("last", ["c", "total", "error", "recall"])
@pytest.mark.parametrize(
    "counts",
    [
        [[1, 1, 2], [1, 1, 2], [2, 2, 4]],
        [[500, 0, 500], [0, 700, 700], [500, 700, 1200]],
        [[1.5, 1, 2.5], [1, 1, 2], [2.5, 2, 4.5]],
        [[5, 1, 1], [2, 5, 2], [2, 1, 3]],
    ],
)
def test_an_exported_matrix_opens_whole_although_its_last_class_looks_like_a_margin(counts, last, normalize):
    report = report_of_counts(counts, ["a", "b", last], normalize=normalize)
    reopened = report_of(export(report, "csv"))
    assert cells_of(reopened) == cells_of(report)
    assert "totals-dropped" not in codes_of(reopened)


def test_a_stated_size_that_leaves_out_the_last_class_shows_it_to_be_totals():
    assert report_of("n = 4\n,a,b,c\na,1,1,2\nb,1,1,2\nc,2,2,4").evaluation.matrix.n == 4


WORDS = "a\na\na\nb\nb\nb"


@pytest.mark.parametrize(
    ("actual", "predicted", "n", "is_assumed"),
    [
        ("biopsy\n1\n0\n1", "scan\n1\n0\n0", 3, True),
        ("y\n1\n0\n1", "p\n0.9\n0.2\n0.4", 3, True),
        ("biopsy\n1\n0\n1", "1\n0\n0", 3, True),
        (f"topic\n{WORDS}", f"topic\n{WORDS}", 6, True),
        ("label\na\nb", "label\na\na", 2, False),
        ("actual\n1, 0, 1, 1", "predicted\n1, 0, 0, 1", 4, False),
        ("fox\ncat\ncat", "owl\ncat\ndog", 3, False),
        (f"fox\n{WORDS}", f"a\n{WORDS}", 7, False),
        ("['fox', 'a', 'a', 'a', 'b', 'b', 'b']", "['fox', 'a', 'a', 'a', 'b', 'b', 'b']", 7, False),
        (":(\n:)\n:(", ":(\n:(\n:(", 3, False),
        ("(0, 5]\n(5, 9]\n(0, 5]", "(0, 5]\n(0, 5]\n(0, 5]", 3, False),
    ],
)
def test_a_header_in_the_two_boxes_is_no_case(actual, predicted, n, is_assumed):
    report = report_of(TwoLists(actual, predicted))
    assert (report.evaluation.matrix.n, "header-assumed" in codes_of(report)) == (n, is_assumed)


def test_an_assumed_header_can_be_made_a_case():
    assert report_of(TwoLists(f"fox\n{WORDS}", f"fox\n{WORDS}"), header="no").evaluation.matrix.n == 7


@pytest.mark.parametrize(
    "broken", ["(1, 0, 1", "c(1, 0, 1", "np.array([1, 0, 1", "y: [1 0 1", "{1, 0, 1", "1, 0, 1]", "['a',\n'b',\n'a'"]
)
def test_a_lone_bracket_is_no_part_of_a_label(broken):
    assert refusal_of(TwoLists("[1, 0, 0]", broken)).code in ("truncated", "not-a-list")


@pytest.mark.parametrize(
    ("text", "header", "items"),
    [
        ("label\ncat\ndog\n", "label", ["cat", "dog"]),
        ("cat\ndog\ndog", "", ["cat", "dog", "dog"]),
        ("resnet\r\n0.25\r\n0.5\r\n", "resnet", ["0.25", "0.5"]),
        ("[1, 0, 1]", "", ["1", "0", "1"]),
    ],
)
def test_one_column_gives_its_header_and_items(text, header, items):
    assert items_of(text) == (header, items)
