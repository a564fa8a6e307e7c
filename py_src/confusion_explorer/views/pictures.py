"""The matrix and the charts as SVG that stands alone."""

import textwrap
from collections import defaultdict
from typing import Any

from confusion_explorer.base.problems import shorten
from confusion_explorer.report import Report

from . import cells, overview, palette
from .chart import Chart
from .comparison_views import group_charts
from .score_charts import score_charts
from .tables import basis, matrix_caption
from .templating import render
from .text import printable, text_width

_LETTER = 7.2  # the width of a wide letter, in pixels
_COLOURS = "Blue is correct and orange an error, each on its own scale."
_OVERVIEW_SIDE = 640


def charts_of(report: Report) -> dict[str, Chart]:
    return {chart.id: chart for chart in (*score_charts(report), *group_charts(report))}


def _caption(text: str, width: float) -> list[str]:
    return textwrap.wrap(printable(text), int((width - 20) / 5.6))


def _dots(report: Report, step: float) -> dict[str, str]:
    """Many classes' filled cells, as one path for each colour, palest first."""
    matrix, paths, size = report.matrix, defaultdict(list), max(step, 1.2)
    for row, column, level in zip(
        matrix.row.tolist(), matrix.column.tolist(), overview.dot_levels(report).tolist(), strict=True
    ):
        if level:
            paths[level, "correct" if row == column else "error"].append(
                f"M{column * step:.2f} {row * step:.2f}h{size:.3g}v{size:.3g}h-{size:.3g}z"
            )
    return {palette.LIGHT[kind][level]: "".join(paths[level, kind]) for level, kind in sorted(paths)}


def matrix_svg(report: Report) -> str:
    classes, matrix = overview.shown_classes(report), report.matrix
    rows = cells.cell_rows(report, classes)
    named = classes.tolist() or range(matrix.size * (matrix.size <= 64))
    labels = [printable(shorten(matrix.labels[at], 32)) for at in named]
    longest = _LETTER * max(map(text_width, labels), default=0)
    widest_count = _LETTER * max((len(f"{cell.count:,.0f}") for row in rows for cell in row), default=0) + 14
    step = max(76 if len(classes) <= 5 else 46, widest_count) if rows else _OVERVIEW_SIDE / matrix.size
    layout: dict[str, Any] = {"step": step, "side": step * (len(classes) or matrix.size), "left": 36 + longest}
    layout |= {"is_turned": longest > step - 4, "top": 34 + (longest if longest > step - 4 else 12)}
    width = max(layout["left"] + layout["side"] + 12, 380)
    order = (
        ""
        if labels
        else f" The {matrix.size:,} classes run from {shorten(matrix.labels[0])} to {shorten(matrix.labels[-1])}."
    )
    caption = _caption(
        f"{matrix_caption(report, len(classes))} {_COLOURS}{order} {basis(report)}",
        width,
    )
    dots = {} if rows else _dots(report, step)
    return render(
        "matrix.svg",
        settings=report.settings,
        palette=palette,
        rows=rows,
        dots=dots,
        labels=labels,
        width=width,
        caption=caption,
        **layout,
    )


def chart_svg(report: Report, chart: Chart) -> str:
    return printable(render("chart.svg", chart=chart, caption=_caption(basis(report), chart.width))) + "\n"


def to_svg(report: Report) -> str:
    part = report.settings.part
    return matrix_svg(report) if part in ("", "matrix") else chart_svg(report, charts_of(report)[part])
