"""An export's rows, stored as editions of reviews."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from hashlib import file_digest
from itertools import count
from pathlib import Path, PurePath
from typing import Any

from lifesent.analysis.scoring import Scorer, batched
from lifesent.analysis.sources import Source
from lifesent.errors import Message
from lifesent.export.cells import as_unicode
from lifesent.reading import Record, ReviewFile, TornRow, getter
from lifesent.workspace import kept_columns
from lifesent.workspace.database import Workspace, hash_of
from lifesent.workspace.imports import identity
from lifesent.workspace.imports.identity import Tally
from lifesent.workspace.verdicts import CODES


@contextmanager
def opened_export(source: Source, scorer: Scorer) -> Iterator[ReviewFile]:
    """With its ratings and dates."""
    with source.open("optional", scorer.listener, titles=scorer.model.reads_titles) as file:
        file.check_date_order()
        scorer.advise_on_domain(file)
        yield file


def store_export(
    workspace: Workspace,
    file: ReviewFile,
    scorer: Scorer,
    columns: Sequence[str],
    path: Path | None = None,
    tags: Mapping[str, str] | None = None,
) -> tuple[int, Tally]:
    """Store the file's rows with these of its columns, and choose the editions that are new. Gives the import's id.

    `tags` are more columns, each with one value for every row.
    """
    tags = dict(tags or {})
    numbers = kept_columns.store_columns(workspace, _with_ratings(file, [*columns, *tags]))
    layout = file.layout.to_json() | {
        "kept_columns": numbers,
        "warnings": list(map(_without_remedy, file.layout.warnings)),
    }
    # The folders above a file may name its owner.
    name = as_unicode(PurePath(file.name).name or file.name)
    import_id = workspace.value(
        "INSERT INTO imports (file, checksum, added_at, layout) VALUES (?, ?, ?, ?) RETURNING id",
        [name, _checksum(path), datetime.now(UTC).isoformat(timespec="seconds"), json.dumps(layout)],
    )
    first_edition = 1 + (workspace.value("SELECT seq FROM sqlite_sequence WHERE name = 'editions'") or 0)
    rows = _RowStore(workspace, file, scorer, numbers, tags, first_edition)
    for records in batched(scorer.listener.progress(file, "Reading")):
        rows.store(records)
    if not identity.ids_are_sound(workspace, are_numbers=rows.are_ids_numbers):
        workspace.execute("UPDATE arrivals SET id_hash = NULL")
        scorer.listener.warn(
            f"{file.name}: the same {rows.id_column!r} stands for different reviews, so they are told apart by their "
            "text, date and rating instead."
        )
    tally = identity.admit_arrivals(workspace, import_id, first_edition)
    workspace.choose("SELECT id FROM editions WHERE id >= ?", [first_edition])
    return import_id, tally


class _RowStore:
    """Writes each row's text and cells as if it were new, and its numbers among the arrivals."""

    def __init__(
        self,
        workspace: Workspace,
        file: ReviewFile,
        scorer: Scorer,
        numbers: dict[str, int],
        tags: dict[str, str],
        first_edition: int,
    ) -> None:
        self._workspace, self._scorer, self._editions = workspace, scorer, count(first_edition)
        self._numbers = dict(sorted(numbers.items(), key=lambda item: item[1]))
        self._tags, columns = tags, [*file.columns, *tags]
        self._cell_getters = [getter(name, columns) for name in self._numbers]
        self._telling_getters = [getter(name, columns) for name in kept_columns.telling_apart(file, tags)]
        self.id_column = file.layout.id_column
        self._id_of = getter(self.id_column, file.columns) if self.id_column else lambda _: None
        self.are_ids_numbers = True
        identity.expect_arrivals(workspace)

    def store(self, records: list[Record]) -> None:
        texts, cells, arrivals = [], [], []
        for record, edition in zip(records, self._editions, strict=False):
            # In a torn row, the cell under any heading may be anything, even a person's name.
            fields = self._tags if type(record.fields) is TornRow else record.fields | self._tags
            own = [_storable(get(fields)) for get in self._cell_getters]
            texts.append((edition, record.text))
            cells.append((edition, *own))
            arrivals.append((edition, *self._facts(record, fields, own)))
        self._insert("texts", ["edition", "text"], texts)
        self._insert("cells", ["edition", *(f"c{number}" for number in self._numbers.values())], cells)
        self._insert("arrivals", identity.ARRIVING.split(", "), arrivals)

    def _facts(self, record: Record, fields: dict[str, Any], cells: list[Any]) -> tuple[Any, ...]:
        day = record.date.toordinal() if record.date else 0
        rated_in = self._numbers.get(record.labelled_by or "", 0)
        plain = (day, CODES[record.status], record.rating, rated_in, self._scorer.domain_of(record))
        given_id = _as_key(self._id_of(fields))
        self.are_ids_numbers &= not given_id or given_id.isdecimal()
        telling = [_as_key(get(fields)).casefold() for get in self._telling_getters]
        text_hash = hash_of(record.text)
        content_hash = hash_of(f"{text_hash} {day} {float(record.rating or 0)} {telling}")
        row_hash = hash_of(f"{content_hash} {given_id} {plain} {cells}")
        id_hash = hash_of(given_id) if given_id else None
        return record.row, *plain, len(record.text), text_hash, id_hash, content_hash, row_hash

    def _insert(self, table: str, columns: list[str], rows: list[Any]) -> None:
        marks = ", ".join("?" * len(columns))
        self._workspace.execute_many(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", rows)


def _with_ratings(file: ReviewFile, columns: Sequence[str]) -> list[str]:
    """A report names the column that each verdict comes from."""
    return list(dict.fromkeys([*columns, *filter(None, (file.layout.label_column, file.layout.rating_column))]))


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
    if isinstance(cell, dict | list):
        return ""
    return as_unicode(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


def _checksum(path: Path | None) -> str | None:
    """None for a folder, a pipe or reviews in memory."""
    if not path or not path.is_file():
        return None
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
