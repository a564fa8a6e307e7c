"""The matrix section: a table for a few classes, and for many a picture with the top confusions."""

import base64
from typing import Any

import numpy as np

from confusion_explorer.base.arrays import Array, descending, divide
from confusion_explorer.report import Report

from . import cells
from .per_class import matching

LARGEST_TABLE = 30
_TOP_CONFUSIONS = 12


def shown_classes(report: Report, most: int = LARGEST_TABLE) -> Array:
    """The classes in focus, else all. Empty where there are too many for a table."""
    focus, labels = set(report.settings.focus), report.matrix.labels
    classes = [at for at, label in enumerate(labels) if label in focus][:most] if focus else []
    return np.array(classes or range(len(labels) * (len(labels) <= most)), np.intp)


def table_context(report: Report, classes: Array) -> dict[str, Any]:
    longest = max((len(report.matrix.labels[at]) for at in classes), default=0)
    return {
        "views": cells.VIEWS,
        "classes": classes.tolist(),
        "rows": cells.cell_rows(report, classes),
        "slanted": longest > (12 if len(classes) <= 4 else 8 if len(classes) <= 7 else 3),
    }


def top_confusions(report: Report, most: int = _TOP_CONFUSIONS) -> list[tuple[int, int, float, float]]:
    """Row, column, count and share of the row, among the classes that the search finds."""
    matrix = report.matrix
    found = np.zeros(matrix.size, bool)
    found[matching(report, list(range(matrix.size)))] = True
    errors = np.flatnonzero((matrix.row != matrix.column) & (found[matrix.row] | found[matrix.column]))
    if len(errors) > most:
        errors = errors[matrix.count[errors] >= np.partition(matrix.count[errors], -most)[-most]]
    top = errors[descending(matrix.count[errors])[:most]]
    share = matrix.count[top] / matrix.row_totals[matrix.row[top]]
    return list(
        zip(
            matrix.row[top].tolist(),
            matrix.column[top].tolist(),
            matrix.count[top].tolist(),
            share.tolist(),
            strict=True,
        )
    )


def matrix_context(report: Report) -> dict[str, Any]:
    classes = shown_classes(report)
    return table_context(report, classes) | {"confusions": [] if len(classes) else top_confusions(report)}


def dot_levels(report: Report) -> Array:
    """A dot needs a stronger colour than a box does."""
    levels = cells.levels(report)
    return np.asarray(levels + ((levels > 0) & (levels < cells.LEVELS - 1)))


def canvas_data(report: Report) -> dict[str, Any] | None:
    """Row, column and colour level of every filled cell, palest first so that the strong ones are painted last."""
    if len(shown_classes(report)):
        return None
    matrix, levels = report.matrix, dot_levels(report).astype("<u2")
    order = np.argsort(levels, kind="stable")
    packed = np.stack([matrix.row.astype("<u2"), matrix.column.astype("<u2"), levels], axis=1)[order]
    found = matching(report, list(range(matrix.size)))
    return {
        "labels": matrix.labels,
        "cells": base64.b64encode(packed.tobytes()).decode(),
        "found": found[:50] if len(found) < matrix.size else [],
    }


def cell_words(report: Report, row: int, column: int) -> str:
    matrix = report.matrix
    if max(row, column) >= matrix.size:
        return ""
    count = float(matrix.count[(matrix.row == row) & (matrix.column == column)].sum())
    share = divide(count, matrix.denominators(report.settings.normalize, np.array(row), np.array(column)))
    return cells.describe(report, row, column, count, float(share)).words


def chosen_cell(report: Report) -> tuple[int, int] | None:
    labels = report.matrix.labels
    for actual, predicted in report.settings.cell:
        if actual in labels and predicted in labels:
            return labels.index(actual), labels.index(predicted)
    return None
