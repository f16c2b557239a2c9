"""The words that differ between two texts."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from jobun.japanese.numerals import NUMBER
from jobun.japanese.span import Span
from jobun.japanese.words import tokenize
from jobun.plumbing.sequences import gaps, in_step, unique_pairs

Edit = tuple[Span, Span]

_LONGEST_COMPARED = 2000
"""Characters. Comparing word by word takes quadratic time, so a longer text is first cut at what both sides share."""
_PIECE_ENDS = (re.compile("\n"), re.compile("[\n。]"), re.compile("[\n。、，\u3000）]"))
_POSITION = re.compile(f"第{NUMBER}[編章節款目条項号](?:の(?!一){NUMBER})*")
_NOUNS = ("名詞", "接頭辞", "接尾辞")
_CHANCE = re.compile("[ぁ-ん、]{0,2}")


def edits(before: str, after: str) -> list[Edit]:
    """Each stretch of the first text that is replaced, with what replaces it; either may be empty.

    A stretch is whole words, as a drafter underlines them: 十四日以内 becomes 三十日以内, not 十四 三十.
    """
    found: list[Edit] = []
    for gone, come in _differing(before, after, Span(0, len(before)), Span(0, len(after)), _PIECE_ENDS):
        if found and _CHANCE.fullmatch(before, found[-1][0].end, gone.start):  # a shared の only chops a phrase up
            earlier = found.pop()
            gone, come = Span(earlier[0].start, gone.end), Span(earlier[1].start, come.end)
        found.append((gone, come))
    return found


def _differing(before: str, after: str, old: Span, new: Span, ends: Sequence[re.Pattern[str]]) -> Iterator[Edit]:
    if old.of(before) == new.of(after):
        return
    if not (old.length and new.length):
        yield old, new
    elif max(old.length, new.length) <= _LONGEST_COMPARED:
        yield from _differing_words(before, after, old, new)
    elif ends:
        for gone, come in _differing_pieces(before, after, old, new, ends[0]):
            yield from _differing(before, after, gone, come, ends[1:])
    else:
        yield _trimmed(before, after, old, new)


def _differing_words(before: str, after: str, old: Span, new: Span) -> Iterator[Edit]:
    ours, theirs = _word_edges(before, old), _word_edges(after, new)
    matcher = SequenceMatcher(None, _cut(before, ours), _cut(after, theirs), autojunk=False)
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if tag != "equal":
            yield Span(ours[old_start], ours[old_end]), Span(theirs[new_start], theirs[new_end])


def _differing_pieces(before: str, after: str, old: Span, new: Span, end: re.Pattern[str]) -> Iterator[Edit]:
    ours, theirs = (
        sorted({*span, *(found.end() for found in end.finditer(text, *span))})
        for text, span in ((before, old), (after, new))
    )
    shared = in_step(unique_pairs(_cut(before, ours), _cut(after, theirs)))
    for gone, come in gaps(shared, len(ours) - 1, len(theirs) - 1):
        # As many on each side are most likely the same ones, each edited.
        runs = [(range(one, one + 1), range(other, other + 1)) for one, other in zip(gone, come, strict=False)]
        for one, other in runs if len(gone) == len(come) else [(gone, come)]:
            yield Span(ours[one.start], ours[one.stop]), Span(theirs[other.start], theirs[other.stop])


def _trimmed(before: str, after: str, old: Span, new: Span) -> Edit:
    one, other = old.of(before), new.of(after)
    head = _shared_start(one, other)
    tail = _shared_start(one[head:][::-1], other[head:][::-1])
    return Span(old.start + head, old.end - tail), Span(new.start + head, new.end - tail)


def _shared_start(one: str, other: str) -> int:
    shorter = min(len(one), len(other))
    return next((index for index in range(shorter) if one[index] != other[index]), shorter)


def _word_edges(text: str, within: Span) -> list[int]:
    """A compound noun is one word, and so is each step of a position: 第十二条の二, 第四項."""
    pairs = pairwise(tokenize(text, within))
    edges = {word.start for last, word in pairs if not (last.pos in _NOUNS and word.pos in _NOUNS)}
    for position in _POSITION.finditer(text, *within):
        edges.difference_update(range(*position.span()))
        edges.update(position.span())
    return sorted(edges | {*within})


def _cut(text: str, edges: Sequence[int]) -> list[str]:
    return [text[start:end] for start, end in pairwise(edges)]
