"""The phrase index of a cluster: every pair of neighbouring characters, with its position.

It holds a volume when it has a document for each of its provisions. That is counted again with every search.
"""

from collections.abc import Collection, Mapping, Sequence, Set

from jobun.index.model import Pattern
from jobun.index.storage.opensearch import layout
from jobun.index.storage.opensearch.client import Client, Found, Json, RefusedError
from jobun.index.storage.store import PhrasesLostError, Volume
from jobun.japanese.folding import FOLD_VERSION

_VOLUMES_AT_ONCE = 20_000
_COUNT: Json = {"size": 0, "track_total_hits": True}


class ClusterPhrases:
    def __init__(self, client: Client, volumes: Sequence[Volume]) -> None:
        self._client, self._index = client, layout.alias(client, layout.PHRASES)
        self._sizes = {volume.number: volume.size for volume in volumes}
        self.is_kept = True
        self._lacking = self._find_lacking()

    def lacking(self) -> Set[int]:
        return self._lacking

    def counts(self, pattern: Pattern, volumes: Collection[int]) -> Mapping[int, int]:
        query = _query(pattern, volumes)
        return self._all_pages(query, self._search_whole(_by_volume(query), volumes))

    def ids(self, pattern: Pattern, volumes: Collection[int], count: int) -> list[int]:
        search = {"query": _query(pattern, volumes), "size": min(count, layout.MOST_HITS), "sort": ["entry"]}
        found = self._search_whole(search | {"stored_fields": "_none_", "track_total_hits": False}, volumes)
        return [match.sort[0] for match in found.hits.hits]

    def _search_whole(self, search: Json, volumes: Collection[int]) -> Found:
        try:
            found, held = self._client.search(self._index, [search, {**_COUNT, "query": _held(volumes)}])
            if held.hits.total.value == sum(self._sizes[number] for number in volumes):
                return found
        except RefusedError as error:
            if error.status != 404:
                raise
        self._lacking = self._find_lacking()
        raise PhrasesLostError("the phrase index has lost some laws; search again")

    def _find_lacking(self) -> frozenset[int]:
        query = _held(self._sizes)
        try:
            held = self._all_pages(query, self._client.search(self._index, [_by_volume(query)])[0])
        except RefusedError as error:
            # A user whose rights name the indices of an earlier release is refused this one.
            if error.status not in (403, 404):
                raise
            self.is_kept, held = False, {}
        return frozenset(number for number, size in self._sizes.items() if held.get(number) != size)

    def _all_pages(self, query: Json, found: Found) -> dict[int, int]:
        counts: dict[int, int] = {}
        while True:
            buckets = found.aggregations["volumes"].buckets
            counts |= {bucket.key["number"]: bucket.doc_count for bucket in buckets}
            if len(buckets) < _VOLUMES_AT_ONCE:
                return counts
            (found,) = self._client.search(self._index, [_by_volume(query, after=buckets[-1].key)])


def _by_volume(query: Json, **paging: Json) -> Json:
    composite = {"size": _VOLUMES_AT_ONCE, "sources": [{"number": {"terms": {"field": "number"}}}], **paging}
    return {"size": 0, "track_total_hits": False, "query": query, "aggs": {"volumes": {"composite": composite}}}


def _held(volumes: Collection[int]) -> Json:
    return {"bool": {"filter": [layout.among(volumes), {"term": {"fold": FOLD_VERSION}}]}}


def _query(pattern: Pattern, volumes: Collection[int]) -> Json:
    filters = [layout.among(volumes), *({"bool": {"should": list(map(_phrase, group))}} for group in pattern.groups)]
    if pattern.supplementary is not None:
        filters.append({"term": {"supplementary": pattern.supplementary}})
    return {"bool": {"filter": filters, "must_not": list(map(_phrase, pattern.excluded))}}


def _phrase(phrase: str) -> Json:
    return {"prefix" if len(phrase) == 1 else "match_phrase": {"pairs": phrase}}
