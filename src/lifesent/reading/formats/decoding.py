"""From bytes to lines of text."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from typing import IO

from lifesent.errors import LifesentError, Message
from lifesent.reading import limits
from lifesent.reading.formats.byte_source import LINE, ByteSource, Unit

_CHUNKS_JUDGED = 16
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


def as_text(source: ByteSource, named: str | None = None) -> Text:
    text = Text(source, find_encoding(source.chunks(), named))
    if len(_CONTROL.findall(text.sample)) > 2 + len(text.sample) / 20:
        remedy = "Export it as CSV, or name its encoding with {encoding}."
        raise LifesentError("it is not text, xlsx or Parquet.", remedy, code="not_text")
    return text


def find_encoding(chunks: Iterable[bytes], named: str | None) -> str:
    """The `named` encoding, or else chardet's choice. The names utf-16 and utf-32 leave the order of bytes to it."""
    if named and named not in ("utf-16", "utf-32"):
        return named
    data = b"".join(islice((chunk for chunk in chunks if not chunk.isascii() or b"\0" in chunk), _CHUNKS_JUDGED))
    if is_utf8(data):
        return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
    import chardet

    # In a short Windows file, chardet can take the apostrophe for a letter of this all but unused encoding.
    found = chardet.detect(data, max_bytes=len(data), prefer_superset=True, exclude_encodings=["mac-latin2"])
    return codecs.lookup(found["encoding"] or "utf-8").name


def is_utf8(data: bytes) -> bool:
    """Whether most of what is not ASCII is UTF-8. chardet rules it out for one broken byte, as many exports have."""
    whole = data.decode(errors="ignore")
    broken = len(data.decode(errors="replace")) - len(whole) + whole.count("\0")
    return broken <= len(whole) - len(whole.encode("ascii", "ignore"))


def encoding_warnings(chunks: Iterable[bytes], encoding: str, named: str | None) -> list[str]:
    """A warning of broken bytes, or of an encoding that is only the likeliest."""
    try:
        is_ascii = all([part.isascii() for part in codecs.iterdecode(chunks, encoding)])  # noqa: C419 (reads to the end)
    except UnicodeError:
        found = f"Bytes that are not valid {encoding} were read as U+FFFD."
        return [Message(found, "{encoding} names another encoding.", code="broken_bytes")]
    if named or is_ascii or encoding.startswith("utf"):
        return []
    found = f"It is not UTF-8 and was read as {encoding.replace('cp12', 'Windows-12')}."
    return [Message(found, "{encoding} overrides that.", code="guessed_encoding")]
