"""The columns that a report compares its reviews by."""

import re
from collections.abc import Sequence

from lifesent.analysis.groups import find_column
from lifesent.errors import LifesentError
from lifesent.reading import ReviewFile, is_personal, words

_THING = "(product|item|app|game|business|company|hotel|restaurant|store|shop|branch|brand|course)"
_PRODUCT_NAMES = (
    rf"(product )?{_THING}( name| title| handle)?|package name",
    rf"(product )?{_THING} ?id|(parent )?asin|sku|(store|shop|branch) address",
    r"(class|department|category)( name)?",
)
"""In order of preference."""
_VERSION_NAMES = (r"(app |review created )?version( name)?", r"(app )?version code")


def product_columns(file: ReviewFile) -> list[str]:
    """Those that may say what a review is of, best first."""
    domain = [file.layout.domain_column] if file.layout.domain_column else []
    return list(dict.fromkeys(_named(file, _PRODUCT_NAMES[:1]) + domain + _named(file, _PRODUCT_NAMES[1:])))


def version_columns(file: ReviewFile) -> list[str]:
    """Best first."""
    return _named(file, _VERSION_NAMES)


def asked_columns(file: ReviewFile, wanted: Sequence[str]) -> list[str]:
    """As the file spells them."""
    columns = list(dict.fromkeys(find_column(file, name) for name in wanted))
    for column in columns:
        if column in file.layout.text_columns:
            found = f"Column {column!r} holds the reviews themselves."
            raise LifesentError(found, "Give {by} another.", code="unfit_column")
    # Trends compare the dates already.
    return [column for column in columns if column != file.layout.date_column]


def is_version(column: str) -> bool:
    """Whether its values are best shown in their own order."""
    return "version" in words(column)


def natural_order(value: str) -> list[tuple[int, str]]:
    """A key by which 2.9 comes before 2.10."""
    return [(int(digits or -1), other) for digits, other in re.findall(r"(\d{1,18})|(\D+)", value)]


def _named(file: ReviewFile, patterns: Sequence[str]) -> list[str]:
    usable = [name for name in file.columns if not is_personal(name) and name not in file.layout.text_columns]
    return [name for pattern in patterns for name in usable if re.fullmatch(pattern, " ".join(words(name)))]
