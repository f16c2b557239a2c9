"""A library of laws: open it, change it, and take a shelf to read from."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date, datetime, timedelta, timezone
from pathlib import Path
from typing import Self

from jobun.errors import LibraryError, NotFoundError
from jobun.index.cache import BoundedCache
from jobun.index.catalogue import Catalogue
from jobun.index.documents import analyser_stamp
from jobun.index.editing import Editor, packed, repacked
from jobun.index.packing import digest_of
from jobun.index.report import AddReport, Progress
from jobun.index.shelf import DatedShelf
from jobun.index.store import UNINDEXED, Store, Volume
from jobun.statute.model import Law, LawInfo

_JAPAN = timezone(timedelta(hours=9))
_DAYS_KEPT = 8
WRITER_WAIT_SECONDS = 10.0
_REBUILD_WAIT_SECONDS = 900.0

log = logging.getLogger(__name__)


def today() -> date:
    """Laws come into force at midnight in Japan, wherever the server stands."""
    return datetime.now(_JAPAN).date()


def open_store(location: str | Path | None) -> Store:
    location = location or os.environ.get("JOBUN_LIBRARY")
    if not location:
        from platformdirs import user_data_path

        location = user_data_path("jobun", appauthor=False) / "library"
    # A Path drops one of the two slashes, and must not become a folder with a password for its name.
    if "://" in str(location) or str(location).lower().startswith(("http:", "https:")):
        return _open_cluster(str(location))
    from jobun.index.local.store import LocalStore

    return LocalStore(Path(location).expanduser())


def _open_cluster(address: str) -> Store:
    from jobun.index.cluster.settings import read_settings

    settings = read_settings(address, os.environ)
    try:
        from jobun.index.cluster.store import ClusterStore
    except ModuleNotFoundError as error:
        raise LibraryError("a library in OpenSearch needs an extra: pip install 'jobun[opensearch]'") from error
    return ClusterStore(settings)


class Library:
    """Safe to share among threads and to open before a fork."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._view: tuple[Catalogue, BoundedCache[date, DatedShelf]] | None = None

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

    def shelf(self, as_of: date | None = None) -> DatedShelf:
        """The laws in force on a day, today by default. The same object until the library or the day changes."""
        view = self._view
        if view is None or view[0].snapshot.version != self._store.version():
            view = self._view = (self._searchable(first=view is None), BoundedCache(_DAYS_KEPT))
        day = as_of or today()
        return view[1].get(day) or view[1].put(day, DatedShelf(view[0], day))

    def names(self) -> DatedShelf:
        """Today's shelf as it is stored, for finding laws by name even when the index cannot be rebuilt."""
        return DatedShelf(Catalogue(self._store.snapshot()), today())

    def revisions(self) -> list[LawInfo]:
        """All that is stored, in force or not, by law id and then oldest first."""
        held = Catalogue(self._store.snapshot()).revisions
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
        from jobun.index import adding

        listed = [sources] if isinstance(sources, str | Path) else list(sources)
        if not listed:
            return AddReport()
        with self.editing() as editor:
            jobs = adding.check_title(title, adding.jobs_of(listed, revision, title and title.strip()))
            return adding.add_jobs(editor, jobs, workers, adding.counting(progress, listed))

    def update(self, laws: Iterable[LawInfo] = (), *, progress: Progress | None = None) -> AddReport:
        """Fetches from e-Gov the new and coming revisions of these laws, or of all."""
        from jobun.index.updating import update

        with self.editing() as editor:
            law_ids = dict.fromkeys(editor.before.volume(law).info.law_id for law in laws)
            return update(editor, list(law_ids), today(), progress)

    def put(self, law: Law) -> bool:
        """Stores one revision, in place of the same one if it is there. False if that changed nothing."""
        with self.editing() as editor:
            headings = editor.headings.get(law.info.law_id, "")
            if editor.has(law.info, digest_of(law, headings)):
                return False
            editor.put(packed(law, headings))
        return True

    def remove(self, *revisions: LawInfo) -> None:
        """Removes these revisions, all at once. A law's headings go with its last revision."""
        with self.editing() as editor:
            for info in revisions:
                editor.remove(editor.before.volume(info).info)
            for law_id in {info.law_id for info in revisions}:
                if not any(editor.held(volume.info) for volume in editor.before.revisions[law_id]):
                    editor.set_headings(law_id, "")

    def headings(self, law_id: str) -> str:
        """The user's heading file for a law; empty if there is none."""
        return self._store.headings().get(law_id, "")

    def set_headings(self, law_id: str, text: str) -> None:
        """Keeps a heading file with a law and indexes all its revisions with it. An empty text removes it."""
        with self.editing() as editor:
            if law_id not in editor.before.revisions:
                raise NotFoundError(f"no law in the library has the id {law_id}")
            editor.set_headings(law_id, text)
            for volume in editor.before.revisions[law_id]:
                editor.put(packed(editor.before.law(volume), text))

    def reindex(self, *, workers: int | None = None, progress: Progress | None = None) -> int:
        """Resolves and indexes all stored revisions anew, and gives their number."""
        with self.editing() as editor:
            _rebuild(editor, editor.before.snapshot.volumes, workers, progress)
        return len(editor.before.snapshot.volumes)

    @contextmanager
    def editing(self, wait: float | None = None) -> Iterator[Editor]:
        """The right to write. Changes are committed on leaving, unless by an exception."""
        with self._store.writer(WRITER_WAIT_SECONDS if wait is None else wait) as writer:
            editor = Editor(self._store, writer)
            yield editor
            editor.commit()

    def close(self) -> None:
        self._view = None
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _searchable(self, *, first: bool) -> Catalogue:
        """Rebuilds what is lost or outdated. A running server leaves alone what another release has since written."""
        snapshot = self._store.snapshot()
        stamps = {volume.stamp for volume in snapshot.volumes}
        if UNINDEXED in stamps or (first and stamps - {analyser_stamp()}):
            cause = "The search index is lost" if UNINDEXED in stamps else "The analyser has changed"
            log.warning("%s; rebuilding the index of %s from the stored laws.", cause, self.location)
            with self.editing(_REBUILD_WAIT_SECONDS) as editor:
                stale = [volume for volume in editor.before.snapshot.volumes if volume.stamp != analyser_stamp()]
                _rebuild(editor, stale, None, _log_progress)
            snapshot = self._store.snapshot()
        return Catalogue(snapshot)


def _log_progress(done: int, total: int | None, _: str) -> None:
    if done % 250 == 0:
        log.warning("Rebuilt %d of %d.", done, total)


def _rebuild(editor: Editor, volumes: Sequence[Volume], workers: int | None, progress: Progress | None) -> None:
    from jobun.index.workers import spread

    stored = ((one.info, editor.before.parts(one), editor.headings.get(one.info.law_id, "")) for one in volumes)
    with closing(spread(repacked, stored, lambda job: 2 * sum(map(len, job[1])), workers)) as laws:
        for count, law in enumerate(laws, 1):
            editor.put(law)
            editor.commit_if_due()
            if progress:
                progress(count, len(volumes), law.info.title)
