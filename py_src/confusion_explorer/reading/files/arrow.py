"""Parquet and Arrow, through arro3, which the browser fetches on first use."""

import io
from dataclasses import replace

import arro3.core
import arro3.io
import numpy as np

from confusion_explorer.base import limits
from confusion_explorer.base.problems import Refusal, quote
from confusion_explorer.model.table import Column, Table
from confusion_explorer.reading import vocabulary as words
from confusion_explorer.reading.formats.lists.literals import Named
from confusion_explorer.reading.formats.lists.sequences import as_tokens
from confusion_explorer.reading.formats.lists.vectors import NumberRows, table_from_columns
from confusion_explorer.reading.formats.matrices.grid import Grid
from confusion_explorer.reading.typed.columns import ArrayColumn, CodedColumn, coded_texts

from .arrow_columns import Field, column_of, fields_in
from .arrow_sizes import check_sizes
from .class_labels import UNLABELLED, ClassLabels, class_labels
from .crosstabs import as_crosstab
from .damage import refusing_damage
from .parquet_sizes import safe_batch_size

_SAMPLED_SENTENCES = 50


def _reader(data: bytes) -> arro3.core.RecordBatchReader:
    file = io.BytesIO(data)
    if data.startswith(b"PAR"):
        return arro3.io.read_parquet(file, batch_size=safe_batch_size(data))
    is_stream = not data.startswith(b"ARROW1")
    check_sizes(data, is_stream)
    return arro3.io.read_ipc_stream(file) if is_stream else arro3.io.read_ipc(file)


def _read_within_limits(data: bytes, is_parquet: bool) -> arro3.core.Table:
    reader = _reader(data)
    schema, batches, rows, size = reader.schema, [], 0, 0
    limits.COLUMNS.check(len(schema))
    for batch in reader:
        batches.append(batch)
        rows += batch.num_rows
        limits.ROWS.check(rows)
        if is_parquet:  # whose headers do not say how long its texts are once every row has its own copy
            size += sum(column.nbytes for column in batch.columns if not arro3.core.DataType.is_dictionary(column.type))
            limits.UNPACKED.check(size)
    if not rows:
        raise Refusal("empty", "The file has columns but no rows.")
    return arro3.core.Table.from_batches(batches, schema=batches[0].schema).with_schema(schema)


def _one_row_per_token(fields: list[Field]) -> list[Field]:
    """Where the truth and the predictions are tag sequences. Other fields are left as they are."""
    sides = [field for field in fields if field.is_list and words.names_a_role(field.name)]
    if len(sides) < 2:
        return fields
    sampled = np.flatnonzero(~(sides[0].is_missing | sides[1].is_missing))[:_SAMPLED_SENTENCES]
    if not as_tokens([Named(side.name, list(side.take(sampled).array.to_pylist())) for side in sides[:2]]):
        return fields
    lengths = sides[0].lengths
    if len(uneven := np.flatnonzero(lengths != sides[1].lengths)):
        message = f"Row {uneven[0] + 1:,} has more tags in one of {quote(sides[0].name)} and {quote(sides[1].name)}."
        raise Refusal("length-mismatch", f"{message} They must pair up one to one.")
    limits.ROWS.check(lengths.sum())
    sentences = np.repeat(np.arange(len(lengths)), lengths)
    tokens = []
    for field in fields:
        if field.is_list and np.array_equal(field.lengths, lengths):
            tokens.append(field.items())
        elif not field.is_list:
            tokens.append(field.repeated(sentences))
    return tokens


def _labelled(column: Column | NumberRows, labels: ClassLabels) -> Column | NumberRows:
    """A column with a coding of its own holds its names, since its codes would be taken for other classes."""
    names = labels.by_column.get(column.name)
    if not names or not isinstance(column, ArrayColumn):
        return column
    column = ArrayColumn(column.name, column.values, column.is_missing | (column.values == UNLABELLED))
    if names == labels.shared or not column.coded:
        return column
    by_code = {str(code): name for code, name in enumerate(names)}
    texts = [by_code.get(code, code) for code in column.coded.values]
    return CodedColumn(column.name, coded_texts(texts, column.coded.codes))


def read_arrow(data: bytes, layout: str) -> Table | Grid:
    is_parquet = data.startswith(b"PAR")
    form = "Parquet" if is_parquet else "Arrow"
    with refusing_damage("a Parquet file" if is_parquet else "an Arrow file"):
        table = _read_within_limits(data, is_parquet)
        labels = class_labels(table.schema.metadata, table.column_names)
        fields: list[Field] = []
        for name, chunks in zip(table.column_names, table.columns, strict=True):
            is_unnamed_index = name.startswith("__index_level_")  # from pandas
            whole = chunks.chunk(0) if chunks.num_chunks == 1 else chunks.combine_chunks()
            fields += fields_in("index" if is_unnamed_index else name, whole)
        found = [column_of(field) for field in _one_row_per_token(fields)]
    columns = [_labelled(column, labels) for column in found if column is not None]
    if not columns:
        raise Refusal("missing-column", "No column of this file holds labels or numbers.")
    cases = table_from_columns(columns, form, labels.shared)
    class_names = tuple((str(code), name) for code, name in enumerate(labels.shared))
    crosstab = as_crosstab(cases) if layout != "rows" else None
    return crosstab or replace(cases, class_names=class_names)
