"""A workspace's file: opened to read, opened to change, or made for one report and gone after it."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from hashlib import blake2b
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from lifesent.analysis.listener import SILENT, Listener
from lifesent.errors import LifesentError
from lifesent.storage.atomic import PRIVATE_FILE, make_private_folder
from lifesent.storage.lock import locked
from lifesent.storage.scratch import using_temporary_folder
from lifesent.workspace import schema
from lifesent.workspace.migration import migrate

FILE_NAME = "workspace.sqlite"
_OLDEST_SQLITE = (3, 35)
"""The first with RETURNING and DROP COLUMN."""
_CACHE_KB = 8000
_ROWS_AT_ONCE, _MOST_VARIABLES = (512, 64, 8, 1), 32_766
_WAIT_SECONDS = 60
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_REFUSED = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM, sqlite3.SQLITE_BUSY)


class Workspace:
    """An open transaction. Work is done on the editions in the temporary table `chosen`, which `choose` fills."""

    def __init__(self, connection: sqlite3.Connection, folder: Path | None) -> None:
        self.folder = folder
        """None for a temporary one."""
        self.has_erased = False
        """Once set, the file is rewritten after the commit, so that no trace of what was deleted stays."""
        self.execute, self.execute_many = connection.execute, connection.executemany
        self.execute("CREATE TEMP TABLE chosen (edition INTEGER PRIMARY KEY)")

    def choose(self, query: str, values: Sequence[Any] = ()) -> int:
        """Make the editions that a query gives the chosen ones, and count them."""
        self.execute("DELETE FROM chosen")
        return self.execute(f"INSERT INTO chosen {query}", values).rowcount

    def value(self, query: str, values: Sequence[Any] = ()) -> Any:
        """The first cell of a query's result, or None."""
        return next(iter(self.execute(query, values).fetchone() or ()), None)

    def arrays(
        self, columns: Iterable[str], tables: str, values: Sequence[Any] | dict[str, Any] = ()
    ) -> list[np.ndarray]:
        """Columns of whole numbers, without NULLs. As one text each, they come five times as fast as by row."""
        joined = ", ".join(f"group_concat({column})" for column in columns)
        texts = self.execute(f"SELECT {joined} FROM {tables}", values).fetchone()
        return [np.fromstring(text or "", dtype=np.int64, sep=",") for text in texts]

    def insert(self, table: str, columns: Mapping[str, Sequence[Any]], on_conflict: str = "") -> None:
        """Rows that are given by column. NaN is stored as NULL.

        With many rows to a statement it is twice as fast, and other threads can run for as long as SQLite works.
        """
        cells, width = list(chain.from_iterable(zip(*columns.values(), strict=True))), len(columns)
        start = 0
        while left := (len(cells) - start) // width:
            # Each size of statement is compiled once and kept, so there must be few sizes.
            size = next(size for size in _ROWS_AT_ONCE if size <= left and size * width <= _MOST_VARIABLES)
            rows = ", ".join([f"({', '.join('?' * width)})"] * size)
            # FAIL spares SQLite a copy of each page that it changes. A fault undoes the whole transaction anyway.
            statement = f"INSERT OR FAIL INTO {table} ({', '.join(columns)}) VALUES {rows} {on_conflict}"
            self.execute(statement, cells[start : start + size * width])
            start += size * width

    def texts(self, editions: Sequence[int]) -> Iterator[str]:
        """In the same order."""
        query = "SELECT text FROM json_each(?) AS wanted CROSS JOIN texts ON edition = wanted.value"
        return (text for (text,) in self.execute(query, [json.dumps(editions)]))

    def setting(self, name: str) -> Any:
        """None if it was never set."""
        return json.loads(self.value("SELECT value FROM settings WHERE name = ?", [name]) or "null")

    def remember(self, **settings: Any) -> None:
        """Set some settings, to any values that JSON holds."""
        rows = [(name, json.dumps(value)) for name, value in settings.items()]
        self.execute_many("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)

    def set_aside(self, *tables: str) -> None:
        """Hide some of `schema.ANALYSIS` behind empty temporary tables, so that a report changes nothing stored."""
        for table in ("settings", *tables):
            self.execute(f"CREATE TEMP TABLE {table} {schema.ANALYSIS[table]}")
        self.execute("INSERT INTO temp.settings SELECT * FROM main.settings")


def is_workspace(folder: Path | None) -> bool:
    """Whether a path names one, and not a file or folder of reviews."""
    return folder is not None and os.path.isfile(folder / FILE_NAME)  # noqa: PTH113 (it may be too long for a name)


def hash_of(text: str) -> int:
    """64 bits, as SQLite holds them."""
    return hashes_of([text.encode(errors="surrogatepass")])[0]


def hashes_of(encoded: Iterable[bytes]) -> list[int]:
    """The same of many texts."""
    return np.frombuffer(b"".join([blake2b(one, digest_size=8).digest() for one in encoded]), ">i8").tolist()


@contextmanager
def temporary_workspace() -> Iterator[Workspace]:
    """SQLite unlinks its file as it opens it, so not even a kill leaves text behind."""
    with using_temporary_folder(), _connected("", None) as connection:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("BEGIN")
        _create_tables(connection)
        yield Workspace(connection, None)


@contextmanager
def reading_workspace(folder: Path) -> Iterator[Workspace]:
    """The workspace as it is now, whatever another process adds meanwhile. An older format is migrated first."""
    check_exists(folder)
    with _connected_to_read(folder) as connection:
        connection.execute("BEGIN")
        version = _format_version(connection, folder)
        if not version:
            raise LifesentError(f"{folder} holds no reviews yet. Add an export to it.", code="empty_workspace")
        if version == schema.FORMAT_VERSION:
            yield Workspace(connection, folder)
            return
        if not _can_write(folder):
            with using_temporary_folder(), _connected("", None) as copy:
                connection.backup(copy)
                copy.execute("BEGIN")
                migrate(copy, version)
                yield Workspace(copy, folder)
            return
    with changing_workspace(folder):
        pass
    with reading_workspace(folder) as workspace:
        yield workspace


@contextmanager
def changing_workspace(folder: Path, listener: Listener = SILENT) -> Iterator[Workspace]:
    """All of the block's changes are kept, or none."""
    check_usable(folder)
    make_private_folder(folder)
    file, waiting = folder / FILE_NAME, f"Waiting for another command to finish with {folder}."
    with locked(folder, lambda: listener.tell(waiting)):
        if not file.exists():
            # SQLite gives its side files the same mode.
            file.touch(PRIVATE_FILE)
            # The folder may lie in a repository, and must not be committed with it.
            (folder / ".gitignore").write_text("*\n", encoding="ascii")
        with _connected(_address(folder, "mode=rw"), folder) as connection:
            version = _format_version(connection, folder)
            # With a write-ahead log, reports go on during a long import.
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("BEGIN IMMEDIATE")
            if not version:
                _create_tables(connection)
            elif version < schema.FORMAT_VERSION:
                migrate(connection, version)
                _make_private(folder)
            workspace = Workspace(connection, folder)
            yield workspace
            listener.committing()
            connection.execute("COMMIT")
            if workspace.has_erased:
                _erase(connection, folder, listener)


def check_usable(folder: Path) -> None:
    """Stop unless the folder is new, empty or a workspace."""
    if is_workspace(folder) or not os.path.lexists(folder):
        return
    if not folder.is_dir() or not all(entry.name.startswith((".", FILE_NAME)) for entry in folder.iterdir()):
        raise LifesentError(
            f"{folder} exists and is not a workspace. Name a workspace, or a new folder.", code="not_a_workspace"
        )


def check_exists(folder: Path) -> None:
    """Stop unless the folder is a workspace."""
    if not is_workspace(folder):
        raise LifesentError(f"{folder} is not a workspace: it has no {FILE_NAME}.", code="not_a_workspace")


def _can_write(folder: Path) -> bool:
    return os.access(folder, os.W_OK) and os.access(folder / FILE_NAME, os.W_OK)


def _make_private(folder: Path) -> None:
    """Format 1 was created for all to read. Only a file's owner can change that."""
    for file in folder.glob(f"{FILE_NAME}*"):
        with suppress(OSError):
            file.chmod(PRIVATE_FILE)


@contextmanager
def _connected_to_read(folder: Path) -> Iterator[sqlite3.Connection]:
    if os.access(folder, os.W_OK) or (folder / f"{FILE_NAME}-wal").exists():
        with _connected(_address(folder, "mode=rw"), folder) as connection:
            yield connection
        return
    # Even a reader makes SQLite's two side files, unless it is told that nothing can change. The owner may write all
    # the same, and what is read meanwhile can be a mix of old and new pages.
    written_at = (folder / FILE_NAME).stat().st_mtime_ns
    try:
        with _connected(_address(folder, "immutable=1"), folder) as connection:
            yield connection
    finally:
        if (folder / FILE_NAME).stat().st_mtime_ns != written_at:
            problem = f"The workspace {folder} was changed by its owner while it was being read."
            raise LifesentError(f"{problem} Try again.", code="changed_workspace") from None


def _address(folder: Path, option: str) -> str:
    return f"{(folder / FILE_NAME).absolute().as_uri()}?{option}"


@contextmanager
def _connected(address: str, folder: Path | None) -> Iterator[sqlite3.Connection]:
    """Closing it rolls back whatever was not committed."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise LifesentError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and reports need 3.35 or later. "
            "Upgrade the system's SQLite, or use a Python from python.org or conda-forge.",
            code="old_sqlite",
        )
    try:
        with closing(sqlite3.connect(address, _WAIT_SECONDS, isolation_level=None, uri=True)) as connection:
            connection.execute(f"PRAGMA cache_size = -{_CACHE_KB}")
            yield connection
    except sqlite3.DatabaseError as error:
        if fault := _in_words(error, folder):
            raise fault from None
        raise


def _in_words(error: sqlite3.DatabaseError, folder: Path | None) -> LifesentError | None:
    """None for a fault of our own."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in _DAMAGED:
        return LifesentError(
            f"The workspace {folder} is damaged ({error}). Restore it from a copy, or add its exports to a new one.",
            code="damaged_workspace",
        )
    if code not in _NO_ROOM + _REFUSED:
        return None
    if not folder:
        problem = f"the temporary folder has no room ({error})."
        return LifesentError(f"{problem} Free some space there, or name another folder in TMPDIR.", code="no_room")
    remedy = "Free some space there and in the temporary folder" if code in _NO_ROOM else "Check its permissions"
    problem = f"The workspace {folder} cannot be used ({error}), and is left as it was."
    return LifesentError(f"{problem} {remedy}.", code="no_room" if code in _NO_ROOM else "unusable_workspace")


def _format_version(connection: sqlite3.Connection, folder: Path) -> int:
    """0 for a new file, and for one whose first import was cut short."""
    if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        return 0
    if connection.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
        raise LifesentError(f"{folder / FILE_NAME} is another program's database.", code="not_a_workspace")
    if (version := connection.execute("PRAGMA user_version").fetchone()[0]) > schema.FORMAT_VERSION:
        raise LifesentError(
            f"The workspace {folder} has format version {version}, and this lifesent reads up to "
            f"{schema.FORMAT_VERSION}. Upgrade lifesent.",
            code="newer_workspace",
        )
    return version


def _create_tables(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {schema.FORMAT_VERSION}")
    for statement in schema.USER_DATA:
        connection.execute(statement)
    for table, definition in schema.ANALYSIS.items():
        connection.execute(f"CREATE TABLE {table} {definition}")


def _erase(connection: sqlite3.Connection, folder: Path, listener: Listener) -> None:
    """Deleted rows are overwritten already, but the log and pages that were once split can hold stale copies."""
    try:
        connection.execute("VACUUM")
        is_read, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.OperationalError as error:
        listener.warn(
            f"{folder} could not be rewritten ({error}), so traces of the text may stay until the next removal."
        )
        return
    if is_read:
        listener.warn(f"another program is reading {folder}, so the text stays in the file until that has finished.")
