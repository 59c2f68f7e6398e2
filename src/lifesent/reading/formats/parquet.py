"""Parquet files."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import IO, Any

from lifesent.reading.formats.byte_source import ByteSource, reporting_damage
from lifesent.reading.table import Row, RowTable, column_names

_BATCH_ROWS, _MEASURED_ROWS = 1024, 256
_DAMAGED = "it is not readable Parquet ({}). Export it again."


def read_parquet(file: IO[bytes], source: ByteSource) -> RowTable:
    import pyarrow.parquet as pq

    with reporting_damage(_DAMAGED):
        parquet = pq.ParquetFile(file, pre_buffer=False, buffer_size=1 << 20)
        columns = column_names(parquet.schema_arrow.names)
        _check_size(parquet, replace(source, compression="parquet"))

    def rows() -> Iterator[Row]:
        number = 0
        with reporting_damage(_DAMAGED):
            for batch in parquet.iter_batches(_BATCH_ROWS, use_threads=False):
                for cells in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                    number += 1
                    yield number, dict(zip(columns, cells, strict=True))

    # Every row has every column, so a first pass has nothing to find but values.
    return RowTable("parquet", rows, "row", columns, distinct_rows=lambda wanted: rows() if wanted else iter(()))


def _check_size(parquet: Any, source: ByteSource) -> None:
    """A value that repeats is stored once, so the sizes in the metadata are only a floor, and the rows are measured."""
    metadata = parquet.metadata
    groups = [metadata.row_group(i).total_byte_size for i in range(metadata.num_row_groups)]
    source.check_unpacked(max(sum(groups), 4 * metadata.num_rows * metadata.num_columns))
    # No cell is larger than its row group, so a batch of this many rows cannot pass the limit by itself.
    rows = min(_MEASURED_ROWS, source.most_bytes // max([1, *groups]))
    sizes = (sum(map(_size, batch.columns)) for batch in parquet.iter_batches(rows, use_threads=False))
    for size in accumulate(sizes):
        source.check_unpacked(size)


def _size(cells: Any) -> int:
    """The bytes of an Arrow array, with every repeat counted."""
    if hasattr(cells, "dictionary_decode"):
        return cells.dictionary_decode().nbytes
    if hasattr(cells, "values"):
        return _size(cells.values)
    return sum(map(_size, cells.flatten())) if cells.type.num_fields else cells.nbytes
