"""Tables drawn with bars or written in LaTeX or HTML, as rows of cells. Other lines stay as one cell, or as none."""

import html
import re

_BARS = "|│┃┆║"
_RULE = re.compile(r"[\s|:+=\-\u2500-\u257f]*")
_BOXED = re.compile(r"^[ \t]*+[|│┃║].*[|│┃║][ \t]*+$", re.MULTILINE)
_RULED = re.compile(r"^[ \t:]*+-{2,}+[ \t:]*+[|+][-:|+ \t]++$", re.MULTILINE)
# Stata and NLTK draw bars around the counts, but not between them.
_BARS_AROUND_COUNTS = re.compile(r"\| *+\d[\d,]*+ {2,}+\d[\d, ]*+\||\(row = reference")
_SEARCHED = 200_000
_ROW_COUNT = re.compile(r"\(\d+ rows?\)|\d+ rows? in set.*")
_LATEX_ROW = re.compile(r"\\begin\{|&[^&\n]*\\\\\s*(?:\\hline\s*)?$", re.MULTILINE)
_LATEX_LAYOUT = re.compile(
    r"\\begin\{(?:tabular|array|longtable)[x*]?\}(?:\{\\\w+\})?\{(?:[^{}]|\{[^{}]*\})*\}|\\(?:begin|end)\{\w+\*?\}(?:\[\w+!?\])?"
    r"|\\(?:hline|[a-z]+rule|cline|centering|cellcolor|rowcolor|label)\b(?:\([lr]*\)|\[[^]]*\])?(?:\{[^{}]*\})?"
    r"|\\multirow(?:\[\w\])?\{-?\d+\}\{[^{}]*\}|\\rotatebox(?:\[[^]]*\])?\{\d+\}|(?<!\\)%.*"
)


def _plain(cell: str) -> str:
    cell = cell.strip()
    if not re.search(r"[*`_\\&<]", cell):
        return cell
    cell = re.sub(r"^(\*\*|__|\*|`)(.+)\1$", r"\2", cell).replace("**", "").replace("<br>", " ")
    return html.unescape(re.sub(r"\\([^\w\s])", r"\1", cell))


def drawn_rows(text: str) -> list[list[str]]:
    """Markdown, and the boxes that Polars, Spark, psql and tabulate draw. One row for each line."""
    start = text[:_SEARCHED]
    if (len(_BOXED.findall(start)) < 2 and not _RULED.search(start)) or _BARS_AROUND_COUNTS.search(start):
        return []
    bar = re.compile(rf"(?<!\\)[{_BARS}]")
    rows, previous = [], ""
    for line in map(str.strip, text.split("\n")):
        if line.startswith("||") and line.endswith("||"):  # Jira's header
            line = line.replace("||", "|")
        cells = [] if _RULE.fullmatch(line) else [_plain(cell) for cell in bar.split(line)]
        if len(cells) > 1:
            cells = cells[line[0] in _BARS : len(cells) - (line[-1] in _BARS)]
        is_types = previous.startswith("│ ---") and "┆" in line  # Polars prints them under the names
        rows.append([] if is_types or _ROW_COUNT.fullmatch(line) else cells)
        previous = line
    return rows


def _html_cells(row: str) -> list[str]:
    cells = []
    for cell in re.split(r"(?i)<t[dh]\b", row)[1:]:
        attributes, _, content = cell.partition(">")
        span = re.search(r"colspan=.?(\d{1,3})", attributes)
        cells += [html.unescape(re.sub(r"<[^<>]*>", "", content)).strip(), *[""] * (int(span[1]) - 1 if span else 0)]
    return cells


def html_rows(text: str) -> list[list[str]]:
    if not re.match(r"(?is)\s*+<(?:table|div|html|!doctype).*?<tr\b", text[:_SEARCHED]) or "rowspan" in text:
        return []
    return [_html_cells(re.split(r"(?i)</tr>", row)[0]) for row in re.split(r"(?i)<tr\b", text)[1:]]


def _latex_cell(cell: str) -> str:
    cell = re.sub(r"\\(?:diagbox|backslashbox)(?:\[[^]]*\])?\{([^{}]*)\}", r"\1 / ", cell)
    cell = re.sub(r"\\(?:text)?backslash", " / ", cell).replace("{,}", ",").replace("\\,", "")
    cell = re.sub(r"\\[a-zA-Z]+\*?|(?<!\\)[{}$]", "", cell)
    return " ".join(re.sub(r"\\(\W)", r"\1", cell.replace("~", " ")).split())


def latex_rows(text: str) -> list[list[str]]:
    if not _LATEX_ROW.search(text, 0, _SEARCHED) or "\\\\" not in text:
        return []
    text = _LATEX_LAYOUT.sub("", re.sub(r"(?=\\begin\{tabular|\\end\{)", r"\\\\", text))
    text = re.sub(
        r"\\multicolumn\{(\d{1,3})\}\{(?:[^{}]|\{[^{}]*\})*\}([^&]*?)(?=&|\\\\)",
        lambda m: m[2] + "&" * (int(m[1]) - 1),
        text,
    )
    return [[_latex_cell(cell) for cell in re.split(r"(?<!\\)&", row)] for row in re.split(r"\\\\(?:\[\w+\])?", text)]


MARKUPS = {"HTML table": html_rows, "Markdown or drawn table": drawn_rows, "LaTeX table": latex_rows}
