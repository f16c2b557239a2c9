"""The `Store` of a cluster."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from jobun.errors import LibraryError
from jobun.index.storage.opensearch import layout
from jobun.index.storage.opensearch.blocks import Blocks, Outlinks, bodies
from jobun.index.storage.opensearch.client import Client, RefusedError
from jobun.index.storage.opensearch.head import Head, read_head, take_lease
from jobun.index.storage.opensearch.phrases import ClusterPhrases
from jobun.index.storage.opensearch.search import ClusterSearcher, Extent, count_provisions
from jobun.index.storage.opensearch.settings import Settings
from jobun.index.storage.opensearch.writer import ClusterWriter
from jobun.index.storage.store import UNINDEXED, Searcher, Volume, Writer

T = TypeVar("T")


@dataclass(slots=True)
class _Memory:
    """What has been read under each number. A library that is deleted and made anew uses the numbers again."""

    identity: str
    blocks: Blocks
    pages: Mapping[int, list[Volume]] = field(default_factory=dict)


class ClusterStore:
    def __init__(self, settings: Settings) -> None:
        self._client = Client(settings)
        self.location = settings.location
        self._memory = _Memory("", Blocks(self._client))

    def version(self) -> str:
        head = read_head(self._client)
        return head.version if head else ""

    def snapshot(self) -> "ClusterSnapshot":
        head = read_head(self._client)
        if not head or not head.version:
            return ClusterSnapshot("", [], self._client, self._memory.blocks, None)
        volumes = [volume for page in self._pages(head).values() for volume in page]
        extent = self._extent(volumes)
        volumes = volumes if extent else [replace(volume, stamp=UNINDEXED) for volume in volumes]
        return ClusterSnapshot(head.version, volumes, self._client, self._memory_of(head).blocks, extent)

    def headings(self) -> Mapping[str, str]:
        head = read_head(self._client)
        return self._headings(head) if head else {}

    @contextmanager
    def writer(self, wait: float) -> Iterator[Writer]:
        lease = take_lease(self._client, wait)
        with lease.kept_alive():
            pages = self._pages(lease.head)
            writer = ClusterWriter(self._client, lease, pages, self._headings(lease.head))
            with closing(writer):
                if not lease.head.generation:
                    layout.create(self._client, layout.CHUNKS)
                layout.create(self._client, layout.PHRASES)
                volumes = [volume for page in pages.values() for volume in page]
                if not self._extent(volumes):
                    layout.create(self._client, layout.SEARCH)
                    if volumes:
                        writer.mark_unindexed(volumes)
                yield writer

    def close(self) -> None:
        self._client.close()

    def _memory_of(self, head: Head) -> _Memory:
        memory = self._memory
        if memory.identity != head.identity:
            memory = self._memory = _Memory(head.identity, Blocks(self._client))
        return memory

    def _pages(self, head: Head) -> Mapping[int, list[Volume]]:
        """The volume list. After a commit, only the pages that it changed are read."""
        memory = self._memory_of(head)
        known = memory.pages
        read = self._records([number for number in head.pages if number not in known], list[Volume])
        pages = memory.pages = {number: known.get(number) or read[number] for number in head.pages}
        return pages

    def _headings(self, head: Head) -> Mapping[str, str]:
        return self._records([head.headings], dict[str, str])[head.headings] if head.headings else {}

    def _records(self, numbers: Sequence[int], kind: type[T]) -> dict[int, T]:
        records = {}
        for number, body in zip(numbers, bodies(self._client, [(number, 0) for number in numbers]), strict=True):
            if body is None:
                raise LibraryError(
                    f"the library at {self.location} is damaged ({layout.alias(self._client, layout.CHUNKS)} lacks "
                    "its catalogue); restore it, or add its laws to a new one"
                )
            records[number] = layout.decompressed(body, kind)
        return records

    def _extent(self, volumes: Sequence[Volume]) -> Extent | None:
        """None where the search index is missing, or lacks some of these volumes."""
        indexed = [volume for volume in volumes if volume.stamp != UNINDEXED]
        try:
            held, extent = count_provisions(self._client, indexed)
        except RefusedError as error:
            if error.status != 404:
                raise
            return None
        return extent if held == sum(volume.size for volume in indexed) else None


@dataclass(frozen=True)
class ClusterSnapshot:
    version: str
    volumes: Sequence[Volume]
    client: Client
    blocks: Blocks
    extent: Extent | None

    def chunks(self, wanted: Sequence[tuple[int, int]]) -> list[bytes]:
        return self.blocks.chunks(wanted)

    def outlinks(
        self, laws: Collection[str], anchors: Collection[str], relations: Collection[str]
    ) -> list[tuple[int, bytes]]:
        return self._outlinks.find(laws, anchors, relations)

    def searcher(self, volumes: Sequence[Volume]) -> Searcher:
        if self.extent is None:
            raise LibraryError("the search index is lost; run `jobun reindex`")
        return ClusterSearcher(self.client, volumes, self.extent, self.blocks.read_ahead)

    @cached_property
    def phrases(self) -> ClusterPhrases:
        return ClusterPhrases(self.client, self.volumes)

    @cached_property
    def _outlinks(self) -> Outlinks:
        return Outlinks(self.client, [volume.number for volume in self.volumes])
