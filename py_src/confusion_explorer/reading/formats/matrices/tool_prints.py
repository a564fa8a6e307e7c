"""Matrices in a layout that one tool has made its own."""

import re

from confusion_explorer.reading.formats.candidate import Candidate, Evidence, found
from confusion_explorer.reading.formats.sample import Sample

from .grid import Grid, grid_from_texts

_WEKA_ROW = re.compile(r"([\d. \t]+)\| *\w+ = (.*)")
_NLTK_ROW = re.compile(r" *+(\S.*?) \|([\d.%<> ]++)\|")
_H2O_HEADER = re.compile(r"Row labels: Actual class; Column labels: Predicted class\s*\n(.*) Error +Rate *\n[- ]+\n")


def _leading_rows(block: str, row: re.Pattern[str]) -> list[re.Match[str]]:
    rows = []
    for line in filter(str.strip, block.split("\n")):
        if not (match := row.fullmatch(line.rstrip())):
            break
        rows.append(match)
    return rows


def _square(labels: list[str], cells: list[list[str]], form: str) -> list[Grid]:
    is_square = labels and len(cells) == len(labels) and all(len(row) == len(labels) for row in cells)
    return [grid_from_texts(labels, labels, cells, form, "actual")] if is_square else []


def offer(sample: Sample) -> Candidate | None:
    text = sample.short_print
    grids = []
    for block in text.split("classified as")[1:]:
        rows = _leading_rows(block, _WEKA_ROW)
        grids += _square([row[2].strip() for row in rows], [row[1].split() for row in rows], "Weka output")
    for block in text.split("-+\n")[1:] if "(row = reference; col = test)" in text else ():
        rows = _leading_rows(block, _NLTK_ROW)
        cells = [["0" if cell == "." else cell for cell in re.findall(r"[\d.%]+", row[2])] for row in rows]
        grids += _square([row[1].strip() for row in rows], cells, "NLTK output")
    for match in _H2O_HEADER.finditer(text):
        labels = re.split(r" {2,}", match[1].strip())
        lines = text[match.end() :].split("\n", len(labels))[:-1]
        if not match[1].startswith("  "):  # with labels before the rows, it is a matrix like any other
            grids += _square(labels, [line.split()[: len(labels)] for line in lines], "H2O output")
    explained = sum(len(grid.row_labels) + 1 for grid in grids)
    return found(grids, sample.share_of_lines(explained), Evidence.SIGNATURE, Evidence.SQUARE)
