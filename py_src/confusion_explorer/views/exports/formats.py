"""The formats that a report can be written in, and the parts of it that each can hold."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from confusion_explorer.base.problems import Refusal, quote
from confusion_explorer.views.results import Results

from .csv_tables import to_csv
from .data import to_json
from .document import to_html
from .markup import to_latex, to_markdown
from .parts import PARTS
from .pictures import charts_of, to_svg
from .python_code import to_python
from .rows import to_changed_rows_csv, to_rows_csv, to_unmatched_ids_csv
from .text import to_text


@dataclass(frozen=True)
class Format:
    name: str
    extension: str
    write: Callable[[Results], str]
    parts: Literal["tables", "pictures", ""] = ""
    is_whole: bool = True  # whether it can hold the whole report
    has_notices: bool = False  # whether the whole report, in this format, states them


FORMATS = {
    "svg": Format("Picture (SVG or PNG)", "svg", to_svg, "pictures", is_whole=False),
    "html": Format("HTML report", "html", to_html, has_notices=True),
    "csv": Format("CSV", "csv", to_csv, "tables", is_whole=False),
    "text": Format("Text", "txt", to_text, "tables", has_notices=True),
    "markdown": Format("Markdown", "md", to_markdown, "tables", has_notices=True),
    "latex": Format("LaTeX", "tex", to_latex, "tables"),
    "json": Format("JSON", "json", to_json, has_notices=True),
    "python": Format("Python (scikit-learn)", "py", to_python),
    "rows": Format("", "csv", to_rows_csv, is_whole=False),
    "unmatched-ids": Format("", "csv", to_unmatched_ids_csv, is_whole=False),
    "changed-rows": Format("", "csv", to_changed_rows_csv, is_whole=False),
}


def parts_for(results: Results, format: Format) -> dict[str, str]:
    parts = {"": "Everything"} if format.is_whole else {}
    if format.parts == "tables":
        parts |= {id: part.name for id, part in PARTS.items() if part.applies(results)}
    elif format.parts == "pictures":
        parts |= {"matrix": PARTS["matrix"].name} | {id: chart.title for id, chart in charts_of(results).items()}
    return parts


def menu(results: Results) -> list[dict[str, Any]]:
    return [
        {"id": id, "name": each.name, "parts": list(parts_for(results, each).items())}
        for id, each in FORMATS.items()
        if each.name
    ]


def export(results: Results, format: str) -> str:
    if format not in FORMATS:
        raise Refusal("invalid-setting", f"There is no format {quote(format)}. There are {', '.join(FORMATS)}.")
    part = results.view.part
    if part and part not in (parts := parts_for(results, FORMATS[format])):
        known = ", ".join(filter(None, parts)) or "no parts"
        raise Refusal("invalid-setting", f"This report has no part {quote(part)} in {format}. It has {known}.")
    return FORMATS[format].write(results)
