"""Matrices in a layout that one tool has made its own."""

import re
from itertools import groupby

from confusion_explorer.reading.formats.candidate import Candidate, Evidence, found
from confusion_explorer.reading.formats.sample import Sample

from .grid import Grid, grid_from_texts

# Counts, perhaps their total, and then the column's key with the class that it stands for: "50 3 | a = cat".
_KEYED_ROW = re.compile(r"[#/]*+([\d. \t]++)(?:\|\s*+(?:\d++\s++(?!=))?\w++\s*+= |\(\w++\): (?:class )?)(.*)")
_NLTK_ROW = re.compile(r" *+(\S.*?) \|([\d.%<> ]++)\|")
_H2O_HEADER = re.compile(r"Row labels: Actual class; Column labels: Predicted class\s*\n(.*) Error +Rate *\n[- ]+\n")


def _runs(text: str, row: re.Pattern[str]) -> list[list[re.Match[str]]]:
    matches = (row.fullmatch(line.rstrip()) for line in text.split("\n") if line.strip())
    return [list(filter(None, run)) for are_rows, run in groupby(matches, bool) if are_rows]


def _square(labels: list[str], cells: list[list[str]], form: str) -> list[Grid]:
    is_square = labels and len(cells) == len(labels) and all(len(row) == len(labels) for row in cells)
    return [grid_from_texts(labels, labels, cells, form, "actual")] if is_square else []


def offer(sample: Sample) -> Candidate | None:
    text = sample.short_print
    grids = []
    form = "Weka output" if "<-- classified as" in text else "printed matrix"
    for rows in _runs(text, _KEYED_ROW):
        grids += _square([row[2].strip() for row in rows], [row[1].split() for row in rows], form)
    for rows in _runs(text, _NLTK_ROW) if "(row = reference; col = test)" in text else ():
        cells = [["0" if cell == "." else cell for cell in re.findall(r"[\d.%]+", row[2])] for row in rows]
        grids += _square([row[1].strip() for row in rows], cells, "NLTK output")
    for match in _H2O_HEADER.finditer(text):
        labels = re.split(r" {2,}", match[1].strip())
        lines = text[match.end() :].split("\n", len(labels))[:-1]
        if not match[1].startswith("  "):  # with labels before the rows, it is a matrix like any other
            grids += _square(labels, [line.split()[: len(labels)] for line in lines], "H2O output")
    explained = sum(len(grid.row_labels) + 1 for grid in grids)
    return found(grids, sample.share_of_lines(explained), Evidence.SIGNATURE, Evidence.SQUARE)
