"""A stored provision made ready for comparing with questions: its terms by zone, its kinds and its fillers."""

import math
import re
import sys
from collections import Counter
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from jobun.index.model import Entry
from jobun.japanese.data_files import rows
from jobun.japanese.logic import Part
from jobun.japanese.parts import parts_of_statute
from jobun.japanese.sentences import masked
from jobun.japanese.slots import Slot
from jobun.japanese.spelling import modernised
from jobun.japanese.terms import bigrams, dependencies, sketch, terms
from jobun.statute.model import MAIN, ORIGINAL_SUPPLEMENT, LawInfo
from jobun.statute.short_titles import short_titles_of

LONGEST_ANALYSED = 20_000
"""Characters of one provision that are searchable. Only long tables of places, drugs and fees exceed it."""


class Zone(StrEnum):
    TOPIC = "T"
    REQUISITE = "R"
    EFFECT = "E"
    EXCEPTION = "X"
    ITEM = "I"
    ASIDE = "A"
    """In parentheses."""
    CAPTION = "C"
    DIVISION = "D"


CONTEXT_ZONES = (Zone.CAPTION, Zone.DIVISION)
_ZONES = {zone.value: zone for zone in Zone}
ZONES = tuple(Zone)
_BIT = {zone: 1 << index for index, zone in enumerate(ZONES)}
_SENTENCE_ENDS = (Zone.EFFECT, Zone.EXCEPTION, Zone.ITEM)
_SPECIAL_CASE = re.compile("特例|経過措置|特別措置|臨時|に伴う|の整備")
_MENTIONED = re.compile("(?:の規定による|に規定する|に掲げる|の)([一-龥]{2,12}[げけしれ]?)")
_LAST_WORDS = re.compile("..[をにが][一-龥]{1,6}(?=[ぁ-ん]*$)")
_LONGEST_COMPARED = 1500


class Segment(NamedTuple):
    zone: Zone
    sketch: str


def encode(segments: list[Segment]) -> str:
    return "\n".join(zone + sketched for zone, sketched in segments if sketched)


def decode(analysis: str) -> list[Segment]:
    # The first release stored headings too, under H.
    return [Segment(_ZONES[line[0]], line[1:]) for line in analysis.split("\n") if line[:1] in _ZONES]


def character_pairs(text: str) -> frozenset[str]:
    return frozenset(map(sys.intern, map(str.__add__, text, text[1:])))


@cache
def _kind_patterns() -> list[re.Pattern[str]]:
    return [re.compile(pattern) for _, _, pattern in rows("paragraph-kinds.tsv")]


@cache
def _times_cited() -> dict[str, int]:
    return {title: int(count) for title, count in rows("law-prominence.tsv")}


@lru_cache(maxsize=3000)
def _title_terms(law: LawInfo) -> frozenset[str]:
    return frozenset(terms(sketch(" ".join((law.title, *short_titles_of(law))))))


class Analysis:
    """All that depends on the provision alone. A shelf works it out on first use, and keeps the most used."""

    TRAITS = (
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

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.zones_of: dict[str, int] = {}
        """For each term, a bit for each zone that it stands in."""
        self.sentences: list[set[str]] = [set()]
        self.words: list[str] = []
        self._segments = decode(entry.analysis)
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

    @property
    def title_terms(self) -> frozenset[str]:
        return _title_terms(self.entry.law)

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """The logical parts of its lead."""
        provision = self.entry.provision
        return tuple(parts_of_statute(provision.text, provision.lead))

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
    def traits(self) -> tuple[float, ...]:
        """The values of `TRAITS`."""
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
    def defined_terms(self) -> tuple[str, ...]:
        return tuple(one.term for one in self.entry.links.definitions)

    @cached_property
    def is_special_case(self) -> bool:
        return bool(_SPECIAL_CASE.search(self.entry.provision.caption + self.entry.law.title))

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
