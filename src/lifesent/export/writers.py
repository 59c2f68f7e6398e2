"""The formats that rows can be written in. A new one is a function, and a line in `WRITERS`."""

import json
from collections.abc import Callable, Iterable
from datetime import date, datetime
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from lifesent.config import suggest
from lifesent.errors import LifesentError
from lifesent.export.cells import as_json, as_unicode, for_csv
from lifesent.export.escaping import harmless
from lifesent.export.output import Output, Row, in_batches
from lifesent.export.xlsx_writer import Worksheet, write_workbook
from lifesent.reading import ReviewFile

Writer = Callable[[IO[bytes], Output], None]
_ROW_GROUP = 10_000
_LARGEST_EXACT_INTEGER = 2**53


def write_delimited(stream: IO[bytes], output: Output, delimiter: str) -> None:
    """Write CSV or TSV in UTF-8, with a header."""
    header = [[name] for name in output.columns]
    blocks = output.by_column()
    # The first rows are made before anything is written, so that an early fault leaves no lone header.
    _write(stream, chain([header, *islice(blocks, 1)], blocks), delimiter)


def write_csv_rows(stream: IO[bytes], header: Iterable[str], rows: Iterable[Iterable[Any]]) -> None:
    """The same, for a table that comes by row."""
    _write(stream, (zip(*batch, strict=True) for batch in in_batches(chain([header], rows), 1000)), ",")


def write_json_lines(stream: IO[bytes], output: Output) -> None:
    """Write one JSON object a line."""
    stream.writelines(_encoded(row) + b"\n" for row in output.rows)


def write_json_list(stream: IO[bytes], output: Output) -> None:
    """Write a JSON list of objects, each on a line of its own."""
    stream.write(b"[")
    for place, row in enumerate(output.rows):
        stream.write((b",\n" if place else b"\n") + _encoded(row))
    stream.write(b"\n]\n")


def _encoded(row: Row) -> bytes:
    return harmless(json.dumps(as_json(row), ensure_ascii=False)).encode()


def _write(stream: IO[bytes], blocks: Iterable[Iterable[Iterable[Any]]], delimiter: str) -> None:
    """Byte for byte as Python's `csv` writes them. That goes a character at a time, and is slower."""
    for columns in blocks:
        quoted = [_quoted(for_csv(cells), delimiter) for cells in columns]
        rows = [*map(delimiter.join, zip(*quoted, strict=True)), ""]
        if stream.isatty():
            # A file keeps every character, but a terminal would obey some.
            rows = [harmless("\n".join(rows).replace("\r\n", "\n"))]
        # Row by row, since one emoji would make a whole block slow to join and to encode.
        stream.write(b"\r\n".join([row.encode("utf-8", "backslashreplace") for row in rows]))


def _quoted(cells: list[str], delimiter: str) -> list[str]:
    if not any(map("".join(cells).__contains__, (delimiter, '"', "\n", "\r"))):
        return cells  # Most columns need no quotes, and one search of them all shows it.
    return [
        '"' + cell.replace('"', '""') + '"'
        if delimiter in cell or '"' in cell or "\n" in cell or "\r" in cell
        else cell
        for cell in cells
    ]


def write_xlsx(stream: IO[bytes], output: Output) -> None:
    """Write a workbook with one sheet."""
    columns = output.columns
    write_workbook(stream, [Worksheet("reviews", chain([columns], (map(row.get, columns) for row in output.rows)))])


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


WRITERS: dict[str, Writer] = {
    "csv": partial(write_delimited, delimiter=","),
    "tsv": partial(write_delimited, delimiter="\t"),
    "jsonl": write_json_lines,
    "json": write_json_list,
    "xlsx": write_xlsx,
    "parquet": write_parquet,
}
BINARY_FORMATS = ("xlsx", "parquet")
_OTHER_SUFFIXES = {"": "csv", "ndjson": "jsonl", "pq": "parquet"}


def writer_for(target: Path, output_format: str | None = None) -> Writer:
    """The writer of the named format, or else of the one that the target's suffix stands for."""
    if output_format and output_format not in WRITERS:
        raise LifesentError(f"There is no output format {output_format!r}. {suggest(output_format, list(WRITERS))}")
    suffix = target.suffix.lower().removeprefix(".")
    name = output_format or _OTHER_SUFFIXES.get(suffix, suffix)
    if name not in WRITERS:
        found = f"{target}: its format is unclear. Its name must end in .{', .'.join(WRITERS)}."
        raise LifesentError(found, "Or give {output_format}.", code="unclear_output", output_format=list(WRITERS))
    return WRITERS[name]
