"""A few bad cells in a column of ratings, which must not cost the user all the others."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from lifesent.errors import LifesentError, Message
from lifesent.reading.columns.grades import meanings_in
from lifesent.reading.columns.scales import LABELS, RatingColumn, Scale, fit_scale
from lifesent.reading.columns.values import Meaning, Status
from lifesent.reading.options import ReadOptions
from lifesent.reading.row_table import listing

_STRAY_SHARE = 0.01
_STRAYS_NAMED = 5
_UNRATED: Status = "unrated"


def fit_leniently(column: RatingColumn, options: ReadOptions) -> Scale:
    """The one scale that a column's values allow. A few cells that spoil it are named, and left unrated."""
    meanings = meanings_in(column.places)
    try:
        return fit_scale(column, meanings, options)
    except LifesentError:
        if scale := _fit_without_strays(column, meanings, options):
            return scale
        raise


def _fit_without_strays(column: RatingColumn, meanings: dict[str, Meaning], options: ReadOptions) -> Scale | None:
    rows = column.count_rows()
    allowed = _STRAY_SHARE * sum(rows[value] for value, meaning in meanings.items() if meaning != "")

    def fitted(values: Iterable[str], options: ReadOptions) -> Scale | None:
        with suppress(LifesentError):
            return fit_scale(column._replace(count_rows=Counter), {value: meanings[value] for value in values}, options)
        return None

    common = [value for value in meanings if rows[value] > allowed]
    if not (usual := fitted(common, options)) or set(usual.statuses.values()) <= {"unrated"}:
        return None
    # A rare value is a stray only if it does not fit beside the common ones.
    settled = options if usual.name == LABELS else options.model_copy(update={"scale": usual.name})
    strays, spoilt = [], 0
    for value in (value for value in meanings if rows[value] <= allowed):
        beside = fitted([*common, value], settled)
        if not beside or beside.name != usual.name:
            strays.append(value)
            spoilt += rows[value]
        if spoilt > allowed:
            return None
    scale = fitted(meanings.keys() - set(strays), settled)
    if not scale or not strays:
        return None
    named = ", ".join(f"{listing([value])} at {column.places[value]}" for value in strays[:_STRAYS_NAMED])
    found = f"Of the cells in {column.name!r}, {spoilt:,} did not fit, and count as unrated"
    found += f": {named}{' and others' if strays[_STRAYS_NAMED:] else ''}."
    warning = Message(
        found, "Correct them, or declare each with {unrated_label}.", code="stray_ratings", unrated_label=strays
    )
    statuses = scale.statuses | dict.fromkeys(strays, _UNRATED)
    return replace(scale, statuses=statuses, warnings=[*usual.warnings, warning])
