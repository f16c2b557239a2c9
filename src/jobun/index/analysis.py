"""A provision's words by the part of the sentence they stand in, in the compact form that a library stores."""

from enum import StrEnum
from typing import NamedTuple

from jobun.japanese.logic import Role, statute_parts
from jobun.japanese.sentences import brackets, outermost
from jobun.japanese.slots import slot_of
from jobun.japanese.span import Span
from jobun.japanese.spelling import tidied
from jobun.japanese.terms import TO_NEXT, sketch, terms
from jobun.japanese.vocabulary import everyday
from jobun.japanese.words import tokenize
from jobun.statute.model import Provision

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
    HEADING = "H"


CONTEXT_ZONES = (Zone.CAPTION, Zone.DIVISION, Zone.HEADING)
_ZONE_OF = {
    Role.TOPIC: Zone.TOPIC,
    Role.REQUISITE: Zone.REQUISITE,
    Role.EFFECT: Zone.EFFECT,
    Role.EXCEPTION: Zone.EXCEPTION,
}
_ZONES = {zone.value: zone for zone in Zone}


class Segment(NamedTuple):
    zone: Zone
    sketch: str


def own_segments(provision: Provision) -> list[Segment]:
    """The provision's own words. An effectuation, exception or item ends a sentence."""
    text = provision.text[:LONGEST_ANALYSED]
    lead = Span(0, min(provision.lead.end, len(text)))
    segments = []
    for role, span in statute_parts(text, lead):
        segments += _with_asides(_ZONE_OF[role], span.of(text))
    for line in text[lead.end :].split("\n"):
        # An item's label (一, イ) stands before the first ideographic space.
        label, gap, words = line.partition("\u3000")
        segments += _with_asides(Zone.ITEM, words if gap and len(label) <= 4 and provision.items else line)
    return [segment for segment in segments if segment.sketch]


def heading_sketch(heading: str) -> str:
    """Its words, the statute's words for them, and its slot: 払う then meets 納める, and 締め切り いつまで."""
    text = tidied(heading)
    own = sketch(text)
    known = set(terms(own))
    added = dict.fromkeys(term for found in everyday(tokenize(text)) for term in found.terms[:2] if term not in known)
    return " ".join([own, *(term + TO_NEXT for term in (*added, slot_of(text).term))]).strip()


def encode(segments: list[Segment]) -> str:
    return "\n".join(zone + sketched for zone, sketched in segments if sketched)


def decode(analysis: str) -> list[Segment]:
    return [Segment(_ZONES[line[0]], line[1:]) for line in analysis.split("\n") if line]


def _with_asides(zone: Zone, text: str) -> list[Segment]:
    if "（" not in text:
        return [Segment(zone, sketch(text))]
    main, asides, done = [], [], 0
    for span in outermost(brackets(text)):
        if text[span.start] == "（":
            main.append(text[done : span.start])
            asides.append(span.of(text))
            done = span.end
    return [Segment(Zone.ASIDE, sketch("".join(asides))), Segment(zone, sketch("".join(main) + text[done:]))]
