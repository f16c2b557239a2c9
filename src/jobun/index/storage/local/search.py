"""The Tantivy index. It may hold more than a shelf shows (other revisions, a killed writer's work), never less."""

import math
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from pathlib import Path
from typing import cast

import tantivy
from tantivy import Occur, Query

from jobun.index.model import Field, Hit, Term, idf
from jobun.index.storage.local import index_files
from jobun.index.storage.local.indexes import TantivyCall, VolumeWriter, among, open_index
from jobun.index.storage.store import PLACE_BITS, TRANSITIONAL_WEIGHT, PackedLaw, Volume

_FIELDS = [field.value for field in Field]
_WRITER_BYTES = 128_000_000
_EXACT_COUNTS_UP_TO = 200_000
"""Provisions. In a larger index, hidden and deleted ones are too few to move a term's weight, and counting is slow."""


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    # "heading" stays empty. Format 1 has it there, and Tantivy numbers fields by their place.
    for name in (*_FIELDS[:3], "heading", *_FIELDS[3:]):
        builder.add_text_field(name, tokenizer_name="whitespace", index_option="freq")
    builder.add_integer_field("volume", indexed=True)
    builder.add_integer_field("key", fast=True)  # the entry's id, then one bit for "transitional"
    builder.add_boolean_field("any", indexed=True)  # its frequency counts deleted documents too, as BM25 does
    return builder.build()


SCHEMA = _schema()


def open_searcher(folder: Path, volumes: Sequence[Volume]) -> tantivy.Searcher | None:
    """None where the index is missing, damaged or lacks any of these volumes. One that may not be read is an error."""
    return open_index(folder, SCHEMA, lambda searcher: _holds_all(searcher, volumes))


def _holds_all(searcher: tantivy.Searcher, volumes: Sequence[Volume]) -> bool:
    """Counting is slow, so it is left for an index out of step: in mid-write, or restored from another day's copy."""
    numbers, size = [volume.number for volume in volumes], sum(volume.size for volume in volumes)
    newest = max(numbers, default=0)
    in_step = searcher.num_docs == size and searcher.doc_freq("volume", newest) and not _count(searcher, _after(newest))
    return bool(in_step) or not numbers or _count(searcher, among(SCHEMA, numbers)) == size


class IndexWriter(VolumeWriter):
    def __init__(self, folder: Path, *, afresh: bool) -> None:
        super().__init__(folder, SCHEMA, _WRITER_BYTES, afresh=afresh)

    def add(self, number: int, law: PackedLaw) -> None:
        for entry_id, (fields, transitional) in enumerate(law.documents, number << PLACE_BITS):
            document = tantivy.Document()
            for name, terms in zip(_FIELDS, fields, strict=True):
                if terms:
                    document.add_text(name, terms)
            document.add_integer("volume", number)
            document.add_integer("key", entry_id << 1 | transitional)
            document.add_boolean("any", True)
            self._writer.add_document(document)
        index_files.share(self._folder)  # a merge in the background writes the list too

    def delete_after(self, number: int) -> None:
        self._writer.delete_documents_by_query(_after(number))


class LocalSearcher:
    def __init__(
        self,
        searcher: tantivy.Searcher,
        volumes: Sequence[Volume],
        watch: index_files.Watch,
        on_damage: Callable[[], None],
    ) -> None:
        self._searcher, self._watch, self._call = searcher, watch, TantivyCall(on_damage)
        self._numbers = frozenset(volume.number for volume in volumes)
        self._size = sum(volume.size for volume in volumes)
        with self._call:
            self._check_files()
            self._indexed = searcher.doc_freq("any", True)
        recount = self._size != self._indexed and self._indexed <= _EXACT_COUNTS_UP_TO
        self._shown = among(SCHEMA, self._numbers) if recount else None
        self._count = lru_cache(20_000)(self._count_shown)

    def search(self, terms: Sequence[Term], limit: int, volumes: Collection[int] = ()) -> list[Hit]:
        with self._call:
            self._check_files()
            return self._search(terms, limit, volumes)

    def frequency(self, field: Field, term: str) -> int:
        with self._call:
            self._check_files()
            if self._shown:
                return self._count(field, term)
            return math.ceil(self._searcher.doc_freq(field.value, term) * self._size / self._indexed)

    def expect(self, fields: Sequence[Field], terms: Collection[str]) -> None:
        """Nothing to fetch: the index is mapped into memory."""

    def _check_files(self) -> None:
        if self._watch.is_spoilt():
            raise ValueError("a checksum is wrong")

    def _search(self, terms: Sequence[Term], limit: int, volumes: Collection[int]) -> list[Hit]:
        query = Query.boolean_query(
            [(Occur.Should, Query.boost_query(_term(term.field, term.text), self._boost(term))) for term in terms]
        )
        # A bare union lets Tantivy skip most documents, so a few hidden ones are better dropped afterwards.
        if volumes or self._size * 2 < self._searcher.num_docs:
            query = Query.boolean_query([(Occur.Must, query), (Occur.Must, among(SCHEMA, volumes or self._numbers))])
        limit = min(limit, self._indexed)
        depth = limit * 3 + 50
        while True:
            hits, floor = self._best(query, depth, volumes or self._numbers)
            if not floor or (len(hits) >= limit and hits[limit - 1].score >= floor):
                return hits[:limit]
            depth *= 5

    def _best(self, query: Query, depth: int, numbers: Collection[int]) -> tuple[list[Hit], float]:
        """The weighted hits among the first `depth`, and the most that any other could score."""
        found = self._searcher.search(query, depth, count=False).hits
        keys = cast(list[int], self._searcher.fast_field_values("key", [address for _, address in found]))
        ranked = sorted(
            (-score * TRANSITIONAL_WEIGHT if key & 1 else -score, key >> 1)
            for (score, _), key in zip(found, keys, strict=True)
            if key >> (PLACE_BITS + 1) in numbers
        )
        return [Hit(entry_id, -score) for score, entry_id in ranked], found[-1][0] if len(found) == depth else 0.0

    def _boost(self, term: Term) -> float:
        """Takes hidden and deleted documents out of the term's rarity, so that a library's history changes no rank."""
        if not self._shown:
            return term.weight
        indexed = idf(self._searcher.doc_freq(term.field.value, term.text), self._indexed)
        return term.weight * idf(self._count(term.field, term.text), self._size) / indexed

    def _count_shown(self, field: Field, term: str) -> int:
        if not self._shown or not self._searcher.doc_freq(field.value, term):
            return 0
        query = Query.boolean_query([(Occur.Must, _term(field, term)), (Occur.Must, self._shown)])
        return _count(self._searcher, query)


def _term(field: Field, text: str) -> Query:
    return Query.term_query(SCHEMA, field.value, text, "freq")


def _after(number: int) -> Query:
    return Query.range_query(SCHEMA, "volume", tantivy.FieldType.Integer, number + 1, 1 << 62, use_inverted_index=True)


def _count(searcher: tantivy.Searcher, query: Query) -> int:
    return int(searcher.search(query, 1, count=True).count)  # type: ignore[attr-defined]
