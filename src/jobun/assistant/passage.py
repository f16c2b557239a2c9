"""A stored provision made ready for comparing with questions, and the links that lead on from it."""

import math
import re
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from zlib import crc32

from jobun.assistant.method import FULL, Method
from jobun.index.analysis import CONTEXT_ZONES, LONGEST_ANALYSED, Zone, decode
from jobun.index.model import Entry
from jobun.index.shelf import DatedShelf
from jobun.japanese.sentences import masked
from jobun.japanese.slots import Slot
from jobun.japanese.spelling import modernised, tidied
from jobun.japanese.terms import bigrams, dependencies, sketch, terms
from jobun.japanese.wordlists import rows
from jobun.resolver.model import Relation, State, Target
from jobun.statute.model import MAIN, ORIGINAL_SUPPLEMENT, LawInfo

ZONES = tuple(Zone)
_BIT = {zone: 1 << index for index, zone in enumerate(ZONES)}
_SENTENCE_ENDS = (Zone.EFFECT, Zone.EXCEPTION, Zone.ITEM)
_MENTIONED = re.compile("(?:の規定による|に規定する|に掲げる|の)([一-龥]{2,12}[げけしれ]?)")
_LAST_WORDS = re.compile("..[をにが][一-龥]{1,6}(?=[ぁ-ん]*$)")
_MOST_LINKS = 8
_LONGEST_COMPARED = 1500
_REMEMBERED = 3000


@dataclass(frozen=True, slots=True)
class Heading:
    terms: frozenset[str]
    pairs: frozenset[str]


@dataclass(frozen=True, slots=True)
class Link:
    """A step from one paragraph to another."""

    target: int
    relation: Relation
    reference: int
    """The index among the source's references, or among its terms for USES_TERM."""
    named: Target


def character_pairs(text: str) -> frozenset[str]:
    return frozenset(map(sys.intern, map(str.__add__, text, text[1:])))


@cache
def _kind_patterns() -> list[re.Pattern[str]]:
    return [re.compile(pattern) for _, _, pattern in rows("paragraph-kinds.tsv")]


@cache
def _times_cited() -> dict[str, int]:
    return {title: int(count) for title, count in rows("law-prominence.tsv")}


class Passage:
    STANDING = (
        "supplement",
        "amending_supplement",
        "appendix",
        "order",
        "regulation",
        "first_paragraph",
        "has_items",
        "refers_back",
        "references",
        "length",
        "law.prominence",
    )

    def __init__(self, entry: Entry, *, headings: bool = True) -> None:
        self.entry = entry if headings else replace(entry, headings=())
        self.zones_of: dict[str, int] = {}
        """For each term, a bit for each zone that it stands in."""
        self.sentences: list[set[str]] = [set()]
        self.words: list[str] = []
        self._segments = [one for one in decode(entry.analysis) if headings or one.zone is not Zone.HEADING]
        sizes = dict.fromkeys(ZONES, 0)
        for zone, sketched in self._segments:
            found, bit = terms(sketched), _BIT[zone]
            for term in found:
                bits = self.zones_of.get(term, 0)
                if not bits & bit:
                    self.zones_of[term] = bits | bit
                    sizes[zone] += 1
            if zone not in CONTEXT_ZONES:
                self.words += found
                self.sentences[-1].update(found)
                if zone in _SENTENCE_ENDS:
                    self.sentences.append(set())
        self.zone_sizes = tuple(sizes.values())
        self._fillers: dict[str, tuple[str, ...]] = {}

    @cached_property
    def bags(self) -> tuple[Counter[str], Counter[str], Counter[str]]:
        """Its words, bigrams and dependencies."""
        own = " ".join(sketched for zone, sketched in self._segments if zone not in (*CONTEXT_ZONES, Zone.ASIDE))
        own = own if len(own) < _LONGEST_COMPARED else own[:_LONGEST_COMPARED].rpartition(" ")[0]
        return Counter(self.words), Counter(bigrams(own)), Counter(dependencies(own))

    @cached_property
    def text(self) -> str:
        return modernised(self.entry.provision.text[:_LONGEST_COMPARED])

    @cached_property
    def ending(self) -> str:
        """The last words of its first sentence, without their modality: これを督促 of これを督促することができる."""
        found = _LAST_WORDS.search(masked(self.text).partition("。")[0][-40:])
        return found[0] if found else ""

    @cached_property
    def kinds(self) -> tuple[bool, ...]:
        """Which rows of paragraph-kinds.tsv it belongs to."""
        lead = self.text[: self.entry.provision.lead.end]
        return tuple(bool(pattern.search(lead)) for pattern in _kind_patterns())

    @cached_property
    def standing(self) -> tuple[float, ...]:
        """The values of `STANDING`, which no question changes."""
        provision, law = self.entry.provision, self.entry.law
        return (
            provision.scope == ORIGINAL_SUPPLEMENT,
            provision.scope not in (MAIN, ORIGINAL_SUPPLEMENT),
            provision.number == 0,
            "政令" in law.number,
            bool(law.number) and not re.search("法律|政令|条例|憲法", law.number),
            provision.number == 1,
            bool(provision.items),
            "前項" in self.text[:40],
            math.log1p(len(self.entry.links.references)),
            math.log1p(len(provision.text)) / 5,
            min(math.log1p(_times_cited().get(law.title, 0)), 5) / 5,
        )

    @cached_property
    def last_predicate(self) -> frozenset[str]:
        """The terms of the last words of each effectuation: what the paragraph finally says."""
        ends = [sketched.split()[-2:] for zone, sketched in self._segments if zone is Zone.EFFECT]
        return frozenset(terms(" ".join(compound for end in ends for compound in end)))

    @cached_property
    def headings(self) -> tuple[Heading, ...]:
        sketches = [sketched for zone, sketched in self._segments if zone is Zone.HEADING]
        return tuple(
            Heading(frozenset(terms(sketched)), character_pairs(tidied(text)))
            for text, sketched in zip(self.entry.headings, sketches, strict=True)
        )

    @cached_property
    def heading_pairs(self) -> frozenset[str]:
        return frozenset().union(*(heading.pairs for heading in self.headings))

    @cached_property
    def mentioned(self) -> tuple[str, ...]:
        """The noun that each reference leads to: 公告 in 前項の公告."""
        text = self.entry.provision.text
        found = (_MENTIONED.match(text, reference.position.end) for reference in self.entry.links.references[:20])
        return tuple({noun[1] for noun in found if noun and noun[1] not in ("規定", "場合")})

    def fillers(self, slot: Slot) -> tuple[str, ...]:
        """The words in it that could fill the slot."""
        if slot.name not in self._fillers:
            text = self.entry.provision.text[:LONGEST_ANALYSED]
            self._fillers[slot.name] = tuple(set(slot.filled_by.findall(text)))[:20] if slot.filled_by else ()
        return self._fillers[slot.name]


class Passages:
    """The passages of one shelf. The most used are kept, so memory stays flat."""

    def __init__(self, shelf: DatedShelf, method: Method = FULL) -> None:
        self.shelf = shelf
        self.method = method
        self.get = lru_cache(_REMEMBERED)(self._read)
        self.links = lru_cache(_REMEMBERED)(self._links)
        self.citing = lru_cache(_REMEMBERED)(self._citing)
        self.earlier = lru_cache(_REMEMBERED)(self._earlier)
        self.law_terms = lru_cache(_REMEMBERED)(self._law_terms)

    def many(self, ids: Sequence[int]) -> list[Passage]:
        return [self.get(one) for one in ids]

    def _earlier(self, entry_id: int) -> tuple[int, ...]:
        """The first paragraph of its article and the one before it, which set its scene without being cited."""
        entry = self.get(entry_id).entry
        number, article = entry.provision.number, entry.provision.article_key
        siblings = self.shelf.entries(entry.law, article) if number > 1 else ()
        return tuple(other.id for other in siblings if other.provision.number in (1, number - 1))

    def _read(self, entry_id: int) -> Passage:
        entry = self.shelf.fetch([entry_id])[0]
        return Passage(entry, headings=crc32(entry.provision.key.encode()) % 100 < 100 * self.method.headings)

    def _links(self, entry_id: int) -> tuple[Link, ...]:
        """The paragraphs that it refers to: the first few, since a long list says little about each member."""
        entry = self.get(entry_id).entry
        references = entry.links.references[: 2 * _MOST_LINKS] if self.method.references else ()
        found: dict[int, Link] = {}
        for index, reference in enumerate(references):
            for target in reference.targets[:_MOST_LINKS]:
                is_near = "条" in target.provision or "項" in target.provision
                if len(found) < _MOST_LINKS and is_near and target.state in (State.FOUND, State.OUTSIDE):
                    for other in self.shelf.locate_ids(entry.law, target)[:2]:
                        if other != entry_id:
                            found.setdefault(other, Link(other, reference.relation, index, target))
        return tuple(found.values())

    def _citing(self, entry_id: int) -> tuple[int, ...]:
        """The paragraphs that refer to it: the nearest in its own law, then those of orders that fill it in."""
        entry = self.get(entry_id).entry
        relations = [relation for relation in Relation if relation is not Relation.USES_TERM]
        links = self.shelf.backlinks(entry, relations, 40) if self.method.references else ()
        own = {link.source for link in links if link.law == entry.law and link.source != entry_id}
        filling = dict.fromkeys(link.source for link in links if link.relation is Relation.FILLS)
        return (*sorted(own, key=lambda source: (abs(source - entry_id), source))[:6], *list(filling)[:3])

    def _law_terms(self, law: LawInfo) -> frozenset[str]:
        return frozenset(terms(sketch(" ".join((law.title, *law.short_titles)))))
