"""The cells beside a review, in which a long number may be a product's or a time, and so nobody's."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from lifesent.scrubbing import scrub

_OF_THINGS = re.compile(
    r"\b(product|item|app|game|business|store|shop|branch|course|hotel|restaurant|company|brand|review id"
    r"|asin|sku|isbn|ean|upc|gtin|version|build|time|timestamp|date|created|updated)(id)?\b"
)
_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")
_OF_PEOPLE = re.compile(r"\b(order|account|card|phone|user|customer)")
_CODE = re.compile(r"[\w.:-]+|[\d/.-]{8,10}[ T]\d\d?:[\d:.+Z-]+")
"""One word, or a day and its time."""
_FRACTION = re.compile(r"-?\d{1,3}\.\d+(e-\d+)?")
_SHORTEST_CONTACT = 6


def cell_scrubber(column: str) -> Callable[[Any], Any]:
    """What scrubs this column's cells. A cell with nothing to hide is given back as it is, so a number stays one."""
    name = _WORD_BREAK.sub(" ", column).lower()
    holds_codes = _OF_THINGS.search(name) and not _OF_PEOPLE.search(name)

    @lru_cache(maxsize=10_000, typed=True)
    def scrub_cell(cell: Any) -> Any:
        text = str(cell)
        if len(text) < _SHORTEST_CONTACT or _FRACTION.fullmatch(text) or (holds_codes and _CODE.fullmatch(text)):
            return cell
        return cell if (shown := scrub(text)) == text else shown

    return scrub_cell
