"""What the group section shows once a column is chosen."""

from typing import Any

from confusion_explorer.analysis.comparing.groups import Groups
from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.model.options import ViewOptions
from confusion_explorer.views.blocks.groups import groups_table, withheld_intervals
from confusion_explorer.views.charts.groups import FEW_GROUPS, group_charts, group_order

from .class_lists import positive_options
from .paging import Page

_MOST_OPTIONS = 1000


def groups_context(evaluation: Evaluation, view: ViewOptions, groups: Groups) -> dict[str, Any]:
    page = Page("group_page", view.group_page, len(groups.names), FEW_GROUPS)
    shown = group_order(groups)[page.rows]
    return {
        "groups": groups,
        "page": page,
        "table": groups_table(groups, view, evaluation.options, shown),
        "withheld": withheld_intervals(groups, shown),
        "charts": group_charts(evaluation, groups, shown),
        "class_options": positive_options(evaluation, range(evaluation.matrix.size)[:_MOST_OPTIONS]),
    }
