"""Columns inside a record's objects and lists, named by their keys: `comments.userComment.text`."""

from collections.abc import Callable, Collection, Iterator
from operator import methodcaller
from typing import Any

from lifesent.errors import LifesentError
from lifesent.reading.row_table import is_blank, listing

_DEPTH = 4


def flattened(fields: dict[Any, Any], prefix: str = "", depth: int = _DEPTH) -> Iterator[tuple[str, Any]]:
    """Every column of a record with its value, each object followed by what it holds."""
    for key, value in fields.items():
        name = f"{prefix}{key}"
        yield name, value
        if depth and isinstance(value, dict | list):
            for inner in value if isinstance(value, list) else [value]:
                if isinstance(inner, dict):
                    yield from flattened(inner, f"{name}.", depth - 1)


def getter(column: str, columns: Collection[str]) -> Callable[[dict[str, Any]], Any]:
    """A function from a row to its value in `column`, which is None where the row lacks it."""
    if column in columns:
        return methodcaller("get", column)

    def get(fields: dict[str, Any]) -> Any:
        found = [value for value in _values(fields, column) if not is_blank(value)]
        if len(found) > 1:
            several = f"a record has several values of {column!r} ({listing(found, 2)})."
            raise LifesentError(several, "If each is a review, name their list with {records_key}.", code="nested")
        return found[0] if found else None

    return get


def _values(value: Any, path: str) -> list[Any]:
    if isinstance(value, list):
        return [found for item in value if isinstance(item, dict) for found in _values(item, path)]
    if not isinstance(value, dict):
        return []
    if path in value:
        return [value[path]]
    # A key may itself hold dots.
    keys = [path[:at] for at, character in enumerate(path) if character == "." and path[:at] in value]
    return [found for key in keys for found in _values(value[key], path[len(key) + 1 :])]
