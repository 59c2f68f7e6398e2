"""Rows as JSON Lines, or as one JSON list."""

import json
from typing import IO

from lifesent.export.cells import as_json
from lifesent.export.escaping import harmless
from lifesent.export.output import Output, Row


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
