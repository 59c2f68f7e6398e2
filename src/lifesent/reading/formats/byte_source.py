"""Bytes that can be read many times: a file, standard input, or what is packed in one."""

import bz2
import gzip
import io
import lzma
import re
import shutil
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from lifesent.errors import LifesentError
from lifesent.reading import limits
from lifesent.reading.table import listing
from lifesent.storage.scratch import using_temporary_folder

_CHUNK = 1 << 16
_PACKINGS: dict[str, tuple[bytes, Callable[..., Any]]] = {
    "gzip": (rb"\x1f\x8b", gzip.open),
    "bz2": (rb"BZh[1-9](1AY&SY|\x17rE8P\x90)", bz2.open),
    "xz": (rb"\xfd7zXZ\x00", lzma.open),
}
DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, gzip.BadGzipFile)


class Unit(NamedTuple):
    """What a parser holds in memory whole, and the bytes that show one to have ended."""

    name: str
    ends: tuple[bytes, ...]


LINE = Unit("a line", (b"\n", b"\r"))


@dataclass(frozen=True)
class ByteSource:
    name: str
    opener: Callable[[], Any]
    """Gives a context manager over the bytes."""
    size: int
    """As stored, before unpacking."""
    max_unpacked_mb: int | None = None
    compression: str | None = None

    @property
    def most_bytes(self) -> int:
        if self.max_unpacked_mb and self.compression:
            return self.max_unpacked_mb * limits.MB
        return max(limits.UNPACKED_BYTES, limits.UNPACKED_RATIO * self.size)

    def check_unpacked(self, size: int) -> None:
        if size > self.most_bytes:
            found = f"it unpacks to more than {self.most_bytes // limits.MB:,} MB."
            raise LifesentError(found, "If that is expected, raise the limit with {max_unpacked_mb}.", code="too_large")

    @contextmanager
    def open(self, unit: Unit | None = None) -> Iterator[IO[bytes]]:
        """A stream that stops at the limits. The length of a `unit` is one of them."""
        with self.opener() as stream:
            yield io.BufferedReader(_Guard(stream, self, unit), _CHUNK)

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def chunks(self, unit: Unit | None = None) -> Iterator[bytes]:
        with self.open(unit) as stream:
            yield from iter(partial(stream.read, _CHUNK), b"")


class _Guard(io.RawIOBase):
    """Checks the limits a chunk at a time, which leaves the splitting of lines to C."""

    def __init__(self, stream: IO[bytes], source: ByteSource, unit: Unit | None) -> None:
        self._stream, self._source, self._unit = stream, source, unit
        self._total = self._unit_start = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._stream.read(min(len(buffer), _CHUNK))
        self._total += len(chunk)
        self._source.check_unpacked(self._total)
        if not self._unit or any(end in chunk for end in self._unit.ends):
            self._unit_start = self._total
        elif self._total - self._unit_start > limits.RECORD_SIZE:
            found = f"{self._unit.name} near byte {self._unit_start:,} is longer than {limits.RECORD_SIZE >> 20} MB."
            raise LifesentError(f"{found} Remove it, or check the file's format.")
        buffer[: len(chunk)] = chunk
        return len(chunk)


def from_path(path: Path, max_unpacked_mb: int | None = None) -> ByteSource:
    return ByteSource(path.name, partial(path.open, "rb"), path.stat().st_size, max_unpacked_mb)


def from_pipe(path: Path | str, max_unpacked_mb: int | None, stack: ExitStack) -> ByteSource:
    """Standard input (`-`) or a named pipe, kept in a temporary file until `stack` closes."""
    if path == "-" and sys.stdin.isatty():
        raise LifesentError("nothing is piped in. Pipe the reviews in, or name a file.")
    stream = sys.stdin.buffer if path == "-" else stack.enter_context(Path(path).open("rb"))  # noqa: SIM115
    return from_path(_spool(stream, stack), max_unpacked_mb)


def unpacked(source: ByteSource) -> ByteSource:
    """`source` without its gzip, bz2 or xz layer, which is known by content as downloads are often misnamed."""
    head = source.head(10)
    for packing, (magic, unpack) in _PACKINGS.items():
        if re.match(magic, head):
            name = re.sub(r"\.(gz|bz2|xz)$", "", source.name)
            return replace(source, name=name, opener=partial(_unpacking, source, unpack), compression=packing)
    return source


def seekable(source: ByteSource, stack: ExitStack) -> IO[bytes]:
    """An open file of the unpacked bytes, for formats that are read from their end."""
    if source.compression is None:
        return stack.enter_context(source.opener())
    with source.open() as stream:
        return stack.enter_context(_spool(stream, stack).open("rb"))


def open_archive(source: ByteSource, stack: ExitStack) -> zipfile.ZipFile:
    archive = stack.enter_context(zipfile.ZipFile(seekable(source, stack)))
    if any(entry.flag_bits & 1 for entry in archive.infolist()):
        raise LifesentError("it is locked with a password. Unpack it first.")
    # zipfile never gives more than an entry declares, so the sum is a true bound.
    replace(source, compression="zip").check_unpacked(sum(entry.file_size for entry in archive.infolist()))
    return archive


def members(archive: zipfile.ZipFile, source: ByteSource) -> dict[str, ByteSource]:
    """The files of an archive by their paths. Nothing is written to disk."""
    files = (entry for entry in archive.infolist() if not entry.is_dir())
    zipped = replace(source, compression="zip")
    return {file.filename: replace(zipped, name=file.filename, opener=partial(archive.open, file)) for file in files}


@contextmanager
def reporting_damage(message: str) -> Iterator[None]:
    """Word whatever a library's parser raises. The `message` has braces for the library's own words."""
    try:
        yield
    except LifesentError:
        raise
    except Exception as error:
        raise LifesentError(message.format(listing([error]))) from error


@contextmanager
def _unpacking(source: ByteSource, unpack: Callable[..., Any]) -> Iterator[IO[bytes]]:
    with source.opener() as packed, unpack(packed) as stream:
        yield stream


def _spool(stream: IO[bytes], stack: ExitStack) -> Path:
    with using_temporary_folder():
        path = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="lifesent-"))) / "input"
        with path.open("wb") as file:
            shutil.copyfileobj(stream, file)
    return path
