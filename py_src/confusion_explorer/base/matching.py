"""Match two sides' labels one to one, by how often they meet."""

from .arrays import Array, descending


def best_matching(rows: Array, columns: Array, counts: Array) -> tuple[dict[int, int], float]:
    """Each column's row, and the count in the matched cells. The largest cells of a sparse table choose first."""
    row_of: dict[int, int] = {}
    taken, matched = set(), 0.0
    most_pairs = int(max(rows.max(), columns.max())) + 1
    largest = descending(counts)[: 20 * most_pairs]  # a full table of 5,000 classes would take seconds
    for row, column, count in zip(*(side[largest].tolist() for side in (rows, columns, counts)), strict=True):
        if count and column not in row_of and row not in taken:
            row_of[column] = row
            taken.add(row)
            matched += count
    return row_of, matched


def completed(row_of: dict[int, int], rows: list[int], columns: list[int]) -> dict[int, int]:
    """With the rows and columns that are left over paired in order, if there are equally many."""
    taken = set(row_of.values())
    spare_rows = [row for row in rows if row not in taken]
    spare_columns = [column for column in columns if column not in row_of]
    if len(spare_rows) != len(spare_columns):
        return row_of
    return row_of | dict(zip(spare_columns, spare_rows, strict=True))
