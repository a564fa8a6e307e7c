"""The parts of the report on the page, in reading order.

Most first answers need none of the code for scores, comparisons, groups or what-if, so that is imported on first use.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple

from confusion_explorer.analysis.excluding import offer_to_exclude
from confusion_explorer.analysis.findings import findings_of, what_was_checked
from confusion_explorer.analysis.vocabulary import VOCABULARIES
from confusion_explorer.base.problems import Refusal, quote_all
from confusion_explorer.model.options import PageOptions
from confusion_explorer.stats.uncertainty.interval import NO_INTERVAL_FOR_UNKNOWN_SIZE
from confusion_explorer.views.blocks.cards import headline_cards, headline_ids, withheld_note
from confusion_explorer.views.blocks.cells import LARGEST_TABLE, chosen_cell
from confusion_explorer.views.blocks.per_class import class_table, sorted_places
from confusion_explorer.views.blocks.sentences import verdict
from confusion_explorer.views.results import Results
from confusion_explorer.views.templating import render

from .class_lists import class_page
from .matrix import matrix_context, side_by_side_context

Context = dict[str, Any]


class Needs(Enum):
    """The slow work that a section is drawn from."""

    NOTHING = auto()
    SCORES = auto()
    COMPARISONS = auto()


class Section(NamedTuple):
    id: str
    name: str
    context: Callable[[Results], Context]
    applies: Callable[[Results, PageOptions], bool] = lambda results, page: True
    needs: Needs = Needs.NOTHING
    folded: bool = False  # closed until the user opens it, and drawn after the rest

    def html(self, results: Results, page: PageOptions) -> str:
        return render(
            f"{self.id.replace('-', '_')}.html",
            evaluation=results.evaluation,
            matrix=results.evaluation.matrix,
            view=results.view,
            vocabulary=results.evaluation.vocabulary,
            page_options=page,
            **self.context(results),
        )


def _verdict(results: Results) -> Context:
    evaluation = results.evaluation
    excluded, offer = quote_all(evaluation.excluded_names), offer_to_exclude(evaluation.classes)
    return {"verdict": verdict(evaluation), "excluded": excluded, "offer": offer}


def _matrix(results: Results) -> Context:
    return {**matrix_context(results.evaluation, results.view), "suggested": results.suggested_vocabulary}


def _sentences(results: Results) -> Context:
    from confusion_explorer.views.blocks.write_up import write_up

    return {"write_up": write_up(results)}


def _threshold(results: Results) -> Context:
    from .scores import threshold_context

    return threshold_context(results.evaluation)


def _rows(results: Results) -> Context:
    from .rows import rows_context

    return rows_context(results.evaluation, results.view)


def _headline(results: Results) -> Context:
    withheld = withheld_note(results.evaluation, headline_ids(results.evaluation, results.view))
    why_no_interval = withheld if results.evaluation.cases.design.allows_inference else NO_INTERVAL_FOR_UNKNOWN_SIZE
    return {"cards": headline_cards(results.evaluation, results.view), "why_no_interval": why_no_interval}


def _indeterminate(results: Results) -> Context:
    from confusion_explorer.views.blocks.indeterminate import indeterminate_table

    assert results.indeterminate
    return {"table": indeterminate_table(results.indeterminate, results.view, results.evaluation.options)}


def _findings(results: Results) -> Context:
    findings = findings_of(results.evaluation, results.notices)
    return {"findings": findings, "checked": what_was_checked(results.evaluation, findings), "largest": LARGEST_TABLE}


def _classes(results: Results) -> Context:
    evaluation, view = results.evaluation, results.view
    page, places = class_page(evaluation.classes, view, sorted_places(evaluation, view.sort))
    return {"page": page, "table": class_table(evaluation, view, places)}


def _areas(results: Results) -> Context:
    from confusion_explorer.views.blocks.areas import areas_table

    return {"table": areas_table(results.evaluation, results.view)}


def _scores(results: Results) -> Context:
    from .scores import scores_context

    return scores_context(results.evaluation, results.view, results.curves())


def _comparison(results: Results) -> Context:
    from .comparison import comparison_context

    return comparison_context(results.comparisons(), results.view)


def _metrics(results: Results) -> Context:
    from .metrics import metrics_context

    return metrics_context(results.evaluation, results.view)


def _what_if(results: Results) -> Context:
    from .what_if import what_if_context

    return what_if_context(results.evaluation, results.view)


def _groups(results: Results) -> Context:
    try:
        groups = results.groups()
    except Refusal as refusal:
        return {"groups": None, "problem": refusal.message}
    if not groups:
        return {"groups": None, "problem": ""}
    from .groups import groups_context

    return groups_context(results.evaluation, results.view, groups)


def _settings(results: Results) -> Context:
    return {"vocabularies": [(each.id, each.title) for each in VOCABULARIES.values()]}


def _arrange(results: Results) -> Context:
    page, order = class_page(results.evaluation.classes, results.view)
    return {"page": page, "order": order}


def _is_views_asked_for(results: Results, page: PageOptions) -> bool:
    return "views" in page.sections.split(",")


def _has_binary_score(results: Results, page: PageOptions) -> bool:
    scoring = results.evaluation.scoring
    return scoring is not None and scoring.kind == "binary"


def _has_chosen_cell(results: Results, page: PageOptions) -> bool:
    return chosen_cell(results.evaluation.classes, results.view) is not None


def _can_split(results: Results, page: PageOptions) -> bool:
    table = results.evaluation.cases.table
    return table is not None and len(table.columns) > 2


SECTIONS = [
    Section("verdict", "Verdict", _verdict),
    Section("matrix", "Confusion matrix", _matrix),
    Section(
        "views",
        "Three views side by side",
        lambda results: side_by_side_context(results.evaluation, results.view),
        _is_views_asked_for,
    ),
    Section("threshold", "Threshold", _threshold, _has_binary_score, Needs.SCORES),
    Section("rows", "Rows of the chosen cell", _rows, _has_chosen_cell),
    Section("headline", "Headline metrics", _headline),
    Section(
        "indeterminate", "Indeterminate results", _indeterminate, lambda results, page: bool(results.indeterminate)
    ),
    Section("findings", "Findings", _findings),
    Section("classes", "Per class", _classes),
    Section("areas", "Estimated areas", _areas, lambda results, page: results.evaluation.has_areas),
    Section("scores", "Scores", _scores, lambda results, page: results.evaluation.scores is not None, Needs.SCORES),
    Section("comparison", "Comparison", _comparison, lambda results, page: results.has_rivals, Needs.COMPARISONS),
    Section("sentences", "Results and methods to copy", _sentences, needs=Needs.SCORES, folded=True),
    Section("metrics", "All metrics", _metrics, folded=True),
    Section(
        "what-if",
        "What if: costs and prevalence",
        _what_if,
        lambda results, page: results.evaluation.matrix.size > 1,
        folded=True,
    ),
    Section("groups", "Split by a column", _groups, _can_split, folded=True),
    Section("arrange", "Order, rename or merge classes", _arrange, folded=True),
    Section("settings", "Intervals, averages and rounding", _settings, folded=True),
]
