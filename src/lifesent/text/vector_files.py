"""Word vectors from a GloVe or word2vec file, plain, gzipped or zipped."""

import gzip
import zipfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, cast

import numpy as np

from lifesent.errors import LifesentError
from lifesent.text.vectors import WordVectors

_REMEDY = "Each line must be a word and then its numbers, separated by spaces."


def read_vectors(path: Path, wanted: Collection[str]) -> WordVectors:
    """The vectors of the wanted, lower-case words. Where a word is absent, its first capitalised form stands in."""
    found: dict[str, np.ndarray] = {}
    exact: set[str] = set()
    try:
        with _open(path) as file:
            for number, token, numbers in _entries(file, path):
                word = token.lower()
                if word in wanted and word not in exact and (word == token or word not in found):
                    found[word] = _vector(numbers, f"{path}, entry {number}")
                    exact.update({word} & {token})
    except (OSError, EOFError, zipfile.BadZipFile) as error:
        raise LifesentError(f"Could not read the vectors in {path}: {error}. Check vectors.path.") from None
    if not found:
        raise LifesentError(f"{path} has no word of the corpus. Check that it is a vector file for its language.")
    return WordVectors(sorted(found), np.stack([found[word] for word in sorted(found)]))


@contextmanager
def _open(path: Path) -> Iterator[IO[bytes]]:
    with path.open("rb") as file:
        magic = file.peek(4)[:4]
        if magic == b"PK\x03\x04":
            with zipfile.ZipFile(file) as archive:
                members = [name for name in archive.namelist() if not name.endswith("/")]
                if len(members) != 1:
                    raise LifesentError(f"{path} holds {len(members)} files. Unpack it and name the one to use.")
                yield archive.open(members[0])
        elif magic[:2] == b"\x1f\x8b":
            with gzip.open(file) as unpacked:
                yield cast(IO[bytes], unpacked)
        else:
            yield file


def _entries(file: IO[bytes], path: Path) -> Iterator[tuple[int, str, list[bytes] | bytes]]:
    lines = ((number, line) for number, line in enumerate(file, start=1) if line.strip())
    number, first = next(lines, (1, b""))
    first = first.removeprefix(b"\xef\xbb\xbf")
    fields = first.split()
    if len(fields) == 2 and all(field.isdigit() for field in fields):
        count, width = map(int, fields)
        position = file.tell()
        is_text = _trailing_numbers(file.readline().split()) >= width
        file.seek(position)
        if not is_text:
            yield from _binary_entries(file, count, width, path)
            return
    else:
        width, lines = _trailing_numbers(fields), chain([(number, first)], lines)  # type: ignore[assignment]
    for number, line in lines:
        # Some of GloVe's tokens hold spaces, so the vector is counted from the right.
        token, *numbers = line.strip().rsplit(None, width) or [b""]
        if not width or len(numbers) != width:
            raise LifesentError(f"{path}, line {number}: expected a word and {width or 'some'} numbers. {_REMEDY}")
        if b" " in token and _trailing_numbers(token.split()) and token.split()[-1].count(b".") == 1:
            raise LifesentError(f"{path}, line {number}: has more numbers than the first line's {width}. {_REMEDY}")
        yield number, token.decode(errors="replace"), numbers


def _binary_entries(file: IO[bytes], count: int, width: int, path: Path) -> Iterator[tuple[int, str, bytes]]:
    for number in range(1, count + 1):
        token = bytearray()
        while (byte := file.read(1)) not in (b" ", b""):
            token += byte
        values = file.read(4 * width)
        if len(values) < 4 * width:
            raise LifesentError(f"{path} ends in entry {number} of {count}. Fetch the whole file again.")
        yield number, token.strip().decode(errors="replace"), values


def _trailing_numbers(fields: list[bytes]) -> int:
    """How many fields at the end are numbers, not counting the first, which is a word even if it is "1990"."""
    for count, field in enumerate(reversed(fields[1:])):
        try:
            float(field)
        except ValueError:
            return count
    return max(len(fields) - 1, 0)


def _vector(numbers: list[bytes] | bytes, where: str) -> np.ndarray:
    try:
        vector = np.frombuffer(numbers, "<f4") if isinstance(numbers, bytes) else np.array(list(map(float, numbers)))
    except ValueError as error:
        raise LifesentError(f"{where}: {error}. {_REMEDY}") from None
    if not (np.abs(vector) <= np.finfo(np.float16).max).all():
        raise LifesentError(f"{where}: holds a number that is missing or too large. Correct or remove the entry.")
    return vector
