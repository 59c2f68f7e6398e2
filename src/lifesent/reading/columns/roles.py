"""Which columns hold the text, the label or rating, the domain and the date."""

from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from lifesent.errors import LifesentError
from lifesent.reading import limits
from lifesent.reading.columns import names
from lifesent.reading.columns.agreement import Opinion, TextCheck
from lifesent.reading.columns.date_columns import DateReader, detect_date
from lifesent.reading.columns.people import holds_people
from lifesent.reading.columns.rating_columns import Columns, VerdictColumns, detect_verdicts, runs_backwards
from lifesent.reading.columns.samples import Samples
from lifesent.reading.columns.text_columns import TextColumns, detect_text, named_text
from lifesent.reading.options import ReadOptions
from lifesent.reading.row_table import RowTable, TornRow, listing


class Judges(NamedTuple):
    """What the values of ratings and dates are tested with. A reading that ignores labels has none, and is quicker."""

    opinion: Opinion | None
    dates: DateReader


@dataclass(frozen=True)
class Roles:
    text: TextColumns
    labels: list[str]
    ratings: list[str]
    domain: str | None
    date: str | None
    warnings: list[str]
    reversed_ratings: list[str]
    """Those in which the lowest rating is the best."""
    guessed: str | None
    """A column of labels or ratings that was found by its values alone."""

    @property
    def verdicts(self) -> list[str]:
        return self.labels + self.ratings


def choose_roles(table: RowTable, samples: Samples, options: ReadOptions, judges: Judges | None) -> Roles:
    wanted = [_find(name, "text", samples) for name in options.text_columns]
    text = named_text(wanted, samples) if wanted else detect_text(samples)
    text_columns = {part.column for part in text.read(titles=True)}
    others = {name: sample for name, sample in samples.items() if name not in text_columns}
    rows = (row for _, row in islice(table.rows(), limits.SAMPLE_ROWS) if type(row) is not TornRow)
    check = TextCheck(rows, table.columns, text.main, judges.opinion if judges else None)
    found = VerdictColumns()
    if judges and (options.label_column or options.rating_column):
        found.labels = [_find(options.label_column, "label", samples)] if options.label_column else []
        found.ratings = [_find(options.rating_column, "rating", samples)] if options.rating_column else []
    elif judges:
        found = detect_verdicts(others, check)
    backwards = [name for name in found.ratings if not options.scale and runs_backwards(name, samples[name], check)]
    domain = _find(options.domain_column, "domain", samples) if options.domain_column else None
    if domain and (holds_people(domain, samples[domain]) or domain in {part.column for part in text.main}):
        unfit = f"column {domain!r} holds personal data or the reviews, which must not become the names of domains."
        raise LifesentError(unfit, "Choose another with {domain_column}.", code="unfit_column")
    spare = {name: sample for name, sample in others.items() if name not in found.labels + found.ratings}
    dates = judges.dates if judges else None
    date = _find(options.date_column, "date", samples) if options.date_column else detect_date(spare, dates)
    domain, warnings = domain or _detect_domain(spare), text.warnings + found.warnings
    return Roles(text, found.labels, found.ratings, domain, date, warnings, backwards, found.guessed)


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


def _detect_domain(columns: Columns) -> str | None:
    for test in names.DOMAIN_TESTS:
        for name, sample in columns.items():
            if test(name) and sample.is_written and not any("@" in str(value) for value in sample.values):
                return name
    return None
