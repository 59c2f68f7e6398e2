"""An export's rows, each stored as an edition of a review of its own until it is matched with another."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from hashlib import file_digest
from itertools import chain, islice, repeat
from pathlib import Path, PurePath
from typing import Any

from lifesent.analysis.scoring import Scorer, with_progress
from lifesent.analysis.sources import Source
from lifesent.errors import Message
from lifesent.export.cells import as_unicode
from lifesent.reading import Block, Recall, Record, ReviewFile, TextBatch
from lifesent.scrubbing.names import is_nobody, names_in
from lifesent.workspace import kept_columns
from lifesent.workspace.database import Workspace, hash_of, hashes_of
from lifesent.workspace.imports import editions, repeats
from lifesent.workspace.imports.stored import Origin
from lifesent.workspace.stored_scores import model_hash, store_scores
from lifesent.workspace.verdicts import CODES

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
    batches = with_progress(file.batches(), scorer.listener, "Reading")
    if first_edition == 1 and scorer.is_quick:
        # No row can be known already, so each is scored on another core while it is stored.
        model = model_hash(workspace, scorer)
        for batch, answers in scorer.score_each(batches, len(file.columns)):
            store_scores(workspace, scorer, model, store.store(batch), answers)
    else:
        for batch in batches:
            store.store(batch)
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


@dataclass
class _RowStore:
    """Writes each row's text, cells and numbers, a column at a time."""

    workspace: Workspace
    file: ReviewFile
    scorer: Scorer
    numbers: Mapping[str, int]
    origin: Origin
    import_id: int
    first_ids: list[str] = field(default_factory=list)

    def store(self, batch: TextBatch) -> range:
        """Gives their editions."""
        block, texts, records = batch.block, batch.texts, self.file.records(batch)
        first = next_edition(self.workspace)
        ids = range(first, first + len(texts))
        authors = [self._column(block, name) for name in self.file.author_columns]
        names = list(map(names_in, texts, zip(*authors, strict=True))) if authors else [None] * len(ids)
        self.workspace.insert("texts", {"edition": ids, "text": texts, "names": names})

        kept = sorted(self.numbers, key=self.numbers.__getitem__)
        cells = {f"c{self.numbers[name]}": list(map(_storable, self._column(block, name))) for name in kept}
        self.workspace.insert("cells", {"edition": ids, **cells})

        text_hashes = hashes_of(text.encode(errors="surrogatepass") for text in texts)
        said: dict[str, list[Any]] = {
            "day": [record.date.toordinal() if record.date else 0 for record in records],
            "by_stars": [CODES[record.status] for record in records],
            "rating": [record.rating for record in records],
            "rated_in": [self.numbers.get(record.labelled_by or "", 0) for record in records],
            "domain": list(map(self.scorer.domain_of, records)),
        }
        clues = self._clues(block, records, said["day"])
        columns: dict[str, Sequence[Any]] = {
            "id": ids,
            "review": ids,
            "is_current": [1] * len(ids),
            "import_id": [self.import_id] * len(ids),
            "row": block.numbers,
            "length": list(map(len, texts)),
            "text_hash": text_hashes,
            "row_hash": self._row_hashes(text_hashes, said.values(), clues.values(), cells.values()),
        }
        self.workspace.insert("editions", columns | said | clues)
        return ids

    def _column(self, block: Block, name: str | None) -> list[Any]:
        if name is None or name in self.origin.tags:
            return [self.origin.tags.get(name or "")] * len(block.numbers)
        cells = list(block.column(name))
        # In a torn row, the cell under any heading may be anything, even a person's name.
        for place in block.torn():
            cells[place] = None
        return cells

    def _clues(self, block: Block, records: list[Record], days: list[Any]) -> dict[str, list[Any]]:
        def keys(name: str | None) -> list[str]:
            return list(map(_as_key, self._column(block, name))) if name else [""] * len(records)

        # A data frame with a gap in a column of whole numbers writes 7 as 7.0.
        ids = ["" if _NO_ID.fullmatch(key) else key.removesuffix(".0") for key in keys(self.file.layout.id_column)]
        self.first_ids += islice(filter(None, ids), _IDS_JUDGED - len(self.first_ids))
        id_hashes = iter(self._hashes(filter(None, ids)))
        spans = [record.days or (day, day) for record, day in zip(records, days, strict=True)]
        return {
            "id_hash": [next(id_hashes) if one else None for one in ids],
            "body_hash": self._hashes((record.body or record.text for record in records), without=_RESPELT),
            "author_hash": list(map(_author_hash, keys(next(iter(self.file.author_columns), None)))),
            "product_hash": list(map(_name_hash, keys(self.origin.product_column))),
            # A time of midnight is only a day.
            "minute": [one.instant // 60 if one.instant and one.instant % _DAY_SECONDS else 0 for one in records],
            "first_day": [first for first, _ in spans],
            "last_day": [last for _, last in spans],
        }

    def _hashes(self, texts: Iterable[str], without: bytes = b"") -> list[int]:
        """A temporary workspace ends with its process, so Python's own hash will do, which is far quicker."""
        encoded = (text.encode(errors="surrogatepass").translate(None, without) for text in texts)
        return hashes_of(encoded) if self.workspace.folder else list(map(hash, encoded))

    def _row_hashes(self, text_hashes: list[int], *groups: Iterable[list[Any]]) -> list[int]:
        """Of what the row says, its clues and its cells."""
        if not self.workspace.folder:
            return list(map(hash, zip(text_hashes, *chain.from_iterable(groups), strict=True)))
        # A group without columns still has a row for each text.
        rows = zip(text_hashes, *(chain(zip(*group, strict=True), repeat(())) for group in groups), strict=False)
        return self._hashes(f"{text_hash} {said} {clues} {list(cells)}" for text_hash, said, clues, cells in rows)


def _are_counts(ids: Sequence[str]) -> bool:
    """Whether they end in numbers that are small, or lie close together."""
    numbers = [int(found[0]) for found in map(_LAST_NUMBER.search, ids) if found]
    if len(numbers) < len(ids):
        return False
    return all(number < 10**6 for number in numbers) or max(numbers) - min(numbers) <= _WIDEST_STEP * len(numbers)


@lru_cache(4096)
def _name_hash(name: str) -> int:
    return 0 if editions.is_missing(name) else hash_of(name.casefold())


@lru_cache(4096)
def _author_hash(name: str) -> int:
    return 0 if is_nobody(name) else _name_hash(name)


def _without_remedy(warning: str) -> str:
    """Whoever reads a report has no options to give."""
    return warning.problem if isinstance(warning, Message) and warning.problem else warning


def _storable(cell: Any) -> Any:
    """Numbers stay numbers, for the workbook."""
    if type(cell) is str and cell.isascii():
        return cell or None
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
