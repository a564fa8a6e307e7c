"""Tables as CSV, with numbers unrounded. The matrix pastes back to the same result."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from confusion_explorer.analysis.evaluation import Evaluation
from confusion_explorer.base.formatting import exact
from confusion_explorer.views.blocks.cells import as_drawn, axes_text, normalizations, shares
from confusion_explorer.views.blocks.confusions import corner
from confusion_explorer.views.blocks.numbers import Number
from confusion_explorer.views.blocks.sentences import basis, positive_name, sample_size
from confusion_explorer.views.results import Results

from .parts import tables_of
from .spreadsheet import csv_text


def _square(evaluation: Evaluation, rows: Iterable[Sequence[object]]) -> str:
    """Numbers need no quotes or guard, and a list's own text is the quickest way to write millions of them."""
    labels = evaluation.matrix.labels
    stubs = (csv_text([[label]])[:-1] for label in labels)
    lines = (
        f"{stub},{str(row)[1:-1].replace(' ', '').replace('nan', '')}\n" for stub, row in zip(stubs, rows, strict=True)
    )
    return csv_text([[corner(evaluation.vocabulary), *labels]]) + "".join(lines)


def _matrix(evaluation: Evaluation, normalize: str) -> Iterator[str]:
    """Every class, whatever is in focus: a part of the matrix would paste back as another classifier."""
    matrix, vocabulary = evaluation.matrix, evaluation.vocabulary
    whole = normalizations(vocabulary)[normalize].whole
    yield csv_text([[f"Confusion matrix; rows are {axes_text(vocabulary)}; n = {exact(matrix.n)}"]])
    if evaluation.is_estimated or not evaluation.cases.design.is_simple:
        yield csv_text([[f"Sampling: {sample_size(evaluation)}"]])
    if evaluation.decision.cut:
        yield csv_text([[f"Cases are {evaluation.decision.cut.rule}"]])
    if whole:
        yield csv_text([[f"Each cell as a share {whole}"]])
        divided = shares(matrix, normalize, np.arange(matrix.size))
        yield _square(evaluation, (row.tolist() for row in (divided.T if vocabulary.is_transposed else divided)))
        yield csv_text([[], ["Counts"]])
    yield _square(evaluation, as_drawn(evaluation).rows())
    if evaluation.is_binary:
        yield csv_text([[], [f"Positive class: {positive_name(evaluation)}"]])


def _table_rows(results: Results) -> Iterator[Sequence[object]]:
    for table in tables_of(results):
        yield table.header
        for row in table.flat_rows():
            yield [exact(cell.value) if isinstance(cell, Number) else cell for cell in row]
        yield from ([], [f"{table.title}. {table.note} {basis(results)}"], [])


def to_csv(results: Results) -> str:
    if results.view.part in ("", "matrix"):
        return "".join(_matrix(results.evaluation, results.view.normalize))
    return csv_text(_table_rows(results))
