"""The four indices of a library, and the documents in them.

`state` holds the head, the only document that ever changes. All others are written once, each under a number from
one sequence, and count only while the head leads to that number. `parts` holds the laws, their links to other laws,
the pages of the volume list and the headings; `search` and `phrases` each hold a document for each provision.
"""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeVar

import zstandard
from msgspec import DecodeError, msgpack
from pyroaring import AbstractBitMap, BitMap

from jobun.errors import LibraryError
from jobun.index.model import Field, Passage
from jobun.index.storage.opensearch.client import Client, Json, RefusedError, lines
from jobun.index.storage.opensearch.settings import PREFIX
from jobun.index.storage.store import END, PLACE_BITS, Outlink, PackedLaw
from jobun.japanese.folding import FOLD_VERSION

T = TypeVar("T")

STATE, CHUNKS, SEARCH, PHRASES = "state", "parts", "search", "phrases"
BLOCK_SIZE = 8
"""Chunks to a document. A provision's neighbours are usually wanted next, and a short ordinance is one read."""
MOST_HITS = 1 << PLACE_BITS
NO_TERMS = "_"
"""Fills an empty field. Lucene would otherwise reckon a term's rarity among only the provisions that have the field."""

_TERMS = {"type": "text", "analyzer": "whitespace", "index_options": "freqs", "similarity": "tantivy"}
_KEYWORD = {"type": "keyword", "doc_values": False, "ignore_above": 8000}
_PAIRS = {
    "tokenizer": {"pairs": {"type": "ngram", "min_gram": 2, "max_gram": 2}},
    "analyzer": {"pairs": {"tokenizer": "pairs"}},
}
_PROPERTIES: dict[str, Json] = {
    STATE: {},
    CHUNKS: {
        "number": {"type": "integer"},
        "body": {"type": "binary", "store": True},
        "law": _KEYWORD,
        "anchors": _KEYWORD,
        "relations": _KEYWORD,
    },
    SEARCH: {
        "number": {"type": "integer"},
        "entry": {"type": "long", "index": False},
        "transitional": {"type": "boolean"},
        **{field.value: _TERMS for field in Field},
    },
    PHRASES: {
        "number": {"type": "integer"},
        "entry": {"type": "long", "index": False},
        "supplementary": {"type": "boolean"},
        "fold": {"type": "integer"},
        "pairs": {"type": "text", "analyzer": "pairs", "norms": False},
    },
}


def alias(client: Client, index: str) -> str:
    """A library's name has no dot, so `name.*` is this library and no other."""
    return f"{client.settings.name}.{index}"


def create(client: Client, index: str) -> None:
    """Does nothing where the index is there."""
    settings = {
        "number_of_shards": 1 if index == STATE else client.settings.shards,
        "auto_expand_replicas": f"0-{client.settings.replicas}",
        "replication.type": "DOCUMENT",  # a replica must hold a commit before the head names it
        "refresh_interval": "60s",
        "max_result_window": MOST_HITS,
        "similarity": {"tantivy": {"type": "BM25", "k1": 1.2, "b": 0.75}},
    } | ({"analysis": _PAIRS} if index == PHRASES else {})
    mappings = {"dynamic": False, "_source": {"enabled": index == STATE}, "properties": _PROPERTIES[index]}
    body = {"settings": settings, "mappings": mappings, "aliases": {alias(client, index): {}}}
    try:
        client.write("PUT", f"/{alias(client, index)}.1", body)
    except RefusedError as error:
        if "awareness attributes" in str(error):
            advice = f"set {PREFIX}REPLICAS to one less than its number of zones, such as 2 for three"
            raise LibraryError(f"{str(error).rstrip(';')}; {advice}") from error
        if error.kind != "resource_already_exists_exception":
            raise


def among(numbers: Iterable[int]) -> Json:
    """A filter that takes about a bit for each number at worst, where a list of a million would take megabytes."""
    return {"terms": {"number": [as_text(BitMap(numbers))], "value_type": "bitmap"}}


def as_text(numbers: AbstractBitMap) -> str:
    compact = BitMap(numbers)
    compact.run_optimize()
    return b64encode(compact.serialize()).decode()


def block_id(number: int, block: int) -> str:
    return f"{number}.{block}"


def law_actions(client: Client, number: int, law: PackedLaw) -> Iterator[bytes]:
    """A volume as lines of a bulk request."""
    for block, start in enumerate(range(0, len(law.chunks), BLOCK_SIZE)):
        body = msgpack.encode(law.chunks[start : start + BLOCK_SIZE])
        yield _action(client, CHUNKS, block_id(number, block), {"number": number, "body": body})
    by_law: dict[str, list[Outlink]] = defaultdict(list)
    for link in law.outlinks:
        by_law[link.law].append(link)
    for count, (name, links) in enumerate(by_law.items()):
        keys = {"anchors": list({link.anchor for link in links}), "relations": list({link.relation for link in links})}
        document = {"number": number, "law": name, **keys, "body": compressed(links)}
        yield _action(client, CHUNKS, f"{number}.links.{count}", document)
    for entry, (fields, transitional) in enumerate(law.documents, number << PLACE_BITS):
        terms = {field.value: text.strip() or NO_TERMS for field, text in zip(Field, fields, strict=True)}
        document = {"number": number, "entry": entry, "transitional": transitional, **terms}
        yield _action(client, SEARCH, str(entry), document)


def phrase_actions(client: Client, number: int, passages: Iterable[Passage]) -> Iterator[bytes]:
    for entry, (text, supplementary) in enumerate(passages, number << PLACE_BITS):
        document = {"number": number, "entry": entry, "supplementary": supplementary, "fold": FOLD_VERSION}
        yield _action(client, PHRASES, str(entry), document | {"pairs": text + END})


def record_action(client: Client, number: int, value: object) -> bytes:
    """A page of the volume list, or the headings."""
    return _action(client, CHUNKS, block_id(number, 0), {"number": number, "body": compressed(value)})


def compressed(value: object) -> bytes:
    return zstandard.ZstdCompressor(write_checksum=True).compress(msgpack.encode(value))


def decompressed(body: bytes, kind: type[T]) -> T:
    try:
        return msgpack.decode(zstandard.decompress(body), type=kind)
    except (zstandard.ZstdError, DecodeError) as error:
        raise LibraryError(f"the library is damaged ({error}); restore it, or add its laws to a new one") from error


def _action(client: Client, index: str, document_id: str, document: Json) -> bytes:
    return lines({"index": {"_index": alias(client, index), "_id": document_id}}, document)
