import csv
import html
import io
import json
import re
import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from sklearn.metrics import classification_report
from statsmodels.stats.proportion import proportion_confint
from tests.helpers import cells_of, csv_of, labels_of, report_of, report_of_counts
from tests.unit.test_metrics import matrices

from confusion_explorer.model.options import PageOptions
from confusion_explorer.site.examples import examples_in
from confusion_explorer.views.blocks.cells import shares
from confusion_explorer.views.exports.data import data_entry, to_data
from confusion_explorer.views.exports.formats import export, menu
from confusion_explorer.views.page.sections import SECTIONS

AWKWARD = ["=1+1", "<b>", "a|b", "50%_&", 'say "hi"', "it's", "-1", "[x]", "a\\b{", "@me", "*$x$*", "a,b;c", "--"]


def awkward_report(**options):
    return report_of_counts(np.eye(len(AWKWARD), dtype=int) * 7 + 1, AWKWARD, **options)


def test_labels_stay_text_in_every_format():
    report = awkward_report()
    header = list(csv.reader(io.StringIO(export(report, "csv"))))[1][1:]
    assert header == [f"'{label}" if label in ("=1+1", "@me", "--") else label for label in AWKWARD]
    rendered = MarkdownIt("commonmark").enable("table").render(export(report, "markdown"))
    assert [html.unescape(cell) for cell in re.findall(r"<th[^>]*>([^<]*)</th>", rendered)][1:14] == AWKWARD
    assert set(AWKWARD) <= {element.text for element in ElementTree.fromstring(export(report, "svg")).iter()}
    document = export(report, "html")
    assert ("<script" in document, "&lt;b&gt;" in document, '<th scope="col"><b>' in document) == (False, True, False)


@pytest.mark.skipif(not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="needs pdflatex and pdftotext")
def test_the_latex_compiles_and_shows_the_labels(tmp_path):
    preamble = r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{lmodern,booktabs,graphicx}\begin{document}"
    scored = report_of(examples_in()["breast-cancer"].text, group="fold", prevalence=0.1, normalize="true")
    body = export(awkward_report(), "latex") + export(scored, "latex")
    (tmp_path / "a.tex").write_text(f"{preamble}\n{body}\\end{{document}}", "utf-8")
    subprocess.run(["pdflatex", "-halt-on-error", "a.tex"], cwd=tmp_path, check=True, capture_output=True)
    text = subprocess.run(["pdftotext", "a.pdf", "-"], cwd=tmp_path, check=True, capture_output=True, text=True).stdout
    assert [label for label in AWKWARD if label not in text] == []


names = st.lists(
    st.sampled_from([*AWKWARD, "0", "1", "7", "total", "True cat", "recall", "猫", "'q", "no"]),
    min_size=5,
    max_size=5,
    unique=True,
)


@settings(max_examples=120)
@example(np.array([[0, 0], [2, 1]]), ["=1+1", "[x]"], "csv", "true")
@given(matrices, names, st.sampled_from(["csv", "json"]), st.sampled_from(["counts", "true", "all"]))
def test_the_matrix_pastes_back(counts, labels, format, normalize):
    report = report_of_counts(counts, labels[: len(counts)], normalize=normalize, positive=labels[0], interval="none")
    back = report_of(export(report, format))
    assert (back.evaluation.matrix.labels, cells_of(back)) == (report.evaluation.matrix.labels, cells_of(report))
    assert back.evaluation.positive == report.evaluation.positive or not report.evaluation.is_binary


@pytest.mark.filterwarnings("ignore::Warning:sklearn")
@settings(max_examples=20)
@given(matrices | st.just(np.eye(40, dtype=int) * 9 + np.eye(40, k=1, dtype=int)), st.sampled_from(["all", "present"]))
def test_the_python_gives_the_shown_numbers(counts, average_over):
    labels = [f"{AWKWARD[at % 9]}{at}" for at in range(len(counts))]
    report, program = report_of_counts(counts * 10**6, labels, normalize="true", average_over=average_over), {}
    exec(export(report, "python"), program)
    assert program["labels"] == labels
    evaluation = report.evaluation
    assert program["matrix"] == pytest.approx(np.nan_to_num(shares(evaluation.matrix, "true", np.arange(len(counts)))))
    assert program["results"] == pytest.approx({id: evaluation.value(id) for id in program["results"]}, nan_ok=True)


def test_text_is_laid_out_like_classification_report():
    counts = [[4, 1, 0], [0, 6, 2], [1, 1, 5]]
    expected = classification_report(*labels_of(counts), digits=3)
    plain = export(report_of_counts(counts, part="classes", interval="none"), "text").splitlines()[-9:]
    assert [line.split() for line in plain] == [line.split() for line in expected.splitlines()]
    *lines, note = export(report_of_counts(counts, part="classes"), "text").splitlines()[-10:]
    assert [line[: len(start)] for line, start in zip(lines, plain, strict=True)] == plain
    assert lines[0].endswith("f1-score high")
    assert note == "95% intervals: Wilson for classes, bootstrap for averages."


def with_part(report, part):
    return replace(report, view=replace(report.view, part=part))


def stated_sizes(written, format):
    """Every number that an export gives as its count of cases."""
    if format == "json":
        return {json.loads(written)["n"]}
    if format == "svg":  # a caption is wrapped over several elements
        written = " ".join(ElementTree.fromstring(written).itertext())
    pattern = r"stands for all (\d+) cases" if format == "python" else r"\bn\s+=\s+(\d[\d,]*)"
    return {int(size.replace(",", "")) for size in re.findall(pattern, written)}


@pytest.mark.parametrize(("example", "n"), [("breast-cancer", 569), ("digits", 1797)])
def test_every_part_exports_in_every_format_and_states_n(example, n):
    text = examples_in()[example].text
    report = report_of(text, group="fold", prevalence=0.1)
    for format in menu(report):
        for part, _ in format["parts"]:
            written = export(with_part(report, part), format["id"])
            assert stated_sizes(written, format["id"]) == {n}, (format["id"], part)
            assert text.splitlines()[5] not in written
            if format["id"] == "svg":
                assert ElementTree.fromstring(written).tag.endswith("svg")


def test_the_diagnostic_table_has_the_clinical_names():
    report = report_of_counts([[54, 32], [27, 231]], ["no", "yes"], part="diagnostic", decimals=2)
    values = {line.split()[0]: line.split()[1] for line in export(report, "text").splitlines() if "Wilson" in line}
    assert [values[name] for name in ("Sensitivity", "Specificity", "PPV", "NPV")] == ["0.90", "0.63", "0.88", "0.67"]


def section_of(report, id):
    return next(section for section in SECTIONS if section.id == id).html(report, PageOptions())


def drawn_rows(markup):
    """The numbers in each row of some HTML tables, by the row's heading."""
    rows = re.findall(r'<th scope="row">(.*?)</th>(.*?)</tr>', markup, re.DOTALL)
    texts = ([html.unescape(re.sub("<[^>]*>", " ", part)).strip() for part in row] for row in rows)
    return {heading: re.findall(r"−?\d[\d,.]*(?![\d%])", cells) for heading, cells in texts}


def csv_rows(report, part):
    header, *rows = csv.reader(io.StringIO(export(with_part(report, part), "csv")))
    return header, rows[: rows.index([])]


def two_models():
    random = np.random.default_rng(1)
    truth = random.integers(0, 2, 300)
    new, old = (np.where(random.random(300) < skill, truth, 1 - truth) for skill in (0.9, 0.7))
    text = csv_of(actual=truth, pred_new=new, pred_old=old, site=random.choice(["north", "south"], 300))
    return report_of(text, group="site", cost_fn=5, prevalence=0.02)


@pytest.mark.parametrize(("id", "rows"), [("classes", 4), ("comparison", 8), ("groups", 2), ("what-if", 5)])
def test_the_page_and_the_html_export_draw_the_same_rows(id, rows):
    report = two_models()
    tables = re.findall(r'<table class="figures".*?</table>', section_of(report, id), re.DOTALL)
    on_page = drawn_rows("".join(tables))
    exported = re.findall(r'<table class="figures".*?</table>', export(report, "html"), re.DOTALL)
    assert len(on_page) == rows
    assert all(drawn_rows(table) in map(drawn_rows, exported) for table in tables)


def test_the_exported_per_class_table_has_the_pages_intervals():
    report = report_of_counts([[40, 10, 0], [3, 60, 20], [1, 9, 50]], ["a", "b", "c"])
    header, rows = csv_rows(report, "classes")
    assert header[:7] == ["class", "precision", "recall", "f1-score", "support", "precision low", "precision high"]
    written = {row[0]: dict(zip(header, row, strict=True)) for row in rows}
    recall_ends = [float(written["a"][f"recall {end}"]) for end in ("low", "high")]
    assert recall_ends == pytest.approx(proportion_confint(40, 50, method="wilson"))
    on_page = drawn_rows(section_of(report, "classes"))
    names = [metric + end for metric in ("precision", "recall", "f1-score") for end in ("", " low", " high")]
    for heading, name in {"a": "a", "b": "b", "c": "c", "Macro average": "macro avg"}.items():
        assert on_page[heading] == [*(f"{float(written[name][each]):.3f}" for each in names), written[name]["support"]]


def test_the_page_and_the_csv_agree_on_groups():
    report = two_models()
    _, rows = csv_rows(report, "groups")
    written = {name: [cases, *(f"{float(value):.3f}" for value in rates)] for name, cases, *rates in rows}
    assert drawn_rows(section_of(report, "groups")) == written
    assert list(written) == ["north", "south"]


def test_searching_and_paging_leave_the_exports_whole():
    counts = np.eye(45, dtype=int) * 9 + np.eye(45, k=1, dtype=int)
    whole = report_of_counts(counts, interval="none")
    searched = report_of_counts(counts, interval="none", find="44", class_page=2)
    assert list(drawn_rows(section_of(searched, "classes"))) == ["44", "Macro average", "Weighted average"]
    assert len(csv_rows(searched, "classes")[1]) == 45 + 3
    for format in ("text", "markdown", "latex", "html"):
        assert export(searched, format) == export(whole, format)


def test_controls_refer_to_identities_after_a_rename():
    report = report_of_counts([[5, 1], [2, 7]], ["no", "yes"], positive="yes", rename=[("no", "healthy")])
    markup = html.unescape(section_of(report, "matrix"))
    assert 'data-actual="healthy" data-predicted="yes" data-cell="["no", "yes"]"' in markup
    assert 'id="switch-positive" data-set="{"positive": "no"}"' in markup
    assert '<option value="no">healthy</option>' in section_of(report, "metrics")


def test_the_verdict_says_when_a_threshold_replaces_the_predictions():
    text = csv_of(actual=[0, 0, 1, 1], predicted=[0, 1, 1, 1], score=[0.1, 0.6, 0.7, 0.9])
    assert "Use the given predictions" in section_of(report_of(text, threshold=0.8), "verdict")
    assert "Use the given predictions" not in section_of(report_of(text), "verdict")


def test_a_hidden_diagonal_can_always_be_shown_again():
    assert "hide-diagonal" in section_of(report_of_counts([[5, 1], [2, 7]], hide_diagonal=True), "matrix")
    assert "hide-diagonal" not in section_of(report_of_counts([[5, 1], [2, 7]]), "matrix")


def test_top_k_accuracy_has_its_formula_filled_in():
    text = csv_of(actual="abc", p_a=[0.5, 0.5, 0.6], p_b=[0.3, 0.4, 0.3], p_c=[0.2, 0.1, 0.1])
    card = section_of(report_of(text, layout="rows"), "scores").partition("Top-2 accuracy")[2].partition("</li>")[0]
    assert re.findall(r'class="(?:above|below)">([^<]*)', card) == ["cases in the top 2", "scored cases", "2", "3"]


def test_one_entry_of_the_data_is_that_of_the_whole():
    report = two_models()
    assert to_data(report) == {key: data_entry(report, key) for key in to_data(report)}
    data_entry(report, "labels").clear()
    assert data_entry(report, "labels") == ["0", "1"]
    with pytest.raises(KeyError):
        data_entry(report, "accuracy")
