"""Any file of reviews, opened as records."""

import datetime
import os
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache, partial
from hashlib import blake2b
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

import numpy as np

from lifesent.corpus.review import NEGATIVE, POSITIVE, domain_name
from lifesent.errors import LifesentError, Message
from lifesent.reading import limits, sites
from lifesent.reading.cleaning import Part, clean_text, clean_texts, compose
from lifesent.reading.columns import people
from lifesent.reading.columns.date_columns import DateColumn
from lifesent.reading.columns.dates import UNDATED, DateReader, When
from lifesent.reading.columns.first_pass import UNRATED, FirstPass, RowLabel
from lifesent.reading.columns.names import is_personal
from lifesent.reading.columns.rating_columns import Opinion
from lifesent.reading.columns.roles import Judges
from lifesent.reading.columns.samples import Columns, count_words
from lifesent.reading.columns.values import Status
from lifesent.reading.formats.byte_source import DAMAGE
from lifesent.reading.formats.detection import open_table
from lifesent.reading.options import ReadOptions, Recall
from lifesent.reading.table import Block, RowTable, is_blank, listing

LabelUse = Literal["required", "optional", "ignored"]
COUNTS = ("records", "positive", "negative", "neutral", "unrated", "empty", "repeated")
_LABELS: dict[Status, int | None] = {"positive": POSITIVE, "negative": NEGATIVE, "neutral": None, "unrated": None}


class Record(NamedTuple):
    """One review of a file."""

    row: int
    """Where to find it, counted in `Layout.row_unit` from 1."""
    text: str
    """Cleaned for modelling; "" if there is none."""
    label: int | None
    status: Status
    domain: str | None
    fields: dict[str, Any]
    """The original values by column. A JSON record has only its own keys."""
    rating: float | None = None
    """As written, on `Layout.scale`."""
    labelled_by: str | None = None
    """The column that gave the status."""
    body: str | None = None
    """The text without its title, where titles are read."""
    date: datetime.date | None = None
    instant: int | None = None
    """Seconds since 1970, for a date with a time of day. A time without a zone is taken for UTC."""
    days: tuple[int, int] | None = None
    """The ordinals of the first and the last possible day, for an age or a month."""


@dataclass(frozen=True)
class Layout:
    """How a file is read."""

    format: str
    compression: str | None
    encoding: str | None
    dialect: dict[str, Any]
    row_unit: str
    text_column: str
    """The body, or the first of several parts."""
    label_column: str | None
    rating_column: str | None
    domain_column: str | None
    scale: str | None
    warnings: list[str]
    date_column: str | None
    text_columns: list[str]
    """All that are read as one review, in order."""
    id_column: str | None
    """What may be the review's own id, or a link to it. None where labels are ignored."""
    dates_are_rough: bool
    """Whether they are ages such as "2 months ago"."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


class TextBatch(NamedTuple):
    """Some records by column, which spares those who need only columns an object for every row."""

    texts: list[str]
    domains: list[str | None]
    block: Block
    """The original cells."""


class ReviewFile:
    """The records of a file, which can be iterated any number of times until it is closed."""

    def __init__(
        self,
        path: Path | str | RowTable,
        options: ReadOptions | None = None,
        *,
        labels: LabelUse = "required",
        titles: bool = False,
        opinion: Opinion | None = None,
        recall: Recall | None = None,
    ) -> None:
        """Open a file, a folder or standard input (`-`), and stop if it can be read in more than one way.

        With `labels="optional"` a file may lack labels. With "ignored" they are not looked at, and all are unrated.
        With `titles`, a record's text also takes in its title, and any pros and cons beside its body.
        With a model's `opinion`, ratings are known by how they agree with the texts. Without one, their names decide.
        What `recall` says of columns, scale, labels and day order is used where `options` are silent and it still fits.
        """
        name = f"the {path.format}" if isinstance(path, RowTable) else str(path)
        self.name = "standard input" if name == "-" else name
        self.options = options = options or ReadOptions()
        self._date_reader = date_reader = DateReader(_day_of_export(path, options))
        judges = None if labels == "ignored" else Judges(opinion, date_reader)
        with self._naming_faults(), ExitStack() as stack:
            self._table = table = open_table(path, options, stack)
            self._found = found = FirstPass(table, options, recall, judges)
            if labels == "required" and not found.scales:
                unused = "".join(f"{note.problem} " for note in found.warnings if isinstance(note, Message))
                problem = f"it has no labels or ratings. {unused}The columns are {listing(found.columns, 40)}."
                remedy = "Add some, or name their column with {label_column} or {rating_column}."
                raise LifesentError(problem, remedy, code="no_labels", label_column=found.columns)
            self._stack = stack.pop_all()
        self.columns, self._samples, self._roles = found.columns, found.samples, found.roles
        self.left_out = table.left_out
        """What the file holds that is in none of its records, and would be lost if they were written over it."""
        self._parts = self._roles.text.read(titles=titles)
        self._dates, rough = None, []
        if dated_by := self._roles.date:
            self._dates = DateColumn(table, dated_by, date_reader, options.day_first, found.earlier.day_first)
            if judges and date_reader.has_ages(self._samples[dated_by].values):
                ages = f"Dates in {dated_by!r} are ages, and so are rough. They count from {date_reader.exported_on}."
                remedy = "" if options.exported_on else "If the export is of another day, give {exported_on}."
                rough = [Message(ages, remedy, code="rough_dates")]
        main = self._roles.text.main
        text_column = next((part for part in main if part.role != "title"), main[0]).column
        self.layout = Layout(
            format=table.format,
            compression=table.compression,
            encoding=table.encoding,
            dialect=table.dialect,
            row_unit=table.unit,
            text_column=text_column,
            label_column=next((name for name in self._roles.labelling.labels if name in found.scales), None),
            rating_column=next((name for name in self._roles.labelling.ratings if name in found.scales), None),
            domain_column=self._roles.domain,
            scale=next((scale.name for scale in reversed(found.scales.values())), None),
            warnings=table.warnings + found.warnings + rough,
            date_column=self._roles.date,
            text_columns=[part.column for part in self._parts],
            id_column=people.detect_id(self._samples, text_column) if judges else None,
            dates_are_rough=bool(rough),
        )

    @cached_property
    def answers(self) -> ReadOptions:
        """What was given, recalled or settled about this file, for the `recall` of its source's next one."""
        layout = self.layout
        with self._naming_faults():
            day_first = self._dates.day_first if self._dates else self._found.earlier.day_first
        return ReadOptions(
            text_column=layout.text_columns if self._roles.text.is_named else layout.text_column,
            label_column=layout.label_column,
            rating_column=layout.rating_column,
            domain_column=layout.domain_column,
            date_column=layout.date_column,
            day_first=day_first,
            **self._found.meanings,
        )

    @cached_property
    def author_columns(self) -> list[str]:
        """Those that name the review's author, best first, nested ones too."""
        return people.detect_authors(self._without_role)

    @cached_property
    def personal_columns(self) -> list[str]:
        """Those known to hold people's names, ids or addresses, nested ones too."""
        late = [name for name in self.columns if name not in self._samples and is_personal(name)]
        return [name for name, sample in self._without_role.items() if people.holds_people(name, sample)] + late

    @cached_property
    def safe_columns(self) -> list[str]:
        """Those beside the text that are known to identify nobody, so that a report may carry them."""
        unsafe = {name for name, sample in self._without_role.items() if not people.is_safe(name, sample)}
        unsafe.update(self.layout.text_columns)
        return [name for name in self.columns if name in self._samples and name not in unsafe]

    @property
    def _without_role(self) -> Columns:
        layout = self.layout
        taken = {*layout.text_columns, layout.label_column, layout.rating_column, self._roles.domain, self._roles.date}
        return {name: sample for name, sample in self._samples.items() if name not in taken}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._stack.close()

    def __iter__(self) -> Iterator[Record]:
        for batch in self.batches():
            yield from self.records(batch)

    def batches(self) -> Iterator[TextBatch]:
        """The same records, up to about a megabyte at a time."""
        with self._naming_faults():
            for block in self._table.read_blocks(self.columns):
                yield TextBatch(self.texts(block), self._domains(block), block)

    def records(self, batch: TextBatch) -> list[Record]:
        """One of its `batches`, by row."""
        block, count = batch.block, len(batch.texts)
        untitled = self._roles.text.read(titles=False)
        with self._naming_faults():
            statuses, ratings, columns = zip(*self._labels(block), strict=True)
            bodies = [None] * count if untitled == self._parts else self._texts(block, untitled)
            whens = self.dates(block)
        own = (block.numbers, batch.texts, map(_LABELS.get, statuses), statuses, batch.domains, block.fields())
        return list(map(Record._make, zip(*own, ratings, columns, bodies, *zip(*whens, strict=True), strict=True)))

    def texts(self, block: Block) -> list[str]:
        """The cleaned reviews of some of its rows."""
        return self._texts(block, self._parts)

    def dates(self, block: Block) -> list[When]:
        """The dates of some of its rows, read as the whole column settles."""
        return self._dates.read(block.column(self._dates.name)) if self._dates else [UNDATED] * len(block.numbers)

    def as_dates(self, column: str) -> DateColumn | None:
        """Any column of dates, read as the reviews' own dates are. None if it holds something else."""
        if self._dates and self._dates.name == column:
            return self._dates
        dates = DateColumn(self._table, column, self._date_reader, self.options.day_first, None)
        return dates if dates.holds_dates() else None

    def check_date_order(self) -> None:
        """Stop if dates are spelt as 01/02/2024, and the order of day and month is unsettled or contradicted."""
        if self._dates:
            with self._naming_faults():
                self._dates.check_order()

    def _texts(self, block: Block, parts: list[Part]) -> list[str]:
        columns = [clean_texts(self._checked(block.column(part.column), block.numbers)) for part in parts]
        texts = columns[0]
        if len(parts) > 1:
            texts = list(map(partial(compose, [part.role for part in parts]), zip(*columns, strict=True)))
        if len(parts) > 1 and not sites.OTHER_RECORDS.isdisjoint(self.columns):
            rows = zip(texts, block.fields(), strict=True)
            texts = [text if sites.OTHER_RECORDS.isdisjoint(fields) else "" for text, fields in rows]
        for place in block.torn():
            [cell] = self._checked([self._torn_text(block.fields()[place])], [block.numbers[place]])
            texts[place] = clean_text(cell)
        return texts

    def _checked(self, cells: list[Any], numbers: Sequence[int]) -> list[Any]:
        for place, cell in enumerate(cells):
            if type(cell) is str and len(cell) > limits.REVIEW_CHARACTERS:
                found = f"the review has {len(cell):,} characters, and the limit is {limits.REVIEW_CHARACTERS:,}."
                raise LifesentError(f"{self._table.unit} {numbers[place]}: {found} Shorten or remove it.")
        return cells

    def _domains(self, block: Block) -> list[str | None]:
        if not self._roles.domain:
            return [None] * len(block.numbers)
        cells = block.column(self._roles.domain)
        domains = [_domain_name(cell if type(cell) is str else "" if is_blank(cell) else str(cell)) for cell in cells]
        for place in block.torn():
            domains[place] = None
        return domains

    def _torn_text(self, fields: dict[str, Any]) -> str:
        """The best guess at a torn row's text: a separator in it made extra cells, or else it is the wordiest."""
        cells = [str(cell) for cell in fields.values()]
        extra = len(cells) - len(self._table.columns)
        if extra > 0 and self.layout.text_column in self._table.columns:
            start = self._table.columns.index(self.layout.text_column)
            return (self._table.dialect.get("separator") or " ").join(cells[start : start + extra + 1])
        return max(cells, key=count_words)

    def _labels(self, block: Block) -> list[RowLabel]:
        if not self._roles.labelling.columns:
            return [UNRATED] * len(block.numbers)
        rows = zip(*(map(str, block.column(name)) for name in self._roles.labelling.columns), strict=True)
        torn, known = set(block.torn()), self._found.row_labels
        try:
            return [UNRATED if place in torn else known[written] for place, written in enumerate(rows)]
        except KeyError:
            raise LifesentError("it changed while it was being read. Try again.") from None

    @contextmanager
    def _naming_faults(self) -> Iterator[None]:
        try:
            yield
        except LifesentError as error:
            raise LifesentError(f"{self.name}: " + error.message) from None
        except (*DAMAGE, NotImplementedError) as error:
            raise LifesentError(f"{self.name}: it cannot be unpacked ({error}). Fetch or pack it again.") from None
        except OSError as error:
            raise LifesentError(f"{self.name}: it cannot be read ({error.strerror or error}).") from None


open_reviews = ReviewFile


def _day_of_export(path: Path | str | RowTable, options: ReadOptions) -> datetime.date:
    """As the user gives it, or else the day on which the file was written."""
    if options.exported_on:
        return datetime.date.fromisoformat(options.exported_on)
    is_file = not isinstance(path, RowTable) and os.path.isfile(path)  # noqa: PTH113 (it may be too long for one)
    return datetime.date.fromtimestamp(Path(str(path)).stat().st_mtime) if is_file else datetime.date.today()


@lru_cache(maxsize=1024)
def _domain_name(cell: str) -> str | None:
    return domain_name(cell) or None


def count_records(file: Iterable[Record]) -> dict[str, int]:
    """The four statuses add up to `records`. `empty` have no text, and `repeated` have the body of an earlier one."""
    counts = dict.fromkeys(COUNTS, 0)
    digests = array("Q")
    for record in file:
        counts["records"] += 1
        counts[record.status] += 1
        if record.text:
            digests.frombytes(blake2b((record.body or record.text).encode(), digest_size=8).digest())
    counts["empty"] = counts["records"] - len(digests)
    ordered = np.sort(digests)
    counts["repeated"] = int(np.count_nonzero(ordered[1:] == ordered[:-1]))
    return counts
