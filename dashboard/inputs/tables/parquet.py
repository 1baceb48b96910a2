"""Parquet files, whose columns already have names and types."""

from __future__ import annotations

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from algorithms.limits import enforce_limit
from algorithms.notices import InputError

from ..problems import FileError, FileNotice
from .grid import enforce_unpacked_size
from .names import distinct_names
from .remedies import as_text


def read_parquet(data: bytes) -> tuple[pd.DataFrame, list[FileNotice]]:
    try:
        table, skipped = _read_flat_columns(data)
        index = (table.schema.pandas_metadata or {}).get("index_columns", [])
        names, notices = distinct_names(table.column_names)
        frame = pa.table([_plain(column) for column in table.columns], names).to_pandas()
    except (InputError, MemoryError):
        raise
    except (pa.ArrowException, OSError, ValueError, KeyError) as error:
        raise FileError("table_damaged_parquet") from error
    if frame.empty:
        raise FileError("table_no_rows")
    if len(index) == 1 and index[0] in names and len(names) > 1 and frame[index[0]].is_unique:
        frame = frame.drop(columns=index[0]).set_axis(as_text(frame[index[0]]).fillna("").tolist())
    floats = frame.select_dtypes("float")
    if infinite := list(floats.columns[np.isinf(floats).any()]):
        frame = frame.replace([np.inf, -np.inf], np.nan)
        notices.append(FileNotice.of("table_infinite", columns=infinite))
    if skipped:
        notices.append(FileNotice.of("table_nested_columns", columns=skipped))
    return frame, notices


def _read_flat_columns(data: bytes) -> tuple[pa.Table, list[str]]:
    """The columns of single values and the names of the others, once the sizes are known to be safe."""
    file = pq.ParquetFile(pa.BufferReader(data))
    metadata = file.metadata
    groups = [metadata.row_group(group) for group in range(metadata.num_row_groups)]
    rows = max(metadata.num_rows, sum(group.num_rows for group in groups))
    enforce_limit("rows", rows)
    enforce_limit("columns", metadata.num_columns)
    enforce_limit("cells", rows * metadata.num_columns)
    enforce_unpacked_size(sum(group.total_byte_size for group in groups))

    flat = [field.name for field in file.schema_arrow if _is_flat(field.type)]
    # A long text can be stored once and used in every row, so it is measured before it is spread out.
    table = pq.ParquetFile(pa.BufferReader(data), read_dictionary=flat).read(list(dict.fromkeys(flat)))
    enforce_unpacked_size(sum(_text_bytes(chunk) for column in table.columns for chunk in column.chunks))
    table.validate(full=True)
    return table, [field.name for field in file.schema_arrow if not _is_flat(field.type)]


def _is_flat(kind: pa.DataType) -> bool:
    binary = pa.types.is_binary(kind) or pa.types.is_large_binary(kind) or pa.types.is_fixed_size_binary(kind)
    return not (binary or pa.types.is_nested(kind) or isinstance(kind, pa.BaseExtensionType))


def _text_bytes(chunk: pa.Array) -> int:
    if not pa.types.is_dictionary(chunk.type):
        return 0
    lengths = pc.binary_length(chunk.dictionary.cast(pa.large_string()))
    return pc.sum(lengths.take(chunk.indices), min_count=0).as_py()


def _plain(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Whole numbers, floats or text, as from any other file."""
    kind = column.type
    if pa.types.is_integer(kind) and kind != pa.uint64():
        return column.cast(pa.int64())
    if pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind):
        return column.cast(pa.float64(), safe=False)
    return column.cast(pa.large_string())
