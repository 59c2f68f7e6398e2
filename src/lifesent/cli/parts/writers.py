"""Rows of reviews as CSV, TSV, JSON Lines, JSON, xlsx or Parquet, a batch at a time."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from lifesent.cli.parts.cells import as_json, as_unicode, for_csv, for_xlsx
from lifesent.cli.parts.console import harmless
from lifesent.corpus.readers.reviews import ReviewFile
from lifesent.errors import LifesentError

Row = dict[str, Any]
XLSX_ROWS, XLSX_COLUMNS, XLSX_CHARACTERS = 1_048_576, 16_384, 32_767
_TEXT_BATCH, _ROW_GROUP = 200, 10_000


@dataclass(frozen=True)
class Output:
    source: ReviewFile
    added: dict[str, type]
    """The columns that follow the source's own."""
    rows: Iterable[Row]

    @property
    def columns(self) -> list[str]:
        return [*self.source.columns, *self.added]

    def cells(self) -> Iterator[Iterable[Any]]:
        """The header, and then each row."""
        columns = self.columns
        return chain([columns], (map(row.get, columns) for row in self.rows))


def format_of(target: Path) -> str:
    suffix = target.suffix.lower().removeprefix(".")
    name = {"": "csv", "ndjson": "jsonl", "pq": "parquet"}.get(suffix, suffix)
    if name not in WRITERS:
        raise LifesentError(
            f"{target}: its format is unclear. End the name in .{', .'.join(WRITERS)}, or give `--output-format NAME`."
        )
    return name


def _write_delimited(stream: IO[bytes], output: Output, delimiter: str) -> None:
    for batch in _batches(output.cells(), _TEXT_BATCH):
        buffer = io.StringIO()
        csv.writer(buffer, delimiter=delimiter).writerows(map(for_csv, row) for row in batch)
        # A file keeps every character, but a terminal would obey some.
        text = harmless(buffer.getvalue().replace("\r\n", "\n")) if stream.isatty() else buffer.getvalue()
        stream.write(text.encode(errors="backslashreplace"))


def _write_json_lines(stream: IO[bytes], output: Output) -> None:
    stream.writelines(_json(row) + b"\n" for row in output.rows)


def _write_json(stream: IO[bytes], output: Output) -> None:
    stream.write(b"[")
    stream.writelines((b",\n" if place else b"\n") + _json(row) for place, row in enumerate(output.rows))
    stream.write(b"\n]\n")


def _json(row: Row) -> bytes:
    return harmless(json.dumps(as_json(row), ensure_ascii=False)).encode()


def _write_xlsx(stream: IO[bytes], output: Output) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def cell(value: Any, number: int) -> Any:
        if not isinstance(value, str):
            return value
        if len(value) > XLSX_CHARACTERS:
            raise _beyond_excel(f"Row {number:,} has a cell of more than {XLSX_CHARACTERS:,} characters")
        text = WriteOnlyCell(sheet, value)
        text.data_type = "s"  # Otherwise text that starts with = would become a formula.
        return text

    if len(output.columns) > XLSX_COLUMNS:
        raise _beyond_excel(f"There are more than {XLSX_COLUMNS:,} columns")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("reviews")
    sheet.freeze_panes = "A2"
    try:
        for number, row in enumerate(output.cells(), start=1):
            if number > XLSX_ROWS:
                raise _beyond_excel(f"There are more than {XLSX_ROWS:,} rows")
            sheet.append([cell(for_xlsx(value), number) for value in row])
    except BaseException:
        with suppress(Exception):  # An unfinished sheet complains when it is collected.
            sheet.close()
        raise
    # Packed in memory, since a zip file that meets a full disk complains in the same way.
    book.save(packed := io.BytesIO())
    stream.write(packed.getbuffer())


def _beyond_excel(found: str) -> LifesentError:
    return LifesentError(f"{found}, which a workbook cannot hold. Write CSV, JSON Lines or Parquet instead.")


def _write_parquet(stream: IO[bytes], output: Output) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    types = _source_types(output.source) + [
        pa.float64() if kind is float else pa.string() for kind in output.added.values()
    ]
    schema = pa.schema(zip(map(as_unicode, output.columns), types, strict=True))
    with pq.ParquetWriter(stream, schema) as writer:
        for batch in _batches(output.rows, _ROW_GROUP):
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
                inexact = abs(value) > 2**53 if type(value) is int else getattr(value, "tzinfo", None)
                found[name].add(str if inexact else type(value))
    widest = ({float} if kinds == {int, float} else kinds for kinds in found.values())
    return [plain.get(kinds.pop(), pa.string()) if len(kinds) == 1 else pa.string() for kinds in widest]


def _batches(items: Iterable[Any], size: int) -> Iterator[list[Any]]:
    stream = iter(items)
    while batch := list(islice(stream, size)):
        yield batch


WRITERS: dict[str, Callable[[IO[bytes], Output], None]] = {
    "csv": partial(_write_delimited, delimiter=","),
    "tsv": partial(_write_delimited, delimiter="\t"),
    "jsonl": _write_json_lines,
    "json": _write_json,
    "xlsx": _write_xlsx,
    "parquet": _write_parquet,
}
BINARY_FORMATS = ("xlsx", "parquet")
