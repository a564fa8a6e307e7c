"""A data frame that is a matrix of counts, as pd.crosstab(...).to_parquet() leaves it."""

import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.model.table import Table
from confusion_explorer.reading import vocabulary as words
from confusion_explorer.reading.formats.matrices.grid import Grid, grid_from_texts
from confusion_explorer.reading.formats.matrices.margins import without_totals


def as_crosstab(table: Table) -> Grid | None:
    """One column names each row once, and the others are named like the rows and hold whole numbers."""
    if len(table.columns) < 3 or len(table) > min(limits.CLASSES.most, 2 * len(table.columns)):
        return None
    rows = np.arange(len(table))
    for stub in (table.columns[-1], table.columns[0]):  # pandas puts the index last
        labels, others = stub.cells(rows), [column for column in table.columns if column is not stub]
        names = [column.name for column in others]
        if len(set(labels)) < len(labels) or 2 * len(set(labels) & set(names)) <= len(names):
            continue
        cells = list(zip(*(column.cells(rows) for column in others), strict=True))
        if all(cell.isdecimal() or not cell for row in cells for cell in row):
            side = "actual" if words.actual_strength(stub.name) >= words.SURE else ""
            side = "predicted" if words.predicted_strength(stub.name) >= words.SURE else side
            return without_totals(grid_from_texts(labels, names, cells, table.form, side))
    return None
