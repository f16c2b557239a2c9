"""The library on one day: which revision is in force, what a name means, and where links lead in both directions."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property, lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from jobun.index.analysis import Analysis
from jobun.index.model import Backlink, Entry, Field, Hit, Term
from jobun.index.neighbours import Neighbours
from jobun.index.operator_notes import OperatorNote, stored_notes
from jobun.index.storage.packing import ANY_ANCHOR, StoredLink, unpack_links
from jobun.index.storage.places import anchor_of
from jobun.index.storage.reader import PLACE_MASK, Entries, SnapshotReader, names_of
from jobun.index.storage.store import PLACE_BITS, PhraseIndex, Searcher, Volume
from jobun.resolver.model import Relation, State, Target
from jobun.statute.dates import today
from jobun.statute.model import ORIGINAL_SUPPLEMENT, Division, LawInfo, Supplement

if TYPE_CHECKING:
    from jobun.index.bank.shelf_bank import ShelfBank
    from jobun.index.storage.phrases import PhraseFinder

_LARGE = 50_000
"""Provisions. Past that, other laws crowd the right one out of a search, and most reads miss the caches."""
_ANALYSES = 3000
_FREQUENCIES = 50_000
_BACKLINK_LISTS = 512
_RANGE_LISTS = 128
_NAMES = 5_000
_ORDER = re.compile("施行(?:令|規則|細則)$")


class Shelf:
    """One unchanging view of a library: of each law, the revision in force on one day. Safe to share among threads."""

    def __init__(
        self,
        reader: SnapshotReader,
        day: date,
        headings: Callable[[], Mapping[str, str]] = dict,
        on_scan: Callable[[PhraseIndex], None] = lambda _: None,
    ) -> None:
        """`headings` gives the user's heading files by law id, and the operator's notes. `on_scan`: see `phrases`."""
        self.day = day
        self._headings, self._on_scan = headings, on_scan
        self.neighbours = Neighbours(self)
        self.analysis = lru_cache(_ANALYSES)(lambda entry_id: Analysis(reader.fetch([entry_id])[0]))
        self._reader = reader
        self._in_force = {
            law_id: volume
            for law_id, volumes in reader.revisions.items()
            for volume in volumes
            if (volume.info.revision or day) <= day
        }
        self._laws = tuple(self._in_force[law_id].info for law_id in sorted(self._in_force))
        self.size = sum(volume.size for volume in self._in_force.values())
        self.is_large = self.size > _LARGE
        self._frequency = lru_cache(_FREQUENCIES)(lambda field, term: self._searcher.frequency(field, term))
        self._backlinks = lru_cache(_BACKLINK_LISTS)(self._find_backlinks)
        self._outer_ranges = lru_cache(_RANGE_LISTS)(self._find_outer_ranges)
        self._cited = lru_cache(_NAMES)(self._find_cited)

    def laws(self) -> Sequence[LawInfo]:
        return self._laws

    def named(self, name: str) -> Sequence[LawInfo]:
        """The laws with exactly this id, title, short title or law number."""
        law_ids = self._reader.names.get(name, ())
        laws = [self._in_force[law_id].info for law_id in law_ids if law_id in self._in_force]
        # A law's present title goes before another's short or former one.
        return [law for law in laws if name in (law.law_id, law.title)] or laws

    def stored(self, name: str) -> Sequence[LawInfo]:
        """Every revision of the laws with this name, in force or not."""
        law_ids = self._reader.names.get(name, ())
        return [volume.info for law_id in law_ids for volume in self._reader.revisions[law_id]]

    def revisions(self, law: LawInfo) -> Sequence[LawInfo]:
        """Every stored revision of the law, in force or not, oldest first. The methods below take any of them."""
        return [volume.info for volume in self._reader.revisions.get(law.law_id, ())]

    def divisions(self, law: LawInfo) -> Sequence[Division]:
        return self._reader.place_index(self._reader.volume(law)).divisions

    def supplements(self, law: LawInfo) -> Sequence[Supplement]:
        return self._reader.place_index(self._reader.volume(law)).supplements

    def entries(self, law: LawInfo, key: str = "") -> Sequence[Entry]:
        """The provisions in a division, 附則, article or paragraph; for an item, its paragraph; without a key, all."""
        volume = self._reader.volume(law)
        return self._at(_ids(volume, self._places(volume, key, "") if key else range(volume.size)))

    def fetch(self, ids: Sequence[int]) -> Sequence[Entry]:
        """In the order asked for."""
        return self._reader.fetch(ids)

    def analyses(self, ids: Iterable[int]) -> list[Analysis]:
        return [self.analysis(one) for one in ids]

    def locate(self, source: LawInfo, target: Target) -> Sequence[Entry]:
        """The provisions that a link from `source` reaches; none for a whole law, or an absent or ambiguous one."""
        return self._at(self.locate_ids(source, target))

    def locate_ids(self, source: LawInfo, target: Target) -> range:
        """As `locate`, without reading the provisions."""
        law = self.law_of(source, target)
        if law is None or not target.provision or target.state is State.MISSING:
            return range(0)
        volume, prefix = self._reader.volume(law), _prefix(law, target.law, target.law_number, target.provision)
        return _ids(volume, self._places(volume, target.provision, target.through, prefix))

    def law_of(self, source: LawInfo, target: Target) -> LawInfo | None:
        """The law that a link from `source` points into, if it is here beyond doubt."""
        if target.state is State.FORMER:
            return None
        if not target.law and not target.law_number:
            return None if target.state is State.OUTSIDE else source
        law = self._cited(target.law, target.law_number) or self._amended(source, target.law_number, target.provision)
        return source if law and law.law_id == source.law_id and self._holds(source) else law

    def backlinks(self, entry: Entry, relations: Sequence[Relation] = (), limit: int = 200) -> Sequence[Backlink]:
        """Links to the paragraph, its items or its article, from any law on the shelf; its own law's come first."""
        return self._backlinks(entry.id, entry.provision.key, tuple(relations or Relation), limit)

    def links_into(self, law: LawInfo, keys: Collection[str], relations: Sequence[Relation]) -> Iterator[Backlink]:
        """Every link to these divisions, or to the articles of these keys, with the ranges that reach them."""
        volume = self._reader.volume(law)
        wanted = {place for key in keys for place in self._places(volume, key, "")}
        for amending in {_amending_law(key) for key in keys}:
            own = [key for key in keys if _amending_law(key) == amending]
            incoming = self._incoming(volume, own, relations)
            yield from (link for places, link in incoming if not wanted.isdisjoint(places))

    def laws_citing(self, names: Collection[str], keys: Iterable[str]) -> list[LawInfo]:
        """Those with a link to or over any of these provisions of the law so named, which need not be on the shelf."""
        anchors = {anchor_of(key) for key in keys}
        relations = [relation.value for relation in Relation]
        rows = self._reader.snapshot.outlinks(names, anchors | {ANY_ANCHOR}, relations) if anchors else []
        laws = [self._by_number[number].info for number in {number for number, _ in rows} & self._by_number.keys()]
        return sorted(laws, key=lambda law: (not law.title.startswith(tuple(names)), law.law_id))

    def search(self, terms: Sequence[Term], limit: int, laws: Sequence[LawInfo] = ()) -> Sequence[Hit]:
        """The best provisions by weighted BM25, in these laws or in all. Transitional ones score 0.7 times as much."""
        terms = [term for term in terms if term.weight > 0 and term.text]
        if not terms or limit < 1 or not (laws or self._in_force):
            return ()
        return self._searcher.search(terms, limit, {self._reader.volume(law).number for law in laws})

    def frequency(self, field: Field, term: str) -> int:
        """How many provisions hold the term in that field."""
        return self._frequency(field, term) if self._in_force else 0

    def expect(self, fields: Sequence[Field], terms: Collection[str]) -> None:
        """Says which frequencies will be asked for, so that a distant store makes one round trip for them all."""
        if self._in_force:
            self._searcher.expect(fields, terms)

    def notes_on(self, entry: Entry) -> list[OperatorNote]:
        """The operator's that hold on this shelf's day."""
        notes = stored_notes(self._files, entry.law.law_id)
        return [one for one in notes if one.provision == entry.provision.key and one.since <= self.day <= one.until]

    @cached_property
    def lacking(self) -> Sequence[LawInfo]:
        """The first text of each law that has one for today and none for this day."""
        now, absent = today(), sorted(self._reader.revisions.keys() - self._in_force.keys())
        firsts = (self._reader.revisions[law_id][0].info for law_id in absent)
        return [law for law in firsts if (law.revision or now) <= now]

    @cached_property
    def _files(self) -> Mapping[str, str]:
        return self._headings()

    @cached_property
    def bank(self) -> "ShelfBank":
        from jobun.index.bank.shelf_bank import ShelfBank  # with NumPy, which browsing need not wait for

        return ShelfBank(self._reader, list(self._in_force.values()), lambda: self._files)

    @cached_property
    def phrases(self) -> "PhraseFinder":
        """It calls `on_scan` whenever it must read laws that the phrase index lacks."""
        from jobun.index.storage.phrases import PhraseFinder

        return PhraseFinder(self._reader, self._in_force.values(), self._on_scan)

    @cached_property
    def _searcher(self) -> Searcher:
        return self._reader.snapshot.searcher(list(self._in_force.values()))

    def _at(self, ids: range) -> Sequence[Entry]:
        return self._reader.fetch(ids) if len(ids) <= 2 else Entries(self._reader, ids)

    def _places(self, volume: Volume, key: str, through: str, prefix: str = "") -> range:
        place_index = self._reader.place_index(volume)
        first = place_index.find(prefix + key)
        last = place_index.find(prefix + through) if first and through else first
        return range(first.start, max(first.stop, last.stop))

    def _find_cited(self, title: str, number: str) -> LawInfo | None:
        """A number tells a law from its namesake; but each town has a 条例第1号, so the title counts too."""
        titled = self.named(title)
        if number:
            numbered = self.named(number)
            national = [law for law in numbered if not title or law.law_id[:3].isdigit()]
            titled = [law for law in titled if law in numbered] or [law for law in titled if not law.number] or national
        return titled[0] if len(titled) == 1 else None

    def _amended(self, source: LawInfo, number: str, key: str) -> LawInfo | None:
        """An amending law's 附則 is printed in the laws that it amended: the citing law, or the Act above it."""
        if not number or not key.startswith(ORIGINAL_SUPPLEMENT):
            return None
        for law in (source, *self.named(_ORDER.sub("", source.title))):
            if self._holds(law) and self._reader.place_index(self._reader.volume(law)).find(number + key):
                return law
        return None

    def _holds(self, law: LawInfo) -> bool:
        """A draft that is only being checked is in no volume."""
        return any(stored.revision == law.revision for stored in self.revisions(law))

    def _find_backlinks(
        self, entry_id: int, key: str, relations: tuple[Relation, ...], limit: int
    ) -> tuple[Backlink, ...]:
        volume, place = self._reader.by_number[entry_id >> PLACE_BITS], entry_id & PLACE_MASK
        incoming = self._incoming(volume, [key], relations)
        found = (link for places, link in incoming if place in places and link.source != entry_id)
        return tuple(islice(found, max(limit, 0)))

    def _incoming(
        self, volume: Volume, keys: Sequence[str], relations: Sequence[Relation]
    ) -> Iterator[tuple[range, Backlink]]:
        """The links filed under these keys, and all ranges. The keys are of one amending law's 附則, or of none."""
        amending, anchors = _amending_law(keys[0]), {anchor_of(key) for key in keys}
        inner = [link for anchor in (*anchors, ANY_ANCHOR) for link in self._reader.inner_links(volume, anchor)]
        inner.sort(key=lambda link: (link.relation is Relation.USES_TERM, link.place))
        yield from (self._seen_from(volume, volume, link) for link in inner if link.relation in relations)
        yield from self._outer_links(
            volume, amending, anchors | {one.removeprefix(amending) for one in anchors}, relations
        )
        yield from (one for one in self._outer_ranges(volume.number, amending) if one[1].relation in relations)

    def _find_outer_ranges(self, number: int, amending: str) -> list[tuple[range, Backlink]]:
        return list(self._outer_links(self._reader.by_number[number], amending, [ANY_ANCHOR], list(Relation)))

    def _outer_links(
        self, volume: Volume, amending: str, anchors: Collection[str], relations: Sequence[Relation]
    ) -> Iterator[tuple[range, Backlink]]:
        """Links that name the law or one that amended it. Its orders, whose titles start with its own, come first."""
        law = volume.info
        names = names_of(self._reader.revisions[law.law_id]) | {amending or law.title}
        rows = self._reader.snapshot.outlinks(names, anchors, [relation.value for relation in relations])
        shelved = self._in_force_with(volume) if rows else {}
        sources = [(shelved[number], body) for number, body in rows if number in shelved]
        sources.sort(key=lambda row: (not row[0].info.title.startswith(law.title), row[0].info.law_id, row[1]))
        for source, body in sources:
            for link in unpack_links(body):
                cited = self._cited(link.law, link.law_number) or self._amended(
                    source.info, link.law_number, link.target
                )
                if cited and cited.law_id == law.law_id:
                    yield self._seen_from(volume, source, link)

    def _seen_from(self, volume: Volume, source: Volume, link: StoredLink) -> tuple[range, Backlink]:
        """The places that a link covers in `volume`, and the link as they see it."""
        prefix = _prefix(volume.info, link.law, link.law_number, link.target)
        source_id = source.number << PLACE_BITS | link.place
        backlink = Backlink(source_id, source.info, link.source, link.relation, prefix + link.target)
        return self._places(volume, link.target, link.through, prefix), backlink

    def _in_force_with(self, volume: Volume) -> dict[int, Volume]:
        """The shelf's volumes by number, with this one standing for its law."""
        current = self._in_force.get(volume.info.law_id)
        if current is volume:
            return self._by_number
        return {number: other for number, other in self._by_number.items() if other is not current} | {
            volume.number: volume
        }

    @cached_property
    def _by_number(self) -> dict[int, Volume]:
        return {volume.number: volume for volume in self._in_force.values()}


def _amending_law(key: str) -> str:
    """The number that stands before 附則, if any."""
    return key.partition(ORIGINAL_SUPPLEMENT)[0] if ORIGINAL_SUPPLEMENT in key else ""


def _ids(volume: Volume, places: range) -> range:
    first = volume.number << PLACE_BITS
    return range(first + places.start, first + places.stop)


def _prefix(law: LawInfo, title: str, number: str, key: str) -> str:
    """The number that stands before a key in `law`, where the link names a law that amended it."""
    names_it = number == law.number or (title == law.title and not law.number)
    return number if key.startswith(ORIGINAL_SUPPLEMENT) and not names_it else ""
