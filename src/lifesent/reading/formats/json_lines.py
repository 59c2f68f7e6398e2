"""One JSON object a line, as Amazon's and Yelp's files have them."""

import ast
import json
from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json

from lifesent.errors import LifesentError
from lifesent.reading import limits
from lifesent.reading.formats.decoding import Text
from lifesent.reading.options import ReadOptions
from lifesent.reading.row_table import Row, RowTable

TOO_DEEP = f"values are nested more than {limits.NESTING} deep. Flatten or remove them."


def read_json_lines(text: Text, options: ReadOptions) -> RowTable:
    def rows() -> Iterator[Row]:
        with text.open(text.newline) as stream:
            for number, line in enumerate(stream, 1):
                try:
                    value = from_json(line)
                except ValueError:
                    if not line.strip():
                        continue
                    value = parse_loosely(line, f"line {number}")
                # Counting brackets is faster than measuring depth, and clears nearly every line.
                if type(value) is not dict or line.count("[") + line.count("{") > limits.NESTING:
                    value = as_fields(value, f"line {number}")
                yield number, value

    return RowTable("jsonl", rows, "line")


def parse_loosely(line: str, place: str) -> Any:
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
        raise LifesentError(f"{place} is not valid JSON ({fault}). Mend or remove it.")
    return {str(key): item for key, item in value.items()}


def as_fields(value: Any, place: str) -> dict[str, Any]:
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
