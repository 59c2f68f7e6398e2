"""From the values of a label or rating column to positive, negative, neutral or unrated."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lifesent.errors import LifesentError, Message
from lifesent.reading.columns import names
from lifesent.reading.columns.values import STATUS_WORDS, Meaning, Rating, Status, meaning_of
from lifesent.reading.options import ReadOptions, as_list, scale_ends
from lifesent.reading.row_table import listing
from lifesent.reading.sites import NPS

_POLES: tuple[Status, Status] = ("positive", "negative")
LABELS = "labels"
_TENTHS_OF_STARS = "10-50"
_COMMON_SCALES = {0: (2, 4, 5, 10, 20, 100), 1: (3, 4, 5, 7, 10, 20, 100)}
"""The best ratings that go with each worst one."""
_COMMON_POLAR_TOPS = (1, 2, 3, 4, 5, 10, 100)


class RatingColumn(NamedTuple):
    """A column of labels or ratings."""

    name: str
    meaning: str
    """Its name, or the question that a survey gives for it."""
    is_rating: bool
    places: dict[Any, str]
    """Where each value is first found."""
    count_rows: Callable[[], Counter[Any]]
    """The rows with each value, which takes a pass over the file."""
    is_reversed: bool = False


@dataclass(frozen=True)
class Scale:
    name: str
    statuses: dict[Any, Status]
    """For every value in the column."""
    ratings: dict[Any, float]
    """For the values that are numbers."""
    warnings: list[str] = field(default_factory=list)


def fit_scale(column: RatingColumn, meanings: dict[str, Meaning], options: ReadOptions) -> Scale:
    """The one scale that these of a column's values allow."""
    places = column.places
    named = _named_labels(options, meanings)
    known: dict[Meaning, Status] = {**STATUS_WORDS, **named}  # type: ignore[dict-item]
    rest = {value: meaning for value, meaning in meanings.items() if meaning not in known}
    by_name = options.positive_label is not None or options.negative_label is not None
    ratings: dict[Any, Rating] = {}
    for value, meaning in rest.items():
        if isinstance(meaning, str) or (by_name and not options.scale):
            raise LifesentError(
                f"{places[value]}: {listing([value])} in column {column.name!r} is no known label or rating.",
                "Correct it, say what it means with {positive_label}, {negative_label}, {neutral_label} or "
                "{unrated_label}, or choose another column with {label_column}.",
                code="unknown_label",
                positive_label=list(rest),
            )
        ratings[value] = meaning
    statuses = {value: known[meaning] for value, meaning in meanings.items() if meaning in known}
    if not ratings:
        return Scale(LABELS, statuses, {})
    name = options.scale or _evident_scale(column.meaning, set(ratings.values()), column.is_rating)
    if name in ("0-10", "1-10") and _is_nps(column.meaning):
        name = NPS
    if name is None:
        raise LifesentError(_doubt(column, ratings))
    warnings: list[str] = []
    if column.is_reversed and not options.scale:
        worst, best = scale_ends(name)
        found = f"In {column.name!r}, {worst} is taken for the best rating and {best} for the worst, as the texts say."
        warnings.append(Message(found, "{scale} overrides that.", code="reversed_scale", scale=name))
        name = f"{best}-{worst}"
    low, high = sorted(scale_ends(name))
    for value, rating in ratings.items():
        half_star = rating.value == 0.5 and (low, high) == (1, 5)
        if not (low <= rating.value <= high or half_star) or rating.top not in (None, high):
            found = f"{places[value]}: {listing([value])} in column {column.name!r} is not on the scale {name}."
            remedy = "Correct it, give the scale with {scale}, or skip that value with {unrated_label}."
            raise LifesentError(found, remedy, code="off_scale")
        statuses[value] = status_on_scale(rating.value, name)
    return Scale(name, statuses, {value: float(rating.value) for value, rating in ratings.items()}, warnings)


def status_on_scale(rating: float, scale: str) -> Status:
    if scale == NPS:
        return "negative" if rating < 7 else "positive" if rating >= 9 else "neutral"
    if scale == _TENTHS_OF_STARS:
        return status_on_scale(rating / 10, "1-5")
    low, high = scale_ends(scale)
    if low > high:
        return status_on_scale(low + high - rating, f"{high}-{low}")
    # Ten and a hundred points are stars doubled and times twenty, so 6 and 60 are neutral as 3 is.
    if low in (0, 1) and high in (5, 10, 100):
        return "negative" if 10 * rating <= 4 * high else "positive" if 10 * rating >= 7 * high else "neutral"
    middle = (low + high) / 2
    return "negative" if rating < middle else "positive" if rating > middle else "neutral"


def _named_labels(options: ReadOptions, meanings: dict[str, Meaning]) -> dict[Meaning, Status]:
    given: dict[Status, list[str]] = {
        "positive": as_list(options.positive_label),
        "negative": as_list(options.negative_label),
        "neutral": as_list(options.neutral_label),
        "unrated": as_list(options.unrated_label),
    }
    present = set(meanings.values())
    in_column = {meaning_of(cell): meaning for cell, meaning in meanings.items()}
    as_written = {(meaning_of(value), status) for status, values in given.items() for value in values}
    pairs = {(in_column.get(meaning, meaning), status) for meaning, status in as_written}
    named = dict(pairs)
    if len(named) < len(pairs):
        raise LifesentError("a label is given two meanings.", "Check {positive_label}.", code="label_clash")
    # Naming one of two labels settles the other.
    others = [meaning for meaning in present - set(named) if STATUS_WORDS.get(str(meaning)) in (None, *_POLES)]
    missing = [status for status in _POLES if not given[status]]
    if len(others) == len(missing) == 1 and any(named[meaning] in _POLES for meaning in present & set(named)):
        named[others[0]] = missing[0]
    return named


def _evident_scale(column: str, ratings: set[Rating], is_rating: bool) -> str | None:
    values = {rating.value for rating in ratings}
    tops = {rating.top for rating in ratings if rating.top}
    if tops:
        return f"{0 if min(values) == 0 or max(tops) == 1 else 1}-{max(tops)}"
    if stated := re.search(r"([01]) ?(?:-|to) ?(\d\d?\d?)|out.?of.?(\d\d?\d?)", column, re.IGNORECASE):
        low, high = int(stated[1] or min(values) >= 1), int(stated[2] or stated[3])
        return f"{low}-{high}" if low < high else None
    stated_scale = names.stated_scale(column)
    if stated_scale in (NPS, "1-5") or (max(values) > 5 and (stated_scale or _is_nps(column))):
        return stated_scale or NPS
    if values <= {10, 20, 30, 40, 50} and (50 in values or len(values) > 2):
        return _TENTHS_OF_STARS
    if values == {0, 1} and not names.counts_stars(column):
        return "0-1"
    if -1 in values and values <= {-1, 0, 1} and (1 in values or not is_rating):
        return "-1-1"
    if values in ({0}, {1}) and names.is_label(column):
        return "0-1"
    if min(values) < 0.5 or max(values) > 5:
        return None
    # Low values alone may be 1 = negative and 2 = positive, or three classes.
    stars = max(values) == 5 or (is_rating and (max(values) > 3 or names.counts_stars(column) or values == {3}))
    return "1-5" if stars else None


def _is_nps(column: str) -> bool:
    return names.stated_scale(column) == NPS or names.asks_to_recommend(column)


def _doubt(column: RatingColumn, ratings: dict[Any, Rating]) -> str:
    """What the user may have meant, each with the counts that it would give."""
    ordered = sorted(ratings, key=lambda value: ratings[value].value)
    values = sorted({rating.value for rating in ratings.values()})
    low, high = values[0], values[-1]
    found = f"column {column.name!r} holds {listing(f'{value:g}' for value in values)}"
    if set(values) <= {1, 2}:
        remedy = f"Give {{positive_label}} if {high:g} means positive, or {{scale}} if they are stars."
        found += ", which may be classes or stars."
        return Message(found, remedy, code="classes_or_stars", positive_label=f"{high:g}", scale="1-5")
    odd = ordered[-1] if high > 5 or low >= 1 else ordered[0]
    unclear = f"{found}, so its scale is unclear (see {listing([odd])} at {column.places[odd]})."
    rows: Counter[float] = Counter()
    for value, count in column.count_rows().items():
        if value in ratings:
            rows[ratings[value].value] += count
    scales = _fitting_scales(values)
    remedy = "Give the worst and the best rating with {scale}."
    remedy += "".join(f" {{scale:{scale}}} would give {_outcome(rows, scale)}." for scale in scales)
    remedy += " If 0 means no rating, give {unrated_label}." if low == 0 else ""
    return Message(unclear, remedy, code="unclear_scale", scale=scales, unrated_label="0")


def _fitting_scales(values: list[float]) -> list[str]:
    """The common scales that hold the values. One whose upper half is unused would make every review negative."""
    low, high = min(values), max(values)
    if low < 0:
        top = max(-low, high)
        return [f"-{top:g}-{top:g}"] if top in _COMMON_POLAR_TOPS else []
    if low >= 10 and 10 < high <= 50 and all(value % 5 == 0 for value in values):
        return [_TENTHS_OF_STARS]
    worst = 0 if low < 1 else 1
    scales = [f"{worst}-{top}" for top in _COMMON_SCALES[worst] if top / 2 < high <= top]
    may_be_nps = 5 < high <= 10 and all(value == int(value) for value in values)
    return [*scales, NPS] if may_be_nps else scales


def _outcome(rows: Counter[float], scale: str) -> str:
    counts: Counter[str] = Counter()
    for value, count in rows.items():
        counts[status_on_scale(value, scale)] += count
    return ", ".join(f"{counts[status]:,} {status}" for status in ("positive", "negative", "neutral"))
