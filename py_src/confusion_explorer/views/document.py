"""The report as one HTML file, with no script and none of the input's rows."""

from dataclasses import replace

from markupsafe import Markup

from confusion_explorer.analysis.findings import findings_of
from confusion_explorer.report import Report

from .explain import explain, headline_ids, verdict
from .pictures import chart_svg, charts_of, matrix_svg
from .table_parts import PARTS, tables_of
from .tables import basis
from .templating import render


def to_html(report: Report, fragment: bool = False) -> str:
    report = replace(report, settings=replace(report.settings, part=""))
    return render(
        "document.html",
        fragment=fragment,
        report=report,
        verdict=verdict(report),
        basis=basis(report),
        picture=Markup(matrix_svg(report)),
        cards=[explain(report, id) for id in headline_ids(report)],
        findings=findings_of(report),
        tables=[table for table in tables_of(report) if table.title != "Headline metrics"],
        charts=[Markup(chart_svg(report, chart)) for chart in charts_of(report).values()],
        all_metrics=PARTS["metrics"].tables(report)[0],
    )
