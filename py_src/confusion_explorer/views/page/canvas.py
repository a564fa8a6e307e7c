"""What the canvas needs in order to draw a matrix of many classes, and to say what is under the pointer."""

import base64
from typing import Any

import numpy as np

from confusion_explorer.base.arrays import divide
from confusion_explorer.views.blocks.cells import describe, dot_levels, drawn_positions, shown_places
from confusion_explorer.views.results import Results

from .class_lists import found_places

_MOST_HIGHLIGHTED = 50


def canvas_data(results: Results) -> dict[str, Any] | None:
    """Row, column and colour level of every filled cell, palest first so that the strong ones are painted last."""
    matrix, classes, view = results.evaluation.matrix, results.evaluation.classes, results.view
    if shown_places(classes, view):
        return None
    levels = dot_levels(matrix, view).astype("<u2")
    order = np.argsort(levels, kind="stable")
    down, across = drawn_positions(results.evaluation)
    packed = np.stack([down.astype("<u2"), across.astype("<u2"), levels], axis=1)[order]
    found = found_places(classes, view.find)
    return {
        "labels": list(classes.names),
        "axes": results.evaluation.vocabulary.axes,
        "is_transposed": results.evaluation.vocabulary.is_transposed,
        "ids": list(classes.ids),
        "cells": base64.b64encode(packed.tobytes()).decode(),
        "found": found[:_MOST_HIGHLIGHTED] if len(found) < matrix.size else [],
    }


def cell_words(results: Results, row: int, column: int) -> str:
    matrix, view = results.evaluation.matrix, results.view
    if max(row, column) >= matrix.size:
        return ""
    if results.evaluation.vocabulary.is_transposed:
        row, column = column, row
    cases = float(matrix.count[(matrix.row == row) & (matrix.column == column)].sum())
    share = divide(cases, matrix.denominators(view.normalize, np.array(row), np.array(column)))
    return describe(results.evaluation, view, row, column, cases, float(share)).words
