"""The SQLite file: its format, and a connection that is safe among threads and across forks."""

import os
import sqlite3
import threading
import weakref
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, TypeVar

from jobun.errors import LibraryError

T = TypeVar("T")

APPLICATION_ID = 0x4A4F424E  # "JOBN"

MIGRATIONS: list[tuple[str, ...]] = [
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        "CREATE TABLE library (identity TEXT NOT NULL, generation INTEGER NOT NULL)",
        "INSERT INTO library VALUES (lower(hex(randomblob(8))), 0)",
        """CREATE TABLE volume (
            number INTEGER PRIMARY KEY AUTOINCREMENT, law_id TEXT NOT NULL, revision TEXT NOT NULL, info BLOB NOT NULL,
            size INTEGER NOT NULL, digest TEXT NOT NULL, stamp TEXT NOT NULL, retired REAL)""",
        "CREATE UNIQUE INDEX one_text_a_revision ON volume (law_id, revision) WHERE retired IS NULL",
        "CREATE TABLE part (id INTEGER PRIMARY KEY, body BLOB NOT NULL)",
        """CREATE TABLE outlink (
            id INTEGER PRIMARY KEY, law TEXT NOT NULL, anchor TEXT NOT NULL, relation TEXT NOT NULL,
            body BLOB NOT NULL)""",
        "CREATE INDEX outlink_by_target ON outlink (law, anchor)",
        "CREATE TABLE headings (law_id TEXT PRIMARY KEY, text TEXT NOT NULL)",
    ),
]
"""Step N takes a library from format N - 1 to format N. Append only."""


def connect(path: Path, options: str) -> sqlite3.Connection:
    uri = f"{path.as_uri()}?{options}"
    return sqlite3.connect(uri, uri=True, timeout=30, isolation_level=None, check_same_thread=False)


def format_of(connection: sqlite3.Connection, path: Path) -> int:
    """0 for a file with nothing in it yet."""
    application, number, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if tables and application != APPLICATION_ID:
        raise LibraryError(f"{path} is not a Jobun library")
    if number > len(MIGRATIONS):
        raise LibraryError(
            f"the library at {path.parent} has format {number}, and this Jobun reads up to format {len(MIGRATIONS)}; "
            "upgrade Jobun"
        )
    return int(number)


def migrate(connection: sqlite3.Connection, path: Path) -> None:
    """Each step goes in whole or not at all. The caller holds the writer's lock."""
    done = format_of(connection, path)
    connection.execute("PRAGMA journal_mode = WAL")
    for number, statements in enumerate(MIGRATIONS[done:], done + 1):
        connection.execute("BEGIN IMMEDIATE")
        for statement in (*statements, f"PRAGMA user_version = {number}"):
            connection.execute(statement)
        connection.execute("COMMIT")


class Reader:
    """One connection, opened on demand and closed before a fork, which SQLite's locks would not survive."""

    def __init__(self, path: Path) -> None:
        self.path, self.folder = path, path.parent
        self._connection: sqlite3.Connection | None = None
        _readers.add(self)

    def rows(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        return self._read(lambda connection: connection.execute(query, values).fetchall())

    def format(self) -> int:
        return self._read(lambda connection: format_of(connection, self.path))

    def close(self) -> None:
        with _lock:
            if self._connection:
                self._connection.close()
                self._connection = None

    def _read(self, read: Callable[[sqlite3.Connection], T]) -> T:
        with _lock:
            self._connection = self._connection or self._open()
            if self._connection:
                return read(self._connection)
        # Such a connection would miss a later write, so it is never kept.
        with closing(connect(self.path, "immutable=1")) as connection:
            return read(connection)

    def _open(self) -> sqlite3.Connection | None:
        """None where the log's files can't be made (a full or read-only disk) and no log holds anything to read."""
        log, writable = Path(f"{self.path}-wal"), os.access(self.folder, os.W_OK)
        if not writable and not log.exists():
            return None
        with ExitStack() as stack:
            connection = stack.enter_context(closing(connect(self.path, "mode=rw" if writable else "mode=ro")))
            try:
                connection.execute("PRAGMA user_version").fetchall()
            except sqlite3.OperationalError:
                if log.exists() and log.stat().st_size:
                    raise
                return None
            stack.pop_all()
        return connection


_lock = threading.RLock()
_readers: weakref.WeakSet[Reader] = weakref.WeakSet()


def _before_fork() -> None:
    _lock.acquire()
    for reader in list(_readers):
        reader.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_parent=_lock.release, after_in_child=_lock.release)
