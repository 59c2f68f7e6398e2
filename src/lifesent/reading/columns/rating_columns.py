"""Which columns hold labels or ratings. Their agreement with the texts decides, and where that is unknown, names do."""

import re
from dataclasses import dataclass, field

from lifesent.errors import LifesentError, Message
from lifesent.reading.columns import names
from lifesent.reading.columns.agreement import TextCheck
from lifesent.reading.columns.samples import ColumnSample
from lifesent.reading.columns.values import STATUS_WORDS, Rating, is_recommendation, meaning_of
from lifesent.reading.row_table import listing

Columns = dict[str, ColumnSample]
_MOST_GRADES = 21
_YES_OR_NO = {"true", "false", "yes", "no"}


@dataclass
class VerdictColumns:
    labels: list[str] = field(default_factory=list)
    ratings: list[str] = field(default_factory=list)
    guessed: str | None = None
    """One that was found by its values alone. A fault in it must not stop the reading."""
    warnings: list[str] = field(default_factory=list)


def detect_verdicts(columns: Columns, check: TextCheck) -> VerdictColumns:
    """A column that is named as labels is never checked: it is there to correct the model, or to score it."""
    found = VerdictColumns(labels=[name for name in columns if names.is_label(name)])
    named = _plainly_named(columns) or _loosely_named(columns, check, found.warnings)
    unrelated = [name for name in named if _can_check(columns[name]) and check.agreement(name).is_unrelated]
    found.ratings = [name for name in named if name not in unrelated]
    if not found.labels and not found.ratings:
        found.labels = [] if unrelated else _recommendation(columns) or _nameless(columns, check)
        found.guessed = None if found.labels else _by_values(columns, check)
    if found.guessed:
        (found.ratings if columns[found.guessed].holds_numbers else found.labels).append(found.guessed)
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


def runs_backwards(name: str, sample: ColumnSample, check: TextCheck) -> bool:
    """Whether the lowest rating is the best, as in many surveys. That is never so of stars."""
    return _can_check(sample) and not names.counts_stars(name) and check.agreement(name).is_reversed


def _can_check(sample: ColumnSample) -> bool:
    return sample.is_ordered and not sample.has_several


def _plainly_named(columns: Columns) -> list[str]:
    def is_remark(name: str) -> bool:
        # "Note" is a rating in French and German, and a remark in English.
        return not columns[name].is_ordered and (columns[name].is_prose or names.words(name) == ["note"])

    plain = [name for name in columns if names.is_rating(name) and not is_remark(name)]
    return plain if any(not columns[name].holds_objects for name in plain) else []


def _loosely_named(columns: Columns, check: TextCheck, warnings: list[str]) -> list[str]:
    """Such as `NPS_Score` or "How would you rate us?"."""
    likely = [name for name, sample in columns.items() if names.may_be_rating(sample.meaning) and _can_check(sample)]
    likely = [name for name in likely if not set(columns[name].meanings) <= _YES_OR_NO]
    overall = [
        name for name in likely if names.is_overall(columns[name].meaning) or names.applies(names.is_rating, name)
    ]
    likely = overall or likely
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
    agreeing = [name for name in likely if _can_check(columns[name]) and check.agreement(name).agrees]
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
    likely = [name for name, sample in few.items() if _can_check(sample) and not names.is_derived(sample.meaning)]
    return _closest(likely, check)


def _closest(columns: list[str], check: TextCheck) -> str | None:
    agreeing = {name: found.share for name in columns if (found := check.agreement(name)).agrees}
    return max(agreeing, key=agreeing.__getitem__, default=None)
