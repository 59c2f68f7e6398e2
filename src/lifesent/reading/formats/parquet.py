"""Parquet files."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import IO

from lifesent.errors import LifesentError
from lifesent.reading.formats.byte_source import ByteSource
from lifesent.reading.row_table import Row, RowTable, column_names, listing

_BATCH_ROWS = 1024


def read_parquet(file: IO[bytes], source: ByteSource) -> RowTable:
    import pyarrow.parquet as pq

    with _reporting_damage():
        parquet = pq.ParquetFile(file, pre_buffer=False, buffer_size=1 << 20)
        columns = column_names(parquet.schema_arrow.names)
    size = sum(parquet.metadata.row_group(i).total_byte_size for i in range(parquet.num_row_groups))
    replace(source, compression="parquet").check_unpacked(size)

    def rows() -> Iterator[Row]:
        number = 0
        with _reporting_damage():
            for batch in parquet.iter_batches(_BATCH_ROWS, use_threads=False):
                for cells in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                    number += 1
                    yield number, dict(zip(columns, cells, strict=True))

    return RowTable("parquet", rows, "row", columns)


@contextmanager
def _reporting_damage() -> Iterator[None]:
    import pyarrow as pa

    try:
        yield
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise LifesentError(f"it is not readable Parquet ({listing([error])}). Export it again.") from error
