"""An export's rows, each stored as an edition of a review of its own until it is matched with another."""

import json
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import lru_cache
from hashlib import file_digest
from itertools import count
from pathlib import Path, PurePath
from typing import Any

from lifesent.analysis.scoring import Scorer, batched
from lifesent.analysis.sources import Source
from lifesent.errors import Message
from lifesent.export.cells import as_unicode
from lifesent.reading import Recall, Record, ReviewFile, TornRow, getter
from lifesent.scrubbing.names import is_nobody, names_in
from lifesent.workspace import kept_columns, schema
from lifesent.workspace.database import Workspace, hash_of
from lifesent.workspace.imports import editions, repeats
from lifesent.workspace.imports.stored import Origin
from lifesent.workspace.verdicts import CODES

_EDITION = (
    *("id", "review", "is_current", "import_id", "row", "length", "text_hash", "row_hash"),
    *("day", "by_stars", "rating", "rated_in", "domain", "id_hash", *schema.CLUES),
)
_NO_ID = re.compile(rf"(?i)({editions.NO_VALUE})|0+|\d[.,]?\d*e\+\d+")
"""What stands in for a missing id, and a long one that a spreadsheet has rounded."""
_LAST_NUMBER = re.compile(r"\d{1,18}$")
_IDS_JUDGED, _WIDEST_STEP = 200, 20
_RESPELT = " \t\r\n'\"‘’“”".encode()
"""The bytes of spaces and quotes, which change when an export is saved another way."""
_DAY_SECONDS = 86_400


@contextmanager
def opened_export(source: Source, scorer: Scorer, recall: Recall | None = None) -> Iterator[ReviewFile]:
    """With its ratings and dates. From its columns, `recall` tells how the same kind of file was read before."""
    with source.open("optional", scorer.listener, titles=scorer.model.reads_titles, recall=recall) as file:
        file.check_date_order()
        scorer.advise_on_domain(file)
        yield file


def store_export(workspace: Workspace, file: ReviewFile, scorer: Scorer, columns: Sequence[str]) -> None:
    """Make a file the one import of a temporary workspace, with these of its columns, and choose its editions."""
    numbers = kept_columns.store_columns(workspace, with_ratings(file, columns), {})
    number = store_rows(workspace, file, scorer, numbers, origin_of(file, scorer, {}))
    repeats.join_repeats(workspace, number)
    editions.settle(workspace, since=number)
    workspace.choose("SELECT id FROM editions")


def origin_of(file: ReviewFile, scorer: Scorer, tags: dict[str, str]) -> Origin:
    """`tags` are more columns, each with one value for every row."""
    others = [name for name in (*file.columns, *tags) if name not in file.layout.text_columns]
    product = next(iter(kept_columns.product_columns(others)), None)
    answers = file.answers.model_dump(exclude_none=True)
    return Origin(file.columns, tags, answers, scorer.domain, file.options.exported_on, product_column=product)


def with_ratings(file: ReviewFile, columns: Sequence[str]) -> list[str]:
    """A report names the column that each verdict comes from."""
    return list(dict.fromkeys([*columns, *filter(None, (file.layout.label_column, file.layout.rating_column))]))


def store_rows(
    workspace: Workspace,
    file: ReviewFile,
    scorer: Scorer,
    numbers: Mapping[str, int],
    origin: Origin,
    checksum: str | None = None,
    in_place_of: int | None = None,
) -> int:
    """Store an import, with the columns that have `numbers`. Gives its id: a new one, or that of a deleted import."""
    layout = file.layout.to_json() | {
        "kept_columns": numbers,
        "warnings": list(map(_without_remedy, file.layout.warnings)),
    }
    # The folders above a file may name its owner.
    name = as_unicode(PurePath(file.name).name or file.name)
    number = workspace.value(
        "INSERT INTO imports VALUES (?, ?, ?, ?, ?, '', NULL) RETURNING id",
        [in_place_of, name, checksum, datetime.now(UTC).isoformat(timespec="seconds"), json.dumps(layout)],
    )
    first_edition = next_edition(workspace)
    store = _RowStore(workspace, file, scorer, numbers, origin, number)
    for records in batched(scorer.listener.progress(file, "Reading")):
        store.store(records)
    workspace.execute(
        "INSERT INTO import_rows SELECT import_id, id - ?1, row, id FROM editions WHERE id >= ?1", [first_edition]
    )
    last_day = workspace.value("SELECT max(day) FROM editions WHERE id >= ?", [first_edition]) or 0
    origin = origin._replace(ids_are_counts=_are_counts(store.first_ids), last_day=last_day)
    workspace.execute("UPDATE imports SET origin = ? WHERE id = ?", [json.dumps(origin._asdict()), number])
    if not repeats.drop_unsound_ids(workspace, first_edition):
        scorer.listener.warn(
            f"{file.name}: the same {file.layout.id_column!r} stands for different reviews, so they are told apart by "
            "their text, date and rating instead."
        )
    return number


def next_edition(workspace: Workspace) -> int:
    """The id that the next row will have."""
    return 1 + (workspace.value("SELECT seq FROM sqlite_sequence WHERE name = 'editions'") or 0)


def checksum_of(path: Path | None) -> str | None:
    """None for a folder, a pipe or reviews in memory."""
    if not path or not path.is_file():
        return None
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


class _RowStore:
    """Writes each row's text, cells and numbers."""

    def __init__(
        self,
        workspace: Workspace,
        file: ReviewFile,
        scorer: Scorer,
        numbers: Mapping[str, int],
        origin: Origin,
        import_id: int,
    ) -> None:
        def cell_of(name: str | None) -> Callable[[dict[str, Any]], Any]:
            return getter(name, [*file.columns, *origin.tags]) if name else lambda _: None

        self._workspace, self._scorer, self._tags, self._import_id = workspace, scorer, origin.tags, import_id
        self._editions = count(next_edition(workspace))
        self._numbers = dict(sorted(numbers.items(), key=lambda item: item[1]))
        self._cell_getters = list(map(cell_of, self._numbers))
        self._author_getters = list(map(cell_of, file.author_columns))
        self._id_of, self._product_of = cell_of(file.layout.id_column), cell_of(origin.product_column)
        self.first_ids: list[str] = []

    def store(self, records: list[Record]) -> None:
        texts, cells, facts = [], [], []
        for record, edition in zip(records, self._editions, strict=False):
            # In a torn row, the cell under any heading may be anything, even a person's name.
            fields = self._tags if type(record.fields) is TornRow else record.fields | self._tags
            own = [_storable(get(fields)) for get in self._cell_getters]
            authors = [get(fields) for get in self._author_getters]
            texts.append((edition, record.text, names_in(record.text, authors) if authors else None))
            cells.append((edition, *own))
            facts.append((edition, edition, 1, self._import_id, *self._facts(record, fields, own, authors)))
        self._insert("texts", ["edition", "text", "names"], texts)
        self._insert("cells", ["edition", *(f"c{number}" for number in self._numbers.values())], cells)
        self._insert("editions", _EDITION, facts)

    def _facts(self, record: Record, fields: dict[str, Any], cells: list[Any], authors: list[Any]) -> tuple[Any, ...]:
        day = record.date.toordinal() if record.date else 0
        text_hash = hash_of(record.text)
        rated_in = self._numbers.get(record.labelled_by or "", 0)
        said = (day, CODES[record.status], record.rating, rated_in, self._scorer.domain_of(record))
        clues = (
            self._id_hash(_as_key(self._id_of(fields))),
            hash_of((record.body or record.text).encode(errors="surrogatepass").translate(None, _RESPELT)),
            _author_hash(_as_key(authors[0])) if authors else 0,
            _name_hash(_as_key(self._product_of(fields))),
            # A time of midnight is only a day.
            record.instant // 60 if record.instant and record.instant % _DAY_SECONDS else 0,
            *(record.days or (day, day)),
        )
        row_hash = hash_of(f"{text_hash} {said} {clues} {cells}")
        return record.row, len(record.text), text_hash, row_hash, *said, *clues

    def _id_hash(self, given: str) -> int | None:
        if not given or _NO_ID.fullmatch(given):
            return None
        # A data frame with a gap in a column of whole numbers writes 7 as 7.0.
        given = given.removesuffix(".0")
        if len(self.first_ids) < _IDS_JUDGED:
            self.first_ids.append(given)
        return hash_of(given)

    def _insert(self, table: str, columns: Sequence[str], rows: list[Any]) -> None:
        marks = ", ".join("?" * len(columns))
        self._workspace.execute_many(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", rows)


def _are_counts(ids: Sequence[str]) -> bool:
    """Whether they end in numbers that are small, or lie close together."""
    numbers = [int(found[0]) for found in map(_LAST_NUMBER.search, ids) if found]
    if len(numbers) < len(ids):
        return False
    return all(number < 10**6 for number in numbers) or max(numbers) - min(numbers) <= _WIDEST_STEP * len(numbers)


@lru_cache(4096)
def _name_hash(name: str) -> int:
    return 0 if editions.is_missing(name) else hash_of(name.casefold())


def _author_hash(name: str) -> int:
    return 0 if is_nobody(name) else _name_hash(name)


def _without_remedy(warning: str) -> str:
    """Whoever reads a report has no options to give."""
    return warning.problem if isinstance(warning, Message) and warning.problem else warning


def _storable(cell: Any) -> Any:
    """Numbers stay numbers, for the workbook."""
    if (type(cell) is int and abs(cell) < 2**63) or (type(cell) is float and math.isfinite(cell)):
        return cell
    return as_unicode(cell) or None


def _as_key(cell: Any) -> str:
    """The same for 7, 7.0 and " 7", as different formats give one id. A record within a cell gives nothing."""
    if type(cell) is str:
        return cell.strip()
    if cell is None or isinstance(cell, dict | list):
        return ""
    return as_unicode(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()
