"""One review of a file."""

import datetime
from typing import Any, NamedTuple, Self

from lifesent.reading.columns.values import Status


class _Items(NamedTuple):
    row: int
    """Where to find it, counted in `Layout.row_unit` from 1."""
    text: str
    """Cleaned for modelling; "" if there is none."""
    label: int | None
    status: Status
    domain: str | None
    fields: dict[str, Any]
    """The original values by column. A JSON record has only its own keys."""


class Record(_Items):
    """Unpacks to six items. The rest are reached by name only, and count when records are compared or shown."""

    rating: float | None = None
    """As written, on `Layout.scale`."""
    date: datetime.date | None = None
    labelled_by: str | None = None
    """The column that gave the status."""
    body: str | None = None
    """The text without its title, where titles are read."""

    def __new__(cls, *items: Any, **named: Any) -> Self:
        by_name = {name: named.pop(name) for name in cls.__annotations__ if name in named}
        record = super().__new__(cls, *items, **named)
        vars(record).update(by_name)
        return record

    def __eq__(self, other: object) -> bool:
        return self._all() == other._all() if isinstance(other, Record) else tuple(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return f"Record({', '.join(f'{name}={value!r}' for name, value in self._all().items())})"

    def _all(self) -> dict[str, Any]:
        return self._asdict() | {name: getattr(self, name) for name in Record.__annotations__}

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**self._all() | changes)
