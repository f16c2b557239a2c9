"""A provision's words, cut into segments by the part of the sentence that they stand in."""

from jobun.index.analysis import LONGEST_ANALYSED, Segment, Zone
from jobun.japanese.logic import Role
from jobun.japanese.parts import parts_of_statute
from jobun.japanese.sentences import parentheses, without
from jobun.japanese.span import Span
from jobun.japanese.terms import sketch
from jobun.statute.model import Provision

_ZONE_OF = {
    Role.TOPIC: Zone.TOPIC,
    Role.REQUISITE: Zone.REQUISITE,
    Role.EFFECT: Zone.EFFECT,
    Role.EXCEPTION: Zone.EXCEPTION,
}


def own_segments(provision: Provision) -> list[Segment]:
    """The provision's own words. An effectuation, exception or item ends a sentence."""
    text = provision.text[:LONGEST_ANALYSED]
    lead = Span(0, min(provision.lead.end, len(text)))
    segments = []
    for role, span in parts_of_statute(text, lead):
        segments += _with_asides(_ZONE_OF[role], span.of(text))
    for line in text[lead.end :].split("\n"):
        # An item's label (一, イ) stands before the first ideographic space.
        label, gap, words = line.partition("\u3000")
        segments += _with_asides(Zone.ITEM, words if gap and len(label) <= 4 and provision.items else line)
    return [segment for segment in segments if segment.sketch]


def _with_asides(zone: Zone, text: str) -> list[Segment]:
    if "（" not in text:
        return [Segment(zone, sketch(text))]
    asides = parentheses(text)
    return [
        Segment(Zone.ASIDE, sketch("".join(one.of(text) for one in asides))),
        Segment(zone, sketch(without(text, asides))),
    ]
