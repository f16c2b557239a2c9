"""The brackets of one provision's text, looked up by offset."""

import re
from bisect import bisect_right

from jobun.japanese.sentences import brackets
from jobun.japanese.span import Span

_ANY_BRACKET = re.compile("[（(「『]")
_MOST_DEPTH = 12
_MOST_IN_A_ROW = 4
# 第五条（第七条において準用する場合を含む。）…同条 is 第五条. What any other parenthesis names can be the one meant.
_ASIDE = re.compile("場合を含む(?:。[^。]{0,60}同じ)?。?[）)]$")


class Layout:
    def __init__(self, text: str) -> None:
        self.text = text
        self.spans = brackets(text) if _ANY_BRACKET.search(text) else []
        self.closers = dict(self.spans)
        """Where each bracket ends, by where it starts."""
        self.openers = {end: start for start, end in self.spans}
        self._quoted = "「" in text or "『" in text
        self._edges: list[int] = [0]
        self._inside: list[tuple[Span, ...]] = [()]
        opened: list[Span] = []
        for span in (*self.spans, None):
            while opened and (span is None or opened[-1].end <= span.start):
                self._edges.append(opened.pop().end)
                self._inside.append(tuple(opened[-_MOST_DEPTH:]))
            if span:
                opened.append(span)
                self._edges.append(span.start + 1)
                self._inside.append(tuple(opened[-_MOST_DEPTH:]))

    def around(self, offset: int) -> tuple[Span, ...]:
        """The brackets that hold a character, outermost first."""
        return self._inside[bisect_right(self._edges, offset) - 1]

    def quote_at(self, offset: int) -> Span | None:
        """The outermost 「」 that holds a character."""
        for span in self.around(offset) if self._quoted else ():
            if self.text[span.start] in "「『":
                return span
        return None

    def after_parentheses(self, offset: int) -> int:
        for _ in range(_MOST_IN_A_ROW):
            if offset not in self.closers or self.text[offset] not in "（(":
                break
            offset = self.closers[offset]
        return offset

    def is_aside_from(self, mention: int, reader: int) -> bool:
        """Whether a mention stands in a quotation or an aside that has closed before `reader`."""
        return any(
            span.end <= reader
            and (self.text[span.start] in "「『" or _ASIDE.search(self.text, max(span.start, span.end - 72), span.end))
            for span in self.around(mention)
        )
