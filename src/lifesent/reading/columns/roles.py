"""Which columns hold the text, the label or rating, the domain and the date."""

import re
from dataclasses import dataclass

from lifesent.errors import LifesentError, Message
from lifesent.reading.columns import names
from lifesent.reading.columns.dates import may_be_date
from lifesent.reading.columns.samples import ColumnSample, Samples
from lifesent.reading.columns.text_columns import TextColumns, detect_text, named_text
from lifesent.reading.columns.values import STATUS_WORDS, Rating, is_recommendation, meaning_of
from lifesent.reading.options import ReadOptions
from lifesent.reading.row_table import listing

Columns = dict[str, ColumnSample]


@dataclass(frozen=True)
class Roles:
    text: TextColumns
    labels: list[str]
    ratings: list[str]
    domain: str | None
    date: str | None
    warnings: list[str]

    @property
    def verdicts(self) -> list[str]:
        return self.labels + self.ratings


def choose_roles(samples: Samples, options: ReadOptions, *, with_labels: bool) -> Roles:
    wanted = [_find(name, "text", samples) for name in options.text_columns]
    text = named_text(wanted, samples) if wanted else detect_text(samples)
    text_columns = {part.column for part in text.read(titles=True)}
    others = {name: sample for name, sample in samples.items() if name not in text_columns}
    labels: list[str] = []
    ratings: list[str] = []
    warnings = list(text.warnings)
    if with_labels and (options.label_column or options.rating_column):
        labels = [_find(options.label_column, "label", samples)] if options.label_column else []
        ratings = [_find(options.rating_column, "rating", samples)] if options.rating_column else []
    elif with_labels:
        labels = [name for name in others if names.is_label(name)]
        ratings = _detect_ratings(others, warnings)
        if not labels and not ratings:
            labels = _detect_recommendation(others) or _detect_nameless(others)
    domain = _find(options.domain_column, "domain", samples) if options.domain_column else None
    if domain and (names.is_personal(domain) or domain in {part.column for part in text.main}):
        found = f"column {domain!r} holds personal data or the reviews, which must not become the names of domains."
        raise LifesentError(found, "Choose another with {domain_column}.", code="unfit_column")
    spare = {name: sample for name, sample in others.items() if name not in labels + ratings}
    date = _find(options.date_column, "date", samples) if options.date_column else _detect_date(spare)
    return Roles(text, labels, ratings, domain or _detect_domain(spare), date, warnings)


def _find(wanted: str, role: str, samples: Samples) -> str:
    """The column that the user named: exactly, or but for case and spacing, or by its number."""
    if wanted in samples:
        return wanted
    alike = [name for name in samples if names.words(wanted) in (names.words(name), names.words(samples[name].meaning))]
    if len(alike) == 1:
        return alike[0]
    if wanted.isdecimal() and 1 <= int(wanted) <= len(samples):
        return list(samples)[int(wanted) - 1]
    option, found = f"{role}_column", f"it has no column {wanted!r}. The columns are {listing(samples, 40)}."
    raise LifesentError(found, f"Give one to {{{option}}}.", code="no_such_column", **{option: list(samples)})


def _detect_ratings(columns: Columns, warnings: list[str]) -> list[str]:
    def is_remark(name: str) -> bool:
        # "Note" is a rating in French and German, and a remark in English.
        return names.words(name) == ["note"] and not columns[name].is_graded

    plain = [name for name in columns if names.is_rating(name) and not is_remark(name)]
    if any(not columns[name].holds_objects for name in plain):
        return plain
    likely = [name for name, sample in columns.items() if names.may_be_rating(sample.meaning) and sample.is_graded]
    likely = [name for name in likely if any(isinstance(meaning_of(cell), Rating) for cell in columns[name].values)]
    overall = [
        name for name in likely if names.is_overall(columns[name].meaning) or names.applies(names.is_rating, name)
    ]
    likely = overall or likely
    if len(likely) > 1:
        found = f"The rating may be in any of {listing(likely)}."
        warnings.append(Message(found, "Choose one with {rating_column}.", code="unclear_rating", rating_column=likely))
        return []
    return likely


def _detect_recommendation(columns: Columns) -> list[str]:
    """A nested label, or else whether the reviewer recommends the thing."""
    for name, sample in columns.items():
        is_named = names.applies(names.is_recommendation, sample.meaning) or names.applies(names.is_label, name)
        meanings = set(map(meaning_of, sample.values)) if is_named else set()
        is_yes_or_no = meanings and all(one in STATUS_WORDS or one in (Rating(0), Rating(1)) for one in meanings)
        if is_yes_or_no or (sample.values and all(map(is_recommendation, sample.values))):
            return [name]
    return []


def _detect_nameless(columns: Columns) -> list[str]:
    """A rating column without a name, known by its values. A named one may count votes or items instead."""
    nameless = [name for name, sample in columns.items() if re.fullmatch(r"column_\d+|\d", sample.meaning)]
    likely = [name for name in nameless if _has_grades(columns[name])]
    if len(likely) > 1:
        found = f"the labels may be in any of {listing(likely)}."
        remedy = "Choose one with {label_column} or {rating_column}."
        raise LifesentError(found, remedy, code="unclear_labels", label_column=likely, rating_column=likely)
    return likely


def _has_grades(sample: ColumnSample) -> bool:
    numbers = [meaning.value for meaning in map(meaning_of, sample.values) if isinstance(meaning, Rating)]
    is_index = len(numbers) > 2 and numbers[0] in (0, 1) and numbers == [numbers[0] + i for i in range(len(numbers))]
    small = sum(abs(number) <= 10 for number in numbers) >= 0.7 * len(numbers)
    return sample.is_graded and small and not is_index


def _detect_domain(columns: Columns) -> str | None:
    for test in names.DOMAIN_TESTS:
        for name, sample in columns.items():
            if test(name) and sample.is_written and not any("@" in str(value) for value in sample.values):
                return name
    return None


def _detect_date(columns: Columns) -> str | None:
    named = (name for name, sample in columns.items() if names.applies(names.is_date, sample.meaning))
    return next((name for name in named if any(map(may_be_date, columns[name].values[:5]))), None)
