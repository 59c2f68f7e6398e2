"""Any value that a reader gives, as each output format can hold it without loss and without running it."""

import json
import math
import re
from base64 import b64encode
from collections.abc import Iterable
from datetime import date, datetime, time
from itertools import compress
from typing import Any

_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")
_ANY_FORMULA = re.compile("\0" + _FORMULA.pattern)
_HARMLESS = re.compile(r"[+-]\d[\d.,]*(?:[eE][+-]?\d+)?%?|[+-][.,]\d+|-+")
# What XML refuses or rewrites, and text that looks like Excel's escape for it.
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_EXCEL_DIGITS = 15


def as_json(value: Any) -> Any:
    """A value as JSON can hold it. NaN, which marks a missing value, becomes null."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        if math.isnan(value):
            return None
        return value if math.isfinite(value) else str(value)
    if isinstance(value, dict):
        return {as_text(key): as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set):
        return [as_json(item) for item in (sorted(value, key=repr) if isinstance(value, set) else value)]
    if isinstance(value, bytes):
        return b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)


def as_text(value: Any) -> str:
    """A value as the text of a cell. Nested values become JSON."""
    if type(value) is str:
        return value
    if type(value) is float and math.isfinite(value):
        return repr(value)
    plain = as_json(value)
    if isinstance(plain, dict | list | bool):
        return json.dumps(plain, ensure_ascii=False)
    return "" if plain is None else str(plain)


def as_unicode(value: Any) -> str:
    """Text that can be encoded: half of a surrogate pair is written as an escape."""
    text = as_text(value)
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def for_csv(values: Iterable[Any]) -> list[str]:
    """Safe CSV cells: an apostrophe goes before a formula, and before text that looks escaped already."""
    texts = [value if type(value) is str else as_text(value) for value in values]
    if not _ANY_FORMULA.search("\0".join(["", *texts])):
        return texts  # One search of them all is far quicker than one of each.
    for place in compress(range(len(texts)), map(_FORMULA.match, texts)):
        if not _HARMLESS.fullmatch(texts[place]):
            texts[place] = f"'{texts[place]}"
    return texts


def for_xlsx(value: Any) -> Any:
    """A workbook's cell. Numbers and dates that Excel holds exactly stay as they are, and all else is text."""
    if isinstance(value, int):
        exact = abs(value) < 10**_EXCEL_DIGITS
    elif isinstance(value, float):
        exact = math.isfinite(value)
    elif isinstance(value, datetime | time):
        exact = value.tzinfo is None and getattr(value, "year", 1900) >= 1900
    else:
        exact = isinstance(value, date) and value.year >= 1900
    if exact:
        return value
    escaped = _NOT_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", as_unicode(value))
    return escaped or None
