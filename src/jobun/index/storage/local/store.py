"""The `Store` of a folder."""

import shutil
import sqlite3
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import tantivy
from msgspec import DecodeError, msgpack

from jobun.errors import LibraryError
from jobun.index.storage.local import database, index_files
from jobun.index.storage.local.disks import refuse_network_share
from jobun.index.storage.local.phrases import LocalPhrases
from jobun.index.storage.local.search import LocalSearcher, open_searcher
from jobun.index.storage.local.writer import ROW_BITS, LocalWriter
from jobun.index.storage.store import UNINDEXED, Searcher, Volume, Writer
from jobun.statute.model import LawInfo

DATABASE = "library.sqlite"
SEARCH = "search-index"
PHRASES = "phrase-index"
LOCK = "writer.lock"
_INFO = msgpack.Decoder(LawInfo)
_MOST_VALUES = 500


class LocalStore:
    def __init__(self, folder: Path) -> None:
        self.location = str(folder)
        self._folder = folder.absolute()
        self._reader = database.Reader(self._folder / DATABASE)
        self._file: tuple[int, int] | None = None
        self._doubts = 0
        index_files.forget_checks()
        with _reporting(self._folder):
            refuse_network_share(folder)
            if self._folder.exists() and not self._folder.is_dir():
                raise LibraryError(f"{folder} is a file; a library is a folder")
            outdated = self._exists() and 0 < self._reader.format() < len(database.MIGRATIONS)
        if outdated:
            with self.writer(wait=600):
                pass  # a writer migrates before it starts

    def version(self) -> str:
        with _reporting(self._folder):
            if not self._exists() or not self._reader.format():
                return ""
            identity, generation = self._reader.rows("SELECT identity, generation FROM library")[0]
        return f"{identity}/{generation}/{self._doubts}" if generation else ""

    def snapshot(self) -> "LocalSnapshot":
        while version := self.version():
            with _reporting(self._folder):
                rows = self._reader.rows("SELECT number, info, size, digest, stamp FROM volume WHERE retired IS NULL")
                volumes = [Volume(number, _INFO.decode(info), *rest) for number, info, *rest in rows]
                index = open_searcher(self._folder / SEARCH, [one for one in volumes if one.stamp != UNINDEXED])
            # A commit in between may have deleted documents that these volumes need.
            if version == self.version():
                volumes = volumes if index else [replace(volume, stamp=UNINDEXED) for volume in volumes]
                return self._snapshot_of(version, volumes, index)
        return self._snapshot_of("", [], None)

    def headings(self) -> Mapping[str, str]:
        with _reporting(self._folder):
            return dict(self._reader.rows("SELECT law_id, text FROM headings")) if self.version() else {}

    @contextmanager
    def writer(self, wait: float) -> Iterator[Writer]:
        with _reporting(self._folder), self._locked(wait), ExitStack() as stack:
            connection = stack.enter_context(closing(database.connect(self._reader.path, "mode=rwc")))
            database.migrate(connection, self._reader.path)
            connection.execute("PRAGMA cache_size = -64000")
            connection.execute("PRAGMA journal_size_limit = 0")
            index_files.forget_checks()  # a merge would give damaged bytes a good checksum
            try:
                writer = LocalWriter(
                    connection, self._folder / SEARCH, self._folder / PHRASES, index_lost=not self.snapshot().index
                )
                yield stack.enter_context(closing(writer))
            except ValueError as error:  # all that Tantivy raises
                raise _failure(self._folder, error) from error

    def close(self) -> None:
        self._reader.close()

    def _snapshot_of(self, version: str, volumes: Sequence[Volume], index: tantivy.Searcher | None) -> "LocalSnapshot":
        watch = index_files.Watch(self._folder / SEARCH)
        return LocalSnapshot(version, volumes, self._reader, index, watch, self._doubt_index)

    def _doubt_index(self) -> None:
        """After a search has failed. The version changes, so the library takes a new snapshot, which is checked."""
        index_files.forget_checks()
        self._doubts += 1

    def _exists(self) -> bool:
        """Also notices a library that was deleted and built anew under a running server."""
        try:
            status = self._reader.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return False
        if self._file != (status.st_dev, status.st_ino):
            self._reader.close()
            self._file = (status.st_dev, status.st_ino)
        return True

    @contextmanager
    def _locked(self, wait: float) -> Iterator[None]:
        """Holds the lock, which dies with its process, and clears away a library that never had a commit."""
        from filelock import FileLock, Timeout

        new_folders = [folder for folder in (self._folder, *self._folder.parents) if not folder.exists()]
        self._folder.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self._folder / LOCK).acquire(timeout=wait)
        except Timeout:
            raise LibraryError(f"another process is writing to {self.location}; try again when it is done") from None
        with lock:
            if not self._exists() and (self._folder / SEARCH).exists():
                raise LibraryError(f"{self.location} has lost {DATABASE}; restore it, or delete the folder")
            is_new = not self.version()
            try:
                yield
            finally:
                with suppress(OSError):
                    if is_new and not self._has_commit():
                        self._clear(new_folders)

    def _has_commit(self) -> bool:
        try:
            return bool(self.version())
        except LibraryError:
            # A full disk can leave the new file unreadable. Until Tantivy holds a segment, nothing was committed.
            return any((self._folder / SEARCH).glob("*.idx"))

    def _clear(self, new_folders: Sequence[Path]) -> None:
        self._reader.close()
        for name in (SEARCH, PHRASES):
            shutil.rmtree(self._folder / name, ignore_errors=True)
        for name in (f"{DATABASE}-wal", f"{DATABASE}-shm", DATABASE, LOCK):
            (self._folder / name).unlink(missing_ok=True)
        for folder in new_folders:
            folder.rmdir()


@dataclass(frozen=True)
class LocalSnapshot:
    version: str
    volumes: Sequence[Volume]
    reader: database.Reader
    index: tantivy.Searcher | None
    watch: index_files.Watch
    on_damage: Callable[[], None]

    def chunks(self, wanted: Sequence[tuple[int, int]]) -> list[bytes]:
        ids = [number << ROW_BITS | index for number, index in wanted]
        found: dict[int, bytes] = {}
        with _reporting(self.reader.folder):
            for start in range(0, len(ids), _MOST_VALUES):
                some = ids[start : start + _MOST_VALUES]
                found.update(self.reader.rows(f"SELECT id, body FROM part WHERE id IN ({_marks(some)})", some))
        if len(found) < len(set(ids)):
            raise LibraryError("this text has since been replaced in the library; ask again")
        return [found[row] for row in ids]

    def outlinks(
        self, laws: Collection[str], anchors: Collection[str], relations: Collection[str]
    ) -> list[tuple[int, bytes]]:
        with _reporting(self.reader.folder):
            return self.reader.rows(
                f"SELECT id >> {ROW_BITS}, body FROM outlink WHERE law IN ({_marks(laws)}) "
                f"AND anchor IN ({_marks(anchors)}) AND relation IN ({_marks(relations)})",
                [*laws, *anchors, *relations],
            )

    def searcher(self, volumes: Sequence[Volume]) -> Searcher:
        if self.index is None:
            raise LibraryError("the search index is lost; run `jobun reindex`")
        return LocalSearcher(self.index, volumes, self.watch, self.on_damage)

    @cached_property
    def phrases(self) -> LocalPhrases:
        return LocalPhrases(self.reader.folder / PHRASES, self.volumes)


def _marks(values: Collection[object]) -> str:
    return ",".join("?" * len(values))


@contextmanager
def _reporting(folder: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError, DecodeError) as error:
        raise _failure(folder, error) from error


def _failure(folder: Path, error: Exception) -> LibraryError:
    cause = " ".join(str(getattr(error, "strerror", None) or error).split())
    if isinstance(error, DecodeError) or type(error) is sqlite3.DatabaseError:
        return LibraryError(f"the library at {folder} is damaged ({cause}); restore it, or add its laws to a new one")
    with suppress(OSError):
        if "read-only" not in cause.lower() and shutil.disk_usage(folder).free < 1 << 20:
            cause = "the disk is full"
    return LibraryError(f"cannot use the library at {folder}: {cause}")
