"""Finds a quotation in a text, and tells where the words are there but cut so as to say something else."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from jobun.index.browsing.lookups.gaps import MUST, NEGATION, NUMERAL, Gap, gap_at
from jobun.japanese.folding import folded
from jobun.japanese.sentences import split_sentences
from jobun.japanese.span import Span

ELLIPSIS = re.compile(r"\s*(?:(?:[…‥⋯]+|\.{3,}|．{3,}|・{3,}|[（(［\[〔](?:中略|略|前略|後略)[）)］\]〕])\s*)+")

# A space between two figures stays: an item's 二　十万円 is not 二十万円.
_SPACING = re.compile(rf"(?<!{NUMERAL})\s+|\s+(?!\s*{NUMERAL})|(?<=\s)\s|[\u200b\ufeff]")
_FIGURE = re.compile(
    rf"{NUMERAL}+(?:(?:[・.,．，]|分の|[条項号章節]の(?![一二]?[部方つ]|{NUMERAL}+(?!{NUMERAL})[年月日週時人歳]))?{NUMERAL}+)*"
    rf"(?:割(?:{NUMERAL}分)?(?:{NUMERAL}厘)?|(?:年|時間){NUMERAL}+[箇かカヶ]?[月分]|(?:年|月|時間)半)?"
)
_NEGATING_PREFIX = "不非未無"
_NEGATED_AT_ONCE = re.compile(
    "(?![をがにのやへ]|も(?!の)|と(?![はがを]))(?!なければ|なくては)(?:(?!なければ|なくては)[ぁ-ん得要出来ァ-ン]){0,12}?"
    "(?:な(?:い|く|か[つっ]た)|ず(?!れ)|ぬ|[ズス]$)|を(?:除[くき]|[得要][なしず])|[がをは](?:でき|し)ない|以外"
)


@dataclass(frozen=True, slots=True)
class Match:
    spans: tuple[Span, ...]
    """One for each piece, in order."""
    is_exact: bool
    faults: tuple[str, ...]
    """How the cuts change what the text says."""
    gaps: tuple[Gap, ...]

    @property
    def is_sound(self) -> bool:
        return not self.faults and not any(gap.risk for gap in self.gaps)


def compact(text: str) -> str:
    """Without all that width, the size of kana and spacing add."""
    return _SPACING.sub("", folded(text))


class Haystack:
    """A text, and its compact spelling with the place of each character."""

    def __init__(self, text: str) -> None:
        self.text = text
        plain = folded(text)
        plain = plain if len(plain) == len(text) else "".join(map(folded, text))
        spaces = {place for found in _SPACING.finditer(plain) for place in range(*found.span())}
        self.places = [place for place in range(len(text)) if place not in spaces]
        self.compact = "".join(plain[place] for place in self.places)

    def occurrences(self, piece: str) -> Iterator[Span]:
        wanted = compact(piece)
        start = self.compact.find(wanted)
        while start >= 0 and wanted:
            yield Span(self.places[start], self.places[start + len(wanted) - 1] + 1)
            start = self.compact.find(wanted, start + 1)


def pieces_of(quotation: str) -> list[str]:
    return [piece.strip() for piece in ELLIPSIS.split(re.sub("(?<=[…‥⋯])。$", "", quotation)) if compact(piece)]


def find_match(text: str, quotation: str) -> Match | None:
    """The quotation as it stands, for a law may print …, or else its pieces in order."""
    haystack = Haystack(text)
    for pieces in dict.fromkeys([(quotation,), tuple(pieces_of(quotation))]):
        every = [list(haystack.occurrences(piece)) for piece in pieces]
        if not _in_order(every):
            continue
        clean = [[span for span in spans if not _cut_faults(text, span)] for spans in every]
        literal = [
            [span for span in spans if span.of(text) == piece] for spans, piece in zip(clean, pieces, strict=True)
        ]
        spans = _in_order(literal) or _in_order(clean) or _in_order(every)
        faults = [fault for span in spans for fault in _cut_faults(text, span)]
        gaps = () if pieces == (quotation,) else _gaps(text, spans, quotation)
        is_exact = all(span.of(text) == piece for span, piece in zip(spans, pieces, strict=True))
        return Match(tuple(spans), is_exact, tuple(dict.fromkeys(faults)), gaps)
    return None


def _in_order(choices: Sequence[Sequence[Span]]) -> list[Span]:
    """One of each, as close together as they come; empty where they do not come in order."""
    spans: list[Span] = []
    for occurrences in choices:
        if not (span := next((one for one in occurrences if not spans or one.start >= spans[-1].end), None)):
            return []
        spans.append(span)
    for index in reversed(range(len(spans) - 1)):
        spans[index] = max(one for one in choices[index] if one.end <= spans[index + 1].start)
    return spans


def _cut_faults(text: str, span: Span) -> list[str]:
    """十日 is in 三十日, 利益 in 不利益, and 支給 in 支給しない."""
    faults = [
        f"it cuts through the figure {found[0]}"
        for edge in span
        for found in _FIGURE.finditer(text, max(0, edge - 20), edge + 20)
        if found.start() < edge < found.end()
    ]
    if span.start and text[span.start - 1] in _NEGATING_PREFIX and "一" <= text[span.start] <= "龥":
        faults.append(f"it leaves off the {text[span.start - 1]} of {text[span.start - 1 : span.start + 3]}")
    clause = re.split(r"[、。\s（）]", text[span.end : span.end + 30])[0]
    is_open = text[span.end - 1] not in "、。）" and not MUST.search(text[span.end - 6 : span.end] + clause[:9])
    negated = NEGATION.search(text[span.end - 1] + clause[:2])
    if is_open and (_NEGATED_AT_ONCE.match(clause) or (negated and negated.start() == 0 and negated.end() > 1)):
        faults.append(f"it stops before the negation in {clause}")
    return faults


def _gaps(text: str, spans: Sequence[Span], quotation: str) -> tuple[Gap, ...]:
    """A … at either end of the quotation stands for the rest of that sentence."""
    edges = [Span(one.end, other.start) for one, other in pairwise(spans)]
    sentences, written = split_sentences(text), ELLIPSIS.split(quotation)
    if not compact(written[0]):
        edges[:0] = [Span(one.start, spans[0].start) for one in sentences if one.start < spans[0].start < one.end]
    if not compact(written[-1]).strip("。"):
        edges += [Span(spans[-1].end, one.end) for one in sentences if one.start < spans[-1].end < one.end]
    return tuple(gap_at(text, one) for one in edges if one.of(text).strip("。"))
