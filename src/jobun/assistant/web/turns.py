"""An `Answer` laid out for the page: labelled rows, what lies behind a reference, and the chain as a tree."""

from collections.abc import Collection
from dataclasses import dataclass

from jobun.assistant.answer import ENGLISH_VERDICTS, Answer
from jobun.assistant.points import Caution, Citation, Hop, Point
from jobun.assistant.web.addresses import anchors
from jobun.assistant.web.markup import Line, MarkedText
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.japanese.logic import Role
from jobun.japanese.span import Span

_ROLES = {Role.TOPIC: "主題", Role.REQUISITE: "条件", Role.EFFECT: "効果", Role.EXCEPTION: "例外"}
_HOPS = {
    "cites": ("「{}」が指す条文", "この規定を引用する条文"),
    "applies": ("当てはめて使われる条文（準用）", "この規定を別の場面に当てはめる条文（準用）"),
    "overrides": ("原則を定めた条文", "例外や特例を定めた条文"),
    "rewords": ("読み替えられる条文", "この規定を読み替える条文"),
    "fills": ("もとになる条文", "詳しい内容を定めた条文"),
    "uses_term": ("「{}」の意味", "この用語を使う条文"),
}
_SHORT_LIST = 240
_LONGEST_HOP_WORDS = 30


@dataclass(frozen=True, slots=True)
class Row:
    role: str
    label: str
    span: Span


@dataclass(frozen=True, slots=True)
class Step:
    """A cited provision, and those that the chain reaches from it."""

    citation: Citation
    entry: Entry
    text: MarkedText
    why: str
    further: tuple["Step", ...]

    @property
    def branches(self) -> dict[str, list["Step"]]:
        """The further steps by the words that lead to them, so that a list of provisions takes one arrow."""
        grouped: dict[str, list[Step]] = {}
        for step in self.further:
            grouped.setdefault(step.why, []).append(step)
        return grouped

    @property
    def rows(self) -> list[Row]:
        """The lead, by its parts. Words that no part covers still show, unlabelled."""
        lead, text = self.entry.provision.lead, self.citation.text
        rows: list[Row] = []
        done = lead.start
        for role, span in sorted(self.citation.parts, key=lambda part: part.span):
            if span.start >= done and lead.covers(span):
                if text[done : span.start].strip():
                    rows.append(Row("", "", Span(done, span.start)))
                rows.append(Row(role.value, _ROLES[role], span))
                done = span.end
        return [*rows, Row("", "", Span(done, lead.end))] if rows and text[done : lead.end].strip() else rows

    @property
    def after_rows(self) -> list[Line]:
        return self.text.lines(
            Span(self.entry.provision.lead.end if self.citation.parts else 0, len(self.citation.text))
        )

    @property
    def list_is_folded(self) -> bool:
        """A long list in which no word of the answer stands."""
        lead = self.entry.provision.lead
        is_long = len(self.citation.text) - lead.end > _SHORT_LIST
        return bool(self.citation.parts) and is_long and all(mark.end <= lead.end for mark in self.citation.marks)


@dataclass(frozen=True, slots=True)
class ShownPoint:
    point: Point
    main: Step
    referred: tuple[Step, ...]
    """The evidence that holds words of the answer."""
    exceptions: tuple[str, ...]
    """Those that no row already labels as one."""

    @property
    def needs_excerpt(self) -> bool:
        """True where the paragraph is too long to find the marked words at a glance."""
        return not self.point.shows_whole_rule


@dataclass(frozen=True, slots=True)
class Turn:
    typed: str
    answer: Answer
    receipt: str | None
    points: tuple[ShownPoint, ...]

    @property
    def english_verdict(self) -> str:
        return ENGLISH_VERDICTS[self.answer.status]

    def grave_cautions(self, point: Point) -> list[Caution]:
        """The first point also has those on the reply as a whole."""
        points = self.answer.points
        return [
            one
            for one in self.answer.grave_cautions
            if next((its for its in points if one in its.cautions), points[0]) is point
        ]

    @property
    def quoted(self) -> list[Entry]:
        """Every provision whose words are in some point."""
        return list({step.entry.id: step.entry for one in self.points for step in (one.main, *one.referred)}.values())


def lay_out(typed: str, answer: Answer, receipt: str | None, shelf: Shelf) -> Turn:
    apart = {point.main.entry for point in answer.points}
    return Turn(typed, answer, receipt, tuple(_shown(point, apart, shelf) for point in answer.shown_points))


def _shown(point: Point, apart: Collection[int], shelf: Shelf) -> ShownPoint:
    """`apart` are the entries that are points of their own."""
    entries = shelf.fetch([citation.entry for citation in point.citations])
    steps: dict[int, Step] = {}
    # A highlighted effect would outshine its exception.
    is_plain = point.lead and not point.exceptions
    # A hop leads from an earlier citation, so the later ones are built first.
    for index, citation in reversed(list(enumerate(point.citations))):
        further = [
            step for _, step in sorted(steps.items()) if step.citation.hop and step.citation.hop.citation == index
        ]
        entry, focus = entries[index], [citation.focus] if citation.focus and is_plain else []
        text = MarkedText(entry.provision, anchors(entry), marks=citation.marks, focus=focus)
        steps[index] = Step(citation, entry, text, _why(citation.hop), tuple(further))
    main = steps.pop(0)
    referred = tuple(step for _, step in sorted(steps.items()) if step.citation.marks and step.entry.id not in apart)
    labelled = [row.span.of(main.citation.text) for row in main.rows if row.role == Role.EXCEPTION]
    exceptions = tuple(one for one in point.exceptions if not any(one in words for words in labelled))
    return ShownPoint(point, main, referred, exceptions)


def _why(hop: Hop | None) -> str:
    if hop is None:
        return ""
    words = hop.words if len(hop.words) <= _LONGEST_HOP_WORDS else hop.words[:_LONGEST_HOP_WORDS] + "…"
    return _HOPS.get(hop.kind, _HOPS["cites"])[hop.incoming].format(words)
