"""A library of laws: open it, change it, and take a shelf to read from."""

import logging
import os
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import NamedTuple, Self

from jobun.errors import JobunError, LibraryError, NotFoundError
from jobun.index.bank.rows import parse_rows
from jobun.index.building.editing import Editor, packed
from jobun.index.building.report import AddReport, Progress
from jobun.index.building.stamps import is_current
from jobun.index.operator_notes import OperatorNote, notes_key, pack_notes, stored_notes
from jobun.index.shelf import Shelf
from jobun.index.storage.cache import BoundedCache
from jobun.index.storage.packing import digest_of
from jobun.index.storage.reader import SnapshotReader
from jobun.index.storage.store import UNINDEXED, PhraseIndex, Snapshot, Store, Volume
from jobun.statute.dates import today
from jobun.statute.model import READER_VERSION, Law, LawInfo

_DAYS_KEPT = 3
WRITER_WAIT_SECONDS = 10.0
_REBUILD_WAIT_SECONDS = 900.0

log = logging.getLogger(__name__)


def open_store(location: str | Path | None) -> Store:
    location = location or os.environ.get("JOBUN_LIBRARY")
    if not location:
        from platformdirs import user_data_path

        location = user_data_path("jobun", appauthor=False) / "library"
    # A Path drops one of the two slashes, and must not become a folder with a password for its name.
    if "://" in str(location) or str(location).lower().startswith(("http:", "https:")):
        return _open_cluster(str(location))
    from jobun.index.storage.local.store import LocalStore

    return LocalStore(Path(location).expanduser())


def _open_cluster(address: str) -> Store:
    from jobun.index.storage.opensearch.settings import read_settings

    settings = read_settings(address, os.environ)
    try:
        from jobun.index.storage.opensearch.store import ClusterStore
    except ModuleNotFoundError as error:
        raise LibraryError("a library in OpenSearch needs an extra: pip install 'jobun[opensearch]'") from error
    return ClusterStore(settings)


class _View(NamedTuple):
    version: str
    reader: SnapshotReader
    shelves: BoundedCache[date, Shelf]


class Library:
    """Safe to share among threads and to open before a fork."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._view: _View | None = None
        self._rebuilder: threading.Thread | None = None
        self._mender: threading.Thread | None = None
        self._has_told_of_scans = False

    @classmethod
    def open(cls, location: str | Path | None = None, *, create: bool = False) -> Self:
        """`location`, else JOBUN_LIBRARY, else the user's data folder. A new one is written with its first law."""
        store = open_store(location)
        if not create and not store.version():
            store.close()
            raise LibraryError(f"there is no library at {store.location}; make one with `jobun add`")
        return cls(store)

    @property
    def location(self) -> str:
        return self._store.location

    def shelf(self, as_of: date | None = None) -> Shelf:
        """The laws in force on a day, today by default. The same object until the library or the day changes."""
        view = self._view
        if view is None or view.version != self._store.version():
            view = self._view = self._refreshed(view)
        day = as_of or today()
        shelf = view.shelves.get(day)
        return shelf or view.shelves.put(day, Shelf(view.reader, day, self._store.headings, self._on_scan))

    def names(self) -> Shelf:
        """Today's shelf as it is stored, for finding laws by name even when the index cannot be rebuilt."""
        return Shelf(SnapshotReader(self._store.snapshot()), today())

    def revisions(self) -> list[LawInfo]:
        """All that is stored, in force or not, by law id and then oldest first."""
        held = SnapshotReader(self._store.snapshot()).revisions
        return [volume.info for law_id in sorted(held) for volume in held[law_id]]

    def add(
        self,
        sources: str | Path | Iterable[str | Path],
        *,
        revision: date | None = None,
        title: str | None = None,
        workers: int | None = None,
        progress: Progress | None = None,
    ) -> AddReport:
        """Adds files, folders, archives, and laws from e-Gov by title or id. What cannot be read is in the report.

        `revision` is the day that files came into force; from e-Gov, the text in force on that day is taken.
        """
        from jobun.index.building import adding

        listed = [sources] if isinstance(sources, str | Path) else list(sources)
        if not listed:
            return AddReport()
        with self.editing() as editor:
            jobs = adding.check_title(title, adding.jobs_of(listed, revision, title and title.strip()))
            report = adding.add_jobs(editor, jobs, workers, adding.counting(progress, listed))
        if report.laws:
            self._prepare_bank()
        return report

    def update(self, laws: Iterable[LawInfo] = (), *, progress: Progress | None = None) -> AddReport:
        """Fetches from e-Gov the new and coming revisions of these laws, or of all."""
        from jobun.index.building.updating import update

        with self.editing() as editor:
            law_ids = dict.fromkeys(editor.before.volume(law).info.law_id for law in laws)
            return update(editor, list(law_ids), today(), progress)

    def put(self, law: Law) -> bool:
        """Stores one revision, in place of the same one if it is there. False if that changed nothing."""
        with self.editing() as editor:
            if editor.has(law.info, digest_of(law)):
                return False
            editor.put(packed(law))
        return True

    def remove(self, *revisions: LawInfo) -> None:
        """Removes these revisions, all at once. A law's headings and notes go with its last revision."""
        with self.editing() as editor:
            for info in revisions:
                editor.remove(editor.before.volume(info).info)
            for law_id in {info.law_id for info in revisions}:
                if not any(editor.held(volume.info) for volume in editor.before.revisions[law_id]):
                    editor.set_headings(law_id, "")
                    editor.set_headings(notes_key(law_id), "")

    def headings(self, law_id: str) -> str:
        """The user's heading file for a law; empty if there is none."""
        return self._store.headings().get(law_id, "")

    def set_headings(self, law_id: str, text: str) -> None:
        """Keeps a heading file with a law, for all its revisions. An empty text removes it."""
        with self.editing() as editor:
            if law_id not in editor.before.revisions:
                raise NotFoundError(f"no law in the library has the id {law_id}")
            parse_rows(text)
            editor.set_headings(law_id, text)
        self._prepare_bank()

    def notes(self) -> dict[str, list[OperatorNote]]:
        """The operator's notes by law id, the expired ones too."""
        files, law_ids = self._store.headings(), SnapshotReader(self._store.snapshot()).revisions
        return {law_id: stored_notes(files, law_id) for law_id in law_ids if notes_key(law_id) in files}

    def set_notes(self, notes: Mapping[str, Sequence[OperatorNote]]) -> None:
        """Puts these in place of each law's notes, all at once."""
        with self.editing() as editor:
            for law_id, its in notes.items():
                if law_id not in editor.before.revisions:
                    raise NotFoundError(f"no law in the library has the id {law_id}")
                editor.set_headings(notes_key(law_id), pack_notes(its))

    def reindex(self, *, workers: int | None = None, progress: Progress | None = None, outdated: bool = False) -> int:
        """Resolves and indexes all stored revisions anew, or only what is `outdated`, and gives their number."""
        from jobun.index.building.rebuilding import index_phrases, rebuild

        with self.editing() as editor:
            snapshot = editor.before.snapshot
            volumes = _outdated(snapshot) if outdated else snapshot.volumes
            rebuild(editor, volumes, workers, progress, afresh=not outdated)
            return len(volumes) + index_phrases(editor, progress)

    def index_phrases(self, *, progress: Progress | None = None, wait: float | None = None) -> int:
        """Adds to the phrase index the revisions that it lacks, and gives their number. Nothing else is redone."""
        from jobun.index.building.rebuilding import index_phrases

        with self.editing(wait) as editor:
            return index_phrases(editor, progress)

    def reindex_in_background(self) -> threading.Thread:
        """Brings what is outdated up to date, while the old index serves. Call it after any fork."""
        if not (self._rebuilder and self._rebuilder.is_alive()):
            self._rebuilder = threading.Thread(target=self._reindex_quietly, name="reindex", daemon=True)
            self._rebuilder.start()
        return self._rebuilder

    @contextmanager
    def editing(self, wait: float | None = None) -> Iterator[Editor]:
        """The right to write. Changes are committed on leaving, unless by an exception."""
        with self._store.writer(WRITER_WAIT_SECONDS if wait is None else wait) as writer:
            editor = Editor(self._store, writer)
            yield editor
            editor.commit()

    def close(self) -> None:
        """Waits for a phrase index that is being mended."""
        if self._mender:
            self._mender.join()
        self._view = None
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _prepare_bank(self) -> None:
        from jobun.learning.encoders.runtime import installed_encoders

        encoders = installed_encoders()
        shelf = Shelf(SnapshotReader(self._store.snapshot()), today(), self._store.headings)
        try:
            shelf.bank.prepare(encoders.sentences if encoders else None)
        except JobunError as error:  # the change itself is committed, and must be reported
            log.warning("%s", error)

    def _refreshed(self, view: _View | None) -> _View:
        """Only opening a library whose index is lost waits for a rebuild, for nothing else could serve."""
        snapshot = self._store.snapshot()
        if _is_lost(snapshot):
            if view:
                self.reindex_in_background()
                return view._replace(version=snapshot.version)
            log.warning(
                "The search index is lost or damaged; rebuilding the index of %s from the stored laws.", self.location
            )
            self._reindex_outdated(_REBUILD_WAIT_SECONDS)
            snapshot = self._store.snapshot()
        elif not view and (outdated := len(_outdated(snapshot))):
            log.warning(
                "%d of the laws were indexed by another release and answer as they are; "
                "`jobun reindex --outdated` brings them up to date.",
                outdated,
            )
            if any(volume.info.reader_version < READER_VERSION for volume in snapshot.volumes):
                log.warning("`jobun list --add-again` says which laws would gain from being added again.")
        return _View(snapshot.version, SnapshotReader(snapshot), BoundedCache(_DAYS_KEPT))

    def _reindex_outdated(self, wait: float) -> None:
        from jobun.index.building.rebuilding import rebuild

        with self.editing(wait) as editor:
            # Readers of a lost index still hold the old volumes, whose text a commit would soon clear away.
            is_read = _is_lost(editor.before.snapshot) and self._view is not None
            rebuild(editor, _outdated(editor.before.snapshot), None, _log_progress, in_one_commit=is_read)

    def _on_scan(self, index: PhraseIndex) -> None:
        """A search never gives a library its first phrase index, whose files would then be the searcher's."""
        if not self._has_told_of_scans:
            self._has_told_of_scans = True
            log.warning(
                "The phrase index lacks %d of the laws, so search reads their text, which is slower; %s`jobun reindex "
                "--phrases` adds them.",
                len(index.lacking()),
                "it is mended now if the library can be written, or else " if index.is_kept else "",
            )
        if index.is_kept and not (self._mender and self._mender.is_alive()):
            mender = threading.Thread(target=self._reindex_quietly, kwargs={"only_phrases": True}, daemon=True)
            mender.start()
            self._mender = mender

    def _reindex_quietly(self, *, only_phrases: bool = False) -> None:
        try:
            snapshot = self._store.snapshot()
            if not _is_lost(snapshot) and snapshot.phrases.lacking():
                self.index_phrases(wait=0)
            if not only_phrases and _outdated(snapshot):
                self._reindex_outdated(wait=0)
        except JobunError as error:  # often another worker of the same server, which is then doing it
            log.info("The index was not rebuilt here: %s", error)


def _is_lost(snapshot: Snapshot) -> bool:
    return any(volume.stamp == UNINDEXED for volume in snapshot.volumes)


def _outdated(snapshot: Snapshot) -> list[Volume]:
    return [volume for volume in snapshot.volumes if not is_current(volume)]


def _log_progress(done: int, total: int | None, _: str) -> None:
    if done % 250 == 0:
        log.warning("Rebuilt %d of %d.", done, total)
