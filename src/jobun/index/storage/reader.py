"""One snapshot of a store, read back as laws and entries, with bounded caches that all its shelves share."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import overload

from msgspec import Raw

from jobun.errors import NotFoundError
from jobun.index.model import Entry, Passage
from jobun.index.storage import packing
from jobun.index.storage.cache import BoundedCache
from jobun.index.storage.places import PlaceIndex
from jobun.index.storage.store import PLACE_BITS, Snapshot, Volume
from jobun.statute.model import Law, LawInfo, Provision
from jobun.statute.short_titles import short_titles_of

PLACE_MASK = (1 << PLACE_BITS) - 1
_ENTRY_BYTES = 12_000_000
"""As packed; several times as much in memory."""
_PAGE_BYTES = 8_000_000
_KEYS = 200_000
_READ_AHEAD = 256


class SnapshotReader:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.revisions: dict[str, list[Volume]] = {}
        """By law id, oldest first; an undated one counts as the oldest."""
        for volume in sorted(snapshot.volumes, key=lambda volume: volume.info.revision or date.min):
            self.revisions.setdefault(volume.info.law_id, []).append(volume)
        for volumes in self.revisions.values():
            _share_repeal(volumes)
        self.by_number = {volume.number: volume for volumes in self.revisions.values() for volume in volumes}
        self._entries: BoundedCache[int, Entry] = BoundedCache(_ENTRY_BYTES)
        self._recent_pages: BoundedCache[tuple[int, int], list[Raw]] = BoundedCache(_PAGE_BYTES)
        self._place_indexes: BoundedCache[int, PlaceIndex] = BoundedCache(_KEYS)
        self._inner_links: BoundedCache[int, dict[str, Raw]] = BoundedCache(_ENTRY_BYTES)

    @cached_property
    def names(self) -> dict[str, list[str]]:
        """Law ids by every name that any of their revisions bears."""
        names: dict[str, list[str]] = defaultdict(list)
        for law_id, volumes in self.revisions.items():
            for name in names_of(volumes).union(short_titles_of(volumes[-1].info)):
                names[name].append(law_id)
        return dict(names)

    def volume(self, law: LawInfo) -> Volume:
        for volume in self.revisions.get(law.law_id, ()):
            if volume.info.revision == law.revision:
                return volume
        raise NotFoundError(f"{law.title} ({law.revision or 'undated'}) is not in the library")

    def place_index(self, volume: Volume) -> PlaceIndex:
        if found := self._place_indexes.get(volume.number):
            return found
        place_index = packing.unpack_place_index(self.snapshot.chunks([(volume.number, packing.PLACE_INDEX)])[0])
        return self._place_indexes.put(volume.number, place_index, len(place_index.places) + 5)

    def inner_links(self, volume: Volume, anchor: str) -> list[packing.StoredLink]:
        filed = self._inner_links.get(volume.number)
        if filed is None:
            filed = packing.unpack_inner_links(self.snapshot.chunks([(volume.number, packing.INNER_LINKS)])[0])
            self._inner_links.put(volume.number, filed, 500 + sum(len(body) + 200 for body in filed.values()))
        return packing.unpack_links(filed[anchor]) if anchor in filed else []

    def fetch(self, ids: Sequence[int]) -> list[Entry]:
        cached = [self._entries.get(entry_id) for entry_id in ids]
        read = {} if all(cached) else self._read([one for one, entry in zip(ids, cached, strict=True) if not entry])
        return [entry or read[entry_id] for entry_id, entry in zip(ids, cached, strict=True)]

    def provisions(self, ids: Sequence[int]) -> list[Provision]:
        """The text alone, which is read faster than whole entries and crowds none out of their cache."""
        pages = dict(self._pages(dict.fromkeys(map(_page_of, ids))))
        return [packing.unpack_provision(pages[_page_of(one)][(one & PLACE_MASK) % packing.PAGE_SIZE]) for one in ids]

    def passages(self, volume: Volume) -> list[Passage]:
        wanted = [(volume.number, index) for index in range(packing.FIRST_PAGE, packing.chunk_count(volume.size))]
        pages = map(packing.unpack_provisions, self.snapshot.chunks(wanted))
        return packing.passages_of(provision for page in pages for provision in page)

    def law(self, volume: Volume) -> Law:
        return packing.unpack_law(volume.info, self.chunks(volume))

    def chunks(self, volume: Volume) -> list[bytes]:
        return self.snapshot.chunks([(volume.number, index) for index in range(packing.chunk_count(volume.size))])

    def _read(self, ids: Sequence[int]) -> dict[int, Entry]:
        pages: dict[tuple[int, int], list[int]] = defaultdict(list)
        for entry_id in ids:
            volume, place = self.by_number.get(entry_id >> PLACE_BITS), entry_id & PLACE_MASK
            if volume is None or place >= volume.size:
                raise NotFoundError(f"the library has no provision with the id {entry_id}")
            pages[_page_of(entry_id)].append(entry_id)
        entries = {}
        for page, rows in self._pages(pages):
            for entry_id in pages[page]:
                row = rows[(entry_id & PLACE_MASK) % packing.PAGE_SIZE]
                entry = packing.unpack_entry(entry_id, self.by_number[page[0]].info, row)
                entries[entry_id] = self._entries.put(entry_id, entry, len(row))
        return entries

    def _pages(self, wanted: Iterable[tuple[int, int]]) -> Iterator[tuple[tuple[int, int], list[Raw]]]:
        """Recent pages are kept, since a provision's neighbours are usually wanted next."""
        missing = []
        for page in wanted:
            if rows := self._recent_pages.get(page):
                yield page, rows
            else:
                missing.append(page)
        for page, chunk in zip(missing, self.snapshot.chunks(missing) if missing else (), strict=True):
            rows = packing.unpack_page(chunk)
            yield page, self._recent_pages.put(page, rows, sum(map(len, rows)))


class Entries(Sequence[Entry]):
    """A run of provisions, read only as far as it is looked at: a link to a whole chapter costs no more than any."""

    def __init__(self, reader: SnapshotReader, ids: range) -> None:
        self._reader, self._ids = reader, ids

    def __len__(self) -> int:
        return len(self._ids)

    @overload
    def __getitem__(self, index: int) -> Entry: ...

    @overload
    def __getitem__(self, index: slice) -> list[Entry]: ...

    def __getitem__(self, index: int | slice) -> Entry | list[Entry]:
        if isinstance(index, slice):
            return self._reader.fetch(self._ids[index])
        return self._reader.fetch([self._ids[index]])[0]

    def __iter__(self) -> Iterator[Entry]:
        for start in range(0, len(self), _READ_AHEAD):
            yield from self[start : start + _READ_AHEAD]


def _page_of(entry_id: int) -> tuple[int, int]:
    return entry_id >> PLACE_BITS, packing.FIRST_PAGE + (entry_id & PLACE_MASK) // packing.PAGE_SIZE


def _share_repeal(revisions: list[Volume]) -> None:
    """A repeal ends the whole law, so the revisions before the one that tells of it bear it too."""
    for index in reversed(range(len(revisions) - 1)):
        volume, repeal = revisions[index], revisions[index + 1].info.repeal
        if repeal and not volume.info.repeal:
            revisions[index] = replace(volume, info=replace(volume.info, repeal=repeal))


def names_of(revisions: Sequence[Volume]) -> set[str]:
    infos = [volume.info for volume in revisions]
    return {name for info in infos for name in (info.law_id, info.title, info.number, *info.short_titles) if name}
