"""The phrase index of a folder: every pair of neighbouring characters, with its position, in a Tantivy index.

A volume's first document bears its seal, and is committed with the rest. A seal is of the text as well as the number,
since a killed writer or a restored database hands a number out twice.
"""

import zlib
from array import array
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import cast

import tantivy
from tantivy import Occur, Query

from jobun.index.model import Passage, Pattern
from jobun.index.storage.local import index_files
from jobun.index.storage.local.indexes import DamageError, TantivyCall, VolumeWriter, among, open_index
from jobun.index.storage.store import END, PLACE_BITS, PhrasesLostError, Volume
from jobun.japanese.folding import FOLD_VERSION

_SPACE = "＿"
"""Stands for a space within a pair. Folded text never holds it."""
_WRITER_BYTES = 64_000_000
_SEAL_BITS = 32
_FEW_VOLUMES = 50
"""Among more, it is quicker to count in all of them."""


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    # Tantivy's own n-grams all have position 0, so the pairs are cut here.
    builder.add_text_field("pairs", tokenizer_name="whitespace", index_option="position")
    builder.add_integer_field("volume", indexed=True, fast=True)
    builder.add_integer_field("entry", fast=True)
    builder.add_boolean_field("supplementary", indexed=True)
    builder.add_boolean_field("sealed", indexed=True)
    builder.add_integer_field("seal", fast=True)
    return builder.build()


SCHEMA = _schema()


class LocalPhrases:
    def __init__(self, folder: Path, volumes: Sequence[Volume]) -> None:
        self._all = frozenset(volume.number for volume in volumes)
        self.is_kept, self._searcher, seals = False, None, set[int]()
        with suppress(OSError):  # such as one that is closed to this user
            self.is_kept = folder.is_dir()
            self._searcher, seals = _opened(folder)
        self._lacking = frozenset(one.number for one in volumes if _seal(one.number, one.digest) not in seals)
        self._watch = index_files.Watch(folder)

    def lacking(self) -> Set[int]:
        return self._lacking

    def counts(self, pattern: Pattern, volumes: Collection[int]) -> Mapping[int, int]:
        query = _query(pattern, volumes if len(volumes) <= _FEW_VOLUMES else ())
        with self._searching() as searcher:
            by_volume = {"terms": {"field": "volume", "size": searcher.num_docs, "order": {"_key": "asc"}}}
            buckets = searcher.aggregate(query, {"volumes": by_volume})["volumes"]["buckets"]
        return {bucket["key"]: bucket["doc_count"] for bucket in buckets}

    def ids(self, pattern: Pattern, volumes: Collection[int], count: int) -> list[int]:
        query = _query(pattern, volumes)
        with self._searching() as searcher:
            return _values(searcher, query, "entry", count)

    @contextmanager
    def _searching(self) -> Iterator[tantivy.Searcher]:
        try:
            with TantivyCall():
                if self._searcher is None or self._watch.is_spoilt():
                    raise DamageError
                yield self._searcher
        except DamageError as error:
            index_files.forget_checks()
            self._searcher, self._lacking = None, self._all
            raise PhrasesLostError("the phrase index is damaged; search again") from error


class PhraseWriter(VolumeWriter):
    def __init__(self, folder: Path, digests: Mapping[int, str]) -> None:
        """`digests` are those of the library's volumes, by number. Any other volume is deleted from the index."""
        searcher, seals = _opened(folder)
        super().__init__(folder, SCHEMA, _WRITER_BYTES, afresh=searcher is None)
        self._seals = seals & {_seal(*volume) for volume in digests.items()}
        self.delete([seal >> _SEAL_BITS for seal in seals - self._seals])

    def add(self, volume: Volume, passages: Sequence[Passage]) -> None:
        if (seal := _seal(volume.number, volume.digest)) in self._seals:
            return
        first = volume.number << PLACE_BITS
        for entry_id, passage in enumerate(passages, first):
            document = tantivy.Document()
            document.add_text("pairs", _pairs(passage.text.replace(" ", _SPACE) + END))
            document.add_integer("volume", volume.number)
            document.add_integer("entry", entry_id)
            document.add_boolean("supplementary", passage.supplementary)
            if entry_id == first:
                document.add_boolean("sealed", True)
                document.add_integer("seal", seal)
            self._writer.add_document(document)
        index_files.share(self._folder)


def _opened(folder: Path) -> tuple[tantivy.Searcher | None, set[int]]:
    """With its seals. None where it is missing or damaged."""
    with suppress(DamageError), TantivyCall():
        if searcher := open_index(folder, SCHEMA):
            sealed = Query.term_query(SCHEMA, "sealed", True)
            return searcher, set(_values(searcher, sealed, "seal", searcher.doc_freq("sealed", True)))
    return None, set()


def _seal(number: int, digest: str) -> int:
    return number << _SEAL_BITS | zlib.crc32(f"{FOLD_VERSION} {digest}".encode())


def _values(searcher: tantivy.Searcher, query: Query, field: str, most: int) -> list[int]:
    hits = searcher.search(query, most, count=False, order_by_field=field).hits if most else []
    return [cast(int, value) for value, _ in hits]


def _pairs(text: str) -> str:
    """甲乙丙 is 甲乙 乙丙. By slices, for a loop would add a fifth to the time of indexing."""
    codes = array("I", text.encode("utf-32-le"))
    pairs = array("I", " ".encode("utf-32-le")) * (3 * len(text) - 3)
    pairs[0::3], pairs[1::3] = codes[:-1], codes[1:]
    return str(pairs, "utf-32-le")


def _query(pattern: Pattern, volumes: Collection[int]) -> Query:
    clauses = [(Occur.Must, _any_of(group)) for group in pattern.groups]
    clauses += [(Occur.MustNot, _phrase(phrase)) for phrase in pattern.excluded]
    if pattern.supplementary is not None:
        clauses.append((Occur.Must, Query.term_query(SCHEMA, "supplementary", pattern.supplementary)))
    if volumes:
        clauses.append((Occur.Must, among(SCHEMA, volumes)))
    return Query.boolean_query(clauses)


def _any_of(phrases: Sequence[str]) -> Query:
    return Query.boolean_query([(Occur.Should, _phrase(phrase)) for phrase in phrases])


def _phrase(phrase: str) -> Query:
    text = phrase.replace(" ", _SPACE)
    if len(text) == 1:
        return Query.regex_query(SCHEMA, "pairs", f"\\x{{{ord(text):x}}}.")
    if len(text) == 2:
        return Query.term_query(SCHEMA, "pairs", text, "basic")
    # Every other pair covers the phrase.
    places = sorted({*range(0, len(text) - 1, 2), len(text) - 2})
    return Query.phrase_query(SCHEMA, "pairs", [(place, text[place : place + 2]) for place in places])
