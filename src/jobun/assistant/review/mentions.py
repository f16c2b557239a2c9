"""A figure where it stands: its sentence, its table's headings, and the items above it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from jobun.assistant.review.model import Passage
from jobun.japanese.figures import Figure, Unit, figures, narrowed
from jobun.japanese.sentences import split_sentences
from jobun.japanese.span import Span
from jobun.statute.model import LawInfo, PlacedCell, Provision

_REACH = 300
"""Characters on each side of a figure that patterns see, so that an endless sentence costs no more."""
_LONGEST_HEADING = 24
_BASIS = re.compile("間?(?:について|につき|あたり|当たり|に?、?@|の(?:所定|労働|額))")
_USUAL = {
    "給料": "賃金",
    "残業代": "残業手当",
    "有休": "年休",
    "昼休み": "休憩",
    "夏休み": "夏季休暇",
    "休みを": "休日を",
    "休みは": "休日は",
    "授乳": "育児時間",
    "葬儀": "葬祭",
    "精算期間": "清算期間",
    "減俸": "減給",
    "分べん": "出産",
    "分娩": "出産",
    "仕事中の": "業務上の",
    "給付基礎日額": "平均賃金",
}
_EVERYDAY = re.compile("|".join(_USUAL))
_SIGNS = str.maketrans("#@−–〜✕*", "＃＠--~××")


@dataclass(frozen=True, eq=False)
class Clause:
    """A provision as patterns read it. In a *shape*, the figure in question is # and any other @ with its unit."""

    law: LawInfo
    provision: Provision
    caption: str = ""

    @cached_property
    def figures(self) -> list[Figure]:
        return figures(self.provision.text)

    @cached_property
    def mentions(self) -> list["Mention"]:
        return [Mention(self, one) for one in self.figures]

    @cached_property
    def sentences(self) -> list[Span]:
        return split_sentences(self.provision.text)

    @cached_property
    def plain(self) -> str:
        return narrowed(self.provision.text).translate(_SIGNS)

    @cached_property
    def cells(self) -> list[list[PlacedCell]]:
        """Those of each table."""
        return [list(dict.fromkeys(cell for row in one.grid() for cell in row)) for one in self.provision.tables]

    def shape(self, span: Span | None = None) -> str:
        done, end = span or (0, len(self.plain))
        pieces = []
        for one in self.figures_in(Span(done, end)):
            pieces += [self.plain[done : one.span.start], f"@{one.unit}"]
            done = one.span.end
        words = ("".join(pieces) + self.plain[done:end]).replace(" ", "")
        return _EVERYDAY.sub(lambda found: _USUAL[found[0]], words)

    def figures_in(self, span: Span) -> list[Figure]:
        return self.figures[self.slice_of(span)]

    def slice_of(self, span: Span) -> slice:
        """Of the figures that lie wholly in it."""
        first = bisect_left(self.figures, span.start, key=lambda one: one.span.start)
        return slice(first, bisect_right(self.figures, span.end, key=lambda one: one.span.end))

    def passage(self, focus: Span | None = None) -> Passage:
        """The sentence or the table's row that holds `focus`; without one, the whole."""
        if focus is None:
            return Passage(self.law, self.provision, Span(0, len(self.plain)))
        around = [one for one in self.sentences if one.overlaps(focus)] or [focus]
        span = Span(min(around[0].start, focus.start), max(around[-1].end, focus.end))
        return Passage(self.law, self.provision, span, focus)


@dataclass(frozen=True, eq=False)
class Mention:
    clause: Clause
    figure: Figure

    @property
    def unit(self) -> Unit:
        return self.figure.unit

    @property
    def value(self) -> float:
        return self.figure.value

    @cached_property
    def passage(self) -> Passage:
        return self.clause.passage(self.figure.span)

    @cached_property
    def sentence(self) -> Span:
        own, whole = self.figure.span, self.passage.span
        return Span(max(whole.start, own.start - _REACH), min(whole.end, own.end + _REACH))

    @cached_property
    def before(self) -> str:
        """The shape of its sentence up to it. That of a cell starts with the column's heading."""
        top = self.cells_above[0].span if self.cells_above else None
        heading = f"{self.clause.shape(top)}\u3000" if top and top.length <= _LONGEST_HEADING else ""
        return heading + self.clause.shape(Span(self.sentence.start, self.figure.span.start))

    @cached_property
    def after(self) -> str:
        return self.clause.shape(Span(self.figure.span.end, self.sentence.end))

    @cached_property
    def shape(self) -> str:
        return f"{self.before}#{self.after}"

    @cached_property
    def headings(self) -> list[Span]:
        """What it stands under, the nearest first: its line so far, the items above it, and the lead."""
        provision, start = self.clause.provision, self.sentence.start
        line = Span(provision.text.rfind("\n", 0, start) + 1, start)
        above = [one.body for one in reversed(provision.items) if one.span.start < line.start <= one.span.end]
        bodies = [Span(one.start, min(one.end, _line_end(provision.text, one.start))) for one in above]
        return [one for one in (line, *bodies, provision.lead) if one.length and one.end <= start]

    @cached_property
    def context(self) -> str:
        """The caption, the headings and its own shape, a line each."""
        headings = [self.clause.shape(one)[-_REACH:] for one in reversed(self.headings)]
        return "\n".join([self.clause.caption, *headings, self.shape])

    @cached_property
    def cell(self) -> tuple[PlacedCell, list[PlacedCell]] | None:
        """Its cell, and all of that table's."""
        tables = self.clause.cells
        return next(((one, cells) for cells in tables for one in cells if one.span.covers(self.figure.span)), None)

    @cached_property
    def cells_above(self) -> list[PlacedCell]:
        if not self.cell:
            return []
        own, cells = self.cell
        return [one for one in cells if one.row < own.row and one.column <= own.column < one.column + one.columns]

    @cached_property
    def cells_left(self) -> list[PlacedCell]:
        if not self.cell:
            return []
        own, cells = self.cell
        return [one for one in cells if one.column < own.column and one.row <= own.row < one.row + one.rows]

    @property
    def is_basis(self) -> bool:
        """1日 in 1日8時間 only says what another figure is counted by."""
        return bool(re.match("[1１一毎][^0-9０-９十]", self.passage.words) and _BASIS.match(self.after))

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.shape))

    def is_about(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.context))

    def within(self, span: Span) -> Iterator["Mention"]:
        """The figures of a stretch of its provision."""
        return iter(self.clause.mentions[self.clause.slice_of(span)])


def _line_end(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end
