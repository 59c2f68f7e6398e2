"""Which columns hold labels or ratings. Their agreement with the texts decides, and where that is unknown, names do."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from math import inf, isnan, sqrt
from typing import Any, NamedTuple

import numpy as np

from lifesent.errors import LifesentError, Message
from lifesent.reading.cleaning import Part, clean_text, compose
from lifesent.reading.columns import names
from lifesent.reading.columns.samples import Columns, ColumnSample
from lifesent.reading.columns.values import STATUS_WORDS, Rating, is_recommendation, meaning_of, meanings_in, rank_of
from lifesent.reading.table import getter, listing

Opinion = Callable[[list[str]], np.ndarray]
"""Gives the probability that each text is positive, or NaN for one that it cannot read."""

_ROWS, _CHARACTERS = 300, 1000
_LEAST_ROWS = 12
"""With fewer, no agreement could be told from chance."""
_SURE = 0.7
_CLOSE, _LOOSE = 0.75, 0.65
_STANDARD_ERRORS = 3
_MOST_GRADES = 21
_YES_OR_NO = {"true", "false", "yes", "no"}


class Agreement(NamedTuple):
    """Where the texts cannot be read or the rows are few, none of its properties holds."""

    share: float = 0.5
    """Of the pairs of a positive and a negative text, those in which the first has the higher value: the AUC."""
    error: float = inf
    """The standard error of that share, if the values were unrelated to the texts."""

    @property
    def agrees(self) -> bool:
        return self.share >= max(_CLOSE, 0.5 + _STANDARD_ERRORS * self.error)

    @property
    def is_reversed(self) -> bool:
        return self._replace(share=1 - self.share).agrees

    @property
    def is_unrelated(self) -> bool:
        closeness = max(self.share, 1 - self.share)
        return closeness < _LOOSE and closeness + 2 * self.error < _CLOSE


class TextCheck:
    """Sets columns against the opinion of some rows' texts, which is asked once, and only if a column is checked."""

    def __init__(
        self, rows: Iterable[dict[str, Any]], columns: Collection[str], parts: list[Part], opinion: Opinion | None
    ) -> None:
        self._rows, self._columns, self._parts, self._opinion = rows, columns, parts, opinion

    def ranks(self, column: str) -> tuple[list[float], list[float]]:
        """The column's values beside clearly positive texts, and beside clearly negative ones. Repeats count once."""
        cell_of = getter(column, self._columns)
        judged = {(text, str(cell_of(row)), p) for row, text, p in self._scored if abs(p - 0.5) >= _SURE - 0.5}
        meanings = meanings_in(cell for _, cell, _ in judged)
        ranked = [(rank, p) for _, cell, p in judged if (rank := rank_of(meanings[cell])) is not None]
        return [rank for rank, p in ranked if p > 0.5], [rank for rank, p in ranked if p < 0.5]

    def agreement(self, column: str) -> Agreement:
        """Half a pair is counted for a tie."""
        positive, negative = self.ranks(column)
        if not positive or not negative:
            return Agreement()
        share = (1 + np.sign(np.subtract.outer(positive, negative)).mean()) / 2
        pairs = len(positive) * len(negative)
        return Agreement(float(share), sqrt((len(positive) + len(negative) + 1) / (12 * pairs)))

    @property
    def cannot_read(self) -> bool:
        """Whether the model was asked, and most of the texts are beyond it."""
        return sum(isnan(p) for _, _, p in self._scored) > len(self._scored) / 2

    @cached_property
    def _scored(self) -> list[tuple[dict[str, Any], str, float]]:
        """Some rows, each with its text and the opinion of it."""
        written = [(row, text) for row in self._rows if (text := self._text(row))] if self._opinion else []
        if not self._opinion or len(written) < _LEAST_ROWS:
            return []
        rows, texts = zip(*written[:: -(-len(written) // _ROWS)], strict=True)
        return list(zip(rows, texts, self._opinion(list(texts)).tolist(), strict=True))

    def _text(self, row: dict[str, Any]) -> str:
        cells = (getter(part.column, self._columns)(row) for part in self._parts)
        texts = [clean_text(cell[:_CHARACTERS]) if isinstance(cell, str) else "" for cell in cells]
        return compose([part.role for part in self._parts], texts)


@dataclass
class LabelColumns:
    labels: list[str] = field(default_factory=list)
    ratings: list[str] = field(default_factory=list)
    guessed: str | None = None
    """One that was found by its values alone. A fault in it must not stop the reading."""
    warnings: list[str] = field(default_factory=list)

    @property
    def columns(self) -> list[str]:
        return self.labels + self.ratings


def detect_labels(columns: Columns, check: TextCheck) -> LabelColumns:
    """A column that is named as labels is never checked: it is there to correct the model, or to score it."""
    found = LabelColumns(labels=[name for name in columns if names.is_label(name)])
    named = _plainly_named(columns) or _loosely_named(columns, check, found.warnings)
    unrelated = [name for name in named if columns[name].is_ordered and check.agreement(name).is_unrelated]
    found.ratings = [name for name in named if name not in unrelated]
    if not found.labels and not found.ratings:
        found.labels = [] if unrelated else _recommendation(columns) or _nameless(columns, check)
        found.guessed = None if found.labels else _by_values(columns, check)
    if found.guessed:
        has_numbers = any(isinstance(meaning, Rating) for meaning in columns[found.guessed].meanings)
        (found.ratings if has_numbers else found.labels).append(found.guessed)
        reason = f"Column {found.guessed!r} is taken for the reviewers' verdict, going by its values."
        found.warnings.append(Message(reason, "{rating_column} chooses another.", code="guessed_rating"))

    # A model can be at a loss in a new domain, so it overrules `stars` or `rating` only if another column does better.
    has_better = found.guessed or found.ratings
    for name in unrelated:
        doubt = f"Column {name!r} does not rise and fall with what the texts say"
        if names.is_surely_rating(name) and not has_better:
            found.ratings.append(name)
            remedy = "If it is not the reviewer's rating, choose another with {rating_column}."
            found.warnings.append(Message(f"{doubt}, but is used.", remedy, code="unrelated_rating"))
        else:
            remedy = "If it is the reviewer's rating, give {rating_column}."
            warning = Message(f"{doubt}, so it is not used.", remedy, code="unrelated_rating", rating_column=name)
            found.warnings.append(warning)
    return found


def _plainly_named(columns: Columns) -> list[str]:
    plain = [name for name in columns if names.is_rating(name)]
    # "Note" is a rating in French and German, and a remark in English.
    remarks = [name for name in plain if columns[name].is_prose or names.words(name) == ["note"]]
    plain = [name for name in plain if name not in remarks or columns[name].is_ordered]
    return plain if any(not columns[name].holds_objects for name in plain) else []


def _loosely_named(columns: Columns, check: TextCheck, warnings: list[str]) -> list[str]:
    """Such as `NPS_Score` or "How would you rate us?"."""
    likely = [name for name, sample in columns.items() if names.may_be_rating(sample.meaning) and sample.is_ordered]
    likely = [name for name in likely if not set(columns[name].meanings) <= _YES_OR_NO]
    whole = [name for name in likely if names.is_overall(columns[name].meaning) or names.applies(names.is_rating, name)]
    likely = whole or likely
    if len(likely) < 2:
        return likely
    best = _closest(likely, check)
    found = f"The rating may be in any of {listing(likely)}."
    found += f" {best!r} is used, as it agrees best with the texts." if best else ""
    warnings.append(Message(found, "Choose one with {rating_column}.", code="unclear_rating", rating_column=likely))
    return [best] if best else []


def _recommendation(columns: Columns) -> list[str]:
    """A nested label, or else whether the reviewer recommends the thing."""
    for name, sample in columns.items():
        is_named = names.applies(names.is_recommendation, sample.meaning) or names.applies(names.is_label, name)
        meanings = set(map(meaning_of, sample.values)) if is_named else set()
        is_yes_or_no = meanings and all(one in STATUS_WORDS or one in (Rating(0), Rating(1)) for one in meanings)
        if is_yes_or_no or (sample.values and all(map(is_recommendation, sample.values))):
            return [name]
    return []


def _nameless(columns: Columns, check: TextCheck) -> list[str]:
    """Without a header, a column of small numbers is taken on its looks."""
    nameless = [name for name, sample in columns.items() if re.fullmatch(r"column_\d+|\d", sample.meaning)]
    likely = [name for name in nameless if _has_grades(columns[name])]
    if len(likely) < 2:
        return likely
    agreeing = [name for name in likely if columns[name].is_ordered and check.agreement(name).agrees]
    if len(agreeing) == 1:
        return agreeing
    found = f"the labels may be in any of {listing(likely)}."
    remedy = "Choose one with {label_column} or {rating_column}."
    raise LifesentError(found, remedy, code="unclear_labels", label_column=likely, rating_column=likely)


def _has_grades(sample: ColumnSample) -> bool:
    numbers = [meaning.value for meaning in sample.meanings if isinstance(meaning, Rating)]
    small = sum(abs(number) <= 10 for number in numbers) >= 0.7 * len(numbers)
    return sample.is_graded and small and not sample.is_index


def _by_values(columns: Columns, check: TextCheck) -> str | None:
    """A few ordered values under any name. Falling ones are passed over: votes and replies go to unhappy reviews."""
    few = {name: sample for name, sample in columns.items() if 1 < sample.distinct <= _MOST_GRADES}
    likely = [name for name, sample in few.items() if sample.is_ordered and not names.is_derived(sample.meaning)]
    if likely and check.cannot_read:
        starred = [name for name in likely if _looks_like_stars(columns[name])]
        return starred[0] if len(starred) == 1 else None
    return _closest(likely, check)


def _looks_like_stars(sample: ColumnSample) -> bool:
    """Stars gather at the top of 1 to 5, where counts of guests or of votes thin out."""
    rows = Counter(map(rank_of, sample.meanings))
    return rows.keys() <= {1, 2, 3, 4, 5} and rows[5] > 0 and rows[4] + rows[5] > rows[2] + rows[3]


def _closest(columns: list[str], check: TextCheck) -> str | None:
    agreeing = {name: found.share for name in columns if (found := check.agreement(name)).agrees}
    return max(agreeing, key=agreeing.__getitem__, default=None)
