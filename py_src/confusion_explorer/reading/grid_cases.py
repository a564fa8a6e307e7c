"""A ready-made matrix, typed or found in text, and its reading."""

import numpy as np

from confusion_explorer.base.arrays import Array
from confusion_explorer.base.problems import Notice, Refusal, Remedy, counted
from confusion_explorer.model.settings import Settings
from confusion_explorer.reading.counts import check_total
from confusion_explorer.reading.formats.matrices.grid import Grid
from confusion_explorer.reading.label_notices import label_notices
from confusion_explorer.reading.labels import MISSING, code_classes
from confusion_explorer.reading.result import Reading


def _check_not_shares(counts: Array) -> None:
    if (counts == np.round(counts)).all():
        return
    totals = (counts.sum(axis=0), counts.sum(axis=1), counts.sum(keepdims=True))
    if counts.max() <= 1 or any(np.allclose(total[total > 0], 100, atol=1) for total in totals):
        raise Refusal(
            "not-counts",
            "These are proportions, not counts. Without the size of each class, accuracy, precision and every "
            "interval would be wrong. Give the matrix before it was normalised.",
        )


def _orientation_notice(grid: Grid, rows_are: str) -> Notice:
    if rows_are == "actual":
        message = "The axes are not named, so rows were taken as actual, as scikit-learn prints them."
        remedies = [Remedy("Rows are predicted", {"rows": "predicted"})]
    else:
        message = "Only the corner names an axis. It was taken to name the rows, so they are the predictions."
        remedies = [Remedy("Rows are actual", {"rows": "actual"})]
    remedies += [Remedy("These are rows of labels", {"layout": "rows"})] * grid.could_be_rows
    return Notice("orientation-assumed", message, remedies)


def read_grid(grid: Grid, settings: Settings) -> Reading:
    check_total(grid.counts)
    _check_not_shares(grid.counts)
    rows_are = settings.rows if settings.rows != "auto" else grid.rows_are or grid.likely_rows or "actual"
    actual_labels, predicted_labels, counts = grid.row_labels, grid.column_labels, grid.counts
    if rows_are == "predicted":
        actual_labels, predicted_labels, counts = predicted_labels, actual_labels, counts.T
    classes = code_classes(actual_labels, predicted_labels, settings)
    row, column = np.nonzero(counts)
    actual, predicted, weights = classes.of_actual[row], classes.of_predicted[column], counts[row, column]
    kept = (actual != MISSING) & (predicted != MISSING)
    check_total(weights[kept])

    other = "predicted" if rows_are == "actual" else "actual"
    summary = f"{len(grid.row_labels):,}×{len(grid.column_labels):,} matrix; its rows = {rows_are}, columns = {other}"
    reading = Reading(classes.labels, actual[kept], predicted[kept], weights[kept], summary, [*grid.notices])
    reading.rows_are = rows_are
    entered = dict.fromkeys([*classes.of_actual.tolist(), *classes.of_predicted.tolist()])
    reading.entered = [code for code in entered if code != MISSING]
    if not grid.rows_are and settings.rows == "auto":
        reading.notices.append(_orientation_notice(grid, rows_are))
    if not kept.all():
        message = f"Left out for a missing label: {counted(weights[~kept].sum(), 'case')}."
        reading.notices.append(Notice("missing-values", message))
    if not reading.matrix.is_whole:
        reading.notices.append(Notice("fractional-counts", "Some counts are not whole, and were read as weights."))
    # A matrix lists its classes on purpose, so one that is never actual is no slip in reading.
    reading.notices += [n for n in label_notices(reading.matrix, settings) if n.code != "unseen-predictions"]
    reading.choose_positive(settings)
    if grid.positive in reading.labels and not settings.positive:
        reading.positive = reading.labels.index(grid.positive)
    return reading
