"""A prepared law as bytes: MessagePack under Zstandard, in chunks that are read one at a time.

Chunk 0 is the place index, chunk 1 the law's links to itself seen from their targets, and the rest are
pages of provisions.
"""

import hashlib
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import zstandard
from msgspec import DecodeError, Raw, msgpack

from jobun.errors import LibraryError, SourceError
from jobun.index.model import Entry, Passage, PreparedLaw
from jobun.index.storage.places import PlaceIndex, anchor_of, place_index_of
from jobun.index.storage.store import PLACE_BITS, Outlink, PackedLaw
from jobun.japanese.folding import folded
from jobun.resolver.model import Links, Relation, State, Target
from jobun.statute.model import MAIN, Law, LawInfo, Provision

T = TypeVar("T")

PLACE_INDEX, INNER_LINKS, FIRST_PAGE = range(3)
PAGE_SIZE = 8
"""Provisions to a page: enough to compress well, few enough to unpack for the sake of one."""
ANY_ANCHOR = "*"
"""Where ranges over several articles of another law are filed."""


class StoredLink(NamedTuple):
    place: int
    source: str
    relation: Relation
    target: str
    through: str = ""
    law: str = ""
    law_number: str = ""


_encode = msgpack.Encoder().encode
_PLACE_INDEX = msgpack.Decoder(PlaceIndex)
_INNER = msgpack.Decoder(dict[str, Raw])
_LINKS = msgpack.Decoder(list[StoredLink])
_PAGE = msgpack.Decoder(list[Raw])
_ROW = msgpack.Decoder(tuple[Provision, Links, str, Raw])
_TEXT_ONLY = msgpack.Decoder(list[tuple[Provision, Raw, Raw, Raw]])
_TEXT_OF_ROW = msgpack.Decoder(tuple[Provision, Raw, Raw, Raw])
_LINKS_ONLY = msgpack.Decoder(list[tuple[Raw, Links, Raw, Raw]])
_ANALYSIS_ONLY = msgpack.Decoder(list[tuple[Raw, Raw, str, Raw]])


class _Codecs(threading.local):
    def __init__(self) -> None:
        self.compress = zstandard.ZstdCompressor(level=3, write_checksum=True).compress
        self.decompress = zstandard.ZstdDecompressor().decompress


_codecs = _Codecs()


def digest_of(law: Law) -> str:
    return hashlib.sha256(_encode((law, ""))).hexdigest()[:24]


def pack(prepared: PreparedLaw, digest: str, stamp: str) -> PackedLaw:
    law = prepared.law
    if not 0 < len(law.provisions) <= 1 << PLACE_BITS:
        raise SourceError(f"{law.info.title}: a law must have from 1 to {1 << PLACE_BITS:,} provisions")
    rows = [
        (provision, links, document.analysis, ())  # format 1 keeps a fourth place
        for provision, links, document in zip(law.provisions, prepared.links, prepared.documents, strict=True)
    ]
    inner, outlinks = _file_links(prepared)
    pages = (rows[start : start + PAGE_SIZE] for start in range(0, len(rows), PAGE_SIZE))
    chunks = [_codecs.compress(_encode(chunk)) for chunk in (place_index_of(law), inner, *pages)]
    documents = [(document.fields, document.transitional) for document in prepared.documents]
    return PackedLaw(law.info, digest, stamp, chunks, outlinks, documents, passages_of(law.provisions))


def chunk_count(size: int) -> int:
    return FIRST_PAGE + -(-size // PAGE_SIZE)


def unpack_law(info: LawInfo, chunks: Sequence[bytes]) -> Law:
    """The text alone, which stays readable whatever becomes of the links and the analysis."""
    places = unpack_place_index(chunks[PLACE_INDEX])
    provisions = tuple(provision for page in chunks[FIRST_PAGE:] for provision in unpack_provisions(page))
    return Law(info, provisions, places.divisions, places.supplements, places.enactment)


def unpack_provisions(page: bytes) -> list[Provision]:
    return [row[0] for row in _unpack(_TEXT_ONLY, page)]


def unpack_provision(row: Raw) -> Provision:
    """A row's text, without the work of decoding its links."""
    return _decode(_TEXT_OF_ROW, row)[0]


def passages_of(provisions: Iterable[Provision]) -> list[Passage]:
    return [Passage(folded(provision.text), provision.scope != MAIN) for provision in provisions]


def unpack_law_links(chunks: Sequence[bytes]) -> list[Links]:
    return [row[1] for page in chunks[FIRST_PAGE:] for row in _unpack(_LINKS_ONLY, page)]


def unpack_analyses(chunks: Sequence[bytes]) -> list[str]:
    return [row[2] for page in chunks[FIRST_PAGE:] for row in _unpack(_ANALYSIS_ONLY, page)]


def unpack_place_index(chunk: bytes) -> PlaceIndex:
    return _unpack(_PLACE_INDEX, chunk)


def unpack_inner_links(chunk: bytes) -> dict[str, Raw]:
    """By anchor, each for `unpack_links`."""
    return _unpack(_INNER, chunk)


def unpack_links(body: bytes | Raw) -> list[StoredLink]:
    return _decode(_LINKS, body)


def unpack_page(chunk: bytes) -> list[Raw]:
    """Rows for `unpack_entry`."""
    return _unpack(_PAGE, chunk)


def unpack_entry(entry_id: int, info: LawInfo, row: Raw) -> Entry:
    return Entry(entry_id, info, *_decode(_ROW, row)[:3])


def _unpack(decoder: "msgpack.Decoder[T]", chunk: bytes) -> T:
    try:
        return _decode(decoder, _codecs.decompress(chunk))
    except zstandard.ZstdError as error:
        raise LibraryError(f"a stored law is damaged ({error}); remove it and add it again") from error


def _decode(decoder: "msgpack.Decoder[T]", data: bytes | Raw) -> T:
    try:
        return decoder.decode(data)
    except DecodeError as error:
        raise LibraryError(f"a stored law cannot be read ({error}); run `jobun reindex`") from error


def _file_links(prepared: PreparedLaw) -> tuple[dict[str, list[StoredLink]], list[Outlink]]:
    inner: dict[str, list[StoredLink]] = defaultdict(list)
    outer: dict[tuple[str, str, str], list[StoredLink]] = defaultdict(list)
    anchors: dict[str, str] = {}
    for place, (provision, links) in enumerate(zip(prepared.law.provisions, prepared.links, strict=True)):
        for link in dict.fromkeys(_links_of(place, provision.key, links)):
            anchor = anchors.get(link.target) or anchors.setdefault(link.target, anchor_of(link.target))
            if link.through and anchor_of(link.through) != anchor:
                anchor = ANY_ANCHOR
            if name := link.law_number or link.law:
                outer[name, anchor, link.relation.value].append(link)
            else:
                inner[anchor].append(link)
    return inner, [Outlink(*key, _encode(found)) for key, found in outer.items()]


def _links_of(place: int, source: str, links: Links) -> Iterator[StoredLink]:
    pointed: list[tuple[Relation, Target]] = [
        (reference.relation, target) for reference in links.references for target in reference.targets
    ]
    pointed += [(Relation.REWORDS, rewording.target) for rewording in links.rewordings]
    pointed += [(Relation.USES_TERM, use.definition) for use in links.terms]
    for relation, target in pointed:
        if target.provision and target.state not in (State.FORMER, State.MISSING):
            yield StoredLink(place, source, relation, target.provision, target.through, target.law, target.law_number)
