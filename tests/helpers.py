"""Short ways to run the explorer in tests."""

import io

import numpy as np
import openpyxl
import pytest

from confusion_explorer.analysis.decision import Decision
from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.app.pipeline import Pipeline
from confusion_explorer.base.problems import Refusal
from confusion_explorer.model.cases import Cases, Model
from confusion_explorer.model.classes import Classes
from confusion_explorer.model.options import DecisionOptions, MeasureOptions
from confusion_explorer.model.settings import strict_settings
from confusion_explorer.reading.source import File, Text, TypedGrid


def source_of(given):
    """A text, a file's bytes, or any other source."""
    return Text(given) if isinstance(given, str) else File(given) if isinstance(given, bytes) else given


def report_of(given, **options):
    return Pipeline(source_of(given)).results(strict_settings(options))


def evaluation_of(given, **options):
    return report_of(given, **options).evaluation


def report_of_counts(counts, labels=None, **options):
    labels = labels or [str(at) for at in range(len(counts))]
    return report_of(
        TypedGrid(labels, [[str(count) for count in row] for row in np.asarray(counts).tolist()]), **options
    )


def evaluation_of_counts(counts, labels=None, **options):
    return report_of_counts(counts, labels, **options).evaluation


def cells_of(report):
    matrix = report.evaluation.matrix
    return {
        (matrix.labels[r], matrix.labels[c]): n for r, c, n in zip(matrix.row, matrix.column, matrix.count, strict=True)
    }


def codes_of(report):
    return [notice.code for notice in report.notices]


def refusal_of(given, **options):
    with pytest.raises(Refusal) as caught:
        report_of(given, **options)
    return caught.value


def labels_of(counts):
    """The rows that a matrix of counts stands for."""
    counts = np.asarray(counts)
    return tuple(np.repeat(side.ravel(), counts.ravel()) for side in np.indices(counts.shape))


def csv_of(**columns):
    return "\n".join(",".join(map(str, row)) for row in [columns, *zip(*columns.values(), strict=True)]) + "\n"


def workbook_of(sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def sampled_evaluation(actual, predicted, design, classes=None, **options):
    """Of class codes under a design that is given as it is."""
    labels = tuple(map(str, range(classes or max(actual.max(), predicted.max()) + 1)))
    cases = Cases(Classes(labels, tuple((label,) for label in labels)), actual, (Model("", predicted),), design, "1")
    return Evaluation.of(Decision(cases, None, DecisionOptions()), MeasureOptions(**options))
