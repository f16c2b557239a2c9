"""A small SQLite file that every worker and thread may write to."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock

from jobun.errors import InputError


class SharedDatabase:
    """Holds no connection until it is used, so it may be made before a fork."""

    def __init__(self, path: Path, schema: str, *, durable: bool) -> None:
        self._path = path
        self._durable = durable
        self._lock = threading.Lock()
        self._connections: dict[int, sqlite3.Connection] = {}
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
            # SQLite does not wait for a worker that is switching to WAL at the same moment.
            with FileLock(f"{path}.lock"), closing(self._connect()) as connection:
                connection.executescript(f"PRAGMA journal_mode = WAL; {schema}")
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"cannot use {path}: {getattr(error, 'strerror', None) or error}") from None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            if os.getpid() not in self._connections:
                self._connections[os.getpid()] = self._connect()
            with self._connections[os.getpid()] as connection:
                connection.execute("BEGIN IMMEDIATE")
                yield connection

    def close(self) -> None:
        with self._lock:
            if connection := self._connections.pop(os.getpid(), None):
                connection.close()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, timeout=5, isolation_level=None, check_same_thread=False)
        connection.execute(f"PRAGMA synchronous = {'NORMAL' if self._durable else 'OFF'}")
        connection.execute("PRAGMA secure_delete = ON")
        return connection
