"""The formats that rows can be written in. A new one is a file beside this, and a line in `WRITERS`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO

from lifesent.config import suggest
from lifesent.errors import LifesentError
from lifesent.export.output import Output
from lifesent.export.parquet_writer import write_parquet
from lifesent.export.text_writers import write_delimited, write_json_lines, write_json_list
from lifesent.export.xlsx_writer import write_xlsx

Writer = Callable[[IO[bytes], Output], None]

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
