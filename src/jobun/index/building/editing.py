"""The rules of changing a library, whichever store holds it."""

import time
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from jobun.errors import LibraryError
from jobun.index.analysis import CONTEXT_ZONES, decode
from jobun.index.building.documents import prepare
from jobun.index.building.stamps import Stamps, current_stamps, is_current
from jobun.index.model import PreparedLaw
from jobun.index.storage.packing import digest_of, pack, unpack_analyses, unpack_law, unpack_law_links
from jobun.index.storage.reader import SnapshotReader
from jobun.index.storage.store import PackedLaw, Store, Volume, Writer
from jobun.statute.model import Law, LawInfo

COMMIT_SECONDS = 15.0
"""The most work that an interrupted run loses."""


def packed(law: Law) -> PackedLaw:
    """Resolves and analyses a law: nearly all the work of adding it."""
    return _stamped(prepare(law))


class StoredLaw(NamedTuple):
    info: LawInfo
    chunks: list[bytes]
    stamps: Stamps
    """What equals today's is kept."""


def repacked(stored: StoredLaw) -> PackedLaw:
    current = current_stamps()
    try:
        law = unpack_law(stored.info, stored.chunks)
        links = unpack_law_links(stored.chunks) if stored.stamps.links == current.links else None
        analyses = unpack_analyses(stored.chunks) if stored.stamps.terms == current.terms else ()
    except LibraryError as error:
        raise LibraryError(f"{stored.info.title} ({stored.info.law_id}): {error}") from error
    segments = [[one for one in decode(analysis) if one.zone not in CONTEXT_ZONES] for analysis in analyses]
    return _stamped(prepare(law, links, segments))


def _stamped(prepared: PreparedLaw) -> PackedLaw:
    return pack(prepared, digest_of(prepared.law), str(current_stamps()))


class Editor:
    def __init__(self, store: Store, writer: Writer) -> None:
        self.before = SnapshotReader(store.snapshot())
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
        return frozenset(volume.digest for volume in self._volumes.values() if is_current(volume))

    def revisions(self) -> dict[str, list[LawInfo]]:
        """As they are stored now, by law id, oldest first."""
        found: dict[str, list[LawInfo]] = {}
        for volume in sorted(self._volumes.values(), key=lambda volume: volume.info.revision or date.min):
            found.setdefault(volume.info.law_id, []).append(volume.info)
        return found

    def held(self, info: LawInfo) -> Volume | None:
        return self._volumes.get(_identity(info))

    def has(self, info: LawInfo, digest: str) -> bool:
        volume = self.held(info)
        return volume is not None and volume.digest == digest and is_current(volume)

    def stored(self, volume: Volume, *, afresh: bool = False) -> StoredLaw:
        """For `repacked`. With `afresh`, only its text is kept."""
        stamps = Stamps() if afresh else Stamps.parse(volume.stamp)
        return StoredLaw(volume.info, self.before.chunks(volume), stamps)

    def refusal(self, info: LawInfo) -> str:
        """Real law takes the sample's place, but the sample never joins real law."""
        if info.sample and self._holds_sample() is False:
            return "this library holds real laws, and the sample is invented; give it one of its own with --library"
        return ""

    def put(self, law: PackedLaw) -> None:
        if refusal := self.refusal(law.info):
            raise LibraryError(refusal)
        if self._holds_sample() and not law.info.sample:
            for volume in list(self._volumes.values()):
                self.remove(volume.info)
            self.dropped_sample = True
        self.remove(law.info)
        self._volumes[_identity(law.info)] = self._writer.put(law)
        self._changed = True

    def index_phrases(self, volume: Volume) -> None:
        self._writer.index_phrases(volume, self.before.passages(volume))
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

    def _holds_sample(self) -> bool | None:
        return next((volume.info.sample for volume in self._volumes.values()), None)


def _identity(info: LawInfo) -> tuple[str, date | None]:
    return info.law_id, info.revision
