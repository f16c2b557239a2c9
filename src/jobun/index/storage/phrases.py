"""Finds phrases among a shelf's volumes."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache

from jobun.index.model import Pattern
from jobun.index.storage.reader import SnapshotReader
from jobun.index.storage.store import PLACE_BITS, Volume
from jobun.statute.kinds import LawKind, kind_of
from jobun.statute.model import LawInfo, Provision

_SCANS_KEPT = 4
_READ_AT_ONCE = 256


class PhraseFinder:
    """Laws come by kind and then by id, which for national law is by age; provisions in the order of their text."""

    def __init__(self, reader: SnapshotReader, volumes: Iterable[Volume]) -> None:
        self._reader = reader
        self._kinds = {volume.number: kind_of(volume.info) for volume in volumes}
        order = {kind: place for place, kind in enumerate(LawKind)}
        self._order = {number: (order[kind], self._info(number).law_id) for number, kind in self._kinds.items()}
        self._scan = lru_cache(_SCANS_KEPT)(self._scan_anew)

    def counts(
        self, pattern: Pattern, laws: Collection[LawInfo] = (), kinds: Collection[LawKind] = ()
    ) -> list[tuple[Volume, int]]:
        """The volumes that match, in order, with how many of their provisions do."""
        numbers = {self._reader.volume(law).number for law in laws} or self._kinds.keys()
        numbers = {number for number in numbers if not kinds or self._kinds[number] in kinds}
        found = self._scan(pattern, frozenset(numbers))
        return [(self._reader.by_number[one], len(found[one])) for one in sorted(found, key=self._order.__getitem__)]

    def provisions(
        self, pattern: Pattern, volumes: Sequence[Volume], start: int, stop: int
    ) -> Iterator[tuple[int, LawInfo, Provision]]:
        """That stretch of the matches in these volumes, each with its entry's id."""
        found = self._scan(pattern, frozenset(volume.number for volume in volumes))
        ids = [one for volume in volumes for one in found[volume.number]][start:stop]
        for first in range(0, len(ids), _READ_AT_ONCE):
            some = ids[first : first + _READ_AT_ONCE]
            for entry_id, provision in zip(some, self._reader.provisions(some), strict=True):
                yield entry_id, self._info(entry_id >> PLACE_BITS), provision

    def _scan_anew(self, pattern: Pattern, numbers: frozenset[int]) -> dict[int, list[int]]:
        found = {}
        for number in numbers:
            passages = enumerate(self._reader.passages(self._reader.by_number[number]), number << PLACE_BITS)
            if ids := [entry_id for entry_id, passage in passages if pattern.matches(passage)]:
                found[number] = ids
        return found

    def _info(self, number: int) -> LawInfo:
        return self._reader.by_number[number].info
