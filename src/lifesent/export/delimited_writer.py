"""Rows as CSV or TSV, byte for byte as Python's `csv` writes them. That goes a character at a time, and is slower."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import IO, Any

from lifesent.export.cells import for_csv
from lifesent.export.escaping import harmless
from lifesent.export.output import Output, in_batches


def write_delimited(stream: IO[bytes], output: Output, delimiter: str) -> None:
    """Write CSV or TSV in UTF-8, with a header."""
    header = [[name] for name in output.columns]
    blocks = output.by_column()
    # The first rows are made before anything is written, so that an early fault leaves no lone header.
    _write(stream, chain([header, *islice(blocks, 1)], blocks), delimiter)


def write_csv_rows(stream: IO[bytes], header: Iterable[str], rows: Iterable[Iterable[Any]]) -> None:
    """The same, for a table that comes by row."""
    _write(stream, (zip(*batch, strict=True) for batch in in_batches(chain([header], rows), 1000)), ",")


def _write(stream: IO[bytes], blocks: Iterable[Iterable[Iterable[Any]]], delimiter: str) -> None:
    for columns in blocks:
        quoted = [_quoted(for_csv(cells), delimiter) for cells in columns]
        text = "\r\n".join([*map(delimiter.join, zip(*quoted, strict=True)), ""])
        if stream.isatty():
            # A file keeps every character, but a terminal would obey some.
            text = harmless(text.replace("\r\n", "\n"))
        stream.write(text.encode(errors="backslashreplace"))


def _quoted(cells: list[str], delimiter: str) -> list[str]:
    return [
        '"' + cell.replace('"', '""') + '"'
        if delimiter in cell or '"' in cell or "\n" in cell or "\r" in cell
        else cell
        for cell in cells
    ]
