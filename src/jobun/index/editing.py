"""The rules of changing a library, whichever store holds it."""

import time
from collections.abc import Mapping
from datetime import date

from jobun.errors import LibraryError
from jobun.index.catalogue import Catalogue
from jobun.index.documents import analyser_stamp, prepare
from jobun.index.headings import parse_headings
from jobun.index.packing import digest_of, pack
from jobun.index.store import PackedLaw, Store, Volume, Writer
from jobun.statute.model import Law, LawInfo

COMMIT_SECONDS = 15.0
"""The most work that an interrupted run loses."""


def packed(law: Law, headings: str) -> PackedLaw:
    """Resolves and analyses a law: nearly all the work of adding it."""
    return pack(prepare(law, parse_headings(headings)), digest_of(law, headings), analyser_stamp())


class Editor:
    def __init__(self, store: Store, writer: Writer) -> None:
        self.before = Catalogue(store.snapshot())
        self.headings: Mapping[str, str] = store.headings()
        self.dropped_sample = False
        self._writer = writer
        self._volumes: dict[tuple[str, date | None], Volume] = {
            _identity(volume.info): volume for volume in self.before.snapshot.volumes
        }
        self._changed = False
        self._committed_at = time.monotonic()

    def digests(self) -> frozenset[str]:
        """Of the laws that adding again would not change."""
        return frozenset(volume.digest for volume in self._volumes.values() if volume.stamp == analyser_stamp())

    def held(self, info: LawInfo) -> Volume | None:
        return self._volumes.get(_identity(info))

    def put(self, law: PackedLaw) -> None:
        self._keep_sample_apart(law.info)
        self.remove(law.info)
        self._volumes[_identity(law.info)] = self._writer.put(law)
        self._changed = True

    def remove(self, info: LawInfo) -> None:
        if volume := self._volumes.pop(_identity(info), None):
            self._writer.retire(volume)
            self._changed = True

    def set_headings(self, law_id: str, text: str) -> None:
        self._writer.set_headings(law_id, text)
        self.headings = {**self.headings, law_id: text}
        self._changed = True

    def commit(self) -> None:
        if self._changed:
            self._writer.commit()
        self._changed, self._committed_at = False, time.monotonic()

    def commit_if_due(self) -> None:
        if time.monotonic() - self._committed_at >= COMMIT_SECONDS:
            self.commit()

    def _keep_sample_apart(self, info: LawInfo) -> None:
        """Real law takes the sample's place; the sample never joins real law."""
        other = next(iter(self._volumes.values()), None)
        if other is None or other.info.sample == info.sample:
            return
        if info.sample:
            raise LibraryError("this library holds real laws, and the sample is invented; give it a library of its own")
        for volume in list(self._volumes.values()):
            self.remove(volume.info)
        self.dropped_sample = True


def _identity(info: LawInfo) -> tuple[str, date | None]:
    return info.law_id, info.revision
