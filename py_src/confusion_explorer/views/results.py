"""What the page and the exports draw: one evaluation, and what stands beside it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.problems import Notice
from confusion_explorer.model.options import ViewOptions

if TYPE_CHECKING:
    from confusion_explorer.analysis.comparing.comparison import Comparison
    from confusion_explorer.analysis.comparing.groups import Groups
    from confusion_explorer.analysis.indeterminate import IndeterminateResults

    from .charts.chart import Chart


@dataclass(frozen=True, eq=False)
class Results:
    """The slow parts are functions, so that only what is drawn is computed."""

    evaluation: Evaluation
    view: ViewOptions
    summary: str  # how the input was read, in a line
    notices: Sequence[Notice]
    stacked_model: str  # the one on show, where the input has several stacked
    names_positive: bool  # whether the user chose the positive class
    has_rivals: bool
    suggested_vocabulary: str  # the id of one that the input's own words point to, if any
    indeterminate: "IndeterminateResults | None"
    comparisons: "Callable[[], Sequence[Comparison]]"
    groups: "Callable[[], Groups | None]"  # None unless a column is chosen; a Refusal if it cannot be split by
    curves: "Callable[[], Sequence[Chart]]"  # the scores' charts, before a threshold is marked on them
