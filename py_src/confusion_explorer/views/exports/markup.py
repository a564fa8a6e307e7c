"""Tables as Markdown and LaTeX."""

import re
from collections.abc import Iterable

from confusion_explorer.views.blocks.numbers import Number
from confusion_explorer.views.blocks.sentences import basis, opening_line
from confusion_explorer.views.blocks.table import Cell
from confusion_explorer.views.results import Results

from .parts import tables_of
from .text import closing_sentences, printable, remarks

_LATEX_NAMES = {
    "\\": "backslash",
    "~": "asciitilde",
    "^": "asciicircum",
    "<": "less",
    ">": "greater",
    "|": "bar",
    '"': "quotedbl",
    "'": "quotesingle",
    "`": "asciigrave",
}
_LATEX_MATHS = {"−": "-", "≥": r"\geq", "≤": r"\leq", "÷": r"\div", "×": r"\times", "β": r"\beta"}
_LATEX = {
    **{mark: f"\\{mark}" for mark in "&%$#_{}"},
    **{mark: f"{{{mark}}}" for mark in "[]*-!?,"},  # which could start an argument or a ligature
    **{mark: rf"\text{name}{{}}" for mark, name in _LATEX_NAMES.items()},
    **{mark: f"${symbol}$" for mark, symbol in _LATEX_MATHS.items()},
}


def _markdown(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]|$~#!{}@]|:(?! )", r"\\\g<0>", printable(text))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def to_markdown(results: Results) -> str:
    def line(cells: Iterable[Cell]) -> str:
        return "| " + " | ".join(_markdown(str(cell)) for cell in cells) + " |"

    blocks = [_markdown(opening_line(results)), *map(_markdown, remarks(results))]
    for table in tables_of(results):
        rule = "|:--|" + "--:|" * (len(table.header) - 1)
        blocks += [
            f"## {table.title}",
            "\n".join([line(table.header), rule, *map(line, table.flat_rows())]),
            _markdown(table.note),
        ]
    blocks += map(_markdown, closing_sentences(results))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _latex(cell: Cell) -> str:
    text = printable(str(cell))
    escaped = "".join(_LATEX.get(character, character) for character in text)
    return escaped if isinstance(cell, Number) else re.sub(r"\{([-,])\}(?![{])(?<!\}\{.\})", r"\1", escaped)


def to_latex(results: Results) -> str:
    def line(cells: Iterable[Cell]) -> str:
        return " & ".join(map(_latex, cells)) + r" \\"

    lines = [
        r"% Needs \usepackage[T1]{fontenc} and \usepackage{booktabs,graphicx}.",
        "% Labels in other scripts need LuaLaTeX or XeLaTeX.",
    ]
    for table in tables_of(results):
        lines += [
            r"\begin{table}[htbp]",
            r"\centering",
            rf"\caption{{{_latex(f'{table.title}. {table.note} {basis(results)}')}}}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{l{'r' * (len(table.header) - 1)}}}",
            r"\toprule",
            line(table.header),
            r"\midrule",
            *map(line, table.flat_rows()),
            r"\bottomrule",
            r"\end{tabular}}",
            r"\end{table}",
            "",
        ]
    return "\n".join(lines)
