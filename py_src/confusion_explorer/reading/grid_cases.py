"""From a ready-made matrix to cases: one for each filled cell, with its count."""

from dataclasses import replace

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.arrays import Array
from confusion_explorer.base.problems import Notice, Refusal, Remedy, counted
from confusion_explorer.model.cases import Cases, Model
from confusion_explorer.model.classes import MISSING
from confusion_explorer.model.design import Design
from confusion_explorer.model.options import ReadOptions

from .class_coding import ClassCoding, LabelColumn
from .counts import check_total
from .formats.matrices.grid import Grid
from .grid_design import Axis, grid_design
from .label_notices import label_notices
from .labels import clean, spellings
from .positive_class import assumed_class, positive_class
from .result import Reading


def _check_not_shares(counts: Array) -> None:
    if (counts == np.round(counts)).all():
        return
    totals = (counts.sum(axis=0), counts.sum(axis=1), counts.sum(keepdims=True))
    if counts.max() <= 1 or any(np.allclose(total[total > 0], 100, atol=1) for total in totals):
        raise Refusal(
            "not-counts",
            "These are proportions, not counts. Without the size of each class, accuracy, precision and every "
            "interval would be wrong. Give the matrix before it was normalised.",
            [Remedy("They are probabilities, a row per case", {"layout": "rows"})],
        )


def _is_symmetric(grid: Grid) -> bool:
    """Then it reads the same either way round."""
    return grid.row_labels == grid.column_labels and np.array_equal(grid.counts, grid.counts.T)


def _likely_rows(grid: Grid) -> str:
    """Sizes stand beside the strata, which are usually the predicted classes."""
    return grid.likely_rows or ("predicted" if grid.row_sizes else "actual")


def _sizes(axis: LabelColumn, grid: Grid) -> dict[str, float]:
    """By identity."""
    is_rows = axis.name == "rows"
    labels, sizes = (grid.row_labels, grid.row_sizes) if is_rows else (grid.column_labels, grid.column_sizes)
    return {identity: sizes[label] for identity, label in zip(axis.labels, labels, strict=True) if label in sizes}


def _orientation_notice(grid: Grid, rows_are: str) -> Notice:
    if rows_are == "actual":
        message = "The axes are not named, so rows were taken as actual, as scikit-learn prints them."
        remedies = [Remedy("Rows are predicted", {"rows": "predicted"})]
    elif not grid.likely_rows:
        message = "The axes are not named. The rows have sizes, as a map’s classes do, so they were taken as predicted."
        remedies = [Remedy("Rows are actual", {"rows": "actual"})]
    else:
        message = "Only the corner names an axis. It was taken to name the rows, so they are the predictions."
        remedies = [Remedy("Rows are actual", {"rows": "actual"})]
    if grid.could_be_rows:
        remedies.append(Remedy("These are rows of labels", {"layout": "rows"}))
    return Notice("orientation-assumed", message, remedies)


def _axes(grid: Grid) -> tuple[LabelColumn, LabelColumn]:
    if grid.is_typed:
        return LabelColumn("rows", grid.row_labels), LabelColumn("columns", grid.column_labels)
    spelled = spellings([grid.row_labels, grid.column_labels])
    # A matrix lists its classes on purpose, so "None" on both axes is one of them.
    spelled |= {label: clean(label) for label in set(grid.row_labels) & set(grid.column_labels) if not spelled[label]}
    rows, columns = ([spelled[label] for label in labels] for labels in (grid.row_labels, grid.column_labels))
    return LabelColumn("rows", rows), LabelColumn("columns", columns)


def read_grid(grid: Grid, options: ReadOptions) -> Reading:
    check_total(grid.counts)
    if not grid.is_sample_unknown:
        _check_not_shares(grid.counts)
    rows_are = options.rows if options.rows != "auto" else grid.rows_are or _likely_rows(grid)
    (truth_axis, answer_axis), counts = _axes(grid), grid.counts
    if rows_are == "predicted":
        truth_axis, answer_axis, counts = answer_axis, truth_axis, counts.T
    coding = ClassCoding(truth_axis, [answer_axis], options)
    limits.CLASSES.check(len(coding.classes))
    row, column = np.nonzero(counts)
    truth, predicted, weights = coding.of_truth[row], coding.of_answers[0][column], counts[row, column]
    kept = (truth != MISSING) & (predicted != MISSING)
    check_total(weights[kept])

    classes = replace(coding.classes, given_order=(*truth_axis.labels, *answer_axis.labels), is_declared=True)
    model = Model("", predicted[kept], answer_axis.name, is_recoded=bool(coding.recodings(answer_axis.name)))
    axes = {
        "actual": Axis(truth_axis, row[kept], _sizes(truth_axis, grid)),
        "predicted": Axis(answer_axis, column[kept], _sizes(answer_axis, grid)),
    }
    as_counted = Design(weights[kept], is_sample_unknown=grid.is_sample_unknown)
    design, strata, about_sizes = grid_design(as_counted, axes, classes, options)
    cases = Cases(classes, truth[kept], (model,), design)
    assumed = assumed_class(cases, options)
    stated = None if options.positive else classes.code_of(grid.positive)
    positive = positive_class(cases, options, assumed) if stated is None else stated
    cases = replace(cases, positive_class=classes.ids[positive])

    notices = [*grid.notices, *about_sizes]
    if not grid.rows_are and options.rows == "auto" and (grid.could_be_rows or not _is_symmetric(grid)):
        notices.append(_orientation_notice(grid, rows_are))
    if not kept.all():
        lost = counted(weights[~kept].sum(), "case")
        message = f"Left out for a missing label: {lost}."
        notices.append(Notice("missing-values", message, left_out=f"{lost} with a missing label"))
    if grid.is_sample_unknown:
        message = "This matrix comes from a weighted, clustered or stratified sample. For intervals, open the sample."
        notices.append(Notice("sample-unknown", message))
    elif not cases.design.allows_inference:
        notices.append(Notice("fractional-counts", "Some counts are not whole, and were read as weights."))
    notices += label_notices(cases, truth_axis.name, is_gathered=options.gather)
    other = "predicted" if rows_are == "actual" else "actual"
    summary = f"{len(grid.row_labels):,}×{len(grid.column_labels):,} matrix; its rows = {rows_are}, columns = {other}"
    if design.strata is not None:
        summary += f"; strata = the {strata.source or 'predicted'} classes"
    return Reading(
        cases,
        cases,
        summary,
        notices,
        coding.labels,
        assumed,
        rows_are=rows_are,
        strata=strata,
        axis_titles=grid.axis_titles,
    )
