"""Search in the cluster, scored as a folder's is. The index may hold more than a shelf shows, never less."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import msgspec

from jobun.index.model import Field, Hit, Term, idf
from jobun.index.storage.cache import BoundedCache
from jobun.index.storage.opensearch import layout
from jobun.index.storage.opensearch.client import Client, Json
from jobun.index.storage.store import TRANSITIONAL_WEIGHT, Volume

_TANTIVY_SCALE = 2.2
"""BM25's k1 + 1, which Lucene leaves out."""
_MOST_TERMS = 1000
"""A cluster refuses more than 1,024 clauses."""
_EXACT_COUNTS_UP_TO = 200_000
"""Provisions. In a larger index, hidden and deleted ones are too few to move a term's weight, and counting is slow."""
_FREQUENCIES = 50_000
_COUNT: Json = {"size": 0, "track_total_hits": True}


class Extent(NamedTuple):
    """Of the whole index, with hidden provisions."""

    provisions: int
    shards: int


class _Statistics(msgspec.Struct):
    doc_count: int = 0
    doc_freq: int = 0


class _Vector(msgspec.Struct):
    field_statistics: _Statistics = msgspec.field(default_factory=_Statistics)
    terms: dict[str, _Statistics] = {}


class _Vectors(msgspec.Struct):
    term_vectors: dict[str, _Vector] = {}


def count_provisions(client: Client, volumes: Sequence[Volume]) -> tuple[int, Extent]:
    """How many provisions of these volumes the index holds."""
    query = layout.among(volume.number for volume in volumes)
    held, everything = client.search(layout.alias(client, layout.SEARCH), [{**_COUNT, "query": query}, _COUNT])
    return held.hits.total.value, Extent(everything.hits.total.value, everything.shards.total)


class ClusterSearcher:
    def __init__(
        self, client: Client, volumes: Sequence[Volume], extent: Extent, read_ahead: Callable[[Sequence[int]], None]
    ) -> None:
        self._client, self._extent, self._read_ahead = client, extent, read_ahead
        self._index = layout.alias(client, layout.SEARCH)
        self._shown = layout.among(volume.number for volume in volumes)
        self._size = sum(volume.size for volume in volumes)
        self._is_small = extent.provisions <= _EXACT_COUNTS_UP_TO
        self._counts: BoundedCache[tuple[Field, str], int] = BoundedCache(_FREQUENCIES)

    def search(self, terms: Sequence[Term], limit: int, volumes: Collection[int] = ()) -> list[Hit]:
        terms = self._corrected(sorted(terms, key=lambda term: -term.weight)[:_MOST_TERMS])
        should = [{"term": {term.field.value: {"value": term.text, "boost": term.weight}}} for term in terms]
        among = layout.among(volumes) if volumes else self._shown
        # Two plain searches let Lucene skip most documents; one with a scoring function would visit them all.
        searches = [_best(should, [among, {"term": {"transitional": kind}}], limit) for kind in (False, True)]
        found = self._client.search(self._index, searches, across_shards=self._extent.shards > 1)
        ranked = sorted(
            (-match.sort[0] * _TANTIVY_SCALE * weight, match.sort[1])
            for weight, some in zip((1.0, TRANSITIONAL_WEIGHT), found, strict=True)
            for match in some.hits.hits
        )
        hits = [Hit(entry_id, -score) for score, entry_id in ranked[:limit]]
        self._read_ahead([hit.id for hit in hits])
        return hits

    def frequency(self, field: Field, term: str) -> int:
        return self._frequencies([(field, term)])[field, term]

    def expect(self, fields: Sequence[Field], terms: Collection[str]) -> None:
        self._frequencies([(field, term) for term in terms for field in fields])

    def _frequencies(self, wanted: Sequence[tuple[Field, str]]) -> dict[tuple[Field, str], int]:
        known = {key: count for key in wanted if (count := self._counts.get(key)) is not None}
        if missing := [key for key in dict.fromkeys(wanted) if key not in known]:
            counts = self._count_shown(missing) if self._is_small else self._estimate(missing)
            known |= {key: self._counts.put(key, count) for key, count in zip(missing, counts, strict=True)}
        return known

    def _count_shown(self, keys: Sequence[tuple[Field, str]]) -> list[int]:
        return self._count([{"bool": {"filter": [{"term": {field.value: term}}, self._shown]}} for field, term in keys])

    def _estimate(self, keys: Sequence[tuple[Field, str]]) -> list[int]:
        counts = self._count([{"term": {field.value: term}} for field, term in keys])
        return [min(math.ceil(count * self._size / self._extent.provisions), self._size) for count in counts]

    def _count(self, queries: Sequence[Json]) -> list[int]:
        found = self._client.search(self._index, [{**_COUNT, "query": query} for query in queries])
        return [one.hits.total.value for one in found]

    def _corrected(self, terms: Sequence[Term]) -> Sequence[Term]:
        """Takes hidden and deleted documents out of each term's rarity, so that a library's history changes no rank."""
        if not self._is_small or self._extent.shards > 1:
            return terms
        vectors = self._statistics(terms)
        indexed = max((vector.field_statistics.doc_count for vector in vectors.values()), default=0)
        if indexed <= self._size:
            return terms
        shown = self._frequencies([(term.field, term.text) for term in terms])
        corrected = []
        for field, text, weight in terms:
            everywhere = vectors.get(field.value, _Vector()).terms.get(text, _Statistics()).doc_freq
            share = idf(shown[field, text], self._size) / idf(everywhere, indexed)
            corrected.append(Term(field, text, weight * share))
        return corrected

    def _statistics(self, terms: Sequence[Term]) -> dict[str, _Vector]:
        """The figures that Lucene scores by. They change as it merges segments, so they are not kept."""
        document: dict[str, list[str]] = defaultdict(list)
        for term in terms:
            document[term.field.value].append(term.text)
        body = {"doc": document, "term_statistics": True, "positions": False, "offsets": False}
        return self._client.read(_Vectors, "POST", f"/{self._index}/_termvectors", body).term_vectors


def _best(should: Sequence[Json], filters: Sequence[Json], limit: int) -> Json:
    return {
        "query": {"bool": {"should": should, "minimum_should_match": 1, "filter": filters}},
        "size": min(limit, layout.MOST_HITS),
        "sort": ["_score", "entry"],
        "stored_fields": "_none_",
        "track_total_hits": False,
    }
