"""Tables drawn with bars or written in LaTeX, as rows of cells. Other lines stay as one cell, or as none."""

import html
import re

_BARS = "|│┃┆║"
_RULE = re.compile(r"[\s|:+=\-\u2500-\u257f]*")
_BOXED = re.compile(r"^[ \t]*+[|│┃║].*[|│┃║][ \t]*+$", re.MULTILINE)
_RULED = re.compile(r"^[ \t:]*+-{2,}+[ \t:]*+[|+][-:|+ \t]++$", re.MULTILINE)
# Stata and NLTK draw bars around the counts, but not between them.
_BARS_AROUND_COUNTS = re.compile(r"\| *+\d[\d,]*+ {2,}+\d[\d, ]*+\||\(row = reference")
_ROW_COUNT = re.compile(r"\(\d+ rows?\)|\d+ rows? in set.*")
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


def is_drawn(start: str) -> bool:
    has_rules = len(_BOXED.findall(start)) > 1 or bool(_RULED.search(start))
    return has_rules and not _BARS_AROUND_COUNTS.search(start)


def drawn_rows(text: str) -> list[list[str]]:
    """Markdown, and the boxes that Polars, Spark, psql and tabulate draw. One row for each line."""
    bar = re.compile(rf"(?<!\\)[{_BARS}]")
    rows, previous = [], ""
    for line in map(str.strip, text.split("\n")):
        if line.startswith("||") and line.endswith("||"):  # Jira's header
            line = line.replace("||", "|")
        cells = [] if _RULE.fullmatch(line) else [_plain(cell) for cell in bar.split(line)]
        if cells and line[0] in _BARS:
            del cells[0]
        if cells and line[-1] in _BARS:
            del cells[-1]
        is_types = previous.startswith("│ ---") and "┆" in line  # Polars prints them under the names
        rows.append([] if is_types or _ROW_COUNT.fullmatch(line) else cells)
        previous = line
    return rows


def _latex_cell(cell: str) -> str:
    cell = re.sub(r"\\(?:diagbox|backslashbox)(?:\[[^]]*\])?\{([^{}]*)\}", r"\1 / ", cell)
    cell = re.sub(r"\\(?:text)?backslash", " / ", cell).replace("{,}", ",").replace("\\,", "")
    cell = re.sub(r"\\[a-zA-Z]+\*?|(?<!\\)[{}$]", "", cell)
    return " ".join(re.sub(r"\\(\W)", r"\1", cell.replace("~", " ")).split())


def latex_rows(text: str) -> list[list[str]]:
    text = _LATEX_LAYOUT.sub("", re.sub(r"(?=\\begin\{tabular|\\end\{)", r"\\\\", text))
    text = re.sub(
        r"\\multicolumn\{(\d{1,3})\}\{(?:[^{}]|\{[^{}]*\})*\}([^&]*?)(?=&|\\\\)",
        lambda m: m[2] + "&" * (int(m[1]) - 1),
        text,
    )
    return [[_latex_cell(cell) for cell in re.split(r"(?<!\\)&", row)] for row in re.split(r"\\\\(?:\[\w+\])?", text)]
