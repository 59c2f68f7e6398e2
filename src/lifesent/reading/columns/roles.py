"""Which columns hold the text, the label or rating, the domain and the date."""

from itertools import islice
from typing import NamedTuple

from lifesent.errors import LifesentError
from lifesent.reading import limits
from lifesent.reading.columns import names
from lifesent.reading.columns.date_columns import detect_date
from lifesent.reading.columns.dates import DateReader
from lifesent.reading.columns.people import holds_people
from lifesent.reading.columns.rating_columns import LabelColumns, Opinion, TextCheck, detect_labels
from lifesent.reading.columns.samples import Columns, Samples
from lifesent.reading.columns.text_columns import TextColumns, detect_text, named_text
from lifesent.reading.options import ReadOptions
from lifesent.reading.table import RowTable, TornRow, listing


class Judges(NamedTuple):
    """What the values of ratings and dates are tested with. A reading that ignores labels has none, and is quicker."""

    opinion: Opinion | None
    dates: DateReader


class Roles(NamedTuple):
    text: TextColumns
    labelling: LabelColumns
    domain: str | None
    date: str | None
    check: TextCheck


def choose_roles(
    table: RowTable, samples: Samples, options: ReadOptions, earlier: ReadOptions, judges: Judges | None
) -> Roles:
    """Each role goes to the column that `options` name, else to the one that had it `earlier`, else is detected."""

    def chosen(role: str) -> str | None:
        given, recalled = getattr(options, f"{role}_column"), getattr(earlier, f"{role}_column")
        return _find(given, role, samples) if given else _spelt_as(recalled, samples)

    text = _choose_text(samples, options, earlier)
    text_columns = {part.column for part in text.read(titles=True)}
    others = {name: sample for name, sample in samples.items() if name not in text_columns}
    rows = (row for _, row in islice(table.rows(), limits.SAMPLE_ROWS) if type(row) is not TornRow)
    check = TextCheck(rows, table.columns, text.main, judges.opinion if judges else None)
    found = _choose_labels(samples, others, check, options, earlier) if judges else LabelColumns()
    domain = chosen("domain")
    if domain and (holds_people(domain, samples[domain]) or domain in {part.column for part in text.main}):
        unfit = f"column {domain!r} holds personal data or the reviews, which must not become the names of domains."
        raise LifesentError(unfit, "Choose another with {domain_column}.", code="unfit_column")
    spare = {name: sample for name, sample in others.items() if name not in found.columns}
    date = chosen("date") or detect_date(spare, judges.dates if judges else None)
    return Roles(text, found, domain or _detect_domain(spare), date, check)


def _choose_text(samples: Samples, options: ReadOptions, earlier: ReadOptions) -> TextColumns:
    if options.text_columns:
        return named_text([_find(name, "text", samples) for name in options.text_columns], samples)
    recalled = [column for name in earlier.text_columns if (column := _spelt_as(name, samples))]
    # One name is a body that was detected, and a list is exactly what the user named.
    if isinstance(earlier.text_column, str) or not recalled:
        return detect_text(samples, *recalled)
    if len(recalled) < len(earlier.text_columns):
        recalled += [part.column for part in detect_text(samples).main]
    return named_text(recalled, samples)


def _choose_labels(
    samples: Samples, others: Columns, check: TextCheck, options: ReadOptions, earlier: ReadOptions
) -> LabelColumns:
    if options.label_column or options.rating_column:
        labels = [_find(options.label_column, "label", samples)] if options.label_column else []
        ratings = [_find(options.rating_column, "rating", samples)] if options.rating_column else []
        return LabelColumns(labels, ratings)
    label, rating = _spelt_as(earlier.label_column, samples), _spelt_as(earlier.rating_column, samples)
    if not label and not rating:
        return detect_labels(others, check)
    found = LabelColumns([label] if label else [], [rating] if rating else [])
    if earlier.label_column and not label:
        found.labels = [name for name in others if names.is_label(name) and name != rating]
    if earlier.rating_column and not rating:
        found.ratings = detect_labels({name: others[name] for name in others if name != label}, check).ratings
    return found


def _spelt_as(wanted: str | None, samples: Samples) -> str | None:
    """The one column that has this name or question, whatever its case and spacing."""
    if wanted is None or wanted in samples:
        return wanted
    alike = [name for name in samples if names.words(wanted) in (names.words(name), names.words(samples[name].meaning))]
    return alike[0] if len(alike) == 1 else None


def _find(wanted: str, role: str, samples: Samples) -> str:
    """The column that the user gave, by name or by number."""
    if column := _spelt_as(wanted, samples):
        return column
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
