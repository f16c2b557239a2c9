"""The words around what was found."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from jobun.japanese.span import Span

_CONTEXT = 40
_MOST_WINDOWS = 3
_ELLIPSIS = "…"


@dataclass(frozen=True, slots=True)
class Snippet:
    """One line of a paragraph's words, with … where some are left out."""

    text: str
    marks: tuple[Span, ...]
    """Spans of `text`, in order and apart."""

    def pieces(self) -> Iterator[tuple[str, bool]]:
        """The whole text in runs, each with whether it is marked."""
        done = 0
        for mark in self.marks:
            yield self.text[done : mark.start], False
            yield mark.of(self.text), True
            done = mark.end
        yield self.text[done:], False

    @property
    def bracketed(self) -> str:
        """For a face without markup: 【善意の第三者】に対抗する."""
        return "".join(f"【{words}】" if is_marked else words for words, is_marked in self.pieces())


def snippet_of(text: str, found: Sequence[Sequence[Span]], marks: Sequence[Span]) -> Snippet:
    """Around the first occurrence of each phrase. `found` has each phrase's spans, and `marks` all of them merged."""
    firsts = [spans[0] for spans in found if spans][:_MOST_WINDOWS]
    line, kept, end = "", [], 0
    for window in merged(Span(max(one.start - _CONTEXT, 0), min(one.end + _CONTEXT, len(text))) for one in firsts):
        line += _ELLIPSIS * bool(window.start)
        inside = (Span(max(one.start, window.start), min(one.end, window.end)) for one in marks if one.overlaps(window))
        kept += [one.shifted(len(line) - window.start) for one in inside]
        line, end = line + window.of(text), window.end
    return Snippet(line.replace("\n", " ") + _ELLIPSIS * (end < len(text)), tuple(kept))


def merged(spans: Iterable[Span]) -> list[Span]:
    """In order, with those that touch or overlap made one."""
    joined: list[Span] = []
    for span in sorted(spans):
        if joined and span.start <= joined[-1].end:
            joined[-1] = Span(joined[-1].start, max(joined[-1].end, span.end))
        else:
            joined.append(span)
    return joined
