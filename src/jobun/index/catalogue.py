"""One snapshot of a store, read back as laws and entries, with bounded caches that all its shelves share."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cached_property

from msgspec import Raw

from jobun.errors import NotFoundError
from jobun.index import packing
from jobun.index.cache import BoundedCache
from jobun.index.model import Entry
from jobun.index.outline import Outline
from jobun.index.store import PLACE_BITS, Snapshot, Volume
from jobun.statute.model import Law, LawInfo

PLACE_MASK = (1 << PLACE_BITS) - 1
_ENTRY_BYTES = 12_000_000
"""As packed; several times as much in memory."""
_KEYS = 100_000


class Catalogue:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.by_number = {volume.number: volume for volume in snapshot.volumes}
        self.revisions: dict[str, list[Volume]] = {}
        """By law id, oldest first; an undated one counts as the oldest."""
        for volume in sorted(snapshot.volumes, key=lambda volume: volume.info.revision or date.min):
            self.revisions.setdefault(volume.info.law_id, []).append(volume)
        self._entries: BoundedCache[int, Entry] = BoundedCache(_ENTRY_BYTES)
        self._outlines: BoundedCache[int, Outline] = BoundedCache(_KEYS)
        self._inner_links: BoundedCache[int, dict[str, Raw]] = BoundedCache(_ENTRY_BYTES)

    @cached_property
    def names(self) -> dict[str, list[str]]:
        """Law ids by every name that any of their revisions bears."""
        names: dict[str, list[str]] = defaultdict(list)
        for law_id, volumes in self.revisions.items():
            for name in names_of(volumes):
                names[name].append(law_id)
        return dict(names)

    def volume(self, law: LawInfo) -> Volume:
        for volume in self.revisions.get(law.law_id, ()):
            if volume.info.revision == law.revision:
                return volume
        raise NotFoundError(f"{law.title} ({law.revision or 'undated'}) is not in the library")

    def outline(self, volume: Volume) -> Outline:
        if found := self._outlines.get(volume.number):
            return found
        outline = packing.unpack_outline(self.snapshot.parts([(volume.number, packing.OUTLINE)])[0])
        return self._outlines.put(volume.number, outline, len(outline.places) + 5)

    def inner_links(self, volume: Volume, anchor: str) -> list[packing.Link]:
        filed = self._inner_links.get(volume.number)
        if filed is None:
            filed = packing.unpack_inner_links(self.snapshot.parts([(volume.number, packing.INNER_LINKS)])[0])
            self._inner_links.put(volume.number, filed, 500 + sum(len(body) + 200 for body in filed.values()))
        return packing.unpack_links(filed[anchor]) if anchor in filed else []

    def fetch(self, ids: Sequence[int]) -> list[Entry]:
        cached = [self._entries.get(entry_id) for entry_id in ids]
        read = self._read([entry_id for entry_id, entry in zip(ids, cached, strict=True) if entry is None])
        return [entry or read[entry_id] for entry_id, entry in zip(ids, cached, strict=True)]

    def law(self, volume: Volume) -> Law:
        return packing.unpack_law(volume.info, self.parts(volume))

    def parts(self, volume: Volume) -> list[bytes]:
        return self.snapshot.parts([(volume.number, index) for index in range(packing.part_count(volume.size))])

    def _read(self, ids: Sequence[int]) -> dict[int, Entry]:
        pages: dict[tuple[int, int], list[int]] = defaultdict(list)
        for entry_id in ids:
            volume, place = self.by_number.get(entry_id >> PLACE_BITS), entry_id & PLACE_MASK
            if volume is None or place >= volume.size:
                raise NotFoundError(f"the library has no provision with the id {entry_id}")
            pages[volume.number, packing.FIRST_PAGE + place // packing.PAGE_SIZE].append(entry_id)
        entries = {}
        for (number, index), part in zip(pages, self.snapshot.parts(list(pages)) if pages else (), strict=True):
            rows = packing.unpack_page(part)
            for entry_id in pages[number, index]:
                row = rows[(entry_id & PLACE_MASK) % packing.PAGE_SIZE]
                entry = packing.unpack_entry(entry_id, self.by_number[number].info, row)
                entries[entry_id] = self._entries.put(entry_id, entry, len(row))
        return entries


def names_of(revisions: Sequence[Volume]) -> set[str]:
    infos = [volume.info for volume in revisions]
    return {name for info in infos for name in (info.law_id, info.title, info.number, *info.short_titles) if name}
