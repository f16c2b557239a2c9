"""The words of a text that come nearest to a quotation, and what the quotation has otherwise."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise

from jobun.index.browsing.lookups.gaps import NEGATION, NUMERAL
from jobun.index.browsing.lookups.matching import ELLIPSIS, Haystack, compact
from jobun.japanese.edits import edits
from jobun.japanese.numerals import to_int
from jobun.japanese.sentences import split_sentences
from jobun.japanese.span import Span

_LEAST_SHARED = 0.5
"""Of the quotation's pairs of characters. With fewer it is other words, and a list of differences only noise."""
_LONGEST_COMPARED = 6000
_NUMBERS = re.compile(f"{NUMERAL}+")


@dataclass(frozen=True, slots=True)
class Difference:
    quoted: str
    """Empty where the quotation leaves words out."""
    actual: str
    """Empty where it adds some."""
    kind: str
    """figure, negation, numerals (40 for 四十) or wording."""


def nearest(text: str, quotation: str) -> Span:
    """The run of sentences that shares most with the quotation."""
    sentences = split_sentences(text) or [Span(0, len(text))]
    wanted, pairs = _pairs(quotation), [_pairs(one.of(text)) for one in sentences]

    def likeness(first: int, last: int) -> float:
        held = set[tuple[str, str]]().union(*pairs[first : last + 1])
        return len(wanted & held) - len(held) / 20

    first = last = max(range(len(sentences)), key=lambda index: likeness(index, index))
    while True:
        wider = [(max(0, first - step), last) for step in (1, 2)]
        wider += [(first, min(len(sentences) - 1, last + step)) for step in (1, 2)]
        best = max(wider, key=lambda ends: likeness(*ends))
        if likeness(*best) <= likeness(first, last) + 2:
            return Span(sentences[first].start, sentences[last].end)
        first, last = best


def differences(quotation: str, actual: str) -> Iterator[Difference]:
    """Words that the law has before or after the quotation, or where it has …, are no difference."""
    wanted = _pairs(quotation)
    if len(wanted & _pairs(actual)) < _LEAST_SHARED * len(wanted) or len(actual) > _LONGEST_COMPARED:
        return
    quoted = ELLIPSIS.sub("…", quotation)
    actual = _facing(quoted, actual)
    for gone, come in edits(quoted, actual):
        ours, theirs = gone.of(quoted), come.of(actual)
        is_outside = not ours and gone.start in (0, len(quoted))
        if not is_outside and ours != "…" and compact(ours) != compact(theirs):
            yield Difference(ours, theirs, _kind(ours, theirs))


def _facing(quoted: str, actual: str) -> str:
    """The clauses that the quotation stands for."""
    ours, theirs = compact(quoted), Haystack(actual)
    blocks = [one for one in SequenceMatcher(None, ours, theirs.compact, False).get_matching_blocks() if one.size > 1]
    if not blocks:
        return actual
    start = theirs.places[max(0, blocks[0].b - blocks[0].a)]
    end = theirs.places[min(len(theirs.places), blocks[-1].b + len(ours) - blocks[-1].a) - 1]
    opening = max(actual.rfind(mark, 0, start) for mark in "、。\n") + 1
    return actual[opening:end] + re.split("(?<=[、。\n])", actual[end:])[0]


def _kind(quoted: str, actual: str) -> str:
    ours, theirs = (_NUMBERS.sub(_in_digits, compact(one).replace(",", "")) for one in (quoted, actual))
    if ours == theirs:
        return "numerals"
    if _NUMBERS.findall(ours) != _NUMBERS.findall(theirs):
        return "figure"
    negations = [len(NEGATION.findall(one)) + len(re.findall("[不非未無]", one)) for one in (quoted, actual)]
    return "negation" if negations[0] != negations[1] else "wording"


def _in_digits(found: re.Match[str]) -> str:
    return str(to_int(found[0][:40]))


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(compact(text)))
