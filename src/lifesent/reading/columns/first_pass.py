"""A first pass over a whole table, so that a file is understood, or refused, before any review is used."""

from collections import Counter
from functools import cache, partial
from itertools import islice
from typing import Any, NamedTuple

from lifesent.errors import LifesentError, Message
from lifesent.reading import limits
from lifesent.reading.columns import names
from lifesent.reading.columns.roles import Judges, choose_roles
from lifesent.reading.columns.samples import Samples
from lifesent.reading.columns.scales import LABELS, RatingColumn, Scale, fit_scale
from lifesent.reading.columns.values import Status
from lifesent.reading.options import ReadOptions, Recall, as_list
from lifesent.reading.table import RowTable, TornRow, getter, listing

LabelCells = tuple[str, ...]
"""A row's labels and ratings. They are made strings, as a list or NaN is no use as a key."""

_DISTINCT_LABELS = 100_000
_TORN_SHARE = 0.2


class RowLabel(NamedTuple):
    """What a row's labels and ratings say together."""

    status: Status
    rating: float | None = None
    column: str | None = None
    """The column that gave the status."""


UNRATED = RowLabel("unrated")


class FirstPass:
    """A table's columns and their roles, and one status for each combination of its labels and ratings."""

    def __init__(self, table: RowTable, options: ReadOptions, recall: Recall | None, judges: Judges | None) -> None:
        self._table, self._options = table, options
        self.columns = list(table.columns)
        self.samples = self._sample(late=set())
        self.earlier = recall(self.columns) if recall else ReadOptions()
        places = self._find_roles(judges)
        self.warnings += self.roles.text.warnings + self.roles.labelling.warnings
        self.meanings = self._given_or_recalled()
        """The options about the scale and the labels that were given, recalled or settled."""
        self.scales = self._fit_scales(places)
        """Of the columns that are used."""
        self.row_labels = {written: self._label(written, place) for written, place in places.items()}
        poles = {"positive", "negative"}.intersection(label.status for label in self.row_labels.values())
        if len(poles) == 1:
            self.warnings.append(f"Of the two classes, only {poles.pop()} occurs.")

    def _sample(self, late: set[str]) -> Samples:
        """The first rows' values, and those of the `late` columns wherever they are."""
        samples, columns = Samples(self._table.columns, self._table.questions), dict.fromkeys(self.columns)
        for _, fields in islice(self._table.rows(), limits.SAMPLE_ROWS):
            if type(fields) is not TornRow:
                columns.update(dict.fromkeys(fields))
                samples.add(fields)
        for _, fields in self._table.rows() if late else ():
            samples.add({name: value for name, value in fields.items() if name in late})
        if not samples:
            raise LifesentError("it holds no reviews.")
        self.columns = list(columns)
        return samples

    def _find_roles(self, judges: Judges | None) -> dict[LabelCells, str]:
        """Choose the roles, and return what `_read_through` does."""
        roles = None
        try:
            roles = choose_roles(self._table, self.samples, self._options, self.earlier, judges)
        except LifesentError:
            if self._table.columns:
                raise
        places = self._read_through(roles.labelling.columns if roles else [])
        # A column that is named, or whose name gives it a role, may first appear far down a JSON file.
        named = self._options.named_columns + self.earlier.named_columns
        late = {name for name in self.columns if name not in self.samples and (names.has_role(name) or name in named)}
        if late or not roles:
            self.samples = self._sample(late)
            roles = choose_roles(self._table, self.samples, self._options, self.earlier, judges)
            places = self._read_through(roles.labelling.columns)
        self.roles = roles
        return places

    def _read_through(self, wanted: list[str]) -> dict[LabelCells, str]:
        """Find all the columns, any torn rows, and where each combination of the `wanted` values first stands."""
        table, seen = self._table, set(self.columns)
        getters = [getter(column, seen) for column in wanted]
        places: dict[LabelCells, str] = {}
        torn = first_torn = 0
        for number, fields in table.distinct_rows(wanted) if table.distinct_rows else table.rows():
            if not seen.issuperset(fields):
                self.columns += [name for name in fields if name not in seen]
                seen.update(fields)
                if len(seen) > limits.COLUMNS:
                    raise LifesentError(f"{table.unit} {number}: over {limits.COLUMNS:,} columns are too many.")
            if type(fields) is TornRow:
                torn, first_torn = torn + 1, first_torn or number
            elif getters and (written := tuple([str(get(fields)) for get in getters])) not in places:
                places[written] = f"{table.unit} {number}"
                if len(places) > _DISTINCT_LABELS:
                    found = f"{wanted} hold too many distinct values for labels."
                    raise LifesentError(found, "Choose with {label_column}.", code="too_many_labels")
        self.warnings = [self._check_torn_rows(torn, first_torn)] if torn else []
        return places

    def _check_torn_rows(self, torn: int, first: int) -> str:
        count = sum(1 for _ in self._table.rows())
        found = f"{torn} of {count} rows do not line up with the columns, the first at {self._table.unit} {first}."
        if torn > max(1, _TORN_SHARE * count):
            remedy = "Use one separator, and quote the cells that hold it, or check {separator}. "
            raise LifesentError(
                found, remedy + "For one review a line, give {format}.", code="torn_rows", format="lines"
            )
        return f"{found} They are kept, as unrated."

    def _given_or_recalled(self) -> dict[str, Any]:
        options, earlier = self._options, self.earlier
        before = {earlier.label_column, earlier.rating_column}.intersection(self.samples)
        if before and before.isdisjoint(self.roles.labelling.columns):
            earlier = ReadOptions()  # The user has chosen another column, with values of its own.
        poles = options if options.scale or options.positive_label or options.negative_label else earlier
        return {
            "scale": options.scale or earlier.scale,
            "positive_label": poles.positive_label,
            "negative_label": poles.negative_label,
            "neutral_label": options.neutral_label or earlier.neutral_label,
            "unrated_label": sorted({*as_list(options.unrated_label), *as_list(earlier.unrated_label)}) or None,
        }

    def _fit_scales(self, places: dict[LabelCells, str]) -> dict[str, Scale]:
        """A column that fits no scale stops the reading, unless another column serves or it was only a guess."""
        found, recalled = self.roles.labelling, self.meanings["scale"]
        options = self._options.model_copy(update=self.meanings | {"scale": self._options.scale})
        # Where a source has both labels and ratings, its scale is that of the ratings.
        has_both = self.earlier.label_column and self.earlier.rating_column
        scaled = found.ratings or ([] if has_both else found.labels)
        scales, faults = {}, {}
        for index, name in enumerate(found.columns):
            first: dict[str, str] = {}
            for written, place in places.items():
                first.setdefault(written[index], place)
            column = RatingColumn(
                name=name,
                meaning=self.samples[name].meaning,
                is_rating=name in found.ratings,
                places=first,
                count_rows=cache(partial(self._count_rows, name)),
                check=self.roles.check,
                recalled_scale=recalled if name in scaled else None,
            )
            try:
                scale = fit_scale(column, options)
            except LifesentError as fault:
                faults[name] = fault
                continue
            if set(scale.statuses.values()) - {"unrated"}:
                scales[name] = scale
                self.warnings += scale.warnings
                self._remember(scale, is_scaled=name in scaled)
        if faults.keys() - {found.guessed} and not scales:
            raise next(iter(faults.values()))
        for name in faults:
            # The fault itself may quote a cell, and warnings end up in reports.
            unused = f"Column {name!r} is not used: its values are no known labels, and fit no one scale."
            self.warnings.append(Message(unused, "{rating_column} shows why.", code="unfit_column", rating_column=name))
        return scales

    def _remember(self, scale: Scale, *, is_scaled: bool) -> None:
        if scale.name != LABELS and is_scaled:
            self.meanings["scale"] = scale.name
        elif self.meanings["positive_label"] or self.meanings["negative_label"]:
            # Naming one of two labels settled the other, which may be all that the next file has.
            for pole in ("positive", "negative"):
                settled = [value for value, status in scale.statuses.items() if status == pole]
                self.meanings[f"{pole}_label"] = self.meanings[f"{pole}_label"] or settled or None

    def _count_rows(self, column: str) -> Counter[str]:
        get = getter(column, self.columns)
        return Counter(str(get(fields)) for _, fields in self._table.rows() if type(fields) is not TornRow)

    def _label(self, written: LabelCells, place: str) -> RowLabel:
        """One row's status. A label wins where it is filled in, and else the stars. Two of a kind must agree."""
        found = self.roles.labelling
        cells = dict(zip(found.columns, written, strict=True))
        said = {name: scale.statuses[cells[name]] for name, scale in self.scales.items()}
        said = {name: status for name, status in said.items() if status != "unrated"}
        if not said:
            return UNRATED
        rating = next((self.scales[name].ratings.get(cells[name]) for name in said if name in found.ratings), None)
        # What `predict` wrote beside the stars is a guess, which must not overrule them unless the user says so.
        is_predicted = "sentiment" in found.labels and "p_positive" in self.columns
        if not is_predicted or self._options.label_column:
            said = {name: status for name, status in said.items() if name in found.labels} or said
        if len(set(said.values())) > 1:
            claims = " but ".join(f"{name!r} is {listing([cells[name]])} ({status})" for name, status in said.items())
            choices: dict[str, Any] = {}
            for name in said:
                choices.setdefault("rating_column" if name in found.ratings else "label_column", []).append(name)
            remedy = f"Choose one with {' or '.join(f'{{{option}}}' for option in choices)}."
            raise LifesentError(f"{place}: the columns disagree: {claims}.", remedy, code="columns_disagree", **choices)
        name, status = next(iter(said.items()))
        return RowLabel(status, rating, name)
