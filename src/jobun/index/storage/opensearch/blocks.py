"""Reads the `parts` index in few round trips. Its documents never change, so they are kept across commits."""

from collections.abc import Collection, Iterator, Sequence

import msgspec

from jobun.errors import LibraryError
from jobun.index.storage import packing
from jobun.index.storage.cache import BoundedCache
from jobun.index.storage.opensearch import layout
from jobun.index.storage.opensearch.client import Cause, Client, Json, Match
from jobun.index.storage.store import PLACE_BITS, Outlink

_BLOCK_BYTES = 32_000_000
_LINK_BYTES = 16_000_000
_READ_AT_ONCE = 200
_LINKS_AT_ONCE = 200
"""Citing volumes. The links into a law that has fewer are fetched once for all its articles."""
_MOST_READ_AHEAD = 50
_Links = list[tuple[int, Outlink]]


class _Document(msgspec.Struct):
    found: bool = False
    fields: dict[str, list[bytes]] = {}
    error: Cause | None = None


class _Documents(msgspec.Struct):
    docs: list[_Document]


class Blocks:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._recent: BoundedCache[tuple[int, int], list[bytes]] = BoundedCache(_BLOCK_BYTES)

    def chunks(self, wanted: Sequence[tuple[int, int]]) -> list[bytes]:
        blocks = self._blocks([(number, index // layout.BLOCK_SIZE) for number, index in wanted])
        return [blocks[number, index // layout.BLOCK_SIZE][index % layout.BLOCK_SIZE] for number, index in wanted]

    def read_ahead(self, ids: Sequence[int]) -> None:
        """Fetches these provisions and their laws' place indexes at once; they would be asked for one by one."""
        wanted = []
        for entry_id in ids[:_MOST_READ_AHEAD]:
            number, place = divmod(entry_id, 1 << PLACE_BITS)
            wanted += [(number, packing.PLACE_INDEX), (number, packing.FIRST_PAGE + place // packing.PAGE_SIZE)]
        self.chunks(wanted)

    def _blocks(self, keys: Sequence[tuple[int, int]]) -> dict[tuple[int, int], list[bytes]]:
        blocks = {key: block for key in keys if (block := self._recent.get(key))}
        missing = [key for key in dict.fromkeys(keys) if key not in blocks]
        for key, body in zip(missing, bodies(self._client, missing), strict=True):
            if body is None:
                raise LibraryError("this text has since been replaced in the library; ask again")
            blocks[key] = self._recent.put(key, msgspec.msgpack.decode(body, type=list[bytes]), len(body))
        return blocks


def bodies(client: Client, keys: Sequence[tuple[int, int]]) -> Iterator[bytes | None]:
    """By number and block; None for one that is gone."""
    path = f"/{layout.alias(client, layout.CHUNKS)}/_mget"
    for start in range(0, len(keys), _READ_AT_ONCE):
        ids = [layout.block_id(*key) for key in keys[start : start + _READ_AT_ONCE]]
        for document in client.read(_Documents, "POST", path, {"ids": ids}, stored_fields="body").docs:
            if document.error and document.error.type != "index_not_found_exception":
                raise client.refusal(503, document.error)
            yield document.fields["body"][0] if document.found else None


class Outlinks:
    """The links between the volumes of one snapshot."""

    def __init__(self, client: Client, numbers: Collection[int]) -> None:
        self._client, self._among = client, layout.among(numbers)
        self._index = layout.alias(client, layout.CHUNKS)
        self._by_law: BoundedCache[str, tuple[_Links, bool]] = BoundedCache(_LINK_BYTES)

    def find(
        self, laws: Collection[str], anchors: Collection[str], relations: Collection[str]
    ) -> list[tuple[int, bytes]]:
        narrower = [{"terms": {"anchors": list(anchors)}}, {"terms": {"relations": list(relations)}}]
        return [
            (number, link.body)
            for law, (links, is_whole) in self._first_pages(laws).items()
            for number, link in (links if is_whole else self._every_page(law, narrower))
            if link.anchor in anchors and link.relation in relations
        ]

    def _first_pages(self, laws: Collection[str]) -> dict[str, tuple[_Links, bool]]:
        known = {law: page for law in laws if (page := self._by_law.get(law))}
        missing = [law for law in laws if law not in known]
        pages = self._client.search(self._index, [self._page(law, []) for law in missing]) if missing else []
        for law, found in zip(missing, pages, strict=True):
            is_whole = len(found.hits.hits) < _LINKS_AT_ONCE
            links = _links(found.hits.hits) if is_whole else []
            known[law] = self._by_law.put(law, (links, is_whole), 300 + sum(300 + len(one.body) for _, one in links))
        return known

    def _every_page(self, law: str, filters: Sequence[Json]) -> Iterator[tuple[int, Outlink]]:
        search = self._page(law, filters)
        while True:
            matches = self._client.search(self._index, [search])[0].hits.hits
            yield from _links(matches)
            if len(matches) < _LINKS_AT_ONCE:
                return
            search = {**search, "search_after": matches[-1].sort}

    def _page(self, law: str, filters: Sequence[Json]) -> Json:
        return {
            "query": {"bool": {"filter": [{"term": {"law": law}}, *filters, self._among]}},
            "size": _LINKS_AT_ONCE,
            "sort": ["number"],
            "stored_fields": ["body"],
            "track_total_hits": False,
        }


def _links(matches: Sequence[Match]) -> _Links:
    return [
        (one.sort[0], link) for one in matches for link in layout.decompressed(one.fields["body"][0], list[Outlink])
    ]
