"""Opens and writes a Tantivy index whose documents each belong to a `volume`."""

import json
import os
import shutil
import tempfile
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

import tantivy
from tantivy import Query

from jobun.errors import LibraryError
from jobun.index.storage.local import index_files
from jobun.index.storage.local.index_files import MANAGED, META, READERS_LOCK
from jobun.plumbing.retrying import BusyError, with_retries

_WRITER_PAUSES = (0.05, 0.2, 1.0, 3.0)
"""Seconds to wait for another user's writer to share the list that it has just replaced."""
_Test = Callable[[tantivy.Searcher], bool]


class DamageError(LibraryError):
    def __init__(self) -> None:
        super().__init__("the search index is damaged; it is rebuilt from the stored laws, so ask again shortly")


class TantivyCall:
    """On bytes that it did not write, Tantivy raises ValueError or panics, and a panic is no `Exception`."""

    def __init__(self, on_damage: Callable[[], None] = lambda: None) -> None:
        self._on_damage = on_damage

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, ValueError) or type(error).__name__ == "PanicException":
            self._on_damage()
            raise DamageError from error


def open_index(folder: Path, schema: tantivy.Schema, is_whole: _Test = lambda _: True) -> tantivy.Searcher | None:
    """None where the index is missing, damaged or not whole. One that may not be read is an error."""
    index_files.share(folder)
    try:
        return with_retries(lambda: _open_whole(folder, schema, is_whole), _WRITER_PAUSES)
    except FileNotFoundError:
        return None


def _open_whole(folder: Path, schema: tantivy.Schema, is_whole: _Test) -> tantivy.Searcher | None:
    meta = _read_meta(folder)
    with suppress(FileNotFoundError, DamageError), TantivyCall():
        if index_files.are_intact(folder, meta):
            searcher = _open(folder, schema) if _may_lock(folder) else _open_read_only(folder, schema, meta)
            if is_whole(searcher):
                return searcher
    # A merge may have taken files away while they were being read.
    return None if meta == _read_meta(folder) else _open_whole(folder, schema, is_whole)


def _read_meta(folder: Path) -> bytes:
    try:
        return (folder / META).read_bytes()
    except PermissionError as error:
        cause = f"{error.filename} is closed to this user; run `jobun list` once as its owner, or chmod it"
        raise BusyError(PermissionError(cause)) from None


def _may_lock(folder: Path) -> bool:
    paths = (folder, folder / MANAGED, folder / READERS_LOCK)
    return all(os.access(path, os.R_OK | os.W_OK) for path in paths if path.exists())


def _open(folder: Path, schema: tantivy.Schema) -> tantivy.Searcher:
    index = tantivy.Index.open(str(folder))
    if index.schema != schema:
        raise DamageError
    index.config_reader("manual")
    return index.searcher()


def _open_read_only(folder: Path, schema: tantivy.Schema, meta: bytes) -> tantivy.Searcher:
    """Tantivy writes a lock file even to read, so it is shown the segments through a folder of links."""
    with tempfile.TemporaryDirectory() as links:
        Path(links, META).write_bytes(meta)
        for path in folder.iterdir():
            if path.name != META and not path.name.startswith("."):
                Path(links, path.name).symlink_to(path)
        return _open(Path(links), schema)


class VolumeWriter:
    def __init__(self, folder: Path, schema: tantivy.Schema, memory: int, *, afresh: bool) -> None:
        if afresh:
            shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(exist_ok=True)
        index = tantivy.Index(schema, str(folder))
        index.config_reader("manual")
        _drop_unfinished_deletions(folder)
        self._folder, self._schema, self._writer = folder, schema, index.writer(memory, 1)

    def delete(self, numbers: Collection[int]) -> None:
        if numbers:
            self._writer.delete_documents_by_query(among(self._schema, numbers))

    def commit(self) -> None:
        self._writer.commit()
        index_files.share(self._folder)

    def close(self) -> None:
        """Drops what was not committed, and lets go of Tantivy's own lock."""
        try:
            self._writer.wait_merging_threads()
        finally:
            index_files.share(self._folder)


def _drop_unfinished_deletions(folder: Path) -> None:
    """A killed commit leaves files under the very names that the next one will want, and Tantivy won't overwrite."""
    committed = json.loads((folder / META).read_bytes())["opstamp"]
    for path in folder.glob("*.*.del"):
        if int(path.suffixes[0][1:]) > committed:
            path.unlink()


def among(schema: tantivy.Schema, numbers: Collection[int]) -> Query:
    return Query.const_score_query(Query.term_set_query(schema, "volume", list(numbers)), 0.0)
