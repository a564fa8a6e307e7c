"""The matrix and its metrics as tables."""

from dataclasses import replace

from confusion_explorer.base.formatting import count_text
from confusion_explorer.report import Report
from confusion_explorer.stats.metrics.catalogue import CATALOGUE

from . import cells, overview
from .explain import Explained, explain, headline_ids
from .per_class import COLUMNS, class_order
from .score_views import explained_scores, unscored_note
from .tables import CORNER, Cell, Number, Table, against_the_rest, count_cell, matrix_caption, value_cell

_LARGEST_MATRIX = 40
_DIAGNOSTIC = (
    "recall",
    "specificity",
    "precision",
    "npv",
    "lr_positive",
    "lr_negative",
    "diagnostic_odds_ratio",
    "accuracy",
    "prevalence",
)


def matrix_table(report: Report) -> list[Table]:
    labels, classes = report.matrix.labels, overview.shown_classes(report, _LARGEST_MATRIX)
    if not len(classes):
        top: list[list[Cell]] = [
            [labels[row], labels[column], count_cell(count), value_cell(report, share)]
            for row, column, count, share in overview.top_confusions(report, 20)
        ]
        note = f"The matrix has {len(labels):,} classes. Its CSV, JSON and picture hold all of it."
        return [Table("Top confusions", ["actual", "predicted", "cases", "of its row"], top, note)]
    rows = [
        [
            labels[at],
            *(Number(c.count, f"{c.share} ({count_text(c.count)})") if c.share else count_cell(c.count) for c in row),
        ]
        for at, row in zip(classes.tolist(), cells.cell_rows(report, classes), strict=True)
    ]
    caption = matrix_caption(report, len(classes)).removesuffix(" The diagonal is hidden.")
    return [Table("Confusion matrix", [CORNER, *(labels[at] for at in classes)], rows, caption)]


def class_table(report: Report) -> list[Table]:
    matrix, n = report.matrix, count_cell(report.matrix.n)
    rows: list[list[Cell]] = [
        [
            matrix.labels[at],
            *(value_cell(report, report.measures.value(id, at)) for id in COLUMNS),
            count_cell(matrix.row_totals[at]),
        ]
        for at in class_order(report)
    ]
    rows.append(["accuracy", "", "", value_cell(report, report.value("accuracy")), n])
    rows += [
        [f"{how} avg", *(value_cell(report, report.value(f"{how}_{id}")) for id in COLUMNS), n]
        for how in ("macro", "weighted")
    ]
    remarks = (
        f"{id.capitalize()}: {remark.lower()}" for id in COLUMNS if (remark := report.measures.remark(f"macro_{id}"))
    )
    return [Table("Per class", ["class", "precision", "recall", "f1-score", "support"], rows, " ".join(remarks))]


def _metric_table(report: Report, title: str, explained: list[Explained], note: str = "") -> list[Table]:
    level = f"{100 * report.settings.level:g}%"

    def row(each: Explained) -> list[Cell]:
        ends: list[Cell] = (
            [value_cell(report, end, each.metric.unit) for end in (each.interval.low, each.interval.high)]
            if each.interval
            else []
        )
        return [
            each.metric.name,
            Number(each.value, each.text),
            *(ends or ["", ""]),
            each.interval.method if each.interval else "",
        ]

    return [
        Table(title, ["metric", "value", f"{level} low", f"{level} high", "method"], list(map(row, explained)), note)
    ]


def headline(report: Report) -> list[Table]:
    explained = [explain(report, id) for id in headline_ids(report)]
    notes = [f"{each.metric.name}: {each.remark}" for each in explained if each.remark]
    notes += [against_the_rest(report)] * any(each.metric.per_class for each in explained)
    return _metric_table(report, "Headline metrics", explained, " ".join(notes).strip())


def all_metrics(report: Report) -> list[Table]:
    note = f"F-beta has beta = {report.settings.beta:g}. {against_the_rest(report)}".strip()
    return _metric_table(report, "All metrics", [explain(report, id) for id in CATALOGUE], note)


def scores(report: Report) -> list[Table]:
    of_one_class = against_the_rest(report) if report.scoring.kind == "per-class" else ""
    return _metric_table(report, "Scores", explained_scores(report), f"{of_one_class} {unscored_note(report)}".strip())


def diagnostic(report: Report) -> list[Table]:
    explained = [explain(report, id) for id in _DIAGNOSTIC]
    for each in explained:
        each.metric = replace(each.metric, name=each.metric.clinical_name or each.metric.name)
    return _metric_table(report, "Diagnostic accuracy", explained, "PPV and NPV hold only at this sample’s prevalence.")
