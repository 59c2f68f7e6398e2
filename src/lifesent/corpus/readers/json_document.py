"""A JSON document: a list of reviews, an object around such a list, or objects one after another."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from lifesent.corpus.readers import limits, names
from lifesent.corpus.readers.decoding import Text
from lifesent.corpus.readers.json_lines import TOO_DEEP, as_fields
from lifesent.corpus.readers.options import ReadOptions
from lifesent.corpus.readers.table import Row, Table, column_names, listing
from lifesent.errors import LifesentError

Keys = tuple[str, ...]
_TOKEN = re.compile(r"\S")
_WRAPPER_DEPTH = 4


class _Scanner:
    """Walks a document while holding one value of it at a time."""

    def __init__(self, stream: IO[str]) -> None:
        self._stream, self._buffer, self._at, self._line = stream, "", 0, 1
        self._decode = json.JSONDecoder(strict=False).raw_decode

    def peek(self) -> str:
        """The next character that is not white space, or "" at the end."""
        while not (token := _TOKEN.search(self._buffer, self._at)):
            self._at = len(self._buffer)
            if not self._read_more():
                return ""
        self._at = token.start()
        return token[0]

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = self._decode(self._buffer, self._at)
            except RecursionError:
                raise self._fault(TOO_DEEP) from None
            except ValueError as error:
                if len(self._buffer) - self._at > limits.RECORD_SIZE:
                    raise self._fault(f"a value is broken or over {limits.RECORD_SIZE // limits.MB} MB.") from None
                if not self._read_more():
                    self._at = getattr(error, "pos", self._at)
                    raise self._fault(f"not valid JSON ({getattr(error, 'msg', 'a bad number')}). Mend it.") from None
            else:
                # A number near the end of the buffer may go on in the next piece.
                if end < len(self._buffer) - 2 or not self._read_more():
                    self._at = end
                    return value

    def items(self) -> Iterator[Any]:
        for _ in self._between("[", "]"):
            yield self.value()

    def members(self) -> Iterator[str]:
        """The caller reads each key's value before asking for the next key."""
        for _ in self._between("{", "}"):
            key = str(self.value())
            self._expect(":")
            yield key

    def _between(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self._expect(",")
        self._expect(closing)

    def _expect(self, character: str) -> None:
        if self.peek() != character:
            raise self._fault(f"not valid JSON (expecting {character!r}). Mend it, or check that the file is whole.")
        self._at += 1

    def _read_more(self) -> bool:
        more = self._stream.read(max(1 << 16, len(self._buffer) - self._at))
        if more:
            self._line += self._buffer.count("\n", 0, self._at)
            self._buffer, self._at = self._buffer[self._at :] + more, 0
        return bool(more)

    def _fault(self, message: str) -> LifesentError:
        line = self._line + self._buffer.count("\n", 0, self._at)
        return LifesentError(f"line {line}: {message}")


def read_json_document(text: Text, options: ReadOptions) -> Table:
    keys = _find_records(text, options)

    def rows() -> Iterator[Row]:
        with _scan(text) as scanner:
            for number, value in enumerate(_records(scanner, keys), 1):
                yield number, as_fields(value, f"record {number}")

    return Table("json", rows, "record", dialect={"records_key": ".".join(keys)} if keys else {})


@contextmanager
def _scan(text: Text) -> Iterator[_Scanner]:
    with text.open(by_line=False) as stream:
        yield _Scanner(stream)


def _records(scanner: _Scanner, keys: Keys) -> Iterator[Any]:
    while start := scanner.peek():
        if start == "[":
            yield from scanner.items()
        elif keys:
            yield from (item for found, items in _lists(scanner) if found == keys for item in items)
        else:
            yield from _by_record(scanner.value())


def _lists(scanner: _Scanner, outer: Keys = ()) -> Iterator[tuple[Keys, Iterator[Any]]]:
    """The lists inside an object, each with the keys that lead to it."""
    for key in scanner.members():
        if scanner.peek() == "[":
            items = scanner.items()
            yield (*outer, key), items
            for _ in items:
                pass
        elif scanner.peek() == "{" and len(outer) < _WRAPPER_DEPTH:
            yield from _lists(scanner, (*outer, key))
        else:
            scanner.value()


def _find_records(text: Text, options: ReadOptions) -> Keys:
    """The keys that lead to the list of reviews, or none if the document is not wrapped around one."""
    with _scan(text) as scanner:
        if scanner.peek() != "{":
            return ()
        firsts = {keys: next(items, None) for keys, items in _lists(scanner)}
    lists = {".".join(keys): keys for keys in firsts}
    if options.records_key is not None:
        if options.records_key not in lists:
            raise LifesentError(f"`--records-key KEY` must be one of its lists: {listing(lists) or 'it has none'}.")
        return lists[options.records_key]
    objects = {".".join(keys): first for keys, first in firsts.items() if isinstance(first, dict)}
    likely = [name for name, first in objects.items() if any(map(names.is_text, first))]
    if _has_text_key(text.sample, options):
        return ()  # One review, whose lists hold its pictures or replies.
    likely = likely or list(objects)
    if len(likely) > 1:
        raise LifesentError(f"the reviews may be under any of {listing(likely)}. Choose with `--records-key KEY`.")
    return lists[likely[0]] if likely else ()


def _has_text_key(sample: str, options: ReadOptions) -> bool:
    """Whether the first object is itself a review. A `message` beside a list is a server's status."""
    try:
        first, _ = json.JSONDecoder(strict=False).raw_decode(sample.lstrip())
    except (ValueError, RecursionError):
        return False
    texts = [key for key, value in first.items() if isinstance(value, str) and key != "message"]
    return any(names.is_text(key) or key == options.text_column for key in texts)


def _by_record(value: Any) -> list[Any]:
    """The records of an object that holds a table by column or by index, as pandas writes. Others are one record."""
    if not isinstance(value, dict) or not value:
        return [value]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        columns = column_names(value["columns"])
        if all(isinstance(cells, list) and len(cells) == len(columns) for cells in value["data"]):
            return [dict(zip(columns, cells, strict=True)) for cells in value["data"]]
    parts = list(value.values())
    if all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts):
        return [dict(zip(value, cells, strict=True)) for cells in zip(*parts, strict=True)]
    if not all(isinstance(part, dict) for part in parts):
        return [value]
    if all(key.isdecimal() for key in parts[0]):
        index = dict.fromkeys(key for part in parts for key in part)
        return [{column: part.get(key) for column, part in value.items()} for key in index]
    if len(parts) > 1 and all(any(map(names.is_text, part)) for part in parts):
        return [{"key": key, **part} for key, part in value.items()]
    return [value]
