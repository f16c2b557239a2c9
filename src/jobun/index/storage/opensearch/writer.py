"""Writes so that the library is whole whenever the process dies.

New documents go in under numbers that nothing leads to. One change of the head then switches over. What the head no
longer leads to is deleted after a time of grace, with whatever a killed writer left.
"""

import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from pyroaring import BitMap

from jobun.errors import LibraryError
from jobun.index.model import Passage
from jobun.index.storage.opensearch import layout
from jobun.index.storage.opensearch.client import Client
from jobun.index.storage.opensearch.head import Head, Lease, Retired
from jobun.index.storage.opensearch.search import count_provisions
from jobun.index.storage.store import GRACE_SECONDS, UNINDEXED, PackedLaw, Volume

_PAGE_BITS = 11
"""Volumes whose numbers differ only in these bits share a page, so a commit rewrites little of the volume list."""
_RESERVED_AT_ONCE = 1000
_BULK_BYTES = 3_000_000


class ClusterWriter:
    def __init__(
        self, client: Client, lease: Lease, pages: Mapping[int, Sequence[Volume]], headings: Mapping[str, str]
    ) -> None:
        self._client, self._lease = client, lease
        self._last_number = lease.head.reserved
        self._page_numbers = {_page_of(volumes[0]): number for number, volumes in pages.items()}
        self._pages: dict[int, dict[int, Volume]] = defaultdict(dict)
        for volumes in pages.values():
            self._pages[_page_of(volumes[0])] = {volume.number: volume for volume in volumes}
        self._headings, self._headings_changed = dict(headings), False
        self._added: list[Volume] = []
        self._changed_pages: set[int] = set()
        self._actions: list[bytes] = []
        self._bytes = 0
        self._in_use = self._numbers_in_use(lease.head.headings)
        self._generation = lease.head.generation

    def put(self, law: PackedLaw) -> Volume:
        volume = Volume(self._new_number(), law.info, len(law.documents), law.digest, law.stamp)
        self._send(layout.law_actions(self._client, volume.number, law))
        self.index_phrases(volume, law.passages)
        self._added.append(volume)
        self._page_to_change(volume)[volume.number] = volume
        return volume

    def index_phrases(self, volume: Volume, passages: Sequence[Passage]) -> None:
        self._send(layout.phrase_actions(self._client, volume.number, passages))

    def retire(self, volume: Volume) -> None:
        del self._page_to_change(volume)[volume.number]

    def set_headings(self, law_id: str, text: str) -> None:
        self._headings.pop(law_id, None)
        if text:
            self._headings[law_id] = text
        self._headings_changed = True

    def mark_unindexed(self, volumes: Sequence[Volume]) -> None:
        """Committed first, so that a half-rebuilt index is never taken for a whole one."""
        for volume in volumes:
            self._page_to_change(volume)[volume.number] = replace(volume, stamp=UNINDEXED)
        self.commit()

    def commit(self) -> None:
        before = self._lease.head
        self._record_pages()
        headings = self._record(self._headings) if self._headings_changed else before.headings
        self._make_visible()
        in_use, generation = self._numbers_in_use(headings), self._generation + 1
        kept = _in_grace(before)
        dropped = self._in_use - in_use
        retired = (*kept, Retired(time.time(), dropped.serialize())) if dropped else kept
        pages = tuple(self._page_numbers.values())
        head = self._lease.update(
            lambda head: replace(head, generation=generation, pages=pages, headings=headings, retired=retired)
        )
        self._in_use, self._generation, self._headings_changed = in_use, generation, False
        if len(kept) < len(before.retired):
            self._sweep(head)

    def close(self) -> None:
        """Gives up the lease. If the cluster is away, it runs out by itself and the next writer tidies up."""
        with suppress(LibraryError):
            head = self._lease.update(lambda head: replace(head, writer="", reserved=self._last_number))
            # Otherwise a commit went in whose reply was lost, and `_in_use` lacks it.
            if head.generation == self._generation:
                self._sweep(head)

    def _page_to_change(self, volume: Volume) -> dict[int, Volume]:
        self._changed_pages.add(_page_of(volume))
        return self._pages[_page_of(volume)]

    def _record_pages(self) -> None:
        for page in self._changed_pages:
            self._page_numbers.pop(page, None)
            if volumes := list(self._pages[page].values()):
                self._page_numbers[page] = self._record(volumes)
        self._changed_pages.clear()

    def _record(self, value: object) -> int:
        number = self._new_number()
        self._send([layout.record_action(self._client, number, value)])
        return number

    def _new_number(self) -> int:
        if self._last_number >= self._lease.head.reserved:
            self._lease.update(lambda head: replace(head, reserved=self._last_number + _RESERVED_AT_ONCE))
        self._last_number += 1
        return self._last_number

    def _numbers_in_use(self, headings: int) -> BitMap:
        numbers = BitMap([headings, *self._page_numbers.values()])
        for page in self._pages.values():
            numbers.update(page.keys())
        return numbers

    def _send(self, actions: Iterable[bytes]) -> None:
        for action in actions:
            self._actions.append(action)
            self._bytes += len(action)
            if self._bytes >= _BULK_BYTES:
                self._flush()

    def _flush(self) -> None:
        if self._actions:
            self._client.index(self._actions)
        self._actions, self._bytes = [], 0

    def _make_visible(self) -> None:
        self._flush()
        self._client.write("POST", f"/{self._indices}/_refresh")
        if self._added and count_provisions(self._client, self._added)[0] != sum(one.size for one in self._added):
            raise LibraryError(f"OpenSearch at {self._client.settings.location} lost part of a write; run this again")
        self._added.clear()

    def _sweep(self, head: Head) -> None:
        """Safe however late it runs: a number that is dead now is never used again."""
        dead = BitMap(range(1, self._last_number + 1)) - self._in_use
        for retired in _in_grace(head):
            dead -= BitMap.deserialize(retired.numbers)
        if dead:
            with suppress(LibraryError):  # the next sweep takes what this one leaves
                self._client.write("POST", f"/{self._indices}/_refresh")
                query = {"query": layout.among(dead)}
                self._client.write("POST", f"/{self._indices}/_delete_by_query", query, conflicts="proceed")

    @property
    def _indices(self) -> str:
        return ",".join(layout.alias(self._client, index) for index in (layout.CHUNKS, layout.SEARCH, layout.PHRASES))


def _page_of(volume: Volume) -> int:
    return volume.number >> _PAGE_BITS


def _in_grace(head: Head) -> tuple[Retired, ...]:
    return tuple(retired for retired in head.retired if retired.at > time.time() - GRACE_SECONDS)
