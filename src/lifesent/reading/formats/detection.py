"""Which reader a file needs, told by its content."""

import json
import os
import re
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from lifesent.errors import LifesentError, Message
from lifesent.reading.columns.values import is_grade
from lifesent.reading.formats.byte_source import (
    ByteSource,
    from_path,
    from_pipe,
    members,
    open_archive,
    seekable,
    unpacked,
)
from lifesent.reading.formats.decoding import Text, as_text, encoding_warnings
from lifesent.reading.formats.delimited import read_delimited
from lifesent.reading.formats.folders import read_folder, without_clutter
from lifesent.reading.formats.json_files import read_json_document, read_json_lines
from lifesent.reading.formats.json_records import holds_records
from lifesent.reading.formats.lines import SNAP_KEY, read_blitzer, read_fasttext, read_lines, read_snap
from lifesent.reading.formats.parquet import read_parquet
from lifesent.reading.formats.xlsx import check_cell_sizes, read_xlsx
from lifesent.reading.options import FORMATS, ReadOptions
from lifesent.reading.table import RowTable, listing

_TEXT_READERS: dict[str, Callable[[Text, ReadOptions], RowTable | None]] = {
    "csv": read_delimited,
    "tsv": read_delimited,
    "json": read_json_document,
    "jsonl": read_json_lines,
    "snap": read_snap,
    "blitzer": read_blitzer,
    "fasttext": read_fasttext,
    "lines": read_lines,
}
_PREAMBLE_LINES = 8
_REFUSED = {
    rb"\xd0\xcf\x11\xe0": "it is an old or password-protected Office file. Save it as xlsx or CSV.",
    rb"(?s).{257}ustar[\x00 ]": "it is a tar archive. Unpack it and name the folder.",
    rb"\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a|\x1f\x8b": "it is packed twice, or with zstd, 7z or rar. Unpack it first.",
    rb"%PDF-": "it is a PDF. Export the reviews as CSV.",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml)": "it is a web page or XML. Export the reviews as CSV.",
    rb"version https://git-lfs": "it is a Git LFS pointer. Fetch the file with: git lfs pull",
}


def open_table(path: Path | str | RowTable, options: ReadOptions, stack: ExitStack) -> RowTable:
    """The table at `path`. What must stay open is left on `stack`."""
    if isinstance(path, RowTable):
        return path
    limit = options.max_unpacked_mb
    if str(path) != "-" and Path(path).is_dir():
        found = (Path(folder, name) for folder, _, files in os.walk(path) for name in files)
        sources = {file.relative_to(path).as_posix(): from_path(file, limit) for file in found if file.is_file()}
        return _read_files(sources, options, stack)
    if str(path) != "-" and Path(path).is_file():
        source = unpacked(from_path(Path(path), limit))
    else:
        source = unpacked(from_pipe(str(path), limit, stack))
    table = _read_file(source, options, stack, may_be_archive=True)
    return replace(table, compression=table.compression or source.compression)


def _read_files(sources: dict[str, ByteSource], options: ReadOptions, stack: ExitStack) -> RowTable:
    files = without_clutter(sources)
    if not files:
        raise LifesentError("it holds no files of reviews.")
    read = partial(_read_file, options=options, stack=stack)
    if len(files) == 1 and not is_grade(next(iter(files)).parent.name):
        return read(unpacked(*files.values()))
    return read_folder(files, options, lambda source: read(unpacked(source)))


def _read_file(source: ByteSource, options: ReadOptions, stack: ExitStack, *, may_be_archive: bool = False) -> RowTable:
    head = source.head(512)
    if options.format == "parquet" or re.match(rb"PAR1[\x15\x19]", head):
        return read_parquet(seekable(source, stack), source)
    if options.format == "xlsx" or head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        archive = open_archive(source, stack)
        if options.format == "xlsx" or "xl/workbook.xml" in archive.namelist():
            check_cell_sizes(archive, source)
            return read_xlsx(seekable(source, stack), options, stack)
        if not may_be_archive or {"mimetype", "[Content_Types].xml"}.intersection(archive.namelist()):
            raise LifesentError("it is a nested archive, or a document other than xlsx. Unpack it, or save it as CSV.")
        table = _read_files(members(archive, source), options, stack)
        return replace(table, compression="zip", left_out="the files of its archive")
    for magic, reason in _REFUSED.items():
        if not options.format and re.match(magic, head):
            raise LifesentError(reason)
    text = as_text(source, options.encoding)
    if not head:
        raise LifesentError("it is empty, so there are no reviews to read.")
    table = _TEXT_READERS[options.format or _text_format(text, options)](text, options) or read_lines(text, options)
    table.encoding = text.encoding
    table.warnings += encoding_warnings(source.chunks(), text.encoding, options.encoding)
    if any(isinstance(warning, Message) and warning.code == "broken_bytes" for warning in table.warnings):
        table.left_out = f"the bytes that are not valid {text.encoding}"
    return table


def _text_format(text: Text, options: ReadOptions) -> str:
    start = text.sample.lstrip()
    first, _, rest = start.partition(text.newline)
    if options.separator:
        return "csv"
    if re.match(r"""\{\s*u?'""", start):
        return "jsonl"
    if re.match(r'\{\s*["}]', start):
        return "jsonl" if not options.records_key and _is_record(first, alone=not rest.strip()) else "json"
    if re.match(r'\[\s*(\{|\[|\]\s*$|"(?:[^"\\]|\\.)*"\s*[,\]])', start):
        return "json"
    if start.startswith("<review>"):
        return "blitzer"
    if SNAP_KEY.match(start):
        return "snap"
    if re.match(r"__label__[^\s,;]+,?(\s|$)|.* __label__\S+\s*$", first):
        return "fasttext"
    # Under a comment or a title, records would pass for plain lines, labels and all.
    for line in rest.split(text.newline, _PREAMBLE_LINES)[:_PREAMBLE_LINES]:
        if re.match(r"""\[?\{\s*["']\w+["']:|[\[{]\s*$|<review>|__label__\w+ """, line) or SNAP_KEY.match(line):
            found = f"the line {listing([line])} begins records, but the lines above it do not belong to them."
            remedy = "Remove those lines, or name the format with {format}."
            raise LifesentError(found, remedy, code="unclear_format", format=FORMATS)
    return "csv"


def _is_record(line: str, *, alone: bool) -> bool:
    """Whether a first line is one review, rather than the start of a document or the whole of one."""
    try:
        value = json.loads(line, strict=False)
    except (ValueError, RecursionError):
        # A broken record is left to the reader of lines, which names its line.
        goes_on = line.count('":') < 2 or line.rstrip().endswith(("[", "{", ","))
        return not alone and (line.rstrip().endswith("}") or not goes_on)
    return not any(isinstance(item, dict | list) for item in value.values()) if alone else not holds_records(value)
