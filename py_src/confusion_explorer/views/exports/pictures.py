"""The matrix and the charts as SVG that stands alone."""

import textwrap
from collections import defaultdict

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.problems import shorten
from confusion_explorer.model.options import ViewOptions
from confusion_explorer.views import palette
from confusion_explorer.views.blocks.cells import Grid, darkest_value, dot_levels, drawn_positions, grid_of
from confusion_explorer.views.blocks.sentences import basis, joined
from confusion_explorer.views.charts.chart import Chart
from confusion_explorer.views.charts.groups import group_charts, group_order
from confusion_explorer.views.charts.scores import marked_curves
from confusion_explorer.views.results import Results
from confusion_explorer.views.templating import render

from .text import printable, text_width

_LETTER, _CAPTION_LETTER = 7.2, 5.6  # the width of a wide letter, in pixels
_OVERVIEW_SIDE = 640
_LEAST_WIDTH = 380
_MOST_NAMED = 64  # classes; past this their names would overlap


def charts_of(results: Results) -> dict[str, Chart]:
    charts = marked_curves(results.curves(), results.evaluation)
    if groups := results.groups():
        charts += group_charts(results.evaluation, groups, group_order(groups))
    return {chart.id: chart for chart in charts}


def _caption(text: str, width: float) -> list[str]:
    return textwrap.wrap(printable(text), int((width - 20) / _CAPTION_LETTER))


def _dots(evaluation: Evaluation, view: ViewOptions, step: float) -> dict[str, str]:
    """Many classes' filled cells, as one path for each colour, palest first."""
    paths, size = defaultdict(list), max(step, 1.2)
    matrix = evaluation.matrix
    down, across = drawn_positions(evaluation)
    cells = zip(down.tolist(), across.tolist(), dot_levels(matrix, view).tolist(), strict=True)
    for row, column, level in cells:
        if level:
            square = f"M{column * step:.2f} {row * step:.2f}h{size:.3g}v{size:.3g}h-{size:.3g}z"
            paths[level, "correct" if row == column else "error"].append(square)
    return {palette.LIGHT[kind][level]: "".join(paths[level, kind]) for level, kind in sorted(paths)}


def _box_side(grid: Grid) -> float:
    widest_count = _LETTER * max(len(f"{cell.cases:,.0f}") for row in grid.rows for cell in row) + 14
    return max(76 if len(grid.rows) <= 5 else 46, widest_count)


def matrix_svg(results: Results) -> str:
    matrix, view = results.evaluation.matrix, results.view
    grid = grid_of(results.evaluation, view)
    if grid.rows:
        names, step = grid.names, _box_side(grid)
        side, dots = step * len(names), {}
    else:
        names, step = matrix.labels if matrix.size <= _MOST_NAMED else [], _OVERVIEW_SIDE / matrix.size
        side, dots = step * matrix.size, _dots(results.evaluation, view, step)
    labels = [printable(shorten(name, 32)) for name in names]
    longest = _LETTER * max(map(text_width, labels), default=0)
    left, is_turned = 36 + longest, longest > step - 4
    width = max(left + side + 12, _LEAST_WIDTH)
    order = f"The {matrix.size:,} classes run from {shorten(matrix.labels[0])} to {shorten(matrix.labels[-1])}."
    hidden = "The diagonal is hidden." if view.hide_diagonal else ""
    colours = f"Blue is correct and orange an error, on one scale from 0 to {darkest_value(matrix, view)}."
    return render(
        "matrix.svg",
        view=view,
        axes=results.evaluation.vocabulary.axes,
        palette=palette,
        rows=grid.rows,
        dots=dots,
        labels=labels,
        caption=_caption(joined(grid.caption, hidden, colours, "" if labels else order, basis(results)), width),
        width=width,
        step=step,
        side=side,
        left=left,
        top=34 + (longest if is_turned else 12),
        is_turned=is_turned,
    )


def chart_svg(chart: Chart, caption: str) -> str:
    return printable(render("chart.svg", chart=chart, caption=_caption(caption, chart.width))) + "\n"


def to_svg(results: Results) -> str:
    part = results.view.part
    return matrix_svg(results) if part in ("", "matrix") else chart_svg(charts_of(results)[part], basis(results))
