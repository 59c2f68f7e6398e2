"""Rows as Parquet, with one type a column."""

from datetime import date, datetime
from pathlib import Path
from typing import IO, Any

from lifesent.export.cells import as_unicode
from lifesent.export.output import Output, in_batches
from lifesent.reading import ReviewFile

_ROW_GROUP = 10_000
_LARGEST_EXACT_INTEGER = 2**53


def write_parquet(stream: IO[bytes], output: Output) -> None:
    """Write Parquet, one row group at a time."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    added_types = [pa.float64() if kind is float else pa.string() for kind in output.added.values()]
    types = _source_types(output.source) + added_types
    schema = pa.schema(zip(map(as_unicode, output.columns), types, strict=True))
    with pq.ParquetWriter(stream, schema) as writer:
        for batch in in_batches(output.rows, _ROW_GROUP):
            arrays = []
            for name, kind in zip(output.columns, types, strict=True):
                values = [row.get(name) for row in batch]
                if kind == pa.string():
                    values = [None if value is None else as_unicode(value) for value in values]
                arrays.append(pa.array(values, kind))
            writer.write_batch(pa.record_batch(arrays, schema=schema))


def _source_types(file: ReviewFile) -> list[Any]:
    """A Parquet file's own types. Otherwise a column is text unless one plain type holds all its values."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    if file.layout.format == "parquet" and not file.layout.compression and Path(file.name).is_file():
        return pq.read_schema(file.name).types
    plain = {bool: pa.bool_(), int: pa.int64(), float: pa.float64(), date: pa.date32(), datetime: pa.timestamp("us")}
    found: dict[str, set[type]] = {name: set() for name in file.columns}
    for record in file:
        for name, value in record.fields.items():
            if value is not None:
                found[name].add(_kind(value))
    widest = ({float} if kinds == {int, float} else kinds for kinds in found.values())
    return [plain.get(kinds.pop(), pa.string()) if len(kinds) == 1 else pa.string() for kinds in widest]


def _kind(value: Any) -> type:
    """A value's type, or `str` if no plain Parquet type would hold it exactly."""
    if type(value) is int:
        return int if abs(value) <= _LARGEST_EXACT_INTEGER else str
    if isinstance(value, datetime):
        return str if value.tzinfo else datetime
    return type(value)
