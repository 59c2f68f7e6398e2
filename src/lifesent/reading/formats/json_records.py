"""Where the reviews lie in a JSON value."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from lifesent.errors import LifesentError
from lifesent.reading import limits
from lifesent.reading.columns import names
from lifesent.reading.options import ReadOptions
from lifesent.reading.table import column_names, flattened, listing

Keys = tuple[str, ...]
"""What leads to the reviews. Lists and objects keyed by id on the way are gone through whole, and need no key."""
Places = dict[Keys, list[dict[str, Any]]]
"""Some of the objects that lie at each place."""

TOO_DEEP = f"values are nested more than {limits.NESTING} deep. Flatten or remove them."
SAMPLE_ITEMS = 50
_WRAPPER_DEPTH = 5


def find_records(outline: Any, options: ReadOptions) -> Keys:
    collections, singles = _places(outline)
    if options.records_key is not None:
        by_name = {".".join(keys): keys for keys in {**collections, **singles} if keys}
        by_name |= {key: (key,) for key in outline if isinstance(outline[key], list)} if type(outline) is dict else {}
        if options.records_key not in by_name:
            lists = [".".join(keys) for keys in collections if keys]
            found = f"it has no list {options.records_key!r}. Its lists are: {listing(lists) or 'none'}."
            raise LifesentError(found, "Give one to {records_key}.", code="no_such_list", records_key=lists)
        return by_name[options.records_key]

    def with_reviews(places: Places) -> list[Keys]:
        return [keys for keys, objects in places.items() if any(_is_review(one, options) for one in objects)]

    if _is_review(outline, options):
        return ()  # One review, whose lists hold its pictures or replies.
    filled = {keys: objects for keys, objects in collections.items() if objects}
    # Beside a list of records, an object with a `comment` is more likely a remark on the export than a review.
    rated = {keys: objects for keys, objects in singles.items() if not filled or any(map(_is_rated, objects))}
    reviews = [keys for keys in with_reviews(filled) if not _are_replies(keys, filled)]
    nested = [keys for keys, objects in filled.items() if any(map(_holds_text, objects))]
    likely = _outermost(reviews or nested or with_reviews(rated) or list(filled))
    if len(likely) > 1:
        lists = [".".join(keys) for keys in likely]
        found = f"the reviews may be under any of {listing(lists)}."
        raise LifesentError(found, "Choose with {records_key}.", code="unclear_list", records_key=lists)
    return likely[0] if likely else ()


def holds_records(value: dict[str, Any]) -> bool:
    """Whether an object is a page of reviews, rather than one."""
    options, collections = ReadOptions.model_construct(), _places(value)[0]
    pages = (objects for keys, objects in collections.items() if not _are_replies(keys, {(): [value], **collections}))
    return not _is_review(value, options) and any(_is_review(one, options) for objects in pages for one in objects)


def records_in(value: Any, keys: Keys, outer: dict[str, Any] | None = None, depth: int = 0) -> Iterator[Any]:
    """The records in a JSON value. `outer` has the columns of the levels above, or is None outside any list."""
    if depth > limits.NESTING:
        raise LifesentError(TOO_DEEP)
    if isinstance(value, list):
        for item in value:
            if isinstance(item, list) and not any(isinstance(inner, dict | list) for inner in item):
                yield from [item] if item else []  # A row of bare cells, which its reader refuses.
            else:
                yield from records_in(item, keys, outer or {}, depth + 1)
    elif not isinstance(value, dict):
        yield from [] if keys or (value is None and outer is None) else [value]
    elif keys and keys[0] in value:
        if outer is not None:
            outer = outer | {f"parent.{key}": item for key, item in value.items() if not isinstance(item, dict | list)}
        yield from records_in(value[keys[0]], keys[1:], outer, depth + 1)
    elif not keys and outer is None and (table := _from_columns(value)) is not None:
        yield from table
    elif is_keyed(value):
        for key, item in value.items():
            yield from records_in(item, keys, (outer or {}) | {"key": key}, depth + 1)
    elif not keys:
        yield outer | value if outer else value


def is_keyed(value: Any) -> bool:
    """Whether an object's keys are ids, and so say nothing of what its values are."""
    if not isinstance(value, dict) or not value:
        return False
    first = dict(islice(value.items(), SAMPLE_ITEMS))
    if not all(isinstance(item, dict | list) for item in first.values()):
        return False
    if all(any(map(str.isdigit, key)) for key in first):
        return True
    if len(first) == 1 or any(map(names.is_text, first)):
        return False
    return all(isinstance(item, dict) and any(map(names.is_text, item)) for item in first.values())


def _places(outline: Any) -> tuple[Places, Places]:
    """Where there are collections of objects, and where single ones."""
    collections: Places = {}
    singles: Places = {}

    def visit(value: Any, keys: Keys, places: Places, depth: int) -> None:
        if depth > 2 * _WRAPPER_DEPTH or len(places.get(keys, ())) > limits.SAMPLE_ROWS:
            return
        if isinstance(value, list) or is_keyed(value):
            collections.setdefault(keys, [])
            for item in islice(value if isinstance(value, list) else value.values(), SAMPLE_ITEMS):
                visit(item, keys, collections, depth + 1)
        elif isinstance(value, dict):
            places.setdefault(keys, []).append(value)
            for key, item in value.items():
                visit(item, (*keys, key), singles, depth + 1)

    visit(outline, (), singles, 0)
    return collections, singles


def _outermost(places: list[Keys]) -> list[Keys]:
    known = set(places)
    return [keys for keys in places if not any(keys[:length] in known for length in range(len(keys)))]


def _is_review(value: Any, options: ReadOptions) -> bool:
    """Whether an object has text under a key of its own. A `message` beside a list is a server's status."""
    if not isinstance(value, dict) or (isinstance(value.get("reviews"), list | dict) and value["reviews"]):
        return False
    is_status = any(isinstance(item, list | dict) for item in value.values())
    texts = [key for key, item in value.items() if isinstance(item.get("label") if type(item) is dict else item, str)]
    texts = [key for key in texts if key != "message" or not is_status or _is_rated(value)]
    return any(names.is_text(key) or key in ("pros", "cons") or key in options.text_columns for key in texts)


def _holds_text(value: dict[str, Any]) -> bool:
    return any(isinstance(item, str) and names.applies(names.is_text, name) for name, item in flattened(value))


def _is_rated(value: dict[str, Any]) -> bool:
    return any(names.applies(names.is_rating, key) or names.is_recommendation(key) for key in value)


def _are_replies(keys: Keys, places: Places) -> bool:
    """Whether the texts at a place lie inside other records, and have no ratings of their own."""
    outer = [one for length in range(len(keys)) for one in places.get(keys[:length], [])]
    if not outer or keys[-1] == "reviews" or any(map(_is_rated, places[keys])):
        return False
    return keys[-1] == "replies" or any(map(_is_rated, outer))


def _from_columns(value: dict[str, Any]) -> list[dict[str, Any]] | None:
    """The records of an object that holds a table by column, as pandas writes it."""
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        columns = column_names(value["columns"])
        if all(isinstance(cells, list) and len(cells) == len(columns) for cells in value["data"]):
            return [dict(zip(columns, cells, strict=True)) for cells in value["data"]]
    parts = list(value.values())
    if not parts or (all(any(map(str.isdigit, key)) for key in value) and is_keyed(value)):
        return None
    if all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts):
        return [dict(zip(value, cells, strict=True)) for cells in zip(*parts, strict=True)]
    if all(isinstance(part, dict) for part in parts) and all(key.isdecimal() for key in parts[0]):
        index = dict.fromkeys(key for part in parts for key in part)
        return [{column: part.get(key) for column, part in value.items()} for key in index]
    return None
