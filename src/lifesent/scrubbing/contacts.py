"""Where a text has e-mail addresses and long numbers: telephones, cards, orders and accounts.

Every repetition that can fail is bounded, so the time grows as the text does.
"""

import re
from collections.abc import Iterator

from lifesent.scrubbing.names import Span

_WORD = r"(?:\w(?: \w\b){1,63}|[\w+-]{1,64}+)"
"""Its letters may be spaced out."""
_LOOSE_DOT = r"(?:\s{0,3}\.\s{0,3}|\s{0,3}[(\[]dot[)\]]\s{0,3}| dot )"
_SIGN = r"[@＠]|&#0?64;|&#x40;|&commat;|%40"
_AT = rf"(?:{_SIGN}|[(\[]at[)\]]|\bat(?= (?:[\w-]{{1,64}} dot |(?:g|hot)mail|yahoo|outlook|icloud)))"
"""A plain "at" needs more evidence, or "bought at shop.com" would be an address."""
_ENDING = rf"(?:\.[^\W\d]{{2,24}}|{_LOOSE_DOT}(?:c ?o ?m?|n ?e ?t|o ?r ?g|edu|gov|info|io|uk|de|fr|nl|ca|au))\b"
"""After a space it must be a usual one, or "closed @ noon. Never again" would be an address."""
_FROM_THE_AT = re.compile(rf"(?i){_AT}\s{{0,3}}{_WORD}(?:{_LOOSE_DOT}{_WORD}){{0,3}}{_ENDING}")
_BEFORE_THE_AT = re.compile(rf"(?i)\s{{0,3}}{_WORD}(?:(?:[.']| \. | tod | ?[)\]]tod[(\[] ?){_WORD}){{0,5}}")
"""For the text in reverse, so that it is tried at one place only."""
_SIGNS_OF_AN_ADDRESS = (
    "@",
    "＠",
    "&#",
    "&commat;",
    "%40",
    "at)",
    "at]",
    " dot ",
    "mail.",
    "yahoo",
    "outlook",
    "icloud",
)
_LONGEST_MAILBOX = 100

_GAP = r"(?:\s?[-‐‑–/]\s?|[._]|[^\S\n]{1,2}|\) ?-? ?| ?\(|[A-Z]{1,4})"
_LONG_NUMBER = re.compile(rf"\d(?:{_GAP}?\d){{6,}}")
_YEAR = r"(?:19|20)\d\d"
_NOBODYS = (
    rf"{_YEAR}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:{_YEAR}|\d\d)|\d\d?/{_YEAR}",  # Dates
    r"\d\d?:\d\d(?::\d\d(?:\.\d{1,9})?)?(?: ?[-+]\d\d:?\d\d)?",  # Times
    rf"(?<!\d ){_YEAR}(?:(?: ?[-–/] ?| ){_YEAR}){{1,2}}(?! \d)",  # Years
    r"(?<=[$£€¥₹])\d{1,8}(?! \d)|\d{1,6}\.\d\d?|\d\d?\.\d{3}\.\d{3}|\d\d?/\d\d?",  # Amounts and scores
    r"\d{1,4}\.\d(?:\.\d{1,5}){1,3}",  # Versions
)
_HARMLESS = re.compile(rf"(?<![\d+])(?<!\d[-/.])(?:{'|'.join(_NOBODYS)})(?![-/.]?\d)")


def contacts_in(text: str) -> list[Span]:
    """The start and stop of each. They may overlap."""
    # Most texts need only these two quick looks.
    found = list(_long_numbers(text)) if _LONG_NUMBER.search(text) else []
    if any(map(text.lower().__contains__, _SIGNS_OF_AN_ADDRESS)):
        found += _addresses(text)
    return found


def _addresses(text: str) -> Iterator[Span]:
    for found in _FROM_THE_AT.finditer(text):
        at = found.start()
        if mailbox := _BEFORE_THE_AT.match(text[max(0, at - _LONGEST_MAILBOX) : at][::-1]):
            yield at - mailbox.end(), found.end()


def _long_numbers(text: str) -> Iterator[Span]:
    """Seven digits or more, however they are grouped."""
    for found in _LONG_NUMBER.finditer(_HARMLESS.sub(lambda one: "…" * len(one[0]), text)):
        start = found.start()
        yield start - text.endswith(("+", "("), 0, start), found.end()
