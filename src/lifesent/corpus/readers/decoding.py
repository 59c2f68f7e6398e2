"""From bytes to lines of text."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import IO

from lifesent.corpus.readers import limits
from lifesent.corpus.readers.source import Source
from lifesent.errors import LifesentError

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
    "\ufeff".encode("gb18030"): "gb18030",
}
_COMMON_CHINESE = set("的了是不很好我一有也还在就都这太没用买差，。！")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


@dataclass(frozen=True)
class Encoding:
    name: str
    warning: str | None = None

    def decode(self, data: bytes) -> str:
        return data.decode(self.name, "replace").removeprefix("\ufeff")


@dataclass(frozen=True)
class Text:
    """A source whose encoding is known."""

    source: Source
    encoding: Encoding

    @contextmanager
    def open(self, newline: str = "", *, by_line: bool = True) -> Iterator[IO[str]]:
        with self.source.open(by_line=by_line) as stream:
            if self.encoding.name not in ("utf-16", "utf-32", "utf-8-sig"):
                mark = "\ufeff".encode(self.encoding.name, "ignore")
                stream.read(len(mark) if self.source.head(4).startswith(mark) else 0)
            yield io.TextIOWrapper(stream, self.encoding.name, "replace", newline)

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


def as_text(source: Source, named: str | None) -> Text:
    text = Text(source, detect_encoding(source.chunks(), named))
    if len(_CONTROL.findall(text.sample)) > 2 + len(text.sample) / 20:
        raise LifesentError(
            "it is not text, xlsx or Parquet. Export it as CSV, or name its encoding with `--encoding NAME`."
        )
    return text


def detect_encoding(chunks: Iterable[bytes], named: str | None = None) -> Encoding:
    """Looks at every byte, as the first one outside ASCII may lie anywhere."""
    chunks = iter(chunks)
    head = next(chunks, b"")
    stated = named or marked_encoding(head)
    if stated in ("utf-16", "utf-32") and not head.startswith(tuple(_MARKS)):
        stated += "-le" if head[:1].strip(b"\0") else "-be"
    decoder = codecs.getincrementaldecoder(stated or "utf-8")("replace")
    replacement = "\ufffd".encode(stated or "utf-8", "ignore")
    sound = broken = 0
    evidence = b""
    for chunk in chain([head], chunks):
        decoded = decoder.decode(chunk)
        if decoded.isascii():
            continue
        faults = decoded.count("\ufffd")
        sound += len(decoded) - len(decoded.encode("ascii", "ignore")) - faults
        if faults and not stated and len(evidence) < limits.MB:
            # From the start of a line, so as not to begin in the middle of a character.
            evidence += chunk[chunk.find(b"\n") + 1 :] if chunk is not head and evidence else chunk
        broken += faults - (chunk.count(replacement) if replacement else 0)
    if decoder.decode(b"", final=True):
        broken, evidence = broken + 1, evidence or head
    if broken <= 0:
        return Encoding(stated or "utf-8")
    # Other encodings form valid UTF-8 only by chance, in well under half of their characters.
    if stated or sound > broken:
        name = stated or "utf-8"
        return Encoding(name, f"Bytes that are not valid {name} were read as U+FFFD ({broken} in all).")
    return _legacy_encoding(evidence)


def marked_encoding(head: bytes) -> str | None:
    """The encoding that a byte order mark gives, or UTF-16's zero in every other byte."""
    for mark, name in _MARKS.items():
        if head.startswith(mark):
            return name
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(len(head) / 10, 8 * min(even, odd), 1):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _legacy_encoding(data: bytes) -> Encoding:
    runs = re.findall(rb"[\x80-\xff]+", data)
    # Western text has an accent here and there. Other scripts have long runs of high bytes.
    if sum(len(run) for run in runs if len(run) > 3) <= sum(map(len, runs)) / 3:
        return Encoding("cp1252", "It is not UTF-8 and was read as Windows-1252. `--encoding NAME` overrides that.")
    characters = [character for character in data.decode("gb18030", "replace") if not character.isascii()]
    # The first level of GB2312, up to lead byte D7, holds the characters of everyday Chinese.
    everyday = sum(b"\xa1" <= character.encode("gb2312", "ignore") < b"\xd8" for character in characters)
    common = sum(character in _COMMON_CHINESE for character in characters)
    if everyday >= 0.8 * len(characters) and common >= len(characters) // 30:
        return Encoding("gb18030")
    raise LifesentError("it is not UTF-8, UTF-16, Windows-1252 or GB18030. Name its encoding with `--encoding NAME`.")
