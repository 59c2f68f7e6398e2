"""E-mail addresses and telephone numbers in a text."""

import re

from lifesent.reading.columns.dates import looks_like_date

HIDDEN = "[…]"
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.]*\w")
_ENOUGH_DIGITS = re.compile(r"\d(?:\W{0,3}\d){6}")
_AMOUNT = re.compile(r"[$£€¥₹] ?$")
_DECIMAL = re.compile(r"\d+\.\d+|\d{1,3}(\.\d{3})+")
_ANY_COUNTRY = "DE"
"""A review does not say where it is from. German numbers have every length, so any country's could be one."""


def without_contacts(text: str) -> str:
    """The text with each address and telephone number hidden. An order number that could be one is hidden too."""
    for start, stop in reversed(contacts_in(text)):
        text = text[:start] + HIDDEN + text[stop:]
    return text


def contacts_in(text: str) -> list[tuple[int, int]]:
    """Where each starts and stops, in order."""
    addresses = [found.span() for found in _EMAIL.finditer(text)] if "@" in text else []
    if addresses:
        # The digits of an address are no telephone number.
        text = _EMAIL.sub(lambda found: "…" * len(found[0]), text)
    if not _ENOUGH_DIGITS.search(text):
        return addresses
    from phonenumbers import Leniency, PhoneNumberMatcher

    numbers = [
        (found.start, found.end)
        for found in PhoneNumberMatcher(text, _ANY_COUNTRY, Leniency.POSSIBLE)
        if _may_be_dialled(found.raw_string) and not _AMOUNT.search(text[: found.start])
    ]
    return sorted(addresses + numbers)


def _may_be_dialled(number: str) -> bool:
    """The library also finds short numbers, prices, dates and ranges of years."""
    digits = sum(map(str.isdigit, number))
    is_date = digits <= 8 and re.search(r"\b(19|20)\d\d\b", number) and looks_like_date(number)
    return digits >= 7 and not is_date and not (digits < 9 and _DECIMAL.fullmatch(number))
