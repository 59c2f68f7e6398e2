"""From the values of a label or rating column to positive, negative, neutral or unrated."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from math import sqrt
from typing import NamedTuple

from lifesent.errors import LifesentError, Message
from lifesent.reading.columns import names
from lifesent.reading.columns.rating_columns import TextCheck
from lifesent.reading.columns.values import STATUS_WORDS, Meaning, Rating, Status, meaning_of, meanings_in
from lifesent.reading.options import NPS, ReadOptions, as_list, scale_ends
from lifesent.reading.table import listing

_POLES: tuple[Status, Status] = ("positive", "negative")
LABELS = "labels"
_TENTHS_OF_STARS = "10-50"
_COMMON_SCALES = {0: (2, 4, 5, 10, 20, 100), 1: (3, 4, 5, 7, 10, 20, 100)}
"""The best ratings that go with each worst one."""
_COMMON_POLAR_TOPS = (1, 2, 3, 4, 5, 10, 100)
_STRAY_SHARE = 0.01
_PLACES_NAMED = 5


class RatingColumn(NamedTuple):
    """A column of labels or ratings."""

    name: str
    meaning: str
    """Its name, or the question that a survey gives for it."""
    is_rating: bool
    places: dict[str, str]
    """Where each value is first found, in the file's order."""
    count_rows: Callable[[], Counter[str]]
    """The rows with each value, which takes a pass over the file."""
    check: TextCheck
    recalled_scale: str | None


class Scale(NamedTuple):
    """How one column is read."""

    name: str | None
    """`LABELS` where there are only words, and None where numbers leave it unclear."""
    statuses: dict[str, Status]
    ratings: dict[str, float]
    """For the values that are numbers."""
    warnings: list[str]


def fit_scale(column: RatingColumn, options: ReadOptions) -> Scale:
    """The one scale that a column's values allow. A row of totals and a few bad cells are left unrated."""
    meanings, warnings = meanings_in(column.places), []
    for value in _totals(column, meanings):
        meanings[value] = ""
        warnings.append(f"At {column.places[value]}, {column.name!r} holds its total or average, which is no rating.")
    scale = _fit(column, meanings, meanings, options)
    if len(scale.statuses) < len(meanings):
        rows = column.count_rows()
        allowed = _STRAY_SHARE * sum(rows[value] for value, meaning in meanings.items() if meaning != "")
        usual = _fit(column, meanings, [value for value in meanings if rows[value] > allowed], options)
        strays = [value for value in meanings if value not in usual.statuses]
        spoilt = sum(rows[value] for value in strays)
        if spoilt > allowed or set(usual.statuses.values()) <= {"unrated"}:
            raise LifesentError(_misfit(column, meanings, scale, options))
        scale = usual._replace(statuses=usual.statuses | dict.fromkeys(strays, "unrated"))
        places = ", ".join(column.places[value] for value in strays[:_PLACES_NAMED])
        found = f"Of the cells in {column.name!r}, {spoilt:,} did not fit, and count as unrated. See {places}."
        warnings.append(Message(found, "Correct them, or declare each with {unrated_label}.", code="stray_ratings"))
    return scale._replace(warnings=scale.warnings + warnings)


def _totals(column: RatingColumn, meanings: dict[str, Meaning]) -> list[str]:
    """The last one or two values, if they are the sum or the mean of the others and could be no rating among them."""
    numbers = {value: meaning.value for value, meaning in meanings.items() if isinstance(meaning, Rating)}
    for last in (list(numbers)[-2:], list(numbers)[-1:]):
        rest = {value: number for value, number in numbers.items() if value not in last}
        if not rest or any(number % 1 for number in rest.values()):
            continue
        if all(numbers[value] % 1 or numbers[value] > 2 * max(5, *rest.values()) for value in last):
            rows = column.count_rows()
            total = sum(number * rows[value] for value, number in rest.items())
            summaries = (total, total / sum(rows[value] for value in rest))
            if all(rows[value] == 1 and min(abs(numbers[value] - one) for one in summaries) < 0.051 for value in last):
                return last
    return []


def _fit(column: RatingColumn, meanings: dict[str, Meaning], basis: Collection[str], options: ReadOptions) -> Scale:
    """The scale that the values in `basis` show, with a status for each of the column's values that fits it."""
    known = _named_labels(options, {value: meanings[value] for value in basis})
    statuses = {value: known[meaning] for value, meaning in meanings.items() if meaning in known}
    numbers = {value: one for value, one in meanings.items() if isinstance(one, Rating) and one not in known}
    usual = {numbers[value] for value in basis if value in numbers}
    given = options.scale or column.recalled_scale
    if not usual or (not given and (options.positive_label or options.negative_label)):
        return Scale(LABELS, statuses, {}, [])
    stated = _stated_scale(column.meaning, usual)
    name = given or stated or _evident_scale(column, {rating.value for rating in usual})
    if name is None:
        return Scale(None, statuses, {value: rating.value for value, rating in numbers.items()}, [])
    if name in ("0-10", "1-10") and _is_nps(column.meaning):
        name = NPS
    worst, best = scale_ends(name)
    warnings: list[str] = []
    # In many surveys the lowest rating is the best. That is never so of stars.
    may_be_reversed = column.is_rating and not given and not names.counts_stars(column.name)
    if may_be_reversed and column.check.agreement(column.name).is_reversed:
        found = f"In {column.name!r}, {worst} is taken for the best rating and {best} for the worst, as the texts say."
        warnings.append(Message(found, "{scale} overrides that.", code="reversed_scale", scale=name))
        name = f"{best}-{worst}"
    elif column.is_rating and not (options.scale or stated) and max(rating.value for rating in usual) <= 5:
        _check_against_texts(column, name)
    ratings = {value: float(rating.value) for value, rating in numbers.items() if _is_on_scale(rating, name)}
    statuses |= {value: status_on_scale(rating, name) for value, rating in ratings.items()}
    return Scale(name, statuses, ratings, warnings)


def _check_against_texts(column: RatingColumn, scale: str) -> None:
    """With nothing above 5, only the texts tell stars from a bad month on ten points: 4 and 5 are happy on one."""
    has_ten_points = scale_ends(scale)[1] == 10
    if not has_ten_points and (scale != "1-5" or column.recalled_scale):
        return
    happy, unhappy = (sum(rank >= 4 for rank in ranks) for ranks in column.check.ranks(column.name))
    against, count = happy if has_ten_points else unhappy, happy + unhappy
    # On the right scale, up to a third of those texts say otherwise. This is clearly more, and more than chance gives.
    if against > (0.75 if has_ten_points else 0.6) * count and against > max(4, count / 3 + 2.5 * sqrt(2 * count / 9)):
        found = f"column {column.name!r} has nothing above 5, and {against} of {count} texts that it rates 4 or 5 are "
        found += f"happy. So it may hold stars, though its source had {scale}." if has_ten_points else "unhappy."
        remedy = "Give {scale:1-5} if they are stars, or {scale:1-10} if they are out of ten."
        raise LifesentError(found, remedy, code="unclear_scale", scale=["1-5", scale if has_ten_points else "1-10"])


def _is_on_scale(rating: Rating, scale: str) -> bool:
    low, high = sorted(scale_ends(scale))
    is_half_a_star = rating.value == 0.5 and (low, high) == (1, 5)
    return (low <= rating.value <= high or is_half_a_star) and rating.top in (None, high)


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
    """The usual words for labels, and those that the user named."""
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
    return {**STATUS_WORDS, **named}  # type: ignore[dict-item]


def _stated_scale(column: str, ratings: set[Rating]) -> str | None:
    """The scale that the cells or the column's name give."""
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
    return None


def _evident_scale(column: RatingColumn, values: set[float]) -> str | None:
    """The only scale on which people use these numbers."""
    is_rating, counts_stars = column.is_rating, names.counts_stars(column.meaning)
    if values <= {10, 20, 30, 40, 50} and (50 in values or len(values) > 2):
        return _TENTHS_OF_STARS
    if values == {0, 1} and not counts_stars:
        return "0-1"
    if -1 in values and values <= {-1, 0, 1} and (1 in values or not is_rating):
        return "-1-1"
    if values in ({0}, {1}) and names.is_label(column.meaning):
        return "0-1"
    if min(values) < 0.5 or max(values) > 5:
        return None
    # Low values alone may be 1 = negative and 2 = positive, or three classes.
    stars = max(values) == 5 or (is_rating and (max(values) > 3 or counts_stars or values == {3}))
    return "1-5" if stars else None


def _is_nps(column: str) -> bool:
    return names.stated_scale(column) == NPS or names.asks_to_recommend(column)


def _misfit(column: RatingColumn, meanings: dict[str, Meaning], scale: Scale, options: ReadOptions) -> str:
    """Why some values have no status."""
    misfits = [value for value in meanings if value not in scale.statuses]
    unknown = [value for value in misfits if scale.name == LABELS or isinstance(meanings[value], str)]
    if not unknown and scale.name is None:
        return _doubt(column, scale.ratings)
    value = (unknown or misfits)[0]
    cell = f"{column.places[value]}: {listing([value])} in column {column.name!r}"
    if unknown:
        remedy = "Correct it, say what it means with {positive_label}, {negative_label}, {neutral_label} or "
        remedy += "{unrated_label}, or choose another column with {label_column}."
        return Message(f"{cell} is no known label or rating.", remedy, code="unknown_label", positive_label=misfits)
    whose = ", which its source had before" if column.recalled_scale and not options.scale else ""
    remedy = "Correct it, give the scale with {scale}, or skip that value with {unrated_label}."
    ratings = [meaning for meaning in meanings.values() if isinstance(meaning, Rating)]
    fitting = [name for name in ("1-5", "1-10", "0-10") if all(_is_on_scale(rating, name) for rating in ratings)]
    return Message(f"{cell} is not on the scale {scale.name}{whose}.", remedy, code="off_scale", scale=fitting)


def _doubt(column: RatingColumn, ratings: dict[str, float]) -> str:
    """What the user may have meant, each with the counts that it would give."""
    ordered, values = sorted(ratings, key=ratings.__getitem__), sorted(set(ratings.values()))
    low, high = values[0], values[-1]
    found = f"column {column.name!r} holds {listing(f'{value:g}' for value in values)}"
    if set(values) <= {1, 2}:
        remedy = f"Give {{positive_label}} if {high:g} means positive, or {{scale}} if they are stars."
        found += ", which may be classes or stars."
        return Message(found, remedy, code="classes_or_stars", positive_label=f"{high:g}", scale="1-5")
    odd = ordered[-1] if high > 5 or low >= 1 else ordered[0]
    unclear = f"{found}, so its scale is unclear (see {listing([odd])} at {column.places[odd]})."
    rows, scales = column.count_rows(), _fitting_scales(values)
    remedy = "Give the worst and the best rating with {scale}."
    for scale in scales:
        counts: Counter[str] = Counter()
        for value, rating in ratings.items():
            counts[status_on_scale(rating, scale)] += rows[value]
        outcome = ", ".join(f"{counts[status]:,} {status}" for status in (*_POLES, "neutral"))
        remedy += f" {{scale:{scale}}} would give {outcome}."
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
