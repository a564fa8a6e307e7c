"""Refusals that several readers share."""

import re

from confusion_explorer.base.problems import Refusal, quote

ELLIPSES = frozenset({"...", "..", "…", "⋮", "⋯"})
_CUT_SHORT = re.compile(
    r"""^(?:
        \#.{0,12}?[\d,]+\ more\ rows?\b                          # a tibble
      | [ \[]*+reached\ .{0,30}max\.print.*                      # R
      | [ \[-]*+omitted\ \d+\ (?:rows|entries)
      | \ *+only\ showing\ top\ \d+\ rows?                       # Spark
      | [ \t|│┆,]*+(?:(?:\.{2,3}|…|⋮)(?:[ \t|│┆,]++|$)){2,}+$    # a row of ellipses
      | \ *+---\ *+\n(?=\ *\d+:)                                 # data.table
      | \.{3}$
    )""",
    re.MULTILINE | re.VERBOSE,
)
_END_LENGTH = 20_000


def truncated(where: str, line: int | None = None) -> Refusal:
    return Refusal(
        "truncated",
        f"{where}: this print was cut short, so some cases are not in it. Print everything, with x.tolist() or "
        "df.to_csv() in Python or write.csv(df) in R, or choose the file.",
        line=line,
    )


def check_complete(text: str, first_line: int = 1) -> None:
    """Prints are short or say so at the end, so a long text's middle need not be searched."""
    for offset in (0, max(0, len(text) - _END_LENGTH)):
        if match := _CUT_SHORT.search(text, offset, offset + _END_LENGTH):
            line = first_line + text.count("\n", 0, match.end())
            raise truncated(f"Line {line:,} has “{' '.join(match[0].split())[:40].lstrip('[ ')}”", line)


def incomplete_row(label: str, text: str) -> Refusal:
    message = f"The row {quote(label)} does not have a count in every column: {quote(text)}."
    return Refusal("not-counts", f"{message} Write 0 where there are no cases.")


def multi_label(where: str) -> Refusal:
    return Refusal(
        "multi-label",
        f"{where} has several labels for one case, and a confusion matrix needs exactly one. For multi-label "
        "data, look at one label at a time, as yes or no.",
    )
