"""JSON: one object a line, or a document with lists of reviews anywhere in it."""

import ast
import json
import re
from collections import deque
from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json

from lifesent.errors import LifesentError
from lifesent.reading import limits
from lifesent.reading.formats.byte_source import Unit
from lifesent.reading.formats.decoding import Text
from lifesent.reading.formats.json_records import SAMPLE_ITEMS, TOO_DEEP, Keys, find_records, is_keyed, records_in
from lifesent.reading.options import ReadOptions
from lifesent.reading.table import Row, RowTable, listing

STREAMED_AFTER = 16 * limits.MB
_STRING = Unit("a value", (b'"', b"\n"))


def read_json_lines(text: Text, options: ReadOptions) -> RowTable:
    def rows() -> Iterator[Row]:
        with text.open(text.newline) as stream:
            for number, line in enumerate(stream, 1):
                try:
                    value = from_json(line)
                except ValueError:
                    if not line.strip():
                        continue
                    value = _parse_loosely(line, f"line {number}")
                # Counting brackets is faster than measuring depth, and clears nearly every line.
                if type(value) is not dict or line.count("[") + line.count("{") > limits.NESTING:
                    value = _as_fields(value, f"line {number}")
                yield number, value

    return RowTable("jsonl", rows, "line")


def _parse_loosely(line: str, place: str) -> Any:
    """JSON that the fast parser refuses, such as half an emoji, or a Python literal, as in Amazon's loose files."""
    line = line.strip().removeprefix("\ufeff")
    try:
        return json.loads(line, strict=False)
    except RecursionError:
        raise LifesentError(f"{place}: {TOO_DEEP}") from None
    except ValueError as error:
        fault = getattr(error, "msg", "a number is too long")
    try:
        value = ast.literal_eval(line) if len(line) < 2 * limits.REVIEW_CHARACTERS else None
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        value = None
    if not isinstance(value, dict):
        raise LifesentError(f"{place} is not valid JSON ({fault}). Correct or remove it.")
    return {str(key): item for key, item in value.items()}


def _as_fields(value: Any, place: str) -> dict[str, Any]:
    """A record's values by column. A bare string is a review."""
    if isinstance(value, str):
        return {"text": value}
    if not isinstance(value, dict):
        raise LifesentError(f'{place} is not a JSON object. Give each review as one, such as {{"text": "..."}}.')
    level: list[Any] = [value]
    for _ in range(limits.NESTING):
        inside = (outer.values() if isinstance(outer, dict) else outer for outer in level)
        level = [item for items in inside for item in items if isinstance(item, (dict, list, tuple))]
        if not level:
            return value
    raise LifesentError(f"{place}: {TOO_DEEP}")


def read_json_document(text: Text, options: ReadOptions) -> RowTable:
    is_streamed = _needs_streaming(text)
    if is_streamed:
        events = _stream(text, "basic_parse")
        outline = _outline(next(events), events, depth=0)
    else:
        outline = next(_parsed(text), [])
    keys = find_records(outline, options)

    def rows() -> Iterator[Row]:
        whole = (record for value in _parsed(text) for record in records_in(value, keys))
        for number, record in enumerate(_streamed(text, outline, keys) if is_streamed else whole, 1):
            yield number, _as_fields(record, f"record {number}")

    dialect = {"records_key": ".".join(keys)} if keys else {}
    return RowTable("json", rows, "record", dialect=dialect, left_out="whatever it holds around the reviews")


def _needs_streaming(text: Text) -> bool:
    """Whether to use ijson. Python's parser holds the whole document, but accepts NaN and raw line breaks."""
    size = sum(map(len, text.source.chunks(_STRING)))
    if size <= STREAMED_AFTER:
        return False
    from ijson import JSONError

    try:
        deque(_stream(text, "basic_parse"), maxlen=0)
    except (JSONError, UnicodeError) as error:
        if size <= limits.LOOSE_JSON:
            return False
        raise LifesentError(f"not valid JSON ({listing([error])}). Correct it, or save it as JSON Lines.") from None
    return True


def _parsed(text: Text) -> Iterator[Any]:
    with text.open(unit=_STRING) as stream:
        document = stream.read().rstrip()
    document = document[:-100] + re.sub(r",(?=[\s\]}]+$)", "", document[-100:])  # A comma after the last record.
    decode, start, at = json.JSONDecoder(strict=False).raw_decode, re.compile(r"\S"), 0
    while found := start.search(document, at):
        try:
            value, at = decode(document, found.start())
        except RecursionError:
            raise LifesentError(TOO_DEEP) from None
        except ValueError as error:
            line, fault = getattr(error, "lineno", 1), getattr(error, "msg", "a number is too long")
            raise LifesentError(
                f"line {line}: not valid JSON ({fault}). Correct it, or check that it is whole."
            ) from None
        yield value


def _streamed(text: Text, outline: Any, keys: Keys) -> Iterator[Any]:
    """The records of a large document, holding one item of its outermost collection at a time."""
    prefix: Keys = ()
    while keys and isinstance(outline, dict) and keys[0] in outline:
        outline, prefix, keys = outline[keys[0]], (*prefix, keys[0]), keys[1:]
    if isinstance(outline, list):
        values = ([item] for item in _stream(text, "items", ".".join((*prefix, "item"))))
        return (record for value in values for record in records_in(value, keys))
    if is_keyed(outline):
        pairs = _stream(text, "kvitems", ".".join(prefix))
        return (record for key, item in pairs for record in records_in(item, keys, {"key": key}))
    return (record for value in _stream(text, "items", ".".join(prefix)) for record in records_in(value, keys))


def _outline(start: tuple[str, Any], events: Iterator[tuple[str, Any]], depth: int) -> Any:
    """The value that begins with this event, with only the first items of each list and object in it."""
    event, value = start
    if event not in ("start_map", "start_array"):
        return value
    if depth > limits.NESTING:
        raise LifesentError(TOO_DEEP)
    items = {}
    for place, (kind, item) in enumerate(events):
        if kind.startswith("end") or (depth == 0 and place == SAMPLE_ITEMS):
            break
        key, first = (item, next(events)) if kind == "map_key" else (place, (kind, item))
        inner = _outline(first, events, depth + 1)
        if place < SAMPLE_ITEMS:
            items[key] = inner
    return items if event == "start_map" else list(items.values())


def _stream(text: Text, parser: str, *prefix: str) -> Iterator[Any]:
    import ijson

    chunks = ijson.from_iter(text.utf8_chunks(1 << 16, _STRING))
    return getattr(ijson, parser)(chunks, *prefix, multiple_values=True, use_float=True)
