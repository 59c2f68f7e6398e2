"""From bytes to lines of text."""

import codecs
import io
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from typing import IO

from lifesent.errors import LifesentError, Message
from lifesent.reading import limits
from lifesent.reading.formats.byte_source import LINE, ByteSource, Unit

Chunks = Callable[[], Iterable[bytes]]
"""Starts a pass over some bytes."""

_ENCODINGS = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
# With Cyrillic, Korean or Big5 on offer, chardet takes some short Western and Chinese files for those.
_ENCODINGS += ["cp1252", "gb18030", "cp932"]
_NO_CONFIDENCE = 0.001
_CHUNKS_JUDGED = 256
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


@dataclass(frozen=True)
class Text:
    """A source whose encoding is known."""

    source: ByteSource
    encoding: str

    @contextmanager
    def _open_bytes(self, unit: Unit) -> Iterator[IO[bytes]]:
        """Open the bytes after the byte order mark, unless the decoder needs it."""
        mark = "\ufeff".encode(self.encoding.removesuffix("-sig"), "ignore")
        with self.source.open(unit) as stream:
            stream.read(len(mark) if self.source.head(len(mark)) == mark else 0)
            yield stream

    @contextmanager
    def open(self, newline: str = "", unit: Unit = LINE) -> Iterator[IO[str]]:
        with self._open_bytes(unit) as stream:
            yield io.TextIOWrapper(stream, self.encoding, "replace", newline)

    def utf8_chunks(self, size: int, unit: Unit = LINE) -> Iterator[bytes]:
        """The text as chunks of UTF-8. A file that is UTF-8 already passes untouched, damage and all."""
        if self.encoding.startswith("utf-8"):
            with self._open_bytes(unit) as stream:
                yield from iter(partial(stream.read, size), b"")
        else:
            with self.open(unit=unit) as characters:
                yield from (chunk.encode(errors="replace") for chunk in iter(partial(characters.read, size), ""))

    @cached_property
    def sample(self) -> str:
        with self.open() as stream:
            return stream.read(limits.SAMPLE_CHARACTERS)

    @property
    def newline(self) -> str:
        """What ends a line. A lone CR does only in a file without LF, and U+0085 never does."""
        return "\r" if "\r" in self.sample and "\n" not in self.sample else "\n"

    def lines(self) -> Iterator[tuple[int, str]]:
        """Numbered lines without their ends."""
        with self.open(self.newline) as stream:
            for number, line in enumerate(stream, 1):
                yield number, line.rstrip("\r\n")


def as_text(source: ByteSource, named: str | None) -> Text:
    encoding = detect_encoding(source.chunks, named)
    text = Text(source, encoding or "utf-8")
    if len(_CONTROL.findall(text.sample)) > 2 + len(text.sample) / 20:
        raise LifesentError(
            "it is not text, xlsx or Parquet.",
            "Export it as CSV, or name its encoding with {encoding}.",
            code="not_text",
        )
    if encoding is None:
        raise LifesentError(
            "its encoding is unclear.", "Name it with {encoding}, such as utf-8 or cp1251.", code="unclear_encoding"
        )
    return text


def detect_encoding(chunks: Chunks, named: str | None) -> str | None:
    """The likeliest encoding, or None where chardet has no confidence in any."""
    head = next(iter(chunks()), b"")
    if named not in (None, "utf-16", "utf-32"):  # These two names leave the order of the bytes open.
        return named
    # chardet takes a quarter of a short run to load, and would let one stray byte overrule a byte order mark.
    if not named and head.startswith(codecs.BOM_UTF8):
        return "utf-8-sig"
    if not named and b"\0" not in head and _is_valid(chunks, "utf-8"):
        return "utf-8"
    import chardet

    data, allowed = b"".join(islice(chunks(), _CHUNKS_JUDGED)), [one for one in _ENCODINGS if (named or "") in one]
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=allowed, no_match_encoding=allowed[0])
    return codecs.lookup(found["encoding"] or allowed[0]).name if found["confidence"] > _NO_CONFIDENCE else named


def encoding_warnings(chunks: Chunks, encoding: str, named: str | None) -> list[str]:
    """Warnings about broken bytes, or about an encoding that is easily mistaken for another."""
    if not _is_valid(chunks, encoding):
        found = f"Bytes that are not valid {encoding} were read as U+FFFD."
        return [Message(found, "{encoding} names another encoding.", code="broken_bytes")]
    if named or encoding.startswith("utf") or _is_valid(chunks, "ascii"):
        return []
    found = f"It is not UTF-8 and was read as {encoding.replace('cp', 'Windows-')}."
    return [Message(found, "{encoding} overrides that.", code="guessed_encoding")]


def _is_valid(chunks: Chunks, encoding: str) -> bool:
    try:
        deque(codecs.iterdecode(chunks(), encoding), maxlen=0)
    except UnicodeError:
        return False
    return True
