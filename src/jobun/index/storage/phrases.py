"""Finds phrases among a shelf's volumes: in the phrase index, and in the stored text of those that it lacks."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from functools import lru_cache
from typing import TypeVar

from jobun.index.model import Pattern
from jobun.index.storage.reader import SnapshotReader
from jobun.index.storage.store import PLACE_BITS, PhraseIndex, PhrasesLostError, Volume
from jobun.statute.kinds import LawKind, kind_of
from jobun.statute.model import LawInfo, Provision

T = TypeVar("T")

_SCANS_KEPT = 4
_IDS_AT_ONCE = 5000
_READ_AT_ONCE = 256


class PhraseFinder:
    """Laws come by kind and then by id, which for national law is by age; provisions in the order of their text."""

    def __init__(
        self, reader: SnapshotReader, volumes: Iterable[Volume], on_scan: Callable[[PhraseIndex], None]
    ) -> None:
        self._reader, self._index, self._on_scan = reader, reader.snapshot.phrases, on_scan
        by_kind: dict[LawKind, list[int]] = {kind: [] for kind in LawKind}
        for volume in sorted(volumes, key=lambda volume: volume.info.law_id):
            by_kind[kind_of(volume.info)].append(volume.number)
        self._by_kind = {kind: frozenset(numbers) for kind, numbers in by_kind.items()}
        self._places = {number: place for place, number in enumerate(one for some in by_kind.values() for one in some)}
        self._all = frozenset(self._places)
        self._scan = lru_cache(_SCANS_KEPT)(self._scan_anew)

    def counts(
        self, pattern: Pattern, laws: Collection[LawInfo] = (), kinds: Collection[LawKind] = ()
    ) -> list[tuple[Volume, int]]:
        """The volumes that match, in order, with how many of their provisions do."""
        numbers = self._all & {self._reader.volume(law).number for law in laws} if laws else self._all
        if kinds:
            numbers &= frozenset[int]().union(*(self._by_kind[kind] for kind in kinds))
        counts = _once_more_if_lost(lambda: self._counts(pattern, numbers))
        return [(self._reader.by_number[one], counts[one]) for one in sorted(counts, key=self._places.__getitem__)]

    def provisions(
        self, pattern: Pattern, counts: Sequence[tuple[Volume, int]], start: int, stop: int
    ) -> Iterator[tuple[int, LawInfo, Provision]]:
        """That stretch of the matches that were counted, each with its entry's id."""
        for before, batch in _batches(counts, start, stop):
            ids = self._ids_in_order(pattern, batch)[max(start - before, 0) : stop - before]
            for first in range(0, len(ids), _READ_AT_ONCE):
                some = ids[first : first + _READ_AT_ONCE]
                for entry_id, provision in zip(some, self._reader.provisions(some), strict=True):
                    yield entry_id, self._reader.by_number[entry_id >> PLACE_BITS].info, provision

    def _counts(self, pattern: Pattern, numbers: frozenset[int]) -> dict[int, int]:
        indexed, scanned = self._parted(pattern, numbers)
        counts = self._index.counts(pattern, indexed) if indexed else {}
        return {one: count for one, count in counts.items() if one in indexed} | {
            one: len(ids) for one, ids in scanned.items()
        }

    def _ids_in_order(self, pattern: Pattern, counts: Mapping[int, int]) -> list[int]:
        ids = _once_more_if_lost(lambda: self._ids(pattern, counts))
        return sorted(ids, key=lambda one: (self._places[one >> PLACE_BITS], one))

    def _ids(self, pattern: Pattern, counts: Mapping[int, int]) -> list[int]:
        indexed, scanned = self._parted(pattern, frozenset(counts))
        ids = self._index.ids(pattern, indexed, sum(counts[one] for one in indexed)) if indexed else []
        return ids + [one for some in scanned.values() for one in some]

    def _parted(self, pattern: Pattern, numbers: frozenset[int]) -> tuple[Set[int], Mapping[int, Sequence[int]]]:
        """The volumes that the index holds, and the matches in the others."""
        if not (lacking := numbers & self._index.lacking()):
            return numbers, {}
        scanned = self._scan(pattern, lacking)
        self._on_scan(self._index)
        return numbers - lacking, scanned

    def _scan_anew(self, pattern: Pattern, numbers: frozenset[int]) -> dict[int, list[int]]:
        found = {}
        for number in sorted(numbers):
            passages = enumerate(self._reader.passages(self._reader.by_number[number]), number << PLACE_BITS)
            if ids := [entry_id for entry_id, passage in passages if pattern.matches(passage)]:
                found[number] = ids
        return found


def _once_more_if_lost(find: Callable[[], T]) -> T:
    try:
        return find()
    except PhrasesLostError:
        return find()


def _batches(counts: Sequence[tuple[Volume, int]], start: int, stop: int) -> Iterator[tuple[int, dict[int, int]]]:
    """The counts of the volumes that hold that stretch, some at a time, with the number of matches before them."""
    batch: dict[int, int] = {}
    before = seen = 0
    for volume, count in counts:
        seen += count
        if seen <= start:
            before = seen
            continue
        batch[volume.number] = count
        if seen >= stop:
            break
        if seen - before >= _IDS_AT_ONCE:
            yield before, batch
            before, batch = seen, {}
    if batch:
        yield before, batch
