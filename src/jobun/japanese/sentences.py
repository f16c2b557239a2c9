"""Sentences and brackets of statute text, as spans."""

import re
from collections.abc import Sequence

from jobun.japanese.span import Span

SENTENCE = re.compile(r"[^。\s][^。\n]*。?")
"""For `masked` text."""
_MARKS = re.compile("[（(「『）)」』。\n]")
_OPENER_OF = {"）": "（(", ")": "（(", "」": "「", "』": "『"}


def brackets(text: str) -> list[Span]:
    """Every matched （…） and 「…」, marks included, in order of opening. None crosses a line."""
    found, opened = [], list[int]()
    for mark in _MARKS.finditer(text):
        char = mark[0]
        if char == "\n":
            opened.clear()
        elif char in _OPENER_OF:
            # A quotation may hold half a parenthesis, as in 「場合（」とあるのは.
            while char in "」』" and opened and text[opened[-1]] in "（(":
                opened.pop()
            if opened and text[opened[-1]] in _OPENER_OF[char]:
                found.append(Span(opened.pop(), mark.end()))
        elif char != "。":
            opened.append(mark.start())
    return sorted(found)


def outermost(spans: list[Span]) -> list[Span]:
    """Of spans in order of their start, those that no earlier one holds."""
    kept: list[Span] = []
    for span in spans:
        if not kept or span.start >= kept[-1].end:
            kept.append(span)
    return kept


def parentheses(text: str, *, narrow: bool = False, in_quotes: bool = False) -> list[Span]:
    """The outermost （…）. `narrow` takes (…) too, and `in_quotes` looks inside 「…」 as well."""
    found = brackets(text) if in_quotes else outermost(brackets(text))
    return outermost([span for span in found if text[span.start] in ("（(" if narrow else "（")])


def without(text: str, spans: Sequence[Span]) -> str:
    """`spans` are in order and apart."""
    ends = [0, *(edge for span in spans for edge in span), len(text)]
    return "".join(text[start:end] for start, end in zip(ends[::2], ends[1::2], strict=True))


def masked(text: str, filler: str = "＿") -> str:
    """The text with all that stands in brackets blanked, so that a pattern sees the main clause at the same offsets."""
    pieces, done = [], 0
    for span in outermost(brackets(text)):
        pieces += [text[done : span.start + 1], filler * (span.length - 2)]
        done = span.end - 1
    return "".join(pieces) + text[done:]


def split_sentences(text: str, within: Span | None = None) -> list[Span]:
    """Sentences end at a line's end or at a 。 outside brackets."""
    start, end = within or (0, len(text))
    sentences = SENTENCE.finditer(masked(text[start:end]))
    return [Span(start + found.start(), start + found.end()) for found in sentences]
