"""The report as one HTML file, with no script and none of the input's rows."""

from markupsafe import Markup

from confusion_explorer.analysis.findings import findings_of, what_was_checked
from confusion_explorer.views.blocks.cards import headline_cards, headline_ids, withheld_note
from confusion_explorer.views.blocks.metric_tables import all_metrics_table
from confusion_explorer.views.blocks.sentences import basis, verdict
from confusion_explorer.views.blocks.write_up import write_up
from confusion_explorer.views.results import Results
from confusion_explorer.views.templating import render

from .parts import WHOLE_REPORT, tables_in
from .pictures import chart_svg, charts_of, matrix_svg


def to_html(results: Results, fragment: bool = False) -> str:
    evaluation, view = results.evaluation, results.view
    findings = findings_of(evaluation, results.notices)
    return render(
        "document.html",
        fragment=fragment,
        verdict=verdict(evaluation),
        basis=basis(results),
        summary=results.summary,
        notices=results.notices,
        picture=Markup(matrix_svg(results)),
        cards=headline_cards(evaluation, view),
        why_no_interval=withheld_note(evaluation, headline_ids(evaluation, view)),
        write_up=write_up(results),
        findings=findings,
        checked=what_was_checked(evaluation, findings),
        tables=tables_in(results, [part for part in WHOLE_REPORT if part != "headline"]),  # the cards show that
        charts=[Markup(chart_svg(chart, basis(results))) for chart in charts_of(results).values()],
        all_metrics=all_metrics_table(evaluation, view),
    )
