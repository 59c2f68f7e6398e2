"""A first pass over a whole table, so that a file is understood, or refused, before any review is used."""

from dataclasses import dataclass
from itertools import islice

from lifesent.errors import LifesentError
from lifesent.reading import limits
from lifesent.reading.columns import names
from lifesent.reading.columns.roles import Judges, Roles, choose_roles
from lifesent.reading.columns.samples import Samples
from lifesent.reading.nesting import getter
from lifesent.reading.options import ReadOptions, Recall
from lifesent.reading.row_table import RowTable, TornRow

Verdicts = tuple[str, ...]
"""A row's values in `Roles.verdicts`. They are made strings, as a list or NaN is no use as a key."""

_DISTINCT_VERDICTS = 100_000
_TORN_SHARE = 0.2


@dataclass
class FirstPass:
    roles: Roles
    samples: Samples
    columns: list[str]
    places: dict[Verdicts, str]
    """Where each combination of labels and ratings is first found."""
    warnings: list[str]
    earlier: ReadOptions
    """How this file's source was read before."""


def survey_table(table: RowTable, options: ReadOptions, recall: Recall | None, judges: Judges | None) -> FirstPass:
    samples, columns = _sample(table)
    if not samples:
        raise LifesentError("it holds no reviews.")
    earlier = recall(columns) if recall else ReadOptions()
    try:
        roles = choose_roles(table, samples, options, earlier, judges)
    except LifesentError:
        if table.columns:
            raise
        roles = None
    columns, places, warnings = _full_pass(table, roles.verdicts if roles else [], columns)

    # A column that is named, or whose name gives it a role, may first appear far down a JSON file.
    named = options.named_columns + earlier.named_columns
    late = {name for name in columns if name not in samples and (names.has_role(name) or name in named)}
    if late or not roles:
        samples, _ = _sample(table)
        for _, fields in table.rows() if late else ():
            samples.add({name: value for name, value in fields.items() if name in late})
        roles = choose_roles(table, samples, options, earlier, judges)
        columns, places, warnings = _full_pass(table, roles.verdicts, columns)
    return FirstPass(roles, samples, columns, places, roles.warnings + warnings, earlier)


def _sample(table: RowTable) -> tuple[Samples, list[str]]:
    samples, columns = Samples(table.columns, table.questions), dict.fromkeys(table.columns)
    for _, fields in islice(table.rows(), limits.SAMPLE_ROWS):
        if type(fields) is not TornRow:
            columns.update(dict.fromkeys(fields))
            samples.add(fields)
    return samples, list(columns)


def _full_pass(
    table: RowTable, wanted: list[str], known: list[str]
) -> tuple[list[str], dict[Verdicts, str], list[str]]:
    """All the columns, where each combination of values in those `wanted` is first found, and warnings."""
    columns, seen = dict.fromkeys(known), set(known)
    getters = [getter(column, seen) for column in wanted]
    places: dict[Verdicts, str] = {}
    torn = first_torn = 0
    for number, fields in table.sift(wanted) if table.sift else table.rows():
        if not seen.issuperset(fields):
            seen.update(fields)
            columns.update(dict.fromkeys(fields))
            if len(columns) > limits.COLUMNS:
                raise LifesentError(f"{table.unit} {number}: there are over {limits.COLUMNS:,} columns. Remove some.")
        if type(fields) is TornRow:
            torn, first_torn = torn + 1, first_torn or number
        elif getters and (verdicts := tuple([str(get(fields)) for get in getters])) not in places:
            places[verdicts] = f"{table.unit} {number}"
            if len(places) > _DISTINCT_VERDICTS:
                found = f"{wanted} hold too many distinct values for labels."
                raise LifesentError(found, "Choose with {label_column}.", code="too_many_labels")
    return list(columns), places, [_judge_torn_rows(table, torn, first_torn)] if torn else []


def _judge_torn_rows(table: RowTable, torn: int, first: int) -> str:
    count = sum(1 for _ in table.rows())
    found = f"{torn} of {count} rows do not line up with the columns, the first at {table.unit} {first}"
    if torn > max(1, _TORN_SHARE * count):
        remedy = "Quote the cells that hold the separator, or check {separator}. For one review a line, give {format}."
        raise LifesentError(f"{found}.", remedy, code="torn_rows", format="lines")
    return f"{found}. They are kept, as unrated."
