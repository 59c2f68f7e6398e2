"""Well-formed CSV, cut between rows into pieces that can be parsed by themselves.

Where every quote opens or closes a cell, all parsers agree, and a byte lies inside a cell if an odd number of quotes
stand before it. So the rows and their widths are found without parsing, and Arrow can then parse in Python's place.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from lifesent.reading import limits
from lifesent.reading.formats.decoding import Text

PIECE_BYTES = 1 << 19
_QUOTE, _LF, _CR = b'"\n\r'


class Piece(NamedTuple):
    size: int
    """In bytes of UTF-8."""
    rows: int
    """The number of rows, blank ones included."""
    uneven: int
    """How many rows are not blank, and have too few or too many cells."""
    spans_lines: bool
    has_quotes: bool


def find_pieces(text: Text, separator: str, width: int, *, quoted: bool) -> list[Piece] | None:
    """Cut a file into pieces of whole rows. None unless it is well formed, with lines ending in LF or CR LF."""
    if not separator.isascii():
        return None
    pieces, rest = [], b""
    for chunk in text.utf8_chunks(PIECE_BYTES):
        data = rest + chunk
        piece = _measure(np.frombuffer(data, np.uint8), ord(separator), width, quoted)
        if piece is None or len(data) > limits.RECORD_SIZE:
            return None
        pieces += [piece] if piece.size else []
        rest = data[piece.size :]
    if rest:
        last = _measure(np.frombuffer(rest + b"\n", np.uint8), ord(separator), width, quoted)
        if last is None or last.size != len(rest) + 1:
            return None
        pieces.append(last._replace(size=len(rest)))
    return pieces


def read_pieces(text: Text, pieces: list[Piece]) -> Iterator[bytes]:
    """The bytes of each piece."""
    chunks, held = text.utf8_chunks(PIECE_BYTES), b""
    for piece in pieces:
        while len(held) < piece.size and (chunk := next(chunks, b"")):
            held += chunk
        yield held[: piece.size]
        held = held[piece.size :]


def parse_columns(
    data: bytes, separator: str, width: int, wanted: Iterable[int], *, quoted: bool
) -> list[list[str]] | None:
    """Some columns of a piece without uneven rows. None for what Arrow would refuse or alter."""
    import pyarrow as pa
    from pyarrow import csv

    if data.startswith("\ufeff".encode()):
        return None
    names = list(map(str, range(width)))
    reading = csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1)
    parsing = csv.ParseOptions(
        delimiter=separator, quote_char='"' if quoted else False, newlines_in_values=True, ignore_empty_lines=False
    )
    converting = csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()))
    try:
        table = csv.read_csv(pa.BufferReader(data), reading, parsing, converting, pa.system_memory_pool())
    except pa.ArrowInvalid:
        return None
    return [table.column(place).to_pylist() for place in wanted]


def _measure(data: np.ndarray, separator: int, width: int, quoted: bool) -> Piece | None:
    """The whole rows at the start of `data`, or None if they are not well formed."""
    quotes = np.flatnonzero(data == _QUOTE) if quoted else np.empty(0, np.intp)

    def outside_quotes(places: np.ndarray) -> np.ndarray:
        return places[np.searchsorted(quotes, places) % 2 == 0]

    line_ends = np.flatnonzero(data == _LF)
    row_ends = outside_quotes(line_ends)
    if not len(row_ends):
        return Piece(0, 0, 0, False, False)
    data, quotes = data[: row_ends[-1] + 1], quotes[quotes < row_ends[-1]]

    # A doubled quote closes its cell and opens it again. Before the first byte comes the last, which is LF.
    may_touch_quote = np.zeros(256, bool)
    may_touch_quote[[separator, _QUOTE, _LF, _CR]] = True
    neighbours = np.concatenate([data[quotes[0::2] - 1], data[quotes[1::2] + 1]])
    after_returns = data[outside_quotes(np.flatnonzero(data == _CR)) + 1]
    if not may_touch_quote[neighbours].all() or (after_returns != _LF).any():
        return None

    separators = outside_quotes(np.flatnonzero(data == separator))
    widths = np.diff(np.searchsorted(separators, row_ends), prepend=0) + 1
    lengths = np.diff(row_ends, prepend=-1) - 1 - (data[row_ends - 1] == _CR)
    uneven = int(np.count_nonzero((widths != width) & (lengths > 0)))
    spans_lines = np.count_nonzero(line_ends < len(data)) > len(row_ends)
    return Piece(len(data), len(row_ends), uneven, bool(spans_lines), len(quotes) > 0)
