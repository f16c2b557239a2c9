"""A quotation against some provisions: where it stands in them, and what it leaves out that matters."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from jobun.index.browsing.lookups.gaps import NEGATION
from jobun.index.browsing.lookups.matching import Match, find_match
from jobun.index.browsing.pointing import key_holding
from jobun.index.browsing.provision_lists import Member
from jobun.index.model import Entry
from jobun.japanese.numerals import to_kanji
from jobun.japanese.sentences import parentheses, split_sentences
from jobun.japanese.span import Span
from jobun.statute.marks import OMISSION
from jobun.statute.model import Provision

_PROVISO = re.compile("ただし|但し|但シ|但、")
_LIMIT = re.compile("を除[くき]|に限[るり]")


@dataclass(frozen=True, slots=True)
class Finding:
    """Something to know before relying on the quotation."""

    kind: str
    message: str
    words: str = ""
    """The law's words that it is about."""


@dataclass(frozen=True, slots=True)
class Quoted:
    match: Match
    places: tuple[tuple[Entry, tuple[Span, ...]], ...]
    """Each paragraph that is quoted from, with the pieces as spans of its text."""

    @property
    def key(self) -> str:
        entry, spans = self.places[0]
        return key_holding(entry.provision, Span(spans[0].start, spans[-1].end))

    @property
    def text(self) -> str:
        """The sentences that it touches, and those between."""
        return "\n".join(_sentences(entry.provision, spans).of(entry.provision.text) for entry, spans in self.places)

    def findings(self) -> Iterator[Finding]:
        yield from (Finding("cut", f"The words are the law's, but {fault}.") for fault in self.match.faults)
        for gap in self.match.gaps:
            if gap.risk:
                yield Finding("cut", f"… leaves out {gap.risk}, which may change the meaning.", gap.words)
            else:
                yield Finding("left_out", "… stands for these words.", gap.words)
        for entry, spans in self.places:
            told = {gap.words.rstrip("。") for gap in self.match.gaps}
            yield from (one for one in _left_out(entry.provision, spans) if one.words not in told)


def find_quoted(members: Sequence[Member], quotation: str) -> Quoted | None:
    """In one paragraph, else across several; with or without the captions and numbers that print puts before them."""
    parts = [(entry, member.span_in(entry.provision)) for member in members for entry in member.entries]
    tries = [*(([part], False) for part in parts), (parts, False), (parts, True)]
    faulty = None
    for some, with_labels in tries:
        quoted = _find(some, quotation, with_labels=with_labels)
        if quoted and quoted.match.is_sound:
            return quoted
        faulty = faulty or quoted
    return faulty


def _find(parts: Sequence[tuple[Entry, Span]], quotation: str, *, with_labels: bool) -> Quoted | None:
    labels = [_label(entry.provision) if with_labels and not span.start else "" for entry, span in parts]
    lines = [label + span.of(entry.provision.text) for label, (entry, span) in zip(labels, parts, strict=True)]
    if not (match := find_match("\n".join(lines), quotation)):
        return None
    places = []
    for (entry, span), end in zip(parts, accumulate(len(line) + 1 for line in lines), strict=True):
        moved = (one.shifted(span.end - (end - 1)) for one in match.spans)
        own = tuple(Span(max(one.start, span.start), min(one.end, span.end)) for one in moved if one.overlaps(span))
        places += [(entry, own)] if own else []
    return Quoted(match, tuple(places)) if places else None


def _label(provision: Provision) -> str:
    caption = (
        f"（{provision.caption}）\n" if provision.caption and (provision.number == 1 or not provision.article) else ""
    )
    article = re.sub(r"\d+", lambda found: to_kanji(int(found[0])), provision.article)
    return f"{caption}{article if provision.number == 1 else provision.number or ''}\u3000"


def _sentences(provision: Provision, spans: Sequence[Span]) -> Span:
    whole = Span(spans[0].start, spans[-1].end)
    touched = [one for one in split_sentences(provision.text) if one.overlaps(whole)] or [whole]
    return Span(touched[0].start, touched[-1].end)


def _left_out(provision: Provision, spans: Sequence[Span]) -> Iterator[Finding]:
    text, read = provision.text, _sentences(provision, spans)
    lines = Span(text.rfind("\n", 0, read.start) + 1, f"{text}\n".index("\n", read.end))
    for sentence in split_sentences(text):
        bears = lines.covers(sentence) or provision.lead.covers(sentence)
        is_quoted = any(one.start < sentence.end <= one.end + 1 for one in spans)
        is_later = sentence.start > spans[0].start or not lines.covers(sentence)
        if bears and is_later and _PROVISO.match(text, sentence.start) and not is_quoted:
            yield Finding("proviso", "The quotation leaves out a ただし書, which may reverse it.", sentence.of(text))
    for aside in parentheses(text):
        if aside.start == spans[-1].end and _LIMIT.search(aside.of(text)):
            yield Finding("exclusion", "The quotation leaves out a parenthesis that narrows it.", aside.of(text))
    body = next((item.body.start for item in provision.items if item.span.start == read.start), read.start)
    if opening := text[body : spans[0].start]:
        yield Finding("late_start", "The quotation starts after the beginning of its sentence.", opening)
    if rest := text[spans[-1].end : read.end].strip("。 "):
        how = ", and the rest has a negation" if NEGATION.search(rest.replace("なければならない", "")) else ""
        yield Finding("unfinished", f"The quotation stops before the end of its sentence{how}.", rest)
    if mark := next(filter(None, (OMISSION.search(text, *one) for one in spans)), None):
        yield Finding("omitted", "This mark stands for a picture. It is ours, not the law's.", mark[0])
